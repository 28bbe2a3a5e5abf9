/* One job as it really runs on a pool thread, and what it should cost on our clock. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>
#include <sys/queue.h>
#include <time.h>

#include "probe/uv_internals.h"

struct pool_job {
  pool_item *item;
  pool_item_work *work;
  pool_item_done *done;

  uint32_t number;
  uint64_t start_ns, short_cost_ns; /* on our clock */
  uint32_t last_poll;               /* see CHOICE_POLL; 0 if it was not chosen */
  bool is_long, ended;
  uint64_t finish_ns; /* on our clock, once it has ended */
  STAILQ_ENTRY(pool_job) backlog;
  LIST_ENTRY(pool_job) same_bucket;

  /* Written by the pool thread. */
  atomic_int thread_id; /* 0 until the next two are set */
  clockid_t cpu_clock;
  uint64_t cpu_before_ns;
  atomic_uint_fast64_t cpu_used_ns; /* 0 until the work is done; 1 if it was short */
};

/* Returns the loop that diverted jobs report to. */
uv_loop_t *pool_job_open(void);

/* Call with the pool's mutex held. */
struct pool_job *pool_job_divert(pool_item *item);
struct pool_job *pool_job_of(pool_item *item);
void pool_job_free(struct pool_job *job);

/* UINT64_MAX for a long job that is still running. Really waits until it knows which. */
uint64_t pool_job_finish_time(struct pool_job *job);

int pool_job_end_fd(void);
