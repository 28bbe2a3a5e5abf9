#include "probe/observer.h"

#include <stdlib.h>
#include <string.h>

#include "probe/clock.h"
#include "probe/effects.h"
#include "probe/handles.h"
#include "probe/phases.h"
#include "probe/v8_internals.h"
#include "probe/writer.h"

int32_t observer_registers[SHARED_HELD + CAPACITY_HELD_WORDS];
int32_t *observer_frames;
uint8_t *observer_asleep;

/* Near what plain Node takes. */
static const uint32_t cost_ns[256] = {
    [EVENT_STATEMENT] = 50, [EVENT_CALL] = 50,        [EVENT_RESOURCE] = 500,
    [EVENT_BEFORE] = 500,   [EVENT_PROMISE] = 50,     [EVENT_MICROTASK_START] = 100,
    [EVENT_OUTPUT] = 20000, [EVENT_POLL_WOKE] = 1000, [EVENT_POOL_SUBMIT] = 5000,
};

static struct microtask_counts reported;
static enum event_kind last_kind;
static int32_t folded_at_unfold;

void observer_open(void) { reported = v8_internals_microtasks(); }

static void write_microtask_event(enum event_kind kind, int64_t *count) {
  ++*count;
  clock_charge(cost_ns[kind]);
  observer_registers[SHARED_EFFECTS]++;
  WRITE(kind, 0);
}

static void report_microtasks(void) {
  const struct microtask_counts actual = v8_internals_microtasks();
  while (reported.queued < actual.queued) {
    write_microtask_event(EVENT_MICROTASK_QUEUED, &reported.queued);
  }
  while (reported.finished < actual.finished || reported.started < actual.started) {
    if (reported.started > reported.finished) {
      write_microtask_event(EVENT_MICROTASK_END, &reported.finished);
    } else {
      write_microtask_event(EVENT_MICROTASK_START, &reported.started);
    }
  }
}

/* Tells what the tracer did to the stack while it was silent. */
static void unfold(void) {
  const int32_t depth = observer_registers[SHARED_DEPTH];
  const int32_t anchor = observer_registers[SHARED_FOLD_DEPTH];
  const int32_t kept = anchor - 1 < depth ? anchor - 1 : depth;
  observer_registers[SHARED_FOLD_DEPTH] = 0;
  folded_at_unfold = observer_registers[SHARED_FOLDED];
  memset(observer_asleep, 0, (size_t)observer_registers[SHARED_SITES] + 1);
  WRITE(EVENT_UNFOLD, (uint32_t)kept);
  for (size_t row = (size_t)kept + 1; row <= (size_t)depth; row++) {
    WRITE(EVENT_FRAME, (uint32_t)observer_frames[2 * row], (uint32_t)observer_frames[2 * row + 1]);
  }
}

static void write_event(const struct event *event) {
  if (!event_shapes[event->kind].plain) {
    observer_registers[SHARED_EFFECTS]++;
  }
  writer_append(event);
  last_kind = event->kind;
  clock_charge(cost_ns[event->kind]);
}

static void write_integer_outcome(uint32_t promise, int32_t value) {
  char digits[sizeof "-2147483648"];
  char *first = digits + sizeof digits;
  for (int32_t rest = value; rest != 0 || first == digits + sizeof digits; rest /= 10) {
    *--first = (char)('0' + abs(rest % 10));
  }
  if (value < 0) {
    *--first = '-';
  }
  write_event(&(struct event){.kind = EVENT_OUTCOME,
                              .outcome_event = {.promise = promise},
                              .text = first,
                              .text_bytes = (uint32_t)(digits + sizeof digits - first)});
}

/* The events that the agent left for its next call; see `hold` in src/agent/sink.js. */
static void write_held_events(void) {
  const int32_t *held = &observer_registers[SHARED_HELD];
  const int32_t count = observer_registers[SHARED_HELD_COUNT];
  observer_registers[SHARED_HELD_COUNT] = 0;
  for (int32_t i = 0; i < count && i < CAPACITY_HELD_WORDS; i += 3) {
    const uint32_t first = (uint32_t)held[i + 1];
    if (held[i] == EVENT_CALL) {
      clock_start_program();
    }
    if (held[i] == EVENT_OUTCOME) {
      write_integer_outcome(first, held[i + 2]);
    } else {
      write_event(
          &(struct event){.kind = (uint8_t)held[i], .field = {first, (uint32_t)held[i + 2]}});
    }
  }
}

void observer_catch_up(void) {
  if (observer_registers[SHARED_FOLD_DEPTH] != 0) {
    unfold();
  }
  report_microtasks();
  effects_report();
  if (phases_watching()) {
    phases_catch_up();
    handles_catch_up();
  }
  clock_report();
  write_held_events();
}

void observer_report(const struct event *event) {
  observer_catch_up();
  if (event->kind == EVENT_AT) {
    observer_registers[SHARED_PLACE] = (int32_t)event->at_event.site;
  } else {
    write_event(event);
  }
}

void observer_find_tight_loop(void) {
  if (observer_registers[SHARED_FOLD_DEPTH] == 0 &&
      observer_registers[SHARED_FOLDED] != folded_at_unfold) {
    folded_at_unfold = observer_registers[SHARED_FOLDED];
    const size_t row = (size_t)observer_registers[SHARED_DEPTH];
    OBSERVE(EVENT_AT, (uint32_t)observer_frames[2 * row + 1]);
  }
}

bool observer_is_outside_script(void) {
  return last_kind != EVENT_RESOURCE && observer_registers[SHARED_DEPTH] == 0;
}
