#include "model/model.h"

#include <string.h>

#include "model/internal.h"

/* Much larger than a write, since the end of a chunk that the next text does not fit is lost. */
enum { TEXT_CHUNK_BYTES = 1 << 20 };

static const unsigned first_libuv_with_timers_last = 0x012d00;

static const struct table {
  size_t field;
  guint row_bytes;
  bool blank_row;
} tables[] = {
#define TABLE(name, type, blank) {offsetof(struct model, name), sizeof(type), blank}
    TABLE(files, struct source_file, true),
    TABLE(sites, struct site, true),
    TABLE(bindings, struct binding, true),
    TABLE(watches, struct watch, true),
    TABLE(steps, struct step, false),
    TABLE(frames, struct frame, true),
    TABLE(jobs, struct job, true),
    TABLE(job_states, struct job_state, true),
    TABLE(promises, struct promise, true),
    TABLE(promise_states, struct promise_state, true),
    TABLE(resources, struct resource, true),
    TABLE(outputs, struct output, true),
    TABLE(failures, struct failure, true),
    TABLE(stalls, struct stall, true),
    TABLE(pool_trips, struct pool_trip, true),
    TABLE(poll_waits, struct poll_wait, true),
    TABLE(alive_counts, struct alive_count, true),
    TABLE(byte_offsets, uint32_t, false),
    TABLE(stack, struct activation, true),
    TABLE(callbacks, struct open_callback, true),
    TABLE(microtasks, uint32_t, false),
    TABLE(open_requests, uint32_t, false),
    TABLE(callback_starts, uint32_t, false),
};

static GArray **table_in(struct model *model, const struct table *table) {
  return (GArray **)((char *)model + table->field);
}

static void fill_blank_rows(struct model *model) {
  static const uint32_t no_lines[] = {0};
  *ROW(model->files, source_file, 0) =
      (struct source_file){.path = "", .text = "", .line_starts = no_lines};
  *SITE(0) = (struct site){.kind = SITE_STATEMENT, .name = ""};
  *JOB(0) = (struct job){.queue = QUEUE_NONE,
                         .created = NEVER,
                         .queued = NEVER,
                         .started = NEVER,
                         .ended = NEVER,
                         .api = "",
                         .detail = ""};
  *PROMISE(0) = (struct promise){
      .created = NEVER, .settled = NEVER, .reported = NEVER, .housekeeping = true, .value = ""};
  ROW(model->bindings, binding, 0)->name = "";
  ROW(model->outputs, output, 0)->text = "";
  ROW(model->failures, failure, 0)->message = "";
  model_top(model)->statement = NEVER;
}

struct model *model_new(void) {
  struct model *model = g_new(struct model, 1);
  *model = (struct model){
      .run = {.program = "", .version = "", .detail = "", .syntax_error.message = ""},
      .texts = g_string_chunk_new(TEXT_CHUNK_BYTES),
      .strings = g_ptr_array_new(),
      .resource_rows = g_hash_table_new(NULL, NULL),
      .reference_toggles = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
      .timers_by_due = timers_new_tree(),
      .newest_timer_by_delay = g_hash_table_new(NULL, NULL),
      .next_due_ms = UINT64_MAX,
      .open_failure_step = NEVER,
      .open_wake_step = NEVER,
  };
  g_ptr_array_add(model->strings, "");
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
    GArray *table = *table_in(model, &tables[i]) = g_array_new(FALSE, FALSE, tables[i].row_bytes);
    if (tables[i].blank_row) {
      memset(table_add(table, tables[i].row_bytes), 0, tables[i].row_bytes);
    }
  }
  for (size_t i = 0; i < G_N_ELEMENTS(model->lanes); i++) {
    lane_init(&model->lanes[i]);
  }
  for (size_t i = 0; i < STREAM_COUNT; i++) {
    model->partial_character[i] = g_string_new("");
  }
  fill_blank_rows(model);
  return model;
}

void model_free(struct model *model) {
  if (model == NULL) {
    return;
  }
  for (uint32_t id = 1; id < model->files->len; id++) {
    g_free((void *)model_file(model, id)->line_starts);
  }
  for (uint32_t id = 1; id < model->bindings->len; id++) {
    g_clear_pointer(&ROW(model->bindings, binding, id)->history, g_array_unref);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_array_unref(*table_in(model, &tables[i]));
  }
  for (size_t i = 0; i < G_N_ELEMENTS(model->lanes); i++) {
    lane_done(&model->lanes[i]);
  }
  for (size_t i = 0; i < STREAM_COUNT; i++) {
    g_string_free(model->partial_character[i], TRUE);
  }
  g_tree_unref(model->timers_by_due);
  g_hash_table_unref(model->newest_timer_by_delay);
  g_hash_table_unref(model->reference_toggles);
  g_hash_table_unref(model->resource_rows);
  g_ptr_array_unref(model->strings);
  g_string_chunk_free(model->texts);
  g_free(model);
}

