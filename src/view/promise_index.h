/* Who waits for each promise, and which async function each await belongs to. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/model.h"

struct promise_index {
  const struct model *model;
  GArray *shown; /* the ids of the promises that are not housekeeping */

  /* Private. */
  uint32_t promises;
  uint32_t passed;       /* how many of `shown` are known to be older than the next step to take */
  GArray *first_waiters; /* by promise */
  GHashTable *later_waiters; /* promise to a GArray of jobs, for the few that have more */
  GArray *frame_results;     /* by frame: the promise of its async function */
  GArray *await_results;     /* by job: the same, for an await */
};

void promise_index_init(struct promise_index *index, const struct model *model);
void promise_index_done(struct promise_index *index);

/* Reads the promises made in the first `step_count` steps, and the last `again` of them anew. */
void promise_index_take_promises(struct promise_index *index, uint32_t step_count, uint32_t again);
void promise_index_take_job(struct promise_index *index, uint32_t job);
void promise_index_take_step(struct promise_index *index, uint32_t step);

/* How many of `shown` exist at `step`. */
uint32_t promise_index_count(const struct promise_index *index, uint32_t step);

struct waiters {
  uint32_t first; /* of the jobs that wait for it or are queued by it */
  uint32_t count;
  bool ever; /* any job has waited for it, so a rejection is handled */
};

struct waiters promise_index_waiters(const struct promise_index *index, uint32_t promise,
                                     uint32_t step);

/* The promise of the async function that an await job resumes, or 0. */
uint32_t promise_index_result_of(const struct promise_index *index, uint32_t job);
