/* A schedule is the usual timing with a few departures. Its token, such as "m3x1.p2x900", lists
 * them: see enum choice_kind. */
#pragma once

#include <glib.h>

#include "probe/channel.h"

#define SCHEDULE_USUAL "default"

struct schedule {
  uint32_t count;
  struct choice choices[CHANNEL_MAX_CHOICES];
};

/* NULL is the usual timing. */
bool schedule_parse(const char *token, struct schedule *schedule, GError **error);
char *schedule_token(const struct schedule *schedule);

/* The amount of a choice, or `usual` if the schedule does not make it. */
uint32_t schedule_amount(const struct schedule *schedule, enum choice_kind kind, uint32_t index,
                         uint32_t usual);

/* Makes or changes a choice. They stay sorted, so that equal schedules have equal tokens. False if
 * there is no room, or no token could hold the amount. */
bool schedule_set(struct schedule *schedule, struct choice choice);
void schedule_unset(struct schedule *schedule, enum choice_kind kind, uint32_t index);
