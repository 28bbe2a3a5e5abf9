#include "explain/page.h"

const char *page_start_key(const struct job *job) {
  switch (job->kind) {
  case JOB_MESSAGE:
    return "browser.start_message";
  case JOB_FETCH:
    return "browser.start_fetch";
  case JOB_FRAME:
    return "browser.start_frame";
  case JOB_IDLE:
    return "browser.start_idle";
  default:
    return *job->api == '\0'            ? "browser.start_task"
           : g_ascii_isupper(*job->api) ? "browser.start_observer"
                                        : "browser.start_listener";
  }
}

const char *page_ready_key(const struct job *job) {
  return job->kind == JOB_FRAME  ? "browser.ready_frame"
         : job->kind == JOB_IDLE ? "browser.ready_idle"
                                 : "browser.ready_message";
}

const char *page_phase_key(enum phase phase) {
  return phase == PHASE_RENDER ? "browser.phase_render"
         : phase == PHASE_IDLE ? "browser.phase_idle"
                               : "browser.phase_task";
}

const char *page_next_key(const struct model *model, uint32_t index, const struct step *next) {
  const struct step *step = model_step(model, index);
  if (next->kind == STEP_PHASE) {
    return step->phase == PHASE_RENDER ? "browser.next_paint" : "browser.next_turn";
  }
  const struct job *job = model_job(model, next->subject);
  if (job->queue == QUEUE_PROMISE) {
    return model_job(model, step->subject)->queue == QUEUE_PROMISE ? "browser.next_microtask_again"
                                                                   : "browser.next_microtasks";
  }
  return job->kind == JOB_FRAME   ? "browser.next_in_frame"
         : job->kind == JOB_EVENT ? "browser.next_listener"
                                  : NULL;
}

const char *page_missed_frames(struct words *words, uint32_t step) {
  const uint32_t count = model_frames_missed(words->model, step);
  return count > 0 ? say(words, "browser.missed_frames", "count", NUMBER(count)) : "";
}

static void rule_two_timers(const struct job *first, const struct job *rival,
                            struct ruling *ruling) {
  const bool set_first = first->created < rival->created;
  ruling->key = set_first && first->delay_ms == rival->delay_ms ? "browser.same_delay"
                : first->due_ms < rival->due_ms                 ? "why.due_first"
                                                                : "browser.due_together";
  ruling->by_timing = !(set_first && first->delay_ms <= rival->delay_ms) &&
                      rival->due_ms <= first->due_ms + CLOSE_CALL_MS;
}

void page_rule(const struct model *model, struct ruling *ruling) {
  const struct job *first = model_job(model, ruling->first);
  const struct job *rival = model_job(model, ruling->rival);
  const struct step *began = model_step(model, first->started);
  const bool same_turn = model_step(model, rival->started)->turn == began->turn;
  if (job_is_microtask(rival)) {
    ruling->key = "why.not_drained";
  } else if (job_is_timer(first) && job_is_timer(rival)) {
    rule_two_timers(first, rival, ruling);
  } else if (job_is_timer(rival) && rival->due_ms > began->time_us / 1000 + CLOSE_CALL_MS) {
    ruling->key = "why.not_due";
  } else if (first->kind == JOB_EVENT && rival->kind == JOB_EVENT && same_turn) {
    ruling->key = "browser.same_event";
  } else if (same_turn) {
    ruling->key = first->kind == rival->kind ? "why.same_queue" : "browser.same_turn";
  } else if (first->kind == rival->kind && first->queued < rival->queued &&
             rival->queued != NEVER) {
    ruling->key = "why.same_queue";
  } else {
    ruling->key = rival->kind == JOB_IDLE                                ? "browser.idle_last"
                  : first->kind == JOB_FRAME || rival->kind == JOB_FRAME ? "browser.frame_or_task"
                                                                         : "browser.two_sources";
    ruling->by_timing = true;
  }
}
