#include "probe/pool_job.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "probe/clock.h"
#include "probe/system_time.h"
#include "probe/writer.h"

enum {
  LONG_JOB_CPU_NS = 10 * NS_PER_MS,
  LOOK_EVERY_MS = 2,
  /* A thread seen asleep this often waits for the outside world, as in a read from a pipe. */
  LOOKS_ASLEEP = 10,
  /* A worker's jobs, or libuv's limit on look-ups, can hold a job up. */
  LOOKS_NOT_STARTED = 500,
  BUCKETS = 16381, /* a prime, since addresses are aligned */
};

static uv_loop_t side_loop;
/* Only the main thread changes it, so only the pool's threads need the lock to read. */
static LIST_HEAD(bucket, pool_job) by_item[BUCKETS];
static pthread_rwlock_t by_item_lock = PTHREAD_RWLOCK_INITIALIZER;

static struct bucket *bucket_of(const pool_item *item) {
  return &by_item[(uintptr_t)item % BUCKETS];
}

/* Runs libuv code on our own loop without the wrappers taking it for the program's. */
static void collect_ended_jobs(void) {
  writer_on_this_thread = false;
  uv_run(&side_loop, UV_RUN_NOWAIT);
  writer_on_this_thread = true;
}

static void stay_alive(uv_async_t *handle) { (void)handle; }

uv_loop_t *pool_job_open(void) {
  static uv_async_t keep_alive;
  writer_on_this_thread = false;
  uv_loop_init(&side_loop);
  uv_async_init(&side_loop, &keep_alive, stay_alive);
  collect_ended_jobs();
  return &side_loop;
}

struct pool_job *pool_job_of(pool_item *item) {
  struct pool_job *job = LIST_FIRST(bucket_of(item));
  while (job->item != item) {
    job = LIST_NEXT(job, same_bucket);
  }
  return job;
}

static void work_on_pool_thread(pool_item *item) {
  static thread_local int thread_id;
  pthread_rwlock_rdlock(&by_item_lock);
  struct pool_job *job = pool_job_of(item);
  pthread_rwlock_unlock(&by_item_lock);
  const uint64_t began_ns = system_time_ns(CLOCK_MONOTONIC);
  pthread_getcpuclockid(pthread_self(), &job->cpu_clock);
  job->cpu_before_ns = system_time_ns(job->cpu_clock);
  job->thread_id = thread_id != 0 ? thread_id : (thread_id = gettid());
  job->work(item);
  /* Reading CPU time costs as much as a quick job, and matters only for a long one. */
  const bool may_be_long = system_time_ns(CLOCK_MONOTONIC) - began_ns >= LONG_JOB_CPU_NS;
  job->cpu_used_ns = may_be_long ? system_time_ns(job->cpu_clock) - job->cpu_before_ns + 1 : 1;
}

static void on_ended(pool_item *item, [[maybe_unused]] int status) {
  /* The item itself remembers that it was cancelled. */
  struct pool_job *job = pool_job_of(item);
  job->ended = true;
  job->finish_ns = job->is_long ? clock_now_ns() : 0;
}

struct pool_job *pool_job_divert(pool_item *item) {
  struct pool_job *job = calloc(1, sizeof *job);
  job->item = item;
  job->work = work_on_pool_thread;
  job->done = on_ended;
  pthread_rwlock_wrlock(&by_item_lock);
  LIST_INSERT_HEAD(bucket_of(item), job, same_bucket);
  pthread_rwlock_unlock(&by_item_lock);
  uv_internals_divert(item, &side_loop, &job->work, &job->done);
  return job;
}

void pool_job_free(struct pool_job *job) {
  pthread_rwlock_wrlock(&by_item_lock);
  LIST_REMOVE(job, same_bucket);
  pthread_rwlock_unlock(&by_item_lock);
  free(job);
}

static bool thread_is_asleep(int thread_id) {
  char text[128];
  (void)snprintf(text, sizeof text, "/proc/self/task/%d/stat", thread_id);
  const int fd = open(text, O_RDONLY | O_CLOEXEC);
  const ssize_t len_bytes = read(fd, text, sizeof text);
  close(fd);
  return len_bytes > 0 && memmem(text, (size_t)len_bytes, ") S ", 4) != NULL;
}

/* Judges by CPU time and thread state, never by the wall clock, which a loaded machine stretches.
 */
static void wait_until_ended_or_long(struct pool_job *job) {
  unsigned looks_asleep = 0;
  unsigned looks_not_started = 0;
  while (!job->ended && !job->is_long) {
    if (poll(&(struct pollfd){.fd = pool_job_end_fd(), .events = POLLIN}, 1, LOOK_EVERY_MS) > 0) {
      collect_ended_jobs();
    } else if (job->thread_id == 0) {
      job->is_long = ++looks_not_started > LOOKS_NOT_STARTED;
    } else {
      const uint64_t cpu_ns = system_time_ns(job->cpu_clock) - job->cpu_before_ns;
      looks_asleep += thread_is_asleep(job->thread_id);
      job->is_long =
          job->cpu_used_ns == 0 && (cpu_ns >= LONG_JOB_CPU_NS || looks_asleep >= LOOKS_ASLEEP);
    }
  }
}

uint64_t pool_job_finish_time(struct pool_job *job) {
  if (job->is_long && !job->ended) {
    collect_ended_jobs();
  }
  if (!job->ended && !job->is_long) {
    clock_pause();
    wait_until_ended_or_long(job);
    clock_resume();
  }
  if (!job->ended) {
    return UINT64_MAX;
  }
  const uint64_t cpu_ns = job->cpu_used_ns;
  const bool as_measured = cpu_ns >= LONG_JOB_CPU_NS && cpu_ns > job->short_cost_ns;
  const uint64_t finish_ns = job->start_ns + (as_measured ? cpu_ns : job->short_cost_ns);
  return finish_ns > job->finish_ns ? finish_ns : job->finish_ns;
}

int pool_job_end_fd(void) { return uv_backend_fd(&side_loop); }
