/* Lets readers see each step once nothing about it can change, and indexes it for them. */
#include "model/internal.h"

static uint32_t first_ready(const struct model *model, const struct step *step) {
  return step->kind == STEP_POLL_WOKE ? model_poll_wait(model, step->subject)->first_ready
                                      : step->subject;
}

/* A waiting job need not be decided: it shows from the step at which it is queued. */
static bool is_final(struct model *model, uint32_t index) {
  const struct step *step = STEP(index);
  if (index == model->open_wake_step || index == model->open_failure_step) {
    return false;
  }
  if (step->kind == STEP_CALLBACK_START) {
    return !JOB_STATE(step->subject)->undecided;
  }
  if (step->kind != STEP_ENQUEUE && step->kind != STEP_POLL_WOKE) {
    return true;
  }
  /* Resumes where it stopped, since one step can queue any number of jobs. */
  uint32_t job = model->first_undecided != 0 ? model->first_undecided : first_ready(model, step);
  while (job != 0 && !JOB_STATE(job)->undecided) {
    job = JOB(job)->next_ready;
  }
  model->first_undecided = job != first_ready(model, step) ? job : 0;
  return job == 0;
}

/* Returns whether they are all housekeeping. */
static bool enter_queues(struct model *model, uint32_t index) {
  bool all_housekeeping = true;
  for (uint32_t job = first_ready(model, STEP(index)); job != 0; job = JOB(job)->next_ready) {
    queues_enter(model, job, JOB(job)->queue, index);
    all_housekeeping &= JOB(job)->housekeeping;
  }
  return all_housekeeping;
}

static void publish(struct model *model, uint32_t index) {
  struct step *step = STEP(index);
  switch (step->kind) {
  case STEP_ENQUEUE:
    step->housekeeping = enter_queues(model, index);
    return;
  case STEP_POLL_WOKE:
    enter_queues(model, index);
    return;
  case STEP_WAIT:
    queues_enter(model, step->subject, QUEUE_WAITING, index);
    break;
  case STEP_CALLBACK_START:
    queues_leave(model, step->subject, index);
    if (!JOB(step->subject)->housekeeping) {
      *NEW_ROW(model->callback_starts, uint32_t) = index;
      JOB(step->subject)->number = model->callback_starts->len;
    }
    break;
  case STEP_CANCEL:
    queues_leave(model, step->subject, index);
    break;
  case STEP_CALLBACK_END:
    break;
  default:
    return;
  }
  step->housekeeping = JOB(step->subject)->housekeeping;
}

void publish_final_steps(struct model *model) {
  while (model->published < model->steps->len &&
         (model->run.finished || is_final(model, model->published))) {
    publish(model, model->published++);
  }
}
