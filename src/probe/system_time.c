#include "probe/system_time.h"

#include <sys/time.h>
#include <uv.h>

#include "probe/clock.h"
#include "probe/interpose.h"
#include "probe/phases.h"
#include "probe/writer.h"

static void *_Atomic next_clock_gettime, *_Atomic next_clock_getres, *_Atomic next_gettimeofday;

static atomic_bool taken_over;
static thread_local bool finding_hrtime;
static const void *hrtime_caller;
static uint64_t epoch_offset_ns;
static bool served_loop, served_hrtime, served_date;

uint64_t system_time_ns(clockid_t clock) {
  struct timespec time = {};
  REAL(clock_gettime)(clock, &time);
  return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

void system_time_take_over(void) {
  finding_hrtime = true;
  uv_hrtime();
  finding_hrtime = false;
  /* Whole milliseconds, so that Date ticks when the loop's clock does. */
  epoch_offset_ns = (system_time_ns(CLOCK_REALTIME) - clock_now_ns()) / NS_PER_MS * NS_PER_MS;
  taken_over = true;
}

bool system_time_is_served(void) { return served_loop && served_hrtime && served_date; }

static uint64_t read_for_loop(void) {
  phases_before_clock_read();
  return clock_read_for_loop();
}

static uint64_t serve(uint64_t (*read_on_main_thread)(void), bool *served) {
  if (!writer_on_this_thread) {
    return system_time_ns(CLOCK_MONOTONIC) + (uint64_t)clock_offset_ns();
  }
  *served = true;
  return read_on_main_thread();
}

/* Told that the coarse clock is fine enough, libuv takes loop time from it, and nothing else does.
 */
EXPORTED int clock_getres(clockid_t clock_id, struct timespec *res) {
  const int status = REAL(clock_getres)(clock_id, res);
  if (status == 0 && clock_id == CLOCK_MONOTONIC_COARSE && res != NULL) {
    *res = (struct timespec){.tv_nsec = NS_PER_MS};
  }
  return status;
}

/* V8 computes the deadlines of its kernel waits from CLOCK_MONOTONIC, so only uv_hrtime's reads of
 * it are ours. They feed process.hrtime, performance, uptime and the loop's metrics. */
EXPORTED int clock_gettime(clockid_t clock_id, struct timespec *tp) {
  const void *caller = __builtin_return_address(0);
  if (finding_hrtime) {
    hrtime_caller = caller;
  }
  const bool for_loop = clock_id == CLOCK_MONOTONIC_COARSE;
  if (!taken_over || !(for_loop || (clock_id == CLOCK_MONOTONIC && caller == hrtime_caller))) {
    return REAL(clock_gettime)(for_loop ? CLOCK_MONOTONIC : clock_id, tp);
  }
  const uint64_t time_ns =
      for_loop ? serve(read_for_loop, &served_loop) : serve(clock_read_for_program, &served_hrtime);
  *tp = (struct timespec){.tv_sec = (time_t)(time_ns / NS_PER_SECOND),
                          .tv_nsec = (long)(time_ns % NS_PER_SECOND)};
  return 0;
}

EXPORTED int gettimeofday(struct timeval *restrict tv, void *restrict tz) {
  if (!taken_over || tz != NULL) {
    return REAL(gettimeofday)(tv, tz);
  }
  const uint64_t time_ns = serve(clock_read_for_program, &served_date) + epoch_offset_ns;
  *tv = (struct timeval){.tv_sec = (time_t)(time_ns / NS_PER_SECOND),
                         .tv_usec = (suseconds_t)(time_ns % NS_PER_SECOND / NS_PER_US)};
  return 0;
}
