/* Why a callback runs now, and what follows when it returns. */
#include <string.h>

#include "explain/page.h"
#include "explain/timing.h"
#include "explain/words.h"

enum { NOTABLE_LATENESS_US = 2000, MAX_STEPS_AHEAD = 1000 };

static const struct {
  const char *event;
  const char *key;
} process_events[] = {
    {"exit", "step.start_exit"},
    {"beforeExit", "step.start_before_exit"},
    {"uncaughtException", "step.start_uncaught"},
    {"unhandledRejection", "step.start_unhandled"},
};

static const char *listener_key(const struct job *job) {
  for (size_t i = 0; i < G_N_ELEMENTS(process_events); i++) {
    if (strcmp(job->api, process_events[i].event) == 0) {
      return process_events[i].key;
    }
  }
  return "step.start_listener";
}

static const char *reaction_key(const struct model *model, const struct job *job) {
  const bool rejected = model_promise(model, job->awaited)->rejected;
  if (job->passes_on) {
    return rejected ? "step.start_passes_rejection" : "step.start_passes_value";
  }
  if (job_only_forwards(job)) {
    return strcmp(job->api, "finally") == 0 ? "step.start_finally" : "step.start_forwarding";
  }
  if (job_feeds_combinator(job)) {
    return "step.start_combinator";
  }
  return rejected ? "step.start_rejected" : "step.start_fulfilled";
}

static const char *io_key(const struct model *model, const struct job *job) {
  if (job->kind == JOB_POOL) {
    return job->function != 0 ? "step.start_pool" : "step.start_pool_inside";
  }
  const enum phase phase = model_step(model, job->started)->phase;
  return phase == PHASE_PENDING ? "step.start_pending"
         : phase == PHASE_POLL  ? "step.start_io"
                                : "step.start_direct";
}

static const char *start_key(const struct model *model, const struct job *job) {
  if (job->kind == JOB_SCRIPT && job->last_module != 0) {
    return "step.start_modules";
  }
  if (job_is_module_body(model, job)) {
    const bool in_loop = model_step(model, job->started)->phase != PHASE_MAIN;
    return job->queue != QUEUE_PROMISE ? "step.start_module"
           : in_loop                   ? "step.start_module_in_loop"
                                       : "step.start_module_job";
  }
  switch ((enum job_kind)job->kind) {
  case JOB_SCRIPT:
    return job->started == 0 ? "step.start_script" : "step.start_direct";
  case JOB_LISTENER:
    return listener_key(job);
  case JOB_TICK:
    return "step.start_tick";
  case JOB_REACTION:
    return reaction_key(model, job);
  case JOB_AWAIT:
    return model_site(model, job->site)->kind == SITE_YIELD ? "step.start_yield"
           : model_promise(model, job->awaited)->rejected   ? "step.start_await_rejected"
                                                            : "step.start_await";
  case JOB_ADOPT:
    return job->function != 0 ? "step.start_adopt_thenable" : "step.start_adopt";
  case JOB_MICROTASK:
  case JOB_ENGINE:
    return "step.start_microtask";
  case JOB_TIMEOUT:
  case JOB_INTERVAL:
    return "step.start_timer";
  case JOB_IMMEDIATE:
    return "step.start_immediate";
  case JOB_CLOSE:
    return "step.start_close";
  default:
    return job->kind >= JOB_MESSAGE ? page_start_key(job) : io_key(model, job);
  }
}

const char *words_start(struct words *words, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  if (row->housekeeping) {
    return say_of(words, job, "step.start_housekeeping");
  }
  const char *why =
      say_of(words, job, start_key(words->model, row), "delay", NUMBER(row->delay_ms), "promise",
             words_promise(words, row->queue == QUEUE_PROMISE ? row->awaited : 0));
  const uint64_t late_us = timing_lateness_us(words->model, job);
  return late_us < NOTABLE_LATENESS_US
             ? why
             : words_join(words, why,
                          say(words, "step.late", "time", words_duration(words, late_us)));
}

/* The next callback that is shown, change of phase or exit; NULL if none is near. */
static const struct step *next_milestone(const struct model *model, uint32_t index,
                                         bool with_housekeeping) {
  const uint32_t end = MIN(model_step_count(model), index + MAX_STEPS_AHEAD);
  for (uint32_t i = index + 1; i < end; i++) {
    const struct step *step = model_step(model, i);
    if (step->kind == STEP_PHASE || step->kind == STEP_EXIT || step->kind == STEP_UNCAUGHT ||
        (step->kind == STEP_CALLBACK_START &&
         (with_housekeeping || !model_job(model, step->subject)->housekeeping))) {
      return step;
    }
  }
  return NULL;
}

