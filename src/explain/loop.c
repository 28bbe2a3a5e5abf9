/* What each phase is for, and why poll waits as long as it does. */
#include "explain/page.h"
#include "explain/words.h"

enum { MAX_WAITING_SEARCHED = 128, NO_TIME_US = 50 };

static const char *timers_key(const struct model *model, uint32_t step) {
  if (!model_run(model)->timers_last) {
    return "step.phase_timers_first";
  }
  const enum phase before = step > 0 ? model_step(model, step - 1)->phase : PHASE_MAIN;
  return before == PHASE_MAIN || before == PHASE_EXIT ? "step.phase_timers_before_loop"
                                                      : "step.phase_timers_last";
}

static const char *phase_key(const struct model *model, uint32_t step) {
  static const char *const keys[PHASE_COUNT] = {
      [PHASE_MAIN] = "step.phase_main",   [PHASE_PENDING] = "step.phase_pending",
      [PHASE_IDLE] = "step.phase_idle",   [PHASE_PREPARE] = "step.phase_prepare",
      [PHASE_POLL] = "step.phase_poll",   [PHASE_CHECK] = "step.phase_check",
      [PHASE_CLOSE] = "step.phase_close", [PHASE_EXIT] = "step.phase_exit"};
  const enum phase phase = model_step(model, step)->phase;
  const enum phase before = step > 0 ? model_step(model, step - 1)->phase : PHASE_MAIN;
  if (phase == PHASE_PENDING && before == PHASE_POLL) {
    return "step.phase_pending_again";
  }
  if (phase == PHASE_EXIT && model_alive_count(model, step) > 0) {
    return "step.phase_exit_early";
  }
  return phase == PHASE_TIMERS ? timers_key(model, step) : keys[phase];
}

const char *words_enter_phase(struct words *words, uint32_t step) {
  const struct step *row = model_step(words->model, step);
  if (run_is_in_page(words->model)) {
    return say(words, page_phase_key(row->phase), "turn", NUMBER(row->turn));
  }
  const char *purpose = say(words, phase_key(words->model, step), "turn", NUMBER(row->turn));
  for (enum queue queue = QUEUE_TIMERS; queue <= QUEUE_CLOSE; queue++) {
    if (queue_phase(queue) == row->phase && queue != QUEUE_POLL) {
      const uint32_t count = model_queue_length(words->model, step, queue, false);
      return words_join(
          words, purpose,
          say(words, count == 0 ? "step.none_ready" : "step.some_ready", "count", NUMBER(count)));
    }
  }
  return purpose;
}

static const char *no_wait_key(const struct model *model, uint32_t step) {
  static const struct {
    enum queue queue;
    const char *key;
  } reasons[] = {{QUEUE_CHECK, "step.poll_no_wait_check"},
                 {QUEUE_CLOSE, "step.poll_no_wait_close"},
                 {QUEUE_PENDING, "step.poll_no_wait_pending"},
                 {QUEUE_TIMERS, "step.poll_no_wait_timers"}};
  for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++) {
    if (model_queue_length(model, step, reasons[i].queue, true) > 0) {
      return reasons[i].key;
    }
  }
  return model_alive_count(model, step) == 0 ? "step.poll_no_wait_done" : "step.poll_no_wait";
}

/* The timer that ends a bounded wait, or the I/O that an unbounded one is for; 0 if not found. */
static uint32_t awaited_job(const struct model *model, uint32_t step,
                            const struct poll_wait *wait) {
  uint32_t jobs[MAX_WAITING_SEARCHED];
  const uint32_t count =
      model_queue_jobs(model, step, QUEUE_WAITING, false, jobs, MAX_WAITING_SEARCHED);
  const uint64_t until_ms = model_step(model, step)->time_us / 1000 + wait->timeout_ms;
  uint32_t soonest = 0;
  for (uint32_t i = 0; i < count; i++) {
    const struct job *job = model_job(model, jobs[i]);
    if (!wait->bounded && !job_is_timer(job) && model_job_keeps_alive(model, step, jobs[i])) {
      return jobs[i];
    }
    if (wait->bounded && job_is_timer(job) && job->due_ms <= until_ms + 1 &&
        (soonest == 0 || job->due_ms < model_job(model, soonest)->due_ms)) {
      soonest = jobs[i];
    }
  }
  return soonest;
}

const char *words_poll_wait(struct words *words, uint32_t step) {
  const struct poll_wait *wait =
      model_poll_wait(words->model, model_step(words->model, step)->subject);
  if (wait->bounded && wait->timeout_ms == 0) {
    return message(no_wait_key(words->model, step));
  }
  const uint32_t job = awaited_job(words->model, step, wait);
  const bool searched_all =
      model_queue_length(words->model, step, QUEUE_WAITING, false) <= MAX_WAITING_SEARCHED;
  const char *key = !wait->bounded  ? (job != 0 ? "step.poll_for_job" : "step.poll_for_io")
                    : !searched_all ? "step.poll_until_some_timer"
                    : job != 0      ? "step.poll_until_job"
                                    : "step.poll_until_timer";
  return say_of(words, job, key, "timeout", NUMBER(wait->timeout_ms));
}

const char *words_poll_woke(struct words *words, uint32_t step) {
  const struct step *row = model_step(words->model, step);
  const struct poll_wait *wait = model_poll_wait(words->model, row->subject);
  uint32_t first = 0;
  uint32_t count = 0;
  bool any_io = false;
  for (uint32_t id = wait->first_ready; id != 0; id = model_job(words->model, id)->next_ready) {
    const struct job *job = model_job(words->model, id);
    any_io |= !job_is_timer(job);
    if (!job->housekeeping && !job_is_timer(job)) {
      first = count++ == 0 ? id : first;
    }
  }
  const uint64_t waited_us = row->time_us - model_step(words->model, wait->began)->time_us;
  const bool timed_out = wait->bounded && waited_us + 1000 > (uint64_t)wait->timeout_ms * 1000;
  const char *key = count > 0 && waited_us < NO_TIME_US
                        ? (count > 1 ? "step.found_many" : "step.found_one")
                    : count > 1                              ? "step.woke_many"
                    : count == 1                             ? "step.woke_one"
                    : wait->bounded && wait->timeout_ms == 0 ? "step.woke_at_once"
                    : any_io || !timed_out                   ? "step.woke_for_node"
                    : wait->skipped                          ? "step.woke_skipped"
                                                             : "step.woke_timeout";
  return say_of(words, first, key, "time", words_duration(words, waited_us), "count",
                NUMBER(count - 1));
}