uint32_t model_add_step(struct model *model, enum step_kind kind, uint32_t subject) {
  microtasks_move_on(model);
  model->fresh_promise = 0;
  if (!model->started && kind != STEP_OUTPUT && kind != STEP_UNCAUGHT && kind != STEP_EXIT) {
    return 0;
  }
  const struct activation *top = model_top(model);
  /* In place: a copy of bit fields just written stalls the processor. */
  struct step *step = NEW_ROW(model->steps, struct step);
  *step = (struct step){.time_us = model->time_us,
                        .kind = kind,
                        .phase = model->phase,
                        .turn = model->turn,
                        .running = model->started ? model_callback(model)->job : 0,
                        .frame = top->frame,
                        .site = top->site,
                        .subject = subject,
                        .statement = top->statement};
  return model->steps->len - 1;
}

const char *model_keep_text(struct model *model, const struct event *event) {
  if (g_utf8_validate_len(event->text, event->text_bytes, NULL)) {
    return g_string_chunk_insert_len(model->texts, event->text, event->text_bytes);
  }
  g_autofree char *valid = g_utf8_make_valid(event->text, event->text_bytes);
  return g_string_chunk_insert(model->texts, valid);
}

const char *model_string(const struct model *model, uint32_t id) {
  return id < model->strings->len ? model->strings->pdata[id] : "";
}

uint32_t model_rows_until(const GArray *table, uint32_t step) {
  const size_t row_bytes = g_array_get_element_size((GArray *)table);
  uint32_t low = 0;
  for (uint32_t high = table->len; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (*(const uint32_t *)(table->data + middle * row_bytes) <= step) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static bool run_feed(struct model *model, const struct event *event) {
  struct run *run = &model->run;
  switch (event->kind) {
  case EVENT_PROGRAM:
    run->program = model_keep_text(model, event);
    return true;
  case EVENT_RUNTIME:
    run->runtime = event->runtime_event.kind;
    run->version = model_keep_text(model, event);
    run->uv_version = event->runtime_event.uv_version;
    run->timers_last = run->uv_version >= first_libuv_with_timers_last;
    run->blind_to_promises = event->runtime_event.blind_to_promises != 0;
    return event->runtime_event.kind < RUNTIME_COUNT;
  case EVENT_EFFECT:
    run->effects |= event->effect_event.kind;
    return true;
  default:
    return true;
  }
}

static bool dispatch(struct model *model, const struct event *event) {
  switch (event->kind) {
  case EVENT_STRING ... EVENT_SITE:
  case EVENT_SYNTAX_ERROR:
    return sources_feed(model, event);
  case EVENT_BINDING ... EVENT_WATCH:
  case EVENT_INTEGER ... EVENT_VALUE:
    return variables_feed(model, event);
  case EVENT_STATEMENT ... EVENT_FRAME:
    return stack_feed(model, event);
  case EVENT_OUTPUT:
    return console_feed(model, event);
  case EVENT_RESOURCE:
  case EVENT_CANCEL ... EVENT_AFTER:
  case EVENT_CLAMP:
    return resources_feed(model, event);
  case EVENT_TIMER:
  case EVENT_CLOCK ... EVENT_STALL:
    return timers_feed(model, event);
  case EVENT_PROCESS_EVENT ... EVENT_UNCAUGHT:
  case EVENT_EXIT:
    return process_feed(model, event);
  case EVENT_UNHANDLED:
  case EVENT_PROMISE ... EVENT_REACTION:
    return promises_feed(model, event);
  case EVENT_MICROTASK_QUEUED ... EVENT_MICROTASK_END:
    return microtasks_feed(model, event);
  case EVENT_PHASE ... EVENT_ALIVE:
    return loop_feed(model, event);
  case EVENT_POOL_SUBMIT ... EVENT_POOL_DELIVER:
    return pool_feed(model, event);
  default:
    return run_feed(model, event);
  }
}

bool model_feed(struct model *model, const struct event *event) {
  if (model->run.finished) {
    return false;
  }
  if (model->newly_queued > 0 && event->kind != EVENT_MICROTASK_QUEUED) {
    microtasks_place_newly_queued(model);
  }
  const bool consistent = dispatch(model, event);
  if (model->published < model->steps->len) {
    publish_final_steps(model);
  }
  return consistent;
}
