/* What only a browser's loop has: messages, events, frames and idle periods. */
#include "model/internal.h"

enum { FRAME_US = 16667, LONG_TASK_US = 50000 };

void page_schedule(struct model *model, struct resource *resource) {
  static const struct {
    enum job_kind kind;
    enum queue queue;
  } jobs[] = {[RESOURCE_MESSAGE] = {JOB_MESSAGE, QUEUE_TASK},
              [RESOURCE_FETCH] = {JOB_FETCH, QUEUE_TASK},
              [RESOURCE_EVENT] = {JOB_EVENT, QUEUE_TASK},
              [RESOURCE_FRAME] = {JOB_FRAME, QUEUE_FRAME},
              [RESOURCE_IDLE] = {JOB_IDLE, QUEUE_IDLE}};
  resource->job =
      jobs_add_for(model, jobs[resource->kind].kind, jobs[resource->kind].queue, resource);
  JOB(resource->job)->detail = "";
  /* A page does not learn when an event was queued, nor when an answer came, only that it runs. */
  if (resource->kind == RESOURCE_FETCH) {
    jobs_wait(model, resource->job);
  } else if (resource->kind != RESOURCE_EVENT) {
    jobs_enqueue(model, resource->job);
  }
}

uint32_t model_frames_missed(const struct model *model, uint32_t step) {
  if (model->run.runtime != RUNTIME_BROWSER || STEP(step)->kind != STEP_CALLBACK_END ||
      model_queue_length(model, step, QUEUE_PROMISE, true) > 0) {
    return 0;
  }
  uint32_t job = STEP(step)->subject;
  while (JOB(job)->queue == QUEUE_PROMISE && JOB(job)->queued < JOB(job)->started) {
    job = STEP(JOB(job)->queued)->running;
  }
  const uint64_t length_us = job != 0 ? STEP(step)->time_us - STEP(JOB(job)->started)->time_us : 0;
  return length_us >= LONG_TASK_US ? (uint32_t)(length_us / FRAME_US) : 0;
}
