#include "explain/order.h"

#include "explain/page.h"
#include "explain/why_links.h"
#include "explain/words.h"

uint32_t order_cause(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, why_request_of(model, job));
  const bool settled = row->queue == QUEUE_PROMISE && row->queued < model_step_count(model);
  const uint32_t settler = settled ? model_step(model, row->queued)->running : 0;
  return settler != 0 ? settler : row->parent;
}

/* The step from which a job needed no more help from a callback. */
static uint32_t set_off(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, why_request_of(model, job));
  return row->queue == QUEUE_PROMISE ? row->queued : row->created;
}

static uint32_t find_rival(const struct model *model, uint32_t first, uint32_t job) {
  const uint32_t began = model_job(model, first)->started;
  while (job != first && set_off(model, job) > began) {
    const uint32_t cause = order_cause(model, job);
    if (cause == 0 || model_job(model, cause)->started >= model_job(model, job)->started ||
        model_job(model, cause)->started < began) {
      break;
    }
    job = cause;
  }
  return job;
}

static int64_t ms_until_due(const struct model *model, const struct job *timer, uint32_t step) {
  return (int64_t)timer->due_ms - (int64_t)(model_step(model, step)->time_us / 1000);
}

static void first_in_first_out(const struct model *model, struct ruling *ruling, const char *key,
                               const char *key_for_one_cause) {
  const uint32_t cause = order_cause(model, ruling->first);
  const uint32_t rival_cause = order_cause(model, ruling->rival);
  const bool two_causes = cause != rival_cause && cause != 0 && rival_cause != 0;
  ruling->key = two_causes ? key : key_for_one_cause;
  ruling->step = set_off(model, ruling->rival);
  if (two_causes) {
    ruling->earlier_first = cause;
    ruling->earlier_second = rival_cause;
  }
}

static void rule_microtask(const struct model *model, struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  const struct job *rival = model_job(model, ruling->rival);
  if (first->queue == rival->queue) {
    first_in_first_out(model, ruling, "why.same_queue_two_causes", "why.same_queue");
  } else if (rival->queue == QUEUE_PROMISE) {
    ruling->key = "why.tick_first";
  } else if (rival->queue == QUEUE_NEXT_TICK) {
    const struct job *cause = model_job(model, order_cause(model, ruling->rival));
    ruling->key =
        job_is_module_body(model, cause) ? "why.promise_first_in_module" : "why.promise_first";
  } else {
    ruling->key = "why.microtask_first";
    uint32_t owner = ruling->first;
    while (owner != 0 && job_is_microtask(model_job(model, owner))) {
      const uint32_t cause = order_cause(model, owner);
      owner = model_job(model, cause)->started < model_job(model, owner)->started ? cause : 0;
    }
    if (owner != 0 && set_off(model, ruling->rival) < model_job(model, owner)->started) {
      ruling->earlier_first = owner;
      ruling->earlier_second = ruling->rival;
    }
  }
}

static bool repeats(const struct model *model, const struct job *job) {
  return job->kind == JOB_INTERVAL && job->site == model_job(model, job->parent)->site;
}

/* The delays that lie between the setting of `first` and the rival's due time, however quick the
 * rest is. They are added up no further than to exceed that of `first`. */
static uint64_t least_wait_ms(const struct model *model, const struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  uint64_t wait_ms = 0;
  uint32_t id = ruling->rival;
  for (uint32_t later = NEVER; id != 0 && wait_ms <= first->delay_ms; id = order_cause(model, id)) {
    const struct job *job = model_job(model, id);
    /* A repetition's delay counts from the start of the one before. */
    const uint32_t step =
        repeats(model, job) ? model_job(model, job->parent)->started : set_off(model, id);
    const bool has_other_ways = g_str_equal(job->api, "race") || g_str_equal(job->api, "any");
    if (step <= first->created || step >= later || has_other_ways) {
      break;
    }
    wait_ms += job_is_timer(job) ? job->delay_ms : 0;
    later = set_off(model, id);
  }
  return wait_ms;
}

/* Node orders its lists of timers, each by its head. One that is further back goes by that time. */
static bool could_overtake(const struct model *model, const struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  const struct job *rival = model_job(model, ruling->rival);
  const uint64_t wait_ms = least_wait_ms(model, ruling);
  const struct job *ahead = model_job(model, rival->ahead);
  if (wait_ms < first->delay_ms || (rival->ahead != 0 && ahead->due_ms <= first->due_ms)) {
    return true;
  }
  /* With an equal wait the rival can only tie, and the older list wins. */
  return wait_ms == first->delay_ms && (rival->due_ms > first->due_ms || first->ahead != 0);
}

static void rule_two_timers(const struct model *model, struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  const struct job *rival = model_job(model, ruling->rival);
  if (first->delay_ms == rival->delay_ms) {
    first_in_first_out(model, ruling, "why.same_delay", "why.same_delay");
    return;
  }
  const int64_t margin_ms = (int64_t)rival->due_ms - (int64_t)first->due_ms;
  ruling->key = margin_ms > 0 ? "why.due_first" : margin_ms == 0 ? "why.due_tie" : "why.list_first";
  ruling->by_timing = margin_ms >= 0 && margin_ms <= CLOSE_CALL_MS && could_overtake(model, ruling);
}

/* The last step at which the loop entered the rival's phase and went on without it, or NEVER. */
static uint32_t missed_pass(const struct model *model, const struct ruling *ruling) {
  const enum phase phase = queue_phase(model_job(model, ruling->rival)->queue);
  const uint32_t since = set_off(model, ruling->rival);
  for (uint32_t i = model_job(model, ruling->first)->started; i > since; i--) {
    const struct step *step = model_step(model, i);
    if (step->kind == STEP_PHASE && step->phase == phase) {
      return i;
    }
  }
  return NEVER;
}

