#include "probe/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "probe/clock.h"
#include "probe/handles.h"
#include "probe/interpose.h"
#include "probe/observer.h"
#include "probe/phases.h"
#include "probe/pool_job.h"
#include "probe/writer.h"

enum {
  DEFAULT_THREADS = 4,
  MAX_THREADS = 1024,
  /* What a short job costs, thread wake-ups included. */
  QUICK_JOB_NS = 320 * NS_PER_US,
  SLOW_JOB_NS = 1500 * NS_PER_US,
};

static void *_Atomic next_pthread_mutex_unlock;

static struct slot {
  struct pool_job *job;
  uint64_t free_since_ns;
} slots[MAX_THREADS];
static unsigned thread_count, submitted, outstanding, uncollected, polls;
static STAILQ_HEAD(, pool_job) backlog = STAILQ_HEAD_INITIALIZER(backlog);

/* A job of ours, whose submission shows where the pool keeps a queue. Look-ups have their own. */
static const pool_item *scout;
static const void *pool_queue, *look_up_queue, **scouted_queue;
static const pthread_mutex_t *pool_mutex;
static uv_loop_t *side_loop;
static bool slow_job_expected;

static uint32_t microseconds_since(uint64_t time_ns) {
  return (uint32_t)((clock_now_ns() - time_ns) / NS_PER_US);
}

static void start_backlog(void) {
  for (unsigned i = 0; i < thread_count && !STAILQ_EMPTY(&backlog); i++) {
    if (slots[i].job == NULL) {
      struct pool_job *job = slots[i].job = STAILQ_FIRST(&backlog);
      STAILQ_REMOVE_HEAD(&backlog, backlog);
      if (job->start_ns < slots[i].free_since_ns) {
        job->start_ns = slots[i].free_since_ns;
      }
      OBSERVE(EVENT_POOL_START, job->number, i, microseconds_since(job->start_ns));
    }
  }
}

static void submit(struct pool_job *job, int operation) {
  job->number = ++submitted;
  outstanding++;
  OBSERVE(EVENT_POOL_SUBMIT, handles_claim(), (uint32_t)operation, thread_count);
  const uint64_t usual_ns = slow_job_expected ? SLOW_JOB_NS : QUICK_JOB_NS;
  slow_job_expected = false;
  job->short_cost_ns = writer_chosen_ns(CHOICE_POOL, job->number, usual_ns);
  const struct choice *hurry = writer_choice(CHOICE_POLL, job->number);
  job->last_poll = hurry != NULL ? polls + hurry->amount : 0;
  job->start_ns = clock_now_ns();
  STAILQ_INSERT_TAIL(&backlog, job, backlog);
  start_backlog();
}

/* libuv posts a job under the pool's mutex: until this unlock, no thread can have taken it. */
EXPORTED int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  if (!writer_on_this_thread) {
    return REAL(pthread_mutex_unlock)(mutex);
  }
  if (scout != NULL && (*scouted_queue = uv_internals_pool_queue(scout)) != NULL) {
    scout = NULL;
    pool_mutex = mutex;
  }
  /* A job of ours that is still queued has another loop by now, so it is not taken twice. */
  const bool posted = mutex == pool_mutex && phases_watching();
  pool_item *look_up = posted ? uv_internals_newest_pool_item(look_up_queue) : NULL;
  pool_item *item = posted && look_up == NULL ? uv_internals_newest_pool_item(pool_queue) : look_up;
  if (item == NULL) {
    return REAL(pthread_mutex_unlock)(mutex);
  }
  const int operation = look_up == NULL ? uv_internals_fs_operation(item) : 0;
  struct pool_job *job = pool_job_divert(item);
  const int status = REAL(pthread_mutex_unlock)(mutex);
  submit(job, operation);
  return status;
}

static void do_nothing(uv_work_t *request) { (void)request; }

