/* The program's call stack. Frames point to their callers, so every step keeps its own stack. */
#include "model/internal.h"

enum { MAX_REPETITION_STEPS = 256, MIN_REPEATED_STEPS = 24, REPETITIONS_KEPT = 3 };

static bool is_site(const struct model *model, uint32_t site) { return site < model->sites->len; }

static void push(struct model *model, uint32_t function, uint32_t site) {
  const struct activation *caller = model_top(model);
  const struct frame frame = {.function = function,
                              .caller = caller->frame,
                              .caller_site = caller->site,
                              .depth = model->stack->len};
  const struct activation activation = {
      .frame = model->frames->len, .site = site, .statement = NEVER};
  *NEW_ROW(model->frames, struct frame) = frame;
  *NEW_ROW(model->stack, struct activation) = activation;
}

static void enter(struct model *model, enum step_kind kind, uint32_t function, uint32_t site) {
  /* An async function's promise is made just before its body begins. */
  if (kind == STEP_CALL && SITE(function)->kind == SITE_ASYNC_FUNCTION &&
      model->fresh_promise != 0) {
    PROMISE(model->fresh_promise)->function = function;
    PROMISE(model->fresh_promise)->housekeeping = false;
  }
  callbacks_enter_program(model, function);
  push(model, function, site);
  model_add_step(model, kind, function);
}

static void leave(struct model *model, enum step_kind kind) {
  if (model->stack->len - 1 <= model_callback(model)->depth) {
    return;
  }
  if (kind == STEP_SUSPEND) {
    microtasks_leave_waiting(model);
  }
  microtasks_move_on(model);
  const struct activation left = *model_top(model);
  model->stack->len--;
  const uint32_t step = model_add_step(model, kind, model_frame(model, left.frame)->function);
  if (kind == STEP_SUSPEND) {
    STEP(step)->site = left.site;
  }
  const struct job *running = JOB(model_callback(model)->job);
  if (model->stack->len == 1 && running->kind == JOB_SCRIPT && running->queue == QUEUE_NONE) {
    callbacks_end(model);
  }
}

/* Moves the innermost frame to `site`. */
static bool move(struct model *model, uint32_t site) {
  const bool possible = is_site(model, site) && model->stack->len > 1;
  if (possible) {
    model_top(model)->site = site;
  }
  return possible;
}

static bool begin_statement(struct model *model, uint32_t site) {
  microtasks_leave_waiting(model);
  if (!move(model, site)) {
    return false;
  }
  model_top(model)->statement = model->steps->len;
  model_add_step(model, STEP_STATEMENT, 0);
  return true;
}

/* The first step from which those before `end` repeat themselves every `period` steps. */
static uint32_t repetitions_start(const struct model *model, uint32_t end, uint32_t period) {
  uint32_t start = end - period;
  while (start > 0 && STEP(start - 1)->kind != STEP_FOLD &&
         STEP(start - 1)->kind == STEP(start - 1 + period)->kind &&
         STEP(start - 1)->site == STEP(start - 1 + period)->site) {
    start--;
  }
  return start;
}

static void mark_repeats(struct model *model, uint32_t fold) {
  for (uint32_t period = 1; period <= MIN(fold, MAX_REPETITION_STEPS); period++) {
    const uint32_t start = repetitions_start(model, fold, period);
    if (fold - start >= MAX((REPETITIONS_KEPT + 1) * period, MIN_REPEATED_STEPS)) {
      for (uint32_t step = start + REPETITIONS_KEPT * period; step < fold; step++) {
        STEP(step)->repeats = true;
      }
      return;
    }
    if (STEP(fold - period)->kind == STEP_FOLD) {
      return;
    }
  }
}

static bool fold(struct model *model, uint32_t site) {
  if (!is_site(model, site) || model->stack->len == 1) {
    return false;
  }
  const uint32_t step = model_add_step(model, STEP_FOLD, 0);
  STEP(step)->site = site;
  mark_repeats(model, step);
  return true;
}

bool stack_feed(struct model *model, const struct event *event) {
  const uint32_t first = event->field[0];
  switch (event->kind) {
  case EVENT_STATEMENT:
    return begin_statement(model, first);
  case EVENT_AT:
    microtasks_move_on(model);
    return move(model, first) || model->stack->len == 1;
  case EVENT_RETURN:
    leave(model, event->return_event.threw ? STEP_THROW : STEP_RETURN);
    return true;
  case EVENT_SUSPEND:
    leave(model, STEP_SUSPEND);
    return true;
  case EVENT_FOLD:
    return fold(model, first);
  case EVENT_UNFOLD:
    g_array_set_size(model->stack, (guint)MIN(model->stack->len, (uint64_t)first + 1));
    return true;
  default:
    break;
  }
  const uint32_t site = event->kind == EVENT_CALL ? first : event->field[1];
  if (first == 0 || !is_site(model, first) || !is_site(model, site)) {
    return false;
  }
  if (event->kind == EVENT_FRAME) {
    push(model, first, site);
  } else {
    enter(model, event->kind == EVENT_CALL ? STEP_CALL : STEP_RESUME, first, site);
  }
  return model->started;
}
