/* V8's queue. The probe reports only that a job entered, started or ended. Which job it is follows
 * from the promise hooks where their count agrees with V8's, and otherwise from hindsight: the
 * queue is first in, first out, and a job's hook names it when it runs. */
#include "model/internal.h"

void microtasks_make_wait(struct model *model) {
  const uint32_t job = model->unplaced;
  model->unplaced = 0;
  promises_note_waiting(model, job);
  jobs_wait(model, job);
}

/* What the hooks say is ready, as a list through next_alike. */
static uint32_t take_expected(struct model *model) {
  const struct job *made = JOB(model->unplaced);
  const uint32_t triggered = model->triggered;
  model->triggered = 0;
  if (triggered != 0 || model->unplaced == 0 ||
      (made->kind != JOB_MICROTASK && PROMISE(made->awaited)->settled == NEVER)) {
    return triggered;
  }
  const uint32_t job = model->unplaced;
  model->unplaced = 0;
  return job;
}

/* Whether the job was queued by the program's own promises or awaits, not inside a call to Node. */
static bool queued_by_program(const struct model *model) {
  if (model->stack->len > 1) {
    return SITE(model_top(model)->site)->kind != SITE_CALL;
  }
  const struct job *running = JOB(model_callback(model)->job);
  return running->queue == QUEUE_PROMISE && running->origin != ORIGIN_NODE &&
         !running->housekeeping && running->kind != JOB_SCRIPT;
}

static uint32_t add_placeholder(struct model *model, uint32_t likely_job) {
  const bool by_node = model->stack->len == 1 && JOB(model_callback(model)->job)->housekeeping;
  const uint32_t id =
      jobs_add(model, JOB_ENGINE, QUEUE_PROMISE, by_node ? ORIGIN_NODE : ORIGIN_ENGINE);
  JOB(id)->housekeeping = !queued_by_program(model);
  JOB(id)->api = jobs_current_api(model);
  JOB_STATE(id)->next_alike = likely_job;
  return id;
}

void microtasks_place_newly_queued(struct model *model) {
  uint32_t count = model->newly_queued;
  model->newly_queued = 0;
  const bool just_made = model->unplaced != 0;
  uint32_t expected = take_expected(model);
  uint32_t expected_count = 0;
  for (uint32_t job = expected; job != 0; job = JOB_STATE(job)->next_alike) {
    expected_count++;
  }
  /* A job just made comes first for certain; any after it are hidden ones. */
  const bool certain = expected_count == count || (just_made && model->unplaced == 0);
  for (; count > 0; count--) {
    const uint32_t job = certain && expected != 0 ? expected : add_placeholder(model, expected);
    expected = JOB_STATE(expected)->next_alike;
    jobs_enqueue(model, job);
    *NEW_ROW(model->microtasks, uint32_t) = job;
  }
}

static bool is_waiting(const struct model *model, uint32_t job) {
  return jobs_is_outstanding(model, job) && JOB(job)->queued == NEVER;
}

/* A job that settles a promise which no reaction is to settle is adopting a thenable. */
static void name_placeholder(struct model *model, uint32_t id, uint32_t promise) {
  struct job *job = JOB(id);
  if (promise != 0) {
    job->kind = JOB_ADOPT;
    job->promise = promise;
    job->housekeeping &= PROMISE(promise)->housekeeping || job->origin == ORIGIN_NODE;
    job->site = job->site != 0 ? job->site : PROMISE(promise)->site;
  }
  JOB_STATE(id)->undecided = job->housekeeping;
}

void microtasks_start_taken(struct model *model, uint32_t job, uint32_t promise) {
  model->microtask_starting = false;
  uint32_t next = g_array_index(model->microtasks, uint32_t, model->microtask_head++);
  if (JOB(next)->kind == JOB_ENGINE && is_waiting(model, job)) {
    jobs_take_place(model, job, next);
    next = job;
  } else if (JOB(next)->kind == JOB_ENGINE) {
    name_placeholder(model, next, promise);
  }
  promises_note_passing_on(model, next);
  callbacks_start(model, next, 0);
}

void microtasks_infer_the_rest(struct model *model) {
  for (uint32_t place = model->microtask_head; place < model->microtasks->len; place++) {
    uint32_t id = g_array_index(model->microtasks, uint32_t, place);
    if (JOB(id)->kind != JOB_ENGINE) {
      continue;
    }
    const uint32_t likely_job = JOB_STATE(id)->next_alike;
    if (is_waiting(model, likely_job)) {
      jobs_take_place(model, likely_job, id);
      id = likely_job;
    }
    JOB(id)->housekeeping &= JOB(id)->origin != ORIGIN_ENGINE;
    JOB(id)->inferred = true;
  }
}

/* The runtime hides its queue, so nothing is known of a job until it runs. */
static void start_unseen_job(struct model *model) {
  callbacks_end_all(model);
  callbacks_start(model, jobs_add(model, JOB_ENGINE, QUEUE_PROMISE, ORIGIN_ENGINE), 0);
}

bool microtasks_feed(struct model *model, const struct event *event) {
  microtasks_start(model, 0, 0);
  switch (event->kind) {
  case EVENT_MICROTASK_QUEUED:
    model->newly_queued++;
    return true;
  case EVENT_MICROTASK_START:
    if (model->run.blind_to_promises) {
      start_unseen_job(model);
      return true;
    }
    model->microtask_starting = model->microtask_head < model->microtasks->len;
    return model->microtask_starting;
  default:
    /* A callback that the job entered by hand may not have told us of its end. */
    while (model_callback(model)->async_id != 0 && model->callbacks->len > 2) {
      callbacks_end(model);
    }
    if (JOB(model_callback(model)->job)->queue == QUEUE_PROMISE) {
      callbacks_end(model);
    }
    return true;
  }
}
