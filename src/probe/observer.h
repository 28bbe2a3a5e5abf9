/* The way in for every event. Before each one it writes what has changed in V8 and libuv since the
 * last, so that a change is dated to the call that made it. Main thread only. */
#pragma once

#include <stdint.h>

#include "events/event.h"

#define OBSERVE(name, ...) observer_report(&(struct event){.kind = name, .field = {__VA_ARGS__}})

/* Shared with the agent's tracer; see `shared` and `capacity` in events.json. */
extern int32_t observer_registers[SHARED_HELD + CAPACITY_HELD_WORDS];
extern int32_t *observer_frames;
extern uint8_t *observer_asleep;

/* Microtasks queued before this are not reported. */
void observer_open(void);

void observer_report(const struct event *event);
void observer_catch_up(void);

/* Whether the program neither runs now nor is in the middle of setting a timer. */
bool observer_is_outside_script(void);

/* A tight loop stays silent after a write has ended its fold. This reports where it has come to. */
void observer_find_tight_loop(void);
