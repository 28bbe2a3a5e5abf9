#include "probe/phases.h"

#include "probe/channel.h"
#include "probe/clock.h"
#include "probe/hold.h"
#include "probe/observer.h"
#include "probe/uv_internals.h"
#include "probe/writer.h"

static const unsigned first_libuv_with_timers_last = 0x012d00;
enum { PHASE_COST_NS = 500 };

static struct {
  uv_timer_t timers;
  uv_poll_t pending;
  uv_prepare_t prepare;
  uv_check_t check;
  uv_idle_t close; /* never started, only closed */
  uv_async_t hold;
} markers;

static bool watching;
static enum phase phase = PHASE_MAIN;
static uint32_t turn;
static bool turn_over, poll_over;
static uint64_t start_cost_ns;
/* While check runs: a closing handle that is known to be listed ahead of our close marker. */
static const uv_handle_t *ahead_of_close_marker;

static void write_phase(enum phase next) {
  if (next == phase) {
    return;
  }
  const bool timers_last = uv_version() >= first_libuv_with_timers_last;
  const bool outside_loop = phase == PHASE_MAIN || phase == PHASE_EXIT;
  if (next != PHASE_EXIT && (outside_loop || turn_over)) {
    turn++;
  }
  turn_over = timers_last ? next == PHASE_TIMERS && !outside_loop : next == PHASE_CLOSE;
  phase = next;
  WRITE(EVENT_PHASE, phase, turn);
  clock_charge(PHASE_COST_NS);
}

static void enter(enum phase next) {
  if (watching) {
    poll_over = false;
    observer_catch_up();
    write_phase(next);
  }
}

static void on_timers([[maybe_unused]] uv_timer_t *marker) { enter(PHASE_TIMERS); }

static bool pending_queue_has_work(void) {
  const void *newest = uv_internals_older_pending(NULL);
  return newest != NULL && newest != uv_internals_pending_entry((uv_handle_t *)&markers.pending);
}

static void on_pending(uv_poll_t *marker, int status, int events) {
  (void)marker, (void)status, (void)events;
  /* The pass after poll may hold nothing but our marker: it counts once something happens in it. */
  if (phase == PHASE_POLL) {
    poll_over = true;
  } else {
    enter(PHASE_PENDING);
  }
}

static void on_prepare([[maybe_unused]] uv_prepare_t *marker) {
  enter(PHASE_PENDING);
  enter(PHASE_PREPARE);
}

static void on_close([[maybe_unused]] uv_handle_t *marker) { observer_catch_up(); }

static void on_check([[maybe_unused]] uv_check_t *marker) {
  if (!pending_queue_has_work()) {
    uv_internals_unlink_marker(&markers.pending);
  }
  if (watching) {
    enter(PHASE_CHECK);
    uv_idle_init(node_loop, &markers.close);
    uv_close((uv_handle_t *)&markers.close, on_close);
    ahead_of_close_marker = (uv_handle_t *)&markers.close;
    uv_internals_start_first(&markers.timers, on_timers);
  }
}

void phases_open(uint64_t loop_start_cost_ns) {
  start_cost_ns = writer_chosen_ns(CHOICE_COST, COST_LOOP_START, loop_start_cost_ns);
  uv_timer_init(node_loop, &markers.timers);
  uv_internals_start_first(&markers.timers, on_timers);
  uv_unref((uv_handle_t *)&markers.timers);
  uv_poll_init(node_loop, &markers.pending, CHANNEL_BELL_FD);
  uv_prepare_init(node_loop, &markers.prepare);
  uv_prepare_start(&markers.prepare, on_prepare);
  uv_unref((uv_handle_t *)&markers.prepare);
  uv_check_init(node_loop, &markers.check);
  uv_check_start(&markers.check, on_check);
  uv_unref((uv_handle_t *)&markers.check);
  hold_open(&markers.hold);
  watching = true;
}

bool phases_watching(void) { return watching; }

void phases_stop_watching(void) { watching = false; }

bool phases_owns(const void *address) {
  return (uintptr_t)address - (uintptr_t)&markers < sizeof markers;
}

/* Close callbacks run newest first, so ours cannot lead. But libuv detaches their list as the phase
 * begins: check is running for as long as our marker is still listed. */
static void notice_close_phase(void) {
  const uv_handle_t *newest = uv_internals_older_closing(NULL);
  for (const uv_handle_t *each = newest; each != NULL; each = uv_internals_older_closing(each)) {
    if (each == ahead_of_close_marker) {
      ahead_of_close_marker = newest;
      return;
    }
  }
  ahead_of_close_marker = NULL;
  write_phase(PHASE_CLOSE);
}

void phases_before_clock_read(void) {
  if (phase == PHASE_MAIN && clock_program_started() && observer_is_outside_script()) {
    clock_charge(start_cost_ns);
    start_cost_ns = 0;
  }
}

void phases_catch_up(void) {
  if (poll_over) {
    poll_over = false;
    write_phase(PHASE_PENDING);
  }
  if (ahead_of_close_marker != NULL) {
    notice_close_phase();
  }
  /* Alone in the queue, the marker would keep the loop alive and stop poll from blocking. */
  if (pending_queue_has_work()) {
    uv_internals_link_marker(&markers.pending, on_pending);
  } else if (phase != PHASE_POLL && uv_internals_older_pending(NULL) != NULL) {
    uv_internals_unlink_marker(&markers.pending);
  }
}

bool phases_enter_poll(void) {
  const bool first = phase != PHASE_POLL;
  enter(PHASE_POLL);
  uv_internals_link_marker(&markers.pending, on_pending);
  return first;
}

void phases_leave_loop(void) {
  enter(PHASE_EXIT);
  uv_internals_start_first(&markers.timers, on_timers);
}
