/* A schedule is the usual timing with a few departures. Its token, such as "m3x1.p2x900", lists
 * them: see enum choice_kind. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "probe/channel.h"

#define SCHEDULE_USUAL "default"

struct schedule {
  uint32_t count;
  struct choice choices[CHANNEL_MAX_CHOICES];
};

/* NULL is the usual timing. */
bool schedule_parse(const char *token, struct schedule *schedule, GError **error);
char *schedule_token(const struct schedule *schedule);
