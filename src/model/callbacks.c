/* The start and end of callbacks. They nest only where a program drains a queue by hand. */
#include "model/internal.h"

static void add_start_step(struct model *model) {
  const uint32_t job = model_callback(model)->job;
  const uint32_t step = model_add_step(model, STEP_CALLBACK_START, job);
  JOB(job)->started = step;
  JOB(job)->created = MIN(JOB(job)->created, step);
}

void callbacks_start(struct model *model, uint32_t job, uint32_t async_id) {
  if (model->stack->len == 1) {
    callbacks_end_all(model);
  }
  const struct open_callback callback = {
      .job = job, .async_id = async_id, .depth = model->stack->len - 1};
  *NEW_ROW(model->callbacks, struct open_callback) = callback;
  add_start_step(model);
}

void callbacks_end(struct model *model) {
  const struct open_callback callback = *model_callback(model);
  if (callback.job == 0) {
    return;
  }
  microtasks_leave_waiting(model);
  model->stack->len = MIN(model->stack->len, callback.depth + 1);
  model->callbacks->len--;
  const uint32_t step = model_add_step(model, STEP_CALLBACK_END, callback.job);
  JOB(callback.job)->ended = step;
  JOB_STATE(callback.job)->undecided = false;
  promises_note_passing_on(model, callback.job);
}

void callbacks_end_all(struct model *model) {
  while (model_callback(model)->job != 0) {
    callbacks_end(model);
  }
}

static void start_directly(struct model *model) {
  const bool listener = model->process_event_depth > 0;
  const uint32_t job =
      jobs_add(model, listener ? JOB_LISTENER : JOB_SCRIPT, QUEUE_NONE, ORIGIN_PROGRAM);
  JOB(job)->api = listener ? model->process_event : "";
  callbacks_start(model, job, 0);
}

/* Node runs a module's body from one of its own promise jobs. To the student that is the script. */
static void present_as_script(struct job *job) {
  job->kind = JOB_SCRIPT;
  job->origin = ORIGIN_PROGRAM;
  job->api = job->detail = "";
  job->promise = job->awaited = job->last_module = 0;
}

void callbacks_enter_program(struct model *model, uint32_t function) {
  microtasks_start(model, 0, 0);
  if (!model->started && function == 0) {
    return;
  }
  if (!model->started) {
    microtasks_leave_waiting(model);
    model->started = true;
    if (model_callback(model)->job != 0) {
      JOB(model_callback(model)->job)->queued = NEVER;
      add_start_step(model);
    }
  }
  if (model_callback(model)->job == 0 && (function != 0 || model->process_event_depth > 0)) {
    start_directly(model);
  }
  const uint32_t id = model_callback(model)->job;
  if (id == 0) {
    return;
  }
  struct job *job = JOB(id);
  if (job->function == 0 && function != 0) {
    job->function = function;
    job->site = job->kind == JOB_EVENT ? function : job->site;
    if (SITE(function)->kind == SITE_SCRIPT && job->housekeeping && job->kind != JOB_POOL) {
      present_as_script(job);
    }
  } else if (job->kind == JOB_SCRIPT && model->stack->len == 1 && function != 0 &&
             function != job->function && SITE(function)->kind == SITE_SCRIPT) {
    job->last_module = function;
  }
  jobs_show(model, id);
}
