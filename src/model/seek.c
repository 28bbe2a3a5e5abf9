/* Moves between the steps that a stride stops at. */
#include "model/internal.h"

static bool woke_any(const struct model *model, const struct step *step, bool with_housekeeping) {
  uint32_t job = model_poll_wait(model, step->subject)->first_ready;
  while (job != 0 && JOB(job)->housekeeping && !with_housekeeping) {
    job = JOB(job)->next_ready;
  }
  return job != 0;
}

static bool is_change(const struct model *model, const struct step *step, bool with_housekeeping) {
  switch (step->kind) {
  case STEP_CALLBACK_START:
  case STEP_OUTPUT:
  case STEP_WAIT:
  case STEP_ENQUEUE:
  case STEP_CANCEL:
    return true;
  case STEP_POLL_WAIT: { /* a class should see the loop go to sleep, though no queue changes */
    const struct poll_wait *wait = model_poll_wait(model, step->subject);
    return !wait->bounded || wait->timeout_ms > 0;
  }
  case STEP_POLL_WOKE:
    return woke_any(model, step, with_housekeeping);
  default:
    return false;
  }
}

static bool is_stop(const struct model *model, uint32_t index, enum stride stride,
                    bool with_housekeeping) {
  const struct step *step = STEP(index);
  if (index == 0 || step->kind == STEP_UNCAUGHT || step->kind == STEP_EXIT) {
    return true;
  }
  if (step->housekeeping && !with_housekeeping) {
    return false;
  }
  switch (stride) {
  case STRIDE_STATEMENT:
    return (step->kind == STEP_STATEMENT && !step->repeats) || step->kind == STEP_FOLD ||
           is_change(model, step, with_housekeeping);
  case STRIDE_CHANGE:
    return is_change(model, step, with_housekeeping);
  case STRIDE_CALLBACK:
    return step->kind == STEP_CALLBACK_START;
  case STRIDE_PHASE:
    return step->kind == STEP_PHASE;
  case STRIDE_TURN:
    return step->kind == STEP_PHASE && step->turn != STEP(index - 1)->turn;
  default:
    return true;
  }
}

uint32_t model_seek(const struct model *model, uint32_t from, enum stride stride, int direction,
                    bool with_housekeeping) {
  /* Going back from step 0 wraps around, and so ends the search too. */
  for (uint32_t index = from + (uint32_t)direction; index < model->published;
       index += (uint32_t)direction) {
    if (is_stop(model, index, stride, with_housekeeping)) {
      return index;
    }
  }
  return from;
}
