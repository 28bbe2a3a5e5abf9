/* What the panes look up in a model, gathered as the model grows, so that a frame costs what it
 * shows and not what was recorded. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "explain/timing.h"
#include "model/model.h"
#include "view/console_lines.h"
#include "view/ids.h"
#include "view/listing.h"
#include "view/promise_index.h"

struct digest {
  const struct model *model;
  struct console_lines console;
  struct promise_index promises;
  GArray *timers;      /* the jobs of those that ran, in that order */
  GPtrArray *slots;    /* for each pool thread, a GArray of its trips in order */
  bool uses_pool;      /* for more than housekeeping */
  GArray *squeezed_us; /* by poll wait: how much idle time the timeline has left out by its end */

  /* The timeline's last columns, which most frames can use again. See axis.c. */
  GArray *axis_steps;
  uint64_t axis_key;

  /* Private. */
  uint32_t steps, jobs, trips;
  GPtrArray *listings;
  GByteArray *site_ranks;
  GArray *unstarted_trips;
  GArray *timings;
};

/* `model` must outlive it. */
struct digest *digest_new(const struct model *model);
void digest_free(struct digest *digest);
void digest_update(struct digest *digest);

struct listing *digest_listing(struct digest *digest, uint32_t file);

/* The figures up to and including `step`. */
struct timing digest_timing(const struct digest *digest, uint32_t step);

/* The last poll wait that began at or before `step`, or 0. */
uint32_t digest_last_wait(const struct digest *digest, uint32_t step);

/* Whether the loop is still in that wait. */
bool digest_is_waiting(const struct digest *digest, uint32_t wait, uint32_t step);

/* How many trips a pool thread has started by `step`, and the one it is busy with then, or 0. */
uint32_t digest_trips_started(const struct digest *digest, uint32_t slot, uint32_t step);
uint32_t digest_busy_trip(const struct digest *digest, uint32_t slot, uint32_t step);
