/* Stands in for the loop's wait: reports it, and skips it where only time could end it. */
#include <errno.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>

#include "probe/clock.h"
#include "probe/effects.h"
#include "probe/handles.h"
#include "probe/hold.h"
#include "probe/interpose.h"
#include "probe/observer.h"
#include "probe/phases.h"
#include "probe/pool.h"
#include "probe/system_time.h"
#include "probe/uv_internals.h"
#include "probe/writer.h"

/* Waking takes a moment, so pool jobs that end together are reported together. */
enum { WAKE_UP_NS = 30 * NS_PER_US };

static void *_Atomic next_epoll_pwait;

static bool woken_by_start_up;

struct wait_call {
  int fd;
  struct epoll_event *events;
  int capacity;
  const sigset_t *signals;
};

static int take_ready(const struct wait_call *call) {
  return REAL(epoll_pwait)(call->fd, call->events, call->capacity, 0, call->signals);
}

static bool only_we_can_wake_loop(void) {
  return !clock_follows_real_time() && !handles_can_wake_loop();
}

/* Returns early if the loop or a long pool job has news. A full sleep costs exactly its length. */
static void really_sleep(const struct wait_call *call, uint64_t until_ns) {
  const uint64_t from_ns = clock_now_ns();
  const uint64_t length_ns = until_ns > from_ns ? until_ns - from_ns : 0;
  const struct timespec length = {.tv_sec = (time_t)(length_ns / NS_PER_SECOND),
                                  .tv_nsec = (long)(length_ns % NS_PER_SECOND)};
  struct pollfd news[] = {{.fd = call->fd, .events = POLLIN},
                          {.fd = pool_long_job_fd(), .events = POLLIN}};
  const uint64_t began_ns = system_time_ns(CLOCK_MONOTONIC);
  writer_sleep();
  ppoll(news, 2, until_ns == UINT64_MAX ? NULL : &length, call->signals);
  writer_wake();
  const uint64_t slept_ns = system_time_ns(CLOCK_MONOTONIC) - began_ns;
  clock_advance_to(from_ns + (slept_ns < length_ns ? slept_ns : length_ns));
}

/* Plain Node wakes anywhere in a millisecond. Waking in its first half gives the usual order, in
 * which the clock does not tick in the middle of a short callback. */
static uint64_t deadline_after(int timeout_ms) {
  if (timeout_ms < 0) {
    return UINT64_MAX;
  }
  const uint64_t deadline_ns = clock_now_ns() + (uint64_t)timeout_ms * NS_PER_MS;
  const uint64_t fraction_ns = deadline_ns % NS_PER_MS;
  return fraction_ns < NS_PER_MS / 2 ? deadline_ns : deadline_ns - fraction_ns + NS_PER_MS;
}

/* V8 wakes the loop for its own chores at moments that vary. They can wait for the next turn. */
static bool has_news(const struct wait_call *call, int ready, bool pool_has_results) {
  const bool chores = ready == 1 && call->events[0].data.fd == uv_internals_wakeup_fd() &&
                      !pool_has_results && !woken_by_start_up && only_we_can_wake_loop();
  if (chores) {
    eventfd_write(uv_internals_wakeup_fd(), 1); /* some versions of libuv watch it for edges */
  }
  return ready != 0 && !chores;
}

static int wait_for_news(const struct wait_call *call, int timeout_ms, bool *skipped) {
  const uint64_t deadline_ns = deadline_after(timeout_ms);
  for (;;) {
    const bool pool_has_results = pool_release(timeout_ms == 0 || clock_now_ns() >= deadline_ns);
    const int ready = take_ready(call);
    if (timeout_ms == 0 || clock_now_ns() >= deadline_ns ||
        has_news(call, ready, pool_has_results)) {
      return ready;
    }
    const uint64_t pool_ns = pool_next_finish(deadline_ns);
    const uint64_t until_ns =
        pool_ns < deadline_ns - WAKE_UP_NS ? pool_ns + WAKE_UP_NS : deadline_ns;
    const bool only_time_passes =
        until_ns != UINT64_MAX && only_we_can_wake_loop() && pool_long_job_fd() < 0;
    /* A program that touches the world must not do so faster for being watched. */
    if (only_time_passes && effects_so_far() == 0) {
      clock_advance_to(until_ns);
      *skipped = until_ns == deadline_ns;
    } else if (ready != 0) {
      return ready;
    } else {
      really_sleep(call, until_ns);
    }
    clock_rest();
  }
}

/* libuv plans the wait by the time that it last read, and takes off what has passed since. */
static int less_time_passed(int timeout_ms) {
  const uint64_t passed_ms = clock_now_ns() / NS_PER_MS - uv_now(node_loop);
  if (timeout_ms <= 0) {
    return timeout_ms;
  }
  return passed_ms < (uint64_t)timeout_ms ? timeout_ms - (int)passed_ms : 0;
}

/* To measure idle time, libuv first waits with no timeout, and only then with the planned one. The
 * two are reported as one wait. */
static int wait_on_node_loop(const struct wait_call *call, int timeout_ms) {
  static int planned_ms;
  const int loop_timeout_ms = uv_backend_timeout(node_loop);
  const bool first = phases_enter_poll();
  handles_look_closely();
  if (first) {
    woken_by_start_up = handles_take_early_wake_up();
    pool_enter_poll();
    planned_ms = timeout_ms != 0 ? timeout_ms : less_time_passed(loop_timeout_ms);
    OBSERVE(EVENT_POLL_WAIT, planned_ms >= 0, planned_ms >= 0 ? (uint32_t)planned_ms : 0);
  } else if (planned_ms == 0) {
    OBSERVE(EVENT_POLL_WAIT, timeout_ms >= 0, timeout_ms >= 0 ? (uint32_t)timeout_ms : 0);
  }
  if (first && timeout_ms == 0 && planned_ms != 0) {
    const bool pool_has_results = pool_release(false);
    const int ready = take_ready(call);
    if (!has_news(call, ready, pool_has_results)) {
      return 0;
    }
  }
  bool skipped = false;
  const int ready = wait_for_news(call, timeout_ms, &skipped);
  const int error = errno;
  planned_ms = 0;
  hold_if_chosen();
  OBSERVE(EVENT_POLL_WOKE, skipped);
  errno = error;
  return ready;
}

EXPORTED int epoll_pwait(int epfd, struct epoll_event *events, int maxevents, int timeout,
                         const sigset_t *ss) {
  const bool on_node_loop = writer_on_this_thread && epfd == uv_backend_fd(node_loop);
  const bool cleaning_up = on_node_loop && !phases_watching() && pool_job_count() == 0;
  if (!writer_on_this_thread || cleaning_up) {
    return REAL(epoll_pwait)(epfd, events, maxevents, timeout, ss);
  }
  if (on_node_loop) {
    return wait_on_node_loop(&(struct wait_call){epfd, events, maxevents, ss}, timeout);
  }
  /* Another loop on the main thread, as in execSync. */
  clock_begin_sleep();
  const int ready = REAL(epoll_pwait)(epfd, events, maxevents, timeout, ss);
  clock_end_sleep();
  return ready;
}

EXPORTED int epoll_wait(int epfd, struct epoll_event *events, int maxevents, int timeout) {
  return epoll_pwait(epfd, events, maxevents, timeout, NULL);
}
