/* The parts of a browser's loop, in the order of a turn. */
#include "base/messages.h"
#include "view/lane.h"

/* The callback that runs, has just ended, or is about to start in a new turn. */
static const struct job *current_job(const struct scene *scene) {
  const struct step *step = scene->now;
  for (uint32_t next = scene->step + 1; scene->now->kind == STEP_PHASE && step->running == 0 &&
                                        next < model_step_count(scene->model);
       next++) {
    step = model_step(scene->model, next);
  }
  return model_job(scene->model, step->kind == STEP_CALLBACK_END ? step->subject : step->running);
}

/* A page cannot see the browser paint; that follows the last callback of a frame. */
static bool paints_next(const struct scene *scene) {
  if (scene->now->phase != PHASE_RENDER || scene->now->running != 0) {
    return false;
  }
  for (uint32_t next = scene->step + 1; next < model_step_count(scene->model); next++) {
    const enum step_kind kind = model_step(scene->model, next)->kind;
    if (kind == STEP_CALLBACK_START || kind == STEP_PHASE || kind == STEP_EXIT) {
      return kind != STEP_CALLBACK_START;
    }
  }
  return false;
}

uint32_t lanes_of_page(const struct scene *scene, struct lane lanes[PHASE_LANES]) {
  static const enum queue order[PHASE_LANES] = {QUEUE_TIMERS, QUEUE_TASK, QUEUE_PROMISE,
                                                QUEUE_FRAME,  QUEUE_NONE, QUEUE_IDLE};
  const struct job *job = current_job(scene);
  const bool paints = paints_next(scene);
  enum queue now = job->queue != QUEUE_NONE ? job->queue : QUEUE_TASK;
  now = now == QUEUE_TASK && scene->now->phase == PHASE_RENDER ? QUEUE_FRAME : now;
  const bool rests = scene->now->kind == STEP_EXIT || (!paints && job->started == NEVER);
  for (int i = 0; i < PHASE_LANES; i++) {
    const enum queue queue = order[i];
    lanes[i] = (struct lane){.name = queue != QUEUE_NONE ? scene_queue_name(scene, queue)
                                                         : message("browser.lane_paint"),
                             .ink = queue != QUEUE_NONE ? view_queue_ink(queue) : INK_FAINT,
                             .queues = 1U << queue,
                             .active = !rests && queue == (paints ? QUEUE_NONE : now)};
  }
  return lanes_measure(scene, lanes, PHASE_LANES);
}
