/* How a job comes to wait, to be ready, or to be dropped. */
#include <string.h>

#include "explain/page.h"
#include "explain/words.h"

enum { MAX_PLACES_SEARCHED = 64 };

static const char *timer_wait(struct words *words, uint32_t id) {
  const struct job *job = model_job(words->model, id);
  const struct job *parent = model_job(words->model, job->parent);
  const bool repeats =
      job->kind == JOB_INTERVAL && parent->kind == JOB_INTERVAL && parent->site == job->site;
  const char *key = job->clamped         ? "browser.wait_clamped"
                    : repeats            ? "step.wait_again"
                    : job->delay_ms == 1 ? "step.wait_shortest_timer"
                                         : "step.wait_timer";
  return say_of(words, id, key, "delay", NUMBER(job->delay_ms));
}

const char *words_wait(struct words *words, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  if (job_is_timer(row)) {
    return timer_wait(words, job);
  }
  if (row->queue == QUEUE_PROMISE) {
    return say_of(words, job, job_only_forwards(row) ? "step.wait_forwarding" : "step.wait_promise",
                  "promise", words_promise(words, row->awaited));
  }
  return say_of(words, job,
                row->kind == JOB_POOL     ? "step.wait_pool"
                : row->kind == JOB_HANDLE ? "step.wait_handle"
                                          : "step.wait_request");
}

static const char *promise_ready_key(const struct model *model, const struct job *job) {
  const bool rejected = model_promise(model, job->awaited)->rejected;
  if (job->kind == JOB_ADOPT) {
    return "step.ready_adopt";
  }
  if (job->kind == JOB_ENGINE) {
    return job->inferred ? "step.ready_inferred" : "step.ready_engine";
  }
  if (job_feeds_combinator(job) || job_only_forwards(job)) {
    return job_only_forwards(job) ? "step.ready_forwarding" : "step.ready_combinator";
  }
  if (job->queued != job->created) {
    return rejected ? "step.ready_rejected" : "step.ready_fulfilled";
  }
  if (job->kind == JOB_AWAIT) {
    return model_site(model, job->site)->kind == SITE_YIELD ? "step.ready_yield"
                                                            : "step.ready_await";
  }
  return rejected ? "step.ready_already_rejected" : "step.ready_already_fulfilled";
}

static const char *call_ready_key(const struct job *job) {
  if (strcmp(job->api, "MutationObserver") == 0) {
    return "browser.ready_mutation";
  }
  if (job->origin == ORIGIN_PROGRAM || job->origin == ORIGIN_LIBRARY) {
    return job->origin == ORIGIN_PROGRAM ? "step.ready_called" : "step.ready_by_package";
  }
  if (strcmp(job->api, "uncaughtException") == 0) {
    return "step.ready_recovery";
  }
  return job->site != 0 && *job->api != '\0' ? "step.ready_on_behalf" : "step.ready_by_node";
}

static const char *ready_key(const struct model *model, const struct job *job) {
  switch ((enum job_kind)job->kind) {
  case JOB_TICK:
  case JOB_MICROTASK:
  case JOB_IMMEDIATE:
    return call_ready_key(job);
  case JOB_REACTION:
  case JOB_AWAIT:
  case JOB_ADOPT:
  case JOB_ENGINE:
    return promise_ready_key(model, job);
  case JOB_TIMEOUT:
  case JOB_INTERVAL:
    return "step.ready_timer";
  case JOB_MESSAGE:
  case JOB_FRAME:
  case JOB_IDLE:
    return page_ready_key(job);
  case JOB_CLOSE:
    return "step.ready_close";
  default:
    return job->kind == JOB_POOL         ? "step.ready_pool"
           : job->queue == QUEUE_PENDING ? "step.ready_pending"
           : job->queue == QUEUE_POLL    ? "step.ready_io"
                                         : "step.ready_by_node";
  }
}

const char *words_ready(struct words *words, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  return say_of(words, job, ready_key(words->model, row), "queue", words_queue(words, row->queue),
                "promise", words_promise(words, row->queue == QUEUE_PROMISE ? row->awaited : 0),
                "delay", NUMBER(row->delay_ms));
}

/* The check phase takes its queue as it begins, so what an immediate adds must wait a turn. */
static bool misses_this_check(const struct model *model, const struct job *job) {
  return job->kind == JOB_IMMEDIATE && model_step(model, job->queued)->phase == PHASE_CHECK &&
         (job->started >= model_step_count(model) ||
          model_step(model, job->started)->turn != model_step(model, job->queued)->turn);
}

const char *words_ahead(struct words *words, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  if (misses_this_check(words->model, row)) {
    return message("step.ahead_next_turn");
  }
  const uint32_t length =
      model_queue_length(words->model, row->queued, row->queue, row->housekeeping);
  if (length > MAX_PLACES_SEARCHED) {
    return say(words, "step.ahead_crowd", "count", NUMBER(length));
  }
  if (length == 1) {
    return message("step.ahead_none");
  }
  uint32_t front[MAX_PLACES_SEARCHED];
  const uint32_t count = model_queue_jobs(words->model, row->queued, row->queue, row->housekeeping,
                                          front, MAX_PLACES_SEARCHED);
  uint32_t ahead = 0;
  while (ahead < count && front[ahead] != job) {
    ahead++;
  }
  if (ahead == count) {
    return "";
  }
  if (ahead == 0) {
    return message(row->queue == QUEUE_CLOSE ? "step.ahead_overtakes" : "step.ahead_none");
  }
  return say(words, ahead == 1 ? "step.ahead_one" : "step.ahead_many", "other",
             words_job(words, front[ahead - 1]), "count", NUMBER(ahead));
}

const char *words_cancel(struct words *words, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  const uint32_t site = model_step(words->model, row->ended)->site;
  const char *key = row->kind == JOB_HANDLE ? "step.cancel_handle"
                    : !job_is_timer(row) && row->kind != JOB_IMMEDIATE && row->kind < JOB_FRAME
                        ? "step.cancel_other"
                    : site != 0 ? "step.cancel_at"
                                : "step.cancel";
  return say_of(words, job, key, "here", words_place(words, site));
}