/* `first` needed nothing but its phase: it is an immediate, a pending or a close callback. */
static void rule_by_phase(const struct model *model, struct ruling *ruling) {
  const struct job *rival = model_job(model, ruling->rival);
  const uint32_t pass = missed_pass(model, ruling);
  if (job_is_timer(rival) &&
      ms_until_due(model, rival, pass != NEVER ? pass : ruling->step) > CLOSE_CALL_MS) {
    ruling->key = "why.not_due";
  } else if (pass == NEVER) {
    ruling->key = "why.phase_order";
  } else {
    ruling->key = job_is_timer(rival) ? "why.timer_missed" : "why.io_missed";
    ruling->step = pass;
    ruling->by_timing = true;
  }
}

static void rule_timer_first(const struct model *model, struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  const struct job *rival = model_job(model, ruling->rival);
  if (job_is_timer(rival)) {
    rule_two_timers(model, ruling);
  } else if (rival->queued > first->started) {
    ruling->key = "why.timer_before_io";
    ruling->by_timing = true;
  } else {
    ruling->key = "why.timer_made_it";
    ruling->by_timing = -ms_until_due(model, first, first->started) <= CLOSE_CALL_MS;
  }
}

/* Otherwise `job` merely happened to be submitted late, after a stage that raced with `holder`. */
static bool waited_for_thread(const struct model *model, const struct job *job,
                              const struct job *holder) {
  const struct pool_trip *trip = model_pool_trip(model, job->pool_trip);
  return model_run(model)->pool_threads == 1 ||
         (trip->started > job->created &&
          trip->slot == model_pool_trip(model, holder->pool_trip)->slot);
}

static void rule_io_first(const struct model *model, struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  const struct job *rival = model_job(model, ruling->rival);
  ruling->step = MIN(first->queued, first->started);
  ruling->by_timing = true;
  if (job_is_timer(rival)) {
    ruling->by_timing = ms_until_due(model, rival, first->started) <= CLOSE_CALL_MS;
    ruling->key = ruling->by_timing ? "why.io_before_timer" : "why.not_due";
  } else if (rival->queue != QUEUE_POLL) {
    ruling->key = "why.io_made_it";
  } else if (why_request_of(model, ruling->first) == why_request_of(model, ruling->rival)) {
    ruling->key = "why.same_handle";
    ruling->by_timing = false;
  } else if (first->kind == JOB_POOL && rival->kind == JOB_POOL &&
             model_pool_trip(model, rival->pool_trip)->started_us >=
                 model_pool_trip(model, first->pool_trip)->finished_us) {
    ruling->key = "why.pool_in_turn";
    ruling->by_timing = !waited_for_thread(model, rival, first);
  } else {
    ruling->key = "why.io_order";
  }
}

static void rule_macrotask(const struct model *model, struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  const struct job *rival = model_job(model, ruling->rival);
  if (job_is_microtask(rival)) {
    ruling->key = run_batches_callbacks(model_run(model)) ? "why.batch_first" : "why.not_drained";
  } else if (job_is_timer(first)) {
    rule_timer_first(model, ruling);
  } else if (first->queue == QUEUE_POLL) {
    rule_io_first(model, ruling);
  } else if (first->queue != rival->queue) {
    rule_by_phase(model, ruling);
  } else if (first->queued > rival->queued && first->queue == QUEUE_CLOSE) {
    ruling->key = "why.last_closed_first";
  } else {
    first_in_first_out(model, ruling, "why.same_queue_two_causes", "why.same_queue");
  }
}

static bool comes_from_outside(const struct job *job) {
  return job->queue == QUEUE_POLL && job->kind != JOB_POOL;
}

static const char *dependence_key(const struct model *model, uint32_t first, uint32_t second) {
  const struct job *later = model_job(model, why_request_of(model, second));
  if (order_cause(model, second) != first) {
    return "why.led_to";
  }
  if (later->parent != first) {
    return "why.settled_it";
  }
  if (repeats(model, later)) {
    return "why.next_repetition";
  }
  return later->origin == ORIGIN_PROGRAM ? "why.scheduled_it" : "why.led_to";
}

struct ruling order_rule(const struct model *model, uint32_t first, uint32_t second) {
  const struct job *row = model_job(model, first);
  struct ruling ruling = {.first = first,
                          .second = second,
                          .rival = find_rival(model, first, second),
                          .step = row->started};
  const struct job *rival = model_job(model, ruling.rival);
  if (ruling.rival == first) {
    ruling.key = dependence_key(model, first, second);
    ruling.step = set_off(model, second);
  } else if (rival->queue == QUEUE_NONE) {
    ruling.key = "why.called_later";
    ruling.step = rival->started;
  } else if (row->queue == QUEUE_NONE) {
    ruling.key = "why.called_first";
  } else if (rival->queue == QUEUE_PROMISE && model_run(model)->blind_to_promises) {
    ruling.key = "why.promises_unseen";
  } else if (job_is_microtask(rival) && rival->queued > row->started) {
    ruling.key = "why.not_queued";
  } else if (job_is_microtask(row)) {
    rule_microtask(model, &ruling);
  } else if (run_is_in_page(model)) {
    page_rule(model, &ruling);
  } else {
    rule_macrotask(model, &ruling);
    ruling.by_outside = !job_is_timer(row) && !job_is_timer(rival) &&
                        (comes_from_outside(row) || comes_from_outside(rival));
  }
  return ruling;
}
