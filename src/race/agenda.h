/* The schedules that are still worth a run. Private to this folder.
 *
 * The sequences of units seen so far form a tree. Wherever another unit might have come next and
 * no run has shown that yet, there is a goal, with a few attempts to reach it. */
#pragma once

#include <stdint.h>

#include "race/moves.h"

struct agenda;

struct agenda *agenda_new(uint32_t window_ms, uint32_t max_runs);
void agenda_free(struct agenda *agenda);

/* Takes in the run that `attempt` gave, and plans from it if its sequence is new. */
void agenda_learn(struct agenda *agenda, const struct timeline *run, const struct timeline *usual,
                  const struct attempt *attempt);

/* Adds an attempt that serves no goal, even if it has been made before. */
void agenda_add(struct agenda *agenda, const struct attempt *attempt);

/* The goal that the next attempt serves, or 0 if there is none to make. */
uint64_t agenda_next_goal(struct agenda *agenda);
struct attempt agenda_take(struct agenda *agenda);

/* Whether it left something out: for lack of room, or for lying beyond the window. */
bool agenda_overflowed(const struct agenda *agenda);
bool agenda_saw_beyond_window(const struct agenda *agenda);
