/* Events on `process`: uncaught errors, their listeners, and the end of the run. */
#include "model/internal.h"

/* The last step before `end` at which the frame that threw was still on the stack; or NULL. */
static const struct step *before_throw(const struct model *model, uint32_t end) {
  uint32_t step = MIN(end, model->steps->len);
  while (step > 0 && STEP(step - 1)->kind == STEP_CALLBACK_END) {
    step--;
  }
  while (step > 0 && STEP(step - 1)->kind == STEP_THROW) {
    step--;
  }
  return step > 0 && STEP(step - 1)->frame != 0 ? STEP(step - 1) : NULL;
}

/* Node's loader reports an ES module's error from one of its promise jobs, and calls it a
 * rejection. Rejections that nobody handles are reported only after all such jobs. */
static bool loader_reports(const struct model *model) {
  return model->run.runtime == RUNTIME_NODE &&
         (!model->started || JOB(model_callback(model)->job)->queue == QUEUE_PROMISE);
}

/* Just after the last step of a module that neither ended nor paused, before `end`; or 0. */
static uint32_t after_last_code(const struct model *model, uint32_t end) {
  while (end > 0 && STEP(end - 1)->frame == 0) {
    end--;
  }
  return STEP(end)->kind != STEP_RETURN && STEP(end)->kind != STEP_SUSPEND ? end : 0;
}

static void add_failure(struct model *model, const struct event *event) {
  const bool of_module = event->uncaught_event.from_promise != 0 && loader_reports(model);
  const struct failure failure = {.message = model_keep_text(model, event),
                                  .from_promise =
                                      event->uncaught_event.from_promise != 0 && !of_module,
                                  .fatal = model->run.runtime == RUNTIME_NODE};
  *NEW_ROW(model->failures, struct failure) = failure;
  if (model->started && model_callback(model)->job != 0) {
    jobs_show(model, model_callback(model)->job);
  }
  const uint32_t id = event->uncaught_event.promise;
  const struct promise *rejected = PROMISE(id < model->promises->len ? id : 0);
  const uint32_t step = model_add_step(model, STEP_UNCAUGHT, model->failures->len - 1);
  const struct step *thrown = before_throw(model, of_module ? after_last_code(model, step)
                                                  : rejected->settled != NEVER ? rejected->settled
                                                                               : step);
  /* Node wraps a reason that is no Error in an error of its own, which is not what was rejected. */
  if (failure.from_promise && rejected->settled != NEVER &&
      g_str_has_prefix(failure.message, "UnhandledPromiseRejection:")) {
    ROW(model->failures, failure, model->failures->len - 1)->message = rejected->value;
  }
  if (thrown != NULL) {
    STEP(step)->frame = thrown->frame;
    STEP(step)->site = thrown->site;
    STEP(step)->statement = thrown->statement;
  }
  model->open_failure_step = failure.fatal ? step : NEVER;
}

void process_note_recovery(struct model *model, struct resource *immediate) {
  if (model->open_failure_step != NEVER) {
    ROW(model->failures, failure, model->failures->len - 1)->fatal = false;
    model->open_failure_step = NEVER;
    immediate->origin = ORIGIN_NODE;
    immediate->api = "uncaughtException";
    immediate->site = 0;
  }
}

static void begin_event(struct model *model, const char *name) {
  microtasks_start(model, 0, 0);
  if (model->process_event_depth++ == 0) {
    model->process_event = name;
  }
}

static bool end_event(struct model *model) {
  if (model->process_event_depth == 0) {
    return false;
  }
  if (--model->process_event_depth > 0) {
    return true;
  }
  if (JOB(model_callback(model)->job)->kind == JOB_LISTENER) {
    callbacks_end(model);
  }
  return true;
}

static bool finish(struct model *model, const struct event *event) {
  struct run *run = &model->run;
  if (event->exit_event.ending >= ENDING_COUNT) {
    return false;
  }
  microtasks_start(model, 0, 0);
  microtasks_leave_waiting(model);
  microtasks_infer_the_rest(model);
  if (event->exit_event.ending == ENDING_EXITED && model->stack->len == 1) {
    callbacks_end_all(model);
  }
  console_finish(model);
  run->ending = event->exit_event.ending;
  run->exit_code = (int)event->exit_event.code;
  run->limit = event->exit_event.limit;
  run->detail = model_keep_text(model, event);
  run->finished = true;
  model_add_step(model, STEP_EXIT, 0);
  return true;
}

bool process_feed(struct model *model, const struct event *event) {
  switch (event->kind) {
  case EVENT_PROCESS_EVENT:
    begin_event(model, model_string(model, event->process_event_event.name));
    return true;
  case EVENT_PROCESS_EVENT_END:
    return end_event(model);
  case EVENT_UNCAUGHT:
    add_failure(model, event);
    return true;
  default:
    return finish(model, event);
  }
}
