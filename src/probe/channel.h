/* The memory that the recorder shares with the probe. Events are published here one by one, so all
 * of them survive a crash or a kill. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

/* Descriptors as the runtime inherits them: high, to stay clear of a shim's and the program's. */
enum {
  CHANNEL_PROBE_FD = 60,
  CHANNEL_MEMORY_FD,
  CHANNEL_BELL_FD,
  CHANNEL_LIFELINE_FD,
};
#define CHANNEL_PROBE_PATH "/proc/self/fd/60"

enum {
  CHANNEL_MEGABYTES = 128,
  CHANNEL_BYTES = CHANNEL_MEGABYTES << 20,
  CHANNEL_MAX_CHOICES = 64,
};

enum choice_kind {
  CHOICE_TICK = 'm', /* the loop's clock passes `amount` millisecond marks at moment `index` */
  CHOICE_POOL = 'p', /* pool job `index` takes `amount` microseconds */
  CHOICE_POLL = 'q', /* pool job `index` is done in time for poll `amount` after its submission */
  CHOICE_COST = 'c', /* the fixed_cost `index` takes `amount` microseconds */
  /* At wake-up `index` by a message port, the main thread is held up after serving that port, until
   * another has news or `amount` milliseconds have really passed. */
  CHOICE_HOLD = 'h',
};

enum fixed_cost { COST_LOOP_START = 1, COST_FIRST_WRITE, COST_MODULES };

/* One departure from the usual timing. Moments and pool jobs count from 1. */
struct choice {
  enum choice_kind kind;
  uint32_t index, amount;
};

struct channel {
  /* Set by the recorder before the runtime starts. */
  uint32_t max_steps;
  bool forbid_side_effects;
  bool report_moments;
  uint32_t choice_count;
  struct choice choices[CHANNEL_MAX_CHOICES];
  uint32_t settings_bytes; /* `data` begins with the agent's settings, as JSON; events follow */

  atomic_int runtime_pid;      /* not the pid that was started, behind some shims */
  atomic_uint published_bytes; /* of `data` */
  atomic_uint sleeps;          /* odd while the runtime sleeps in the kernel */
  atomic_bool wants_bell;      /* the recorder sleeps too, and must be woken */

  /* Set by the probe when it ends the run itself. */
  uint32_t ending, limit;
  char refusal[512]; /* ENDING_FAILED: a message key, then optionally a space and its detail */

  uint8_t data[];
};
