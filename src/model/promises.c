/* Promises, and the reactions that wait on them. */
#include <string.h>

#include "model/internal.h"

#define STATE(id) ROW(model->promise_states, promise_state, id)

static bool at_await(const struct model *model) {
  const enum site_kind kind = SITE(model_top(model)->site)->kind;
  return kind == SITE_AWAIT || kind == SITE_YIELD;
}

/* Awaiting a value that is no promise wraps it in one, which the hook reports as if it were chained
 * to the async function's own. It is no reaction. */
static void drop_wrapper_job(struct model *model, uint32_t wrapper) {
  const uint32_t job = STATE(wrapper)->job;
  if (!jobs_is_outstanding(model, job) || JOB(job)->queued != NEVER) {
    return;
  }
  if (model->unplaced == job) {
    model->unplaced = 0;
    jobs_discard(model, job);
  } else {
    jobs_cancel(model, job);
  }
  STATE(wrapper)->job = 0;
  PROMISE(wrapper)->parent = 0;
  PROMISE(wrapper)->housekeeping = true;
}

/* V8 itself chains promises for `finally` and for adoption: they belong to whoever's job runs. */
static bool engine_works_for_program(const struct model *model) {
  const struct job *running = JOB(model_callback(model)->job);
  return !running->housekeeping && running->origin != ORIGIN_NODE && running->kind != JOB_SCRIPT;
}

bool model_is_combinator(const char *api) {
  static const char *const names[] = {"all", "allSettled", "any", "race", NULL};
  return g_strv_contains(names, api);
}

static void add_reaction(struct model *model, uint32_t id, enum origin origin, const char *api) {
  const uint32_t parent = PROMISE(id)->parent;
  const bool awaits = at_await(model) && origin == ORIGIN_PROGRAM;
  if (awaits && parent == id - 1 && STATE(parent)->job == model->unplaced &&
      JOB(model->unplaced)->kind == JOB_AWAIT) {
    drop_wrapper_job(model, parent);
  }
  microtasks_leave_waiting(model);
  const uint32_t job = jobs_add(model, awaits ? JOB_AWAIT : JOB_REACTION, QUEUE_PROMISE, origin);
  const bool inherits = origin == ORIGIN_ENGINE || (origin == ORIGIN_NODE && api[0] == '\0');
  JOB(job)->api = inherits ? jobs_current_api(model) : api;
  JOB(job)->promise = id;
  JOB(job)->awaited = parent;
  if (origin == ORIGIN_ENGINE && engine_works_for_program(model)) {
    jobs_show(model, job);
  }
  STATE(id)->job = job;
  PROMISE(id)->housekeeping = awaits || origin != ORIGIN_PROGRAM || model_is_combinator(api);
  if (parent != 0 && origin == ORIGIN_PROGRAM && PROMISE(parent)->site != PROMISE(id)->site) {
    PROMISE(parent)->housekeeping = false;
  }
  model->unplaced = job;
}

/* Lists a reaction that did not go straight into the queue with its promise. */
void promises_note_waiting(struct model *model, uint32_t job) {
  const uint32_t awaited = JOB(job)->kind == JOB_MICROTASK ? 0 : JOB(job)->awaited;
  if (awaited == 0) {
    return;
  }
  struct promise_state *state = STATE(awaited);
  if (state->first_reaction == 0) {
    state->first_reaction = job;
  } else {
    JOB_STATE(state->last_reaction)->next_alike = job;
  }
  state->last_reaction = job;
}

static bool add_promise(struct model *model, const struct event *event) {
  const uint32_t age = event->promise_event.parent_age;
  const uint32_t origin = event->promise_event.origin;
  if (age > model->promises->len || origin >= ORIGIN_COUNT) {
    return false;
  }
  microtasks_start(model, 0, 0);
  const uint32_t id = model->promises->len;
  *NEW_ROW(model->promise_states, struct promise_state) = (struct promise_state){0};
  struct promise *promise = NEW_ROW(model->promises, struct promise);
  *promise = (struct promise){
      .site = jobs_current_site(model),
      .parent = age != 0 ? id - age : 0,
      .created = model->steps->len,
      .settled = NEVER,
      .reported = NEVER,
      /* Others show once the program chains to them, or they prove to be an async function's. */
      .housekeeping = !SITE(model_top(model)->site)->makes_promise,
      .value = "undefined"};
  if (age != 0) {
    add_reaction(model, id, origin, model_string(model, event->promise_event.api));
  } else {
    model->fresh_promise = id;
  }
  return true;
}

/* Unlinks the wrappers' jobs, which were cancelled after they began to wait. */
static uint32_t live_reactions(struct model *model, uint32_t promise) {
  uint32_t *link = &STATE(promise)->first_reaction;
  while (*link != 0) {
    if (jobs_is_outstanding(model, *link) && JOB(*link)->queued == NEVER) {
      link = &JOB_STATE(*link)->next_alike;
    } else {
      *link = JOB_STATE(*link)->next_alike;
    }
  }
  return STATE(promise)->first_reaction;
}

static void settle(struct model *model, uint32_t id) {
  microtasks_start(model, 0, 0);
  drop_wrapper_job(model, id);
  microtasks_leave_waiting(model);
  if (PROMISE(id)->settled == NEVER) {
    PROMISE(id)->settled = model->steps->len;
    model->triggered = live_reactions(model, id);
  }
}

static void start_reaction(struct model *model, uint32_t id) {
  const uint32_t job = STATE(id)->job;
  if (job != 0 && JOB(job)->awaited != 0 && PROMISE(JOB(job)->awaited)->settled == NEVER) {
    drop_wrapper_job(model, id);
  }
  microtasks_start(model, STATE(id)->job, id);
}

void promises_note_passing_on(struct model *model, uint32_t id) {
  struct job *job = JOB(id);
  if (job->kind != JOB_REACTION || job->origin == ORIGIN_ENGINE) {
    return;
  }
  /* Whether a `then` has a handler for rejections shows only once its job has ended. */
  job->passes_on = job->function == 0 && (PROMISE(job->awaited)->rejected
                                              ? job->ended != NEVER && strcmp(job->api, "then") == 0
                                              : strcmp(job->api, "catch") == 0);
}

bool promises_feed(struct model *model, const struct event *event) {
  if (event->kind == EVENT_PROMISE) {
    return add_promise(model, event);
  }
  const uint32_t id = event->field[0];
  if (id == 0 || id >= model->promises->len) {
    return id == 0; /* made before the agent started */
  }
  switch (event->kind) {
  case EVENT_SETTLED:
    settle(model, id);
    break;
  case EVENT_OUTCOME:
    PROMISE(id)->rejected = event->outcome_event.rejected != 0;
    PROMISE(id)->value = model_keep_text(model, event);
    break;
  case EVENT_REACTION:
    start_reaction(model, id);
    break;
  default:
    PROMISE(id)->reported = model->steps->len;
    PROMISE(id)->housekeeping = false;
  }
  return true;
}
