/* The loop's phases, and the I/O that it waits for and calls back. */
#include "model/internal.h"

static uint32_t add_job(struct model *model, const struct resource *resource, enum job_kind kind,
                        enum queue queue) {
  const uint32_t job = jobs_add_for(model, kind, queue, resource);
  if (resource->site != 0 && resource->origin != ORIGIN_CONSOLE) {
    jobs_show(model, job);
  }
  return job;
}

uint32_t loop_wait_on(struct model *model, struct resource *resource, enum job_kind kind) {
  const uint32_t job = add_job(model, resource, kind, QUEUE_POLL);
  *(kind == JOB_HANDLE ? &resource->handle_job : &resource->job) = job;
  jobs_wait(model, job);
  return job;
}

/* Which jobs a wait made ready is known only as they are called back. */
static void note_woken(struct model *model, uint32_t job) {
  const uint32_t step = model->open_wake_step;
  if (step == NEVER || (JOB(job)->kind != JOB_IO && JOB(job)->created > step)) {
    return;
  }
  JOB(job)->queued = step;
  JOB(job)->created = MIN(JOB(job)->created, step);
  if (model->last_woken == 0) {
    ROW(model->poll_waits, poll_wait, STEP(step)->subject)->first_ready = job;
  } else {
    JOB(model->last_woken)->next_ready = job;
  }
  model->last_woken = job;
}

static void start(struct model *model, uint32_t job, uint32_t async_id) {
  if (JOB(job)->queued == NEVER) {
    JOB(job)->queue = model->phase == PHASE_PENDING ? QUEUE_PENDING
                      : model->phase == PHASE_CLOSE ? QUEUE_CLOSE
                                                    : QUEUE_POLL;
    note_woken(model, job);
  }
  callbacks_start(model, job, async_id);
}

void loop_take(struct model *model, uint32_t job) {
  /* The one before was called back without entering JavaScript. */
  if (jobs_is_outstanding(model, model->taken)) {
    start(model, model->taken, 0);
    callbacks_end(model);
  }
  model->taken = job;
}

/* The job that libuv has taken, if this resource's callback is the one for it. */
static uint32_t claim_taken(struct model *model, const struct resource *resource) {
  const uint32_t taken = model->taken;
  const bool own_job = jobs_is_outstanding(model, resource->job);
  const bool for_a_handle = resource->handle_job != 0 && JOB(taken)->kind == JOB_POOL;
  if (!jobs_is_outstanding(model, taken) || for_a_handle ||
      (own_job && resource->job != taken && JOB(taken)->kind != JOB_IO)) {
    loop_take(model, 0);
    return 0;
  }
  model->taken = 0;
  /* A handle is fed to the pending queue on behalf of one of its requests. */
  if (own_job && resource->job != taken) {
    jobs_take_place(model, resource->job, taken);
    return resource->job;
  }
  if (JOB(taken)->kind == JOB_IO && !JOB(JOB(taken)->source)->housekeeping) {
    JOB(taken)->api = resource->api;
  }
  return taken;
}

void loop_start_callback(struct model *model, struct resource *resource, uint32_t async_id) {
  uint32_t job = claim_taken(model, resource);
  if (job == 0 && jobs_is_outstanding(model, resource->job)) {
    job = resource->job;
  } else if (job == 0) {
    job = jobs_add_for(model, JOB_IO, QUEUE_POLL, resource);
    JOB(job)->source = resource->handle_job;
    JOB(job)->housekeeping = JOB_STATE(job)->undecided = true;
  }
  if (model->orphan != 0 && ROW(model->resources, resource, model->orphan)->site == 0) {
    ROW(model->resources, resource, model->orphan)->site = resource->site;
  }
  model->orphan = 0;
  start(model, job, async_id);
  if (resource->kind == RESOURCE_WORKER) {
    jobs_cancel(model, resource->handle_job);
  }
}

static void close_wake(struct model *model) {
  loop_take(model, 0);
  callbacks_end_all(model);
  model->open_wake_step = NEVER;
  model->last_woken = 0;
}

/* A request that failed on the spot is never called back. */
static void drop_lost_requests(struct model *model) {
  for (guint i = 0; i < model->open_requests->len; i++) {
    jobs_cancel(model, g_array_index(model->open_requests, uint32_t, i));
  }
  g_array_set_size(model->open_requests, 0);
}