static const char *microtask_next_key(enum queue done, enum queue next, bool ticks, bool promises) {
  if (next == QUEUE_PROMISE) {
    return ticks                   ? "step.next_promise_before_tick"
           : done == QUEUE_PROMISE ? "step.next_promise_again"
                                   : "step.next_promise";
  }
  if (done == QUEUE_PROMISE) {
    return "step.next_back_to_ticks";
  }
  if (done == QUEUE_NEXT_TICK) {
    return promises ? "step.next_tick_again_first" : "step.next_tick_again";
  }
  return promises ? "step.next_ticks_then_promises" : "step.next_ticks";
}

/* A file's body that Node called directly, as it does each import of a main module from 26.12. */
static bool is_top_level(const struct model *model, const struct job *job) {
  return job->kind == JOB_SCRIPT && job->queue == QUEUE_NONE &&
         model_site(model, job->function)->kind == SITE_SCRIPT;
}

/* Read from the recording, not predicted, so that it holds on every Node. NULL to say nothing. */
static const char *next_key(const struct model *model, uint32_t index, bool with_housekeeping) {
  const struct step *step = model_step(model, index);
  const struct step *next = next_milestone(model, index, with_housekeeping);
  if (next == NULL || next->kind == STEP_EXIT || next->kind == STEP_UNCAUGHT) {
    return NULL;
  }
  if (run_is_in_page(model)) {
    return page_next_key(model, index, next);
  }
  const bool ticks = model_queue_length(model, index, QUEUE_NEXT_TICK, with_housekeeping) > 0;
  const bool promises = model_queue_length(model, index, QUEUE_PROMISE, with_housekeeping) > 0;
  if (next->kind == STEP_PHASE) {
    return next->phase == PHASE_EXIT || ticks || promises ? NULL
           : step->phase == PHASE_MAIN                    ? "step.next_loop"
           : step->phase == PHASE_EXIT                    ? "step.next_loop_again"
                                                          : "step.next_phase";
  }
  const struct job *job = model_job(model, next->subject);
  if (job_is_microtask(job)) {
    return microtask_next_key(model_job(model, step->subject)->queue, job->queue, ticks, promises);
  }
  if (job->queue == QUEUE_NONE) {
    return is_top_level(model, model_job(model, step->subject)) && is_top_level(model, job)
               ? "step.next_module"
               : NULL;
  }
  if (run_batches_callbacks(model_run(model)) && (ticks || job->queue == QUEUE_CHECK)) {
    return ticks ? "step.next_in_batch" : NULL;
  }
  return ticks || promises                     ? "step.next_before_microtasks"
         : model_run(model)->blind_to_promises ? NULL
                                               : "step.next_in_phase";
}

/* How the callback that ends at `end` left its last function. */
static const char *end_key(const struct model *model, uint32_t end, const char *usual) {
  const uint32_t started = model_job(model, model_step(model, end)->subject)->started;
  for (uint32_t index = end; index > started; index--) {
    const struct step *step = model_step(model, index);
    if (step->frame != 0 && step->kind != STEP_UNCAUGHT) {
      /* An exception takes a module's frame away with no step of its own. */
      return index < end && !run_is_in_page(model) ? "step.end_thrown" : usual;
    }
    if (step->kind == STEP_THROW) {
      return "step.end_thrown";
    }
    if (step->kind == STEP_SUSPEND || step->kind == STEP_RETURN) {
      const bool awaits =
          step->kind == STEP_SUSPEND && model_site(model, step->site)->kind == SITE_AWAIT;
      return awaits ? "step.end_paused" : usual;
    }
  }
  return usual;
}

const char *words_end(struct words *words, uint32_t step, bool with_housekeeping) {
  const struct step *row = model_step(words->model, step);
  const char *key = next_key(words->model, step, with_housekeeping);
  const char *done =
      say_of(words, row->subject,
             end_key(words->model, step, key != NULL ? "step.end" : "step.end_alone"));
  done = words_join(words, done, page_missed_frames(words, step));
  return key != NULL ? words_join(words, done, say(words, key, "phase", words_phase(row->phase)))
                     : done;
}
