/* How late timers were, and what held the loop up. Times are on the loop's clock. */
#pragma once

#include <stdint.h>

#include "model/model.h"

/* From a timer's due time to the start of its callback; 0 for any other job, or one not started. */
uint64_t timing_lateness_us(const struct model *model, uint32_t job);

/* How long a callback ran, or has run in the final steps; 0 if it has not started. */
uint64_t timing_duration_us(const struct model *model, uint32_t job);

/* Zero it, then let timing_advance fill it. */
struct timing {
  uint32_t steps;       /* how many have been counted */
  uint32_t timer_count; /* of those that ran, without housekeeping */
  uint64_t total_lateness_us;
  uint32_t latest_timer;     /* the job that was most late, or 0 */
  uint32_t longest_callback; /* the job that blocked longest, or 0 */
  /* Event-loop lag: the longest time from one poll to the next, or before the first or after the
   * last, in which the loop could notice no I/O. */
  uint64_t lag_us;
  uint32_t lag_step;       /* where that stretch began */
  uint64_t idle_us;        /* spent waiting in poll */
  uint32_t last_poll_step; /* private */
};

/* Counts the steps from timing->steps up to, but not including, `step_count`. */
void timing_advance(struct timing *timing, const struct model *model, uint32_t step_count);
