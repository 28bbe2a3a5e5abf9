/* Node's async resources, and the callbacks that Node runs for them. */
#include <string.h>

#include "model/internal.h"

struct resource *resources_find(const struct model *model, uint32_t async_id) {
  const void *row = g_hash_table_lookup(model->resource_rows, GUINT_TO_POINTER(async_id));
  return row != NULL ? ROW(model->resources, resource, GPOINTER_TO_UINT(row)) : NULL;
}

static enum resource_kind kind_of(const char *type) {
  static const char *const types[] = {
      [RESOURCE_TICK] = "TickObject", [RESOURCE_MICROTASK] = "Microtask",
      [RESOURCE_TIMER] = "Timeout",   [RESOURCE_IMMEDIATE] = "Immediate",
      [RESOURCE_WORKER] = "WORKER",   [RESOURCE_MESSAGE] = "PageMessage",
      [RESOURCE_FETCH] = "PageFetch", [RESOURCE_EVENT] = "PageEvent",
      [RESOURCE_FRAME] = "PageFrame", [RESOURCE_IDLE] = "PageIdle"};
  for (size_t kind = RESOURCE_TICK; kind < G_N_ELEMENTS(types); kind++) {
    if (strcmp(type, types[kind]) == 0) {
      return kind;
    }
  }
  return RESOURCE_OTHER;
}

static void schedule(struct model *model, struct resource *resource) {
  switch (resource->kind) {
  case RESOURCE_TICK:
    resource->job = jobs_add_for(model, JOB_TICK, QUEUE_NEXT_TICK, resource);
    jobs_enqueue(model, resource->job);
    break;
  case RESOURCE_MICROTASK:
    microtasks_leave_waiting(model);
    resource->job = model->unplaced = jobs_add_for(model, JOB_MICROTASK, QUEUE_PROMISE, resource);
    break;
  case RESOURCE_IMMEDIATE:
    resource->job = jobs_add_for(model, JOB_IMMEDIATE, QUEUE_CHECK, resource);
    /* Node's own are shown too: any immediate stops poll from blocking and earns another turn. */
    jobs_show(model, resource->job);
    jobs_enqueue(model, resource->job);
    break;
  case RESOURCE_WORKER:
    loop_wait_on(model, resource, JOB_HANDLE);
    break;
  case RESOURCE_OTHER:
  case RESOURCE_TIMER:
    break;
  default:
    page_schedule(model, resource);
  }
}

static bool add_resource(struct model *model, const struct event *event) {
  const typeof(event->resource_event) *raw = &event->resource_event;
  if (raw->origin >= ORIGIN_COUNT) {
    return false;
  }
  microtasks_start(model, 0, 0);
  const uint32_t row = model->resources->len;
  struct resource *resource = NEW_ROW(model->resources, struct resource);
  *resource = (struct resource){.type = model_string(model, raw->type)};
  resource->kind = kind_of(resource->type);
  resource->api = raw->api != 0 ? model_string(model, raw->api) : jobs_current_api(model);
  resource->site = jobs_current_site(model);
  /* With no frame of the program's, V8 is not at work here: Node is. */
  resource->origin = raw->origin == ORIGIN_ENGINE ? ORIGIN_NODE : raw->origin;
  /* timers/promises makes a promise and schedules its own function, not one of the call's
   * arguments. */
  if (model->fresh_promise != 0 && PROMISE(model->fresh_promise)->site == resource->site &&
      (resource->kind == RESOURCE_TIMER || resource->kind == RESOURCE_IMMEDIATE)) {
    resource->origin = ORIGIN_NODE;
  }
  g_hash_table_insert(model->resource_rows, GUINT_TO_POINTER(raw->id), GUINT_TO_POINTER(row));
  if (model_callback(model)->job == 0) {
    model->orphan = row;
  }
  if (resource->kind == RESOURCE_IMMEDIATE && model->process_event_depth == 0) {
    process_note_recovery(model, resource);
  }
  schedule(model, resource);
  return true;
}

static void before(struct model *model, struct resource *resource, uint32_t async_id) {
  const uint32_t job = resource->job;
  if (resource->kind == RESOURCE_MICROTASK) {
    microtasks_start(model, job, 0);
    return;
  }
  microtasks_start(model, 0, 0);
  const bool in_a_queue = resource->kind != RESOURCE_OTHER && resource->kind != RESOURCE_WORKER;
  if (in_a_queue && jobs_is_outstanding(model, job)) {
    loop_take(model, 0);
    callbacks_start(model, job, async_id);
  } else if (model_callback(model)->job == 0) {
    loop_start_callback(model, resource, async_id);
  } else if (model_callback(model)->async_id == async_id) {
    model_callback(model)->reentries++;
  }
}

static void after(struct model *model, uint32_t async_id) {
  struct open_callback *callback = model_callback(model);
  if (callback->async_id != async_id || async_id == 0) {
    return;
  }
  if (callback->reentries > 0) {
    callback->reentries--;
  } else {
    callbacks_end(model);
  }
}

bool resources_feed(struct model *model, const struct event *event) {
  if (event->kind == EVENT_RESOURCE) {
    return add_resource(model, event);
  }
  const uint32_t async_id = event->field[0];
  if (event->kind == EVENT_AFTER) {
    after(model, async_id);
    return true;
  }
  struct resource unknown = {.type = "", .api = ""};
  struct resource *resource = resources_find(model, async_id);
  resource = resource != NULL ? resource : &unknown;
  switch (event->kind) {
  case EVENT_CANCEL:
    if (resource->kind == RESOURCE_TIMER || resource->kind == RESOURCE_IMMEDIATE ||
        resource->kind >= RESOURCE_MESSAGE) {
      jobs_cancel(model, resource->job);
    }
    break;
  case EVENT_CLAMP:
    resource->clamped = true;
    break;
  case EVENT_REFERENCE:
    resource->unreferenced = event->reference_event.referenced == 0;
    jobs_set_referenced(model, resource->job, !resource->unreferenced);
    break;
  default:
    before(model, resource, async_id);
  }
  return true;
}
