#include "probe/clock.h"

#include <errno.h>

#include "probe/observer.h"
#include "probe/system_time.h"
#include "probe/writer.h"

enum {
  /* Less CPU time than this differs too much between runs to be charged. */
  LONG_WORK_NS = 25 * NS_PER_MS,
  /* More than tracing one event ever costs; CPU time beyond it is the program's. */
  EVENT_ALLOWANCE_NS = 10 * NS_PER_US,
  /* V8's collector reads the clock too, at moments that vary. Only a run of reads with no event
   * between them is a busy-wait, and must move the clock. */
  FREE_READS = 1000,
  READ_COST_NS = NS_PER_US,
  REPORT_EVERY_US = 10,
  /* Before and after V8 has optimised a loop. */
  COLD_STATEMENT_NS = 8,
  HOT_STATEMENTS_PER_NS = 2,
  MODULES_PER_MS = 8,
};
static const uint64_t longest_run_ns = (uint64_t)100 * 365 * 24 * 3600 * NS_PER_SECOND;

static uint64_t now_ns, origin_ns, reported_us;
static bool program_started;
static atomic_int_fast64_t offset_ns;
static unsigned reads_since_event, moments;
static uint32_t cold_statements_left = 150000;
static int real_time_users, pauses;

static struct {
  uint64_t tick;         /* of the kernel's cheap clock: CPU time is sampled only when it moves */
  uint64_t cpu_ns;       /* at the last sample */
  uint64_t allowance_ns; /* CPU time since then that is already accounted for */
  uint64_t owed_ns;      /* the program's CPU time since the loop last rested */
  uint64_t charged_ns;   /* the part of it that is on the clock */
  uint64_t unreported_ns;
  uint64_t paused_at_ns, asleep_since_ns;
} work;

static uint64_t next_millisecond(uint64_t time_ns) { return (time_ns / NS_PER_MS + 1) * NS_PER_MS; }

static void share_offset(void) { offset_ns = (int64_t)(now_ns - system_time_ns(CLOCK_MONOTONIC)); }

static void charge_as_measured(uint64_t cost_ns) {
  now_ns += cost_ns;
  work.unreported_ns += cost_ns;
}

static void sample_cpu_time(void) {
  const uint64_t cpu_ns = system_time_ns(CLOCK_THREAD_CPUTIME_ID);
  if (cpu_ns - work.cpu_ns > work.allowance_ns) {
    work.owed_ns += cpu_ns - work.cpu_ns - work.allowance_ns;
  }
  work.cpu_ns = cpu_ns;
  work.allowance_ns = 0;
  if (work.owed_ns >= LONG_WORK_NS) {
    charge_as_measured(work.owed_ns - work.charged_ns);
    work.charged_ns = work.owed_ns;
  }
}

/* Statements that ran in a fold are counted, not reported. */
static void charge_folded_statements(void) {
  static uint32_t charged;
  const uint32_t count = (uint32_t)observer_registers[SHARED_FOLDED] - charged;
  charged += count;
  const uint32_t cold = count < cold_statements_left ? count : cold_statements_left;
  cold_statements_left -= cold;
  clock_charge((uint64_t)cold * COLD_STATEMENT_NS + (count - cold) / HOT_STATEMENTS_PER_NS);
}

static void catch_up(void) {
  if (pauses > 0 || !program_started) {
    return;
  }
  charge_folded_statements();
  if (real_time_users > 0) {
    clock_advance_to(system_time_ns(CLOCK_MONOTONIC) + (uint64_t)offset_ns);
    return;
  }
  const uint64_t tick = system_time_ns(CLOCK_MONOTONIC_COARSE);
  if (tick != work.tick) {
    work.tick = tick;
    sample_cpu_time();
  }
}

void clock_open(void) {
  now_ns = origin_ns = next_millisecond(system_time_ns(CLOCK_MONOTONIC));
  share_offset();
}

void clock_start_program(void) {
  if (!program_started) {
    program_started = true;
    now_ns = origin_ns = next_millisecond(now_ns);
    clock_rest();
  }
}

