/* Puts the thread pool on our clock. Jobs really run on libuv's threads, but report to a loop of
 * ours, and are handed back to Node's when they are due. Main thread only. */
#pragma once

#include <stdint.h>

/* Call before Node may first use the pool. It starts the threads, so a program can still set
 * UV_THREADPOOL_SIZE until then. False if the pool is not as expected. */
bool pool_open(void);

/* Call as each poll phase begins. */
void pool_enter_poll(void);

/* Whether the next job is of a kind that computes for long by design, such as deriving a key. */
void pool_expect_slow_job(bool slow);

/* Call after pool_open, before Node submits a DNS look-up. */
void pool_expect_look_up(void);

/* Jobs that Node has submitted and not yet been told of. */
unsigned pool_job_count(void);

/* When the next job finishes, if that is known and no later than `horizon_ns`; else UINT64_MAX.
 * It may wait, off the clock, until a job has ended or has proved to be long. */
uint64_t pool_next_finish(uint64_t horizon_ns);

/* A descriptor that becomes readable when a long job really ends; -1 while there is none. */
int pool_long_job_fd(void);

/* Hands back every job that is due. Returns whether Node has any to collect. */
bool pool_release(bool wait_is_over);
