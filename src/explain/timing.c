#include "explain/timing.h"

#include "explain/words.h"

static uint64_t time_us(const struct model *model, uint32_t step) {
  return model_step(model, step)->time_us;
}

uint64_t timing_lateness_us(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, job);
  if (!job_is_timer(row) || row->started >= model_step_count(model)) {
    return 0;
  }
  const uint64_t due_us = (uint64_t)row->due_ms * 1000;
  return MAX(time_us(model, row->started), due_us) - due_us;
}

uint64_t timing_duration_us(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, job);
  const uint32_t count = model_step_count(model);
  if (job == 0 || row->started >= count) {
    return 0;
  }
  return time_us(model, MIN(row->ended, count - 1)) - time_us(model, row->started);
}

static void count_timer(struct timing *timing, const struct model *model, uint32_t job) {
  const uint64_t late_us = timing_lateness_us(model, job);
  timing->timer_count++;
  timing->total_lateness_us += late_us;
  if (timing->latest_timer == 0 || late_us > timing_lateness_us(model, timing->latest_timer)) {
    timing->latest_timer = job;
  }
}

static void count_callback(struct timing *timing, const struct model *model, uint32_t job) {
  if (job != 0 && !model_job(model, job)->housekeeping &&
      (timing->longest_callback == 0 ||
       timing_duration_us(model, job) > timing_duration_us(model, timing->longest_callback))) {
    timing->longest_callback = job;
  }
}

static void count_lag(struct timing *timing, const struct model *model, uint32_t step) {
  const uint64_t lag_us = time_us(model, step) - time_us(model, timing->last_poll_step);
  if (lag_us > timing->lag_us) {
    timing->lag_us = lag_us;
    timing->lag_step = timing->last_poll_step;
  }
}

void timing_advance(struct timing *timing, const struct model *model, uint32_t step_count) {
  for (; timing->steps < step_count; timing->steps++) {
    const struct step *step = model_step(model, timing->steps);
    if (step->kind == STEP_CALLBACK_START) {
      const struct job *job = model_job(model, step->subject);
      if (job_is_timer(job) && !job->housekeeping) {
        count_timer(timing, model, step->subject);
      }
    } else if (step->kind == STEP_CALLBACK_END) {
      count_callback(timing, model, step->subject);
      count_lag(timing, model, timing->steps);
    } else if (step->kind == STEP_POLL_WAIT) {
      count_lag(timing, model, timing->steps);
    } else if (step->kind == STEP_POLL_WOKE) {
      timing->idle_us +=
          step->time_us - time_us(model, model_poll_wait(model, step->subject)->began);
      timing->last_poll_step = timing->steps;
    } else if (step->kind == STEP_EXIT && timing->steps > 0) {
      const struct step *before = model_step(model, timing->steps - 1);
      count_callback(timing, model, before->running);
      if (before->kind != STEP_POLL_WAIT) {
        count_lag(timing, model, timing->steps);
      }
    }
  }
}