bool pool_open(void) {
  if (thread_count == 0) {
    const char *size = getenv("UV_THREADPOOL_SIZE");
    const unsigned asked = size != NULL ? (unsigned)strtol(size, NULL, 10) : DEFAULT_THREADS;
    thread_count = asked == 0 ? 1 : asked < MAX_THREADS ? asked : MAX_THREADS;
    static uv_work_t request;
    side_loop = pool_job_open();
    scout = &request.work_req;
    scouted_queue = &pool_queue;
    uv_queue_work(side_loop, &request, do_nothing, NULL);
    scout = NULL;
  }
  return pool_mutex != NULL;
}

static void drop_answer(uv_getaddrinfo_t *request, int status, struct addrinfo *answer) {
  (void)request, (void)status;
  uv_freeaddrinfo(answer);
}

void pool_expect_look_up(void) {
  static uv_getaddrinfo_t request;
  if (request.loop == NULL) {
    scout = &request.work_req;
    scouted_queue = &look_up_queue;
    uv_getaddrinfo(side_loop, &request, drop_answer, "127.0.0.1", NULL,
                   &(struct addrinfo){.ai_flags = AI_NUMERICHOST});
    scout = NULL;
  }
}

void pool_enter_poll(void) { polls++; }

void pool_expect_slow_job(bool slow) { slow_job_expected = slow; }

unsigned pool_job_count(void) { return outstanding; }

static uint64_t finish_time(struct pool_job *job, uint64_t horizon_ns) {
  if (job == NULL || job->start_ns + job->short_cost_ns > horizon_ns) {
    return UINT64_MAX;
  }
  return pool_job_finish_time(job);
}

static struct slot *next_to_finish(uint64_t horizon_ns, uint64_t *finish_ns) {
  struct slot *next = NULL;
  *finish_ns = UINT64_MAX;
  for (unsigned i = 0; i < thread_count && outstanding > uncollected; i++) {
    const uint64_t time_ns = finish_time(slots[i].job, horizon_ns);
    if (time_ns <= horizon_ns && time_ns < *finish_ns) {
      *finish_ns = time_ns;
      next = &slots[i];
    }
  }
  return next;
}

uint64_t pool_next_finish(uint64_t horizon_ns) {
  uint64_t finish_ns;
  next_to_finish(horizon_ns, &finish_ns);
  return finish_ns;
}

int pool_long_job_fd(void) {
  for (unsigned i = 0; i < thread_count; i++) {
    if (slots[i].job != NULL && slots[i].job->is_long && !slots[i].job->ended) {
      return pool_job_end_fd();
    }
  }
  return -1;
}

static void deliver(pool_item *item, int status) {
  struct pool_job *job = pool_job_of(item);
  pool_item_done *done = job->done;
  if (phases_watching()) {
    OBSERVE(EVENT_POOL_DELIVER, job->number);
  }
  outstanding--;
  uncollected--;
  pool_job_free(job);
  done(item, status);
}

static void release_finished(void) {
  uint64_t finish_ns;
  for (struct slot *slot; (slot = next_to_finish(clock_now_ns(), &finish_ns)) != NULL;) {
    struct pool_job *job = slot->job;
    *slot = (struct slot){.free_since_ns = finish_ns};
    uncollected++;
    OBSERVE(EVENT_POOL_FINISH, job->number, microseconds_since(finish_ns));
    uv_internals_hand_back(job->item, deliver);
    start_backlog();
  }
}

/* Ends the jobs that the schedule wants done for this poll. */
static void hurry_chosen(void) {
  for (unsigned i = 0; i < thread_count && outstanding > uncollected; i++) {
    struct pool_job *job = slots[i].job;
    if (job != NULL && job->last_poll != 0 && job->last_poll <= polls) {
      job->short_cost_ns = clock_now_ns() - job->start_ns;
    }
  }
}

bool pool_release(bool wait_is_over) {
  release_finished();
  if (writer_channel->choice_count > 0 && (wait_is_over || uncollected > 0)) {
    hurry_chosen();
    release_finished();
  }
  return uncollected > 0;
}