static bool end_wait(struct model *model, bool skipped) {
  if (!model->in_poll_wait) {
    return false;
  }
  model->in_poll_wait = false;
  struct poll_wait *wait = ROW(model->poll_waits, poll_wait, model->poll_waits->len - 1);
  wait->skipped = skipped;
  wait->woke = model->open_wake_step =
      model_add_step(model, STEP_POLL_WOKE, model->poll_waits->len - 1);
  timers_enqueue_due(model);
  return true;
}

static bool enter_phase(struct model *model, const struct event *event) {
  /* The phases after PHASE_EXIT are a page's. */
  const uint32_t last = model->run.runtime == RUNTIME_BROWSER ? PHASE_COUNT - 1 : PHASE_EXIT;
  if (event->phase_event.phase > last) {
    return false;
  }
  /* If the clock ticks at the right moment, libuv finds its planned wait over before it began. */
  end_wait(model, false);
  close_wake(model);
  if (model->active_requests == 0) {
    drop_lost_requests(model);
  }
  model->phase = event->phase_event.phase;
  model->turn = event->phase_event.turn;
  model_add_step(model, STEP_PHASE, 0);
  return true;
}

static void begin_wait(struct model *model, const struct event *event) {
  close_wake(model);
  const struct poll_wait wait = {.bounded = event->poll_wait_event.bounded != 0,
                                 .timeout_ms = event->poll_wait_event.timeout_ms,
                                 .began =
                                     model_add_step(model, STEP_POLL_WAIT, model->poll_waits->len),
                                 .woke = NEVER};
  *NEW_ROW(model->poll_waits, struct poll_wait) = wait;
  model->in_poll_wait = true;
}

static void change_handle(struct model *model, struct resource *handle, const struct event *event) {
  if (!event->handle_event.active) {
    jobs_cancel(model, handle->handle_job);
    return;
  }
  const bool referenced = event->handle_event.referenced != 0;
  if (!jobs_is_outstanding(model, handle->handle_job)) {
    handle->handle_job = add_job(model, handle, JOB_HANDLE, QUEUE_POLL);
    jobs_set_referenced(model, handle->handle_job, referenced);
    jobs_wait(model, handle->handle_job);
  }
  jobs_set_referenced(model, handle->handle_job, referenced);
}

static void feed_resource(struct model *model, struct resource *resource,
                          const struct event *event) {
  switch (event->kind) {
  case EVENT_HANDLE:
    change_handle(model, resource, event);
    break;
  case EVENT_REQUEST: {
    const uint32_t job = loop_wait_on(model, resource, JOB_REQUEST);
    g_array_append_val(model->open_requests, job);
    break;
  }
  case EVENT_CLOSING:
    jobs_cancel(model, resource->fed_job);
    resource->close_job = add_job(model, resource, JOB_CLOSE, QUEUE_CLOSE);
    JOB(resource->close_job)->source = resource->handle_job;
    jobs_enqueue(model, resource->close_job);
    break;
  case EVENT_FED:
    resource->fed_job = jobs_add_for(model, JOB_IO, QUEUE_PENDING, resource);
    JOB(resource->fed_job)->source = resource->handle_job;
    JOB(resource->fed_job)->housekeeping = JOB_STATE(resource->fed_job)->undecided = true;
    jobs_enqueue(model, resource->fed_job);
    break;
  default:
    loop_take(model, resource->close_job != 0 ? resource->close_job : resource->fed_job);
  }
}

static void count_alive(struct model *model, const struct event *event) {
  model->active_requests = event->alive_event.requests;
  *NEW_ROW(model->alive_counts, struct alive_count) = (struct alive_count){
      .step = model->steps->len, .count = event->alive_event.handles + model->active_requests};
}

bool loop_feed(struct model *model, const struct event *event) {
  switch (event->kind) {
  case EVENT_PHASE:
    return enter_phase(model, event);
  case EVENT_POLL_WAIT:
    if (model->started) {
      begin_wait(model, event);
    }
    return true;
  case EVENT_POLL_WOKE:
    return !model->started || end_wait(model, event->poll_woke_event.skipped != 0);
  case EVENT_ALIVE:
    count_alive(model, event);
    return true;
  default:
    break;
  }
  struct resource *resource = resources_find(model, event->field[0]);
  if (resource != NULL && resource->kind == RESOURCE_OTHER) {
    feed_resource(model, resource, event);
  } else if (event->kind == EVENT_TAKEN) {
    loop_take(model, 0);
  }
  return true;
}
