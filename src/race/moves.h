/* The changes to a schedule that may let one unit run ahead of others. Private to this folder. */
#pragma once

#include <stdint.h>

#include "race/timeline.h"
#include "record/schedule.h"

/* The probe charges a pool job as measured from here on. */
enum { LONG_TRIP_US = 10 * US_PER_MS };

struct attempt {
  struct schedule schedule;
  uint32_t pool_delay_us; /* the most by which it holds up a pool job */
  uint32_t place;         /* of its goal */
  uint64_t rival;         /* the identity of the unit that had that place */
};

/* To run `unit` at `place` of a run, with everything before that place as it was. */
struct goal {
  const struct timeline *run, *usual;
  const struct unit *unit;
  uint32_t place;
  uint64_t *work; /* counts the units and jobs looked at */
};

/* The most promising come first. */
enum { MOVE_COUNT = 13 };

/* Changes `attempt`, which gave the run. False if this move cannot reach the goal. */
bool move_make(unsigned move, const struct goal *goal, struct attempt *attempt);

/* For how long an attempt holds up the main thread, or a pool job if that is longer. */
uint64_t attempt_delay_us(const struct attempt *attempt);