bool clock_program_started(void) { return program_started; }

uint64_t clock_now_ns(void) { return now_ns; }

uint32_t clock_origin_ms(void) { return (uint32_t)(origin_ns / NS_PER_MS); }

void clock_charge(uint64_t cost_ns) {
  now_ns += cost_ns;
  work.allowance_ns += cost_ns;
}

/* In whole milliseconds, which leave the races that follow as they would have been. */
void clock_charge_modules(int count) {
  const uint64_t cost_ns =
      (uint64_t)(count / MODULES_PER_MS) * writer_chosen_ns(CHOICE_COST, COST_MODULES, NS_PER_MS);
  if (cost_ns == 0 || pauses > 0 || real_time_users > 0) {
    return;
  }
  if (writer_channel->report_moments) {
    WRITE(EVENT_LOADING, 0);
  }
  now_ns += cost_ns;
}

void clock_advance_to(uint64_t time_ns) {
  if (time_ns > now_ns) {
    now_ns = time_ns;
  }
  /* Only an endless timer gets here, and it would overflow the clock before the step limit. */
  if (now_ns - origin_ns > longest_run_ns) {
    writer_stop(ENDING_STEP_LIMIT, writer_channel->max_steps);
  }
}

void clock_report(void) {
  reads_since_event = 0;
  work.allowance_ns += EVENT_ALLOWANCE_NS;
  catch_up();
  const uint64_t now_us = program_started ? (now_ns - origin_ns) / NS_PER_US : 0;
  if (now_us / REPORT_EVERY_US == reported_us / REPORT_EVERY_US) {
    return;
  }
  if (work.unreported_ns > 0) {
    WRITE(EVENT_STALL, (uint32_t)(work.unreported_ns / NS_PER_US));
    work.unreported_ns = 0;
  }
  while (reported_us < now_us) {
    const uint64_t gap_us = now_us - reported_us;
    const uint32_t part_us = gap_us < UINT32_MAX ? (uint32_t)gap_us : UINT32_MAX;
    WRITE(EVENT_CLOCK, part_us);
    reported_us += part_us;
  }
}

uint64_t clock_read_for_program(void) {
  if (pauses == 0 && ++reads_since_event > FREE_READS) {
    clock_charge(READ_COST_NS);
  }
  catch_up();
  return now_ns;
}

uint64_t clock_read_for_loop(void) {
  catch_up();
  if (program_started) {
    const struct choice *tick = writer_choice(CHOICE_TICK, ++moments);
    for (uint32_t i = 0; tick != NULL && i < tick->amount; i++) {
      now_ns = next_millisecond(now_ns);
    }
    if (writer_channel->report_moments) {
      clock_report();
      WRITE(EVENT_MOMENT, 0);
    }
  }
  share_offset();
  return now_ns;
}

int64_t clock_offset_ns(void) { return offset_ns; }

void clock_pause(void) {
  if (pauses++ == 0) {
    work.paused_at_ns = system_time_ns(CLOCK_THREAD_CPUTIME_ID);
  }
}

void clock_resume(void) {
  if (--pauses == 0) {
    work.cpu_ns += system_time_ns(CLOCK_THREAD_CPUTIME_ID) - work.paused_at_ns;
  }
}

bool clock_paused(void) { return pauses > 0; }

void clock_begin_sleep(void) {
  writer_sleep();
  work.asleep_since_ns = system_time_ns(CLOCK_MONOTONIC);
}

void clock_end_sleep(void) {
  const int error = errno;
  if (real_time_users == 0) {
    charge_as_measured(system_time_ns(CLOCK_MONOTONIC) - work.asleep_since_ns);
  }
  writer_wake();
  errno = error;
}

void clock_rest(void) {
  work.cpu_ns = work.paused_at_ns = system_time_ns(CLOCK_THREAD_CPUTIME_ID);
  work.allowance_ns = work.owed_ns = work.charged_ns = 0;
}

void clock_follow_real_time(int change) {
  catch_up();
  real_time_users += change;
  share_offset();
  clock_rest();
}

bool clock_follows_real_time(void) { return real_time_users > 0; }
