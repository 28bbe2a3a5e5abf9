#include "race/timeline.h"

#include "explain/why_links.h"
#include "model/internal.h"
#include "race/units.h"

struct reader {
  struct timeline *timeline;
  uint64_t time_us;
  GArray *phase_moments; /* for each phase event, the last moment before it */
  uint32_t running_id, running_since;
};

/* An interval's next repetition counts from just before its callback, not from when it is set. */
static void note_timer(struct reader *reader, const struct event *event, uint32_t moment) {
  struct timeline *timeline = reader->timeline;
  const bool again = event->timer_event.repeats && event->timer_event.id == reader->running_id;
  const uint32_t job = model_job_count(timeline->model);
  g_array_set_size(timeline->start_moments, job + 1);
  g_array_index(timeline->start_moments, uint32_t, job) = again ? reader->running_since : moment;
}

static bool read_event(struct reader *reader, const struct event *event) {
  struct timeline *timeline = reader->timeline;
  const uint32_t jobs = model_job_count(timeline->model);
  if (!model_feed(timeline->model, event)) {
    return false;
  }
  const uint32_t moment = timeline->moments->len - 1;
  if (event->kind == EVENT_CLOCK) {
    reader->time_us += event->clock_event.elapsed_us;
  } else if (event->kind == EVENT_MOMENT) {
    g_array_append_val(timeline->moments, reader->time_us);
  } else if (event->kind == EVENT_LOADING) {
    timeline->paid_for_modules = true;
  } else if (event->kind == EVENT_BACKGROUND) {
    timeline->awaited_v8 = true;
  } else if (event->kind == EVENT_PHASE) {
    g_array_append_val(reader->phase_moments, moment);
  } else if (event->kind == EVENT_BEFORE) {
    reader->running_id = event->before_event.id;
    reader->running_since = moment;
  } else if (event->kind == EVENT_TIMER && model_job_count(timeline->model) > jobs) {
    note_timer(reader, event, moment);
  }
  return true;
}

/* Phases before the program began are events but not steps, so the two lists end together. */
static void index_phases(struct timeline *timeline, const GArray *phase_moments) {
  const struct model *model = timeline->model;
  uint32_t event = phase_moments->len;
  for (uint32_t i = 0; i < model_step_count(model); i++) {
    event -= model_step(model, i)->kind == STEP_PHASE;
  }
  for (uint32_t i = 0; i < model_step_count(model); i++) {
    const struct step *step = model_step(model, i);
    if (step->kind != STEP_PHASE) {
      continue;
    }
    const struct check check = {i, g_array_index(phase_moments, uint32_t, event++)};
    if (step->phase == PHASE_TIMERS) {
      g_array_append_val(timeline->checks, check);
    } else if (step->phase == PHASE_POLL) {
      g_array_append_val(timeline->polls, i);
    }
  }
}

static GArray *table(guint row_bytes) { return g_array_new(FALSE, TRUE, row_bytes); }

struct timeline *timeline_new(const struct recording *recording) {
  struct timeline *timeline = g_new(struct timeline, 1);
  *timeline = (struct timeline){.model = model_new(),
                                .units = table(sizeof(struct unit)),
                                .ghosts = table(sizeof(struct unit)),
                                .identities = table(sizeof(uint64_t)),
                                .hosts = table(sizeof(uint32_t)),
                                .moments = g_array_set_size(table(sizeof(uint64_t)), 1),
                                .start_moments = table(sizeof(uint32_t)),
                                .checks = table(sizeof(struct check)),
                                .polls = table(sizeof(uint32_t))};
  g_autoptr(GArray) phase_moments = table(sizeof(uint32_t));
  struct reader reader = {.timeline = timeline, .phase_moments = phase_moments};
  const uint8_t *cursor = recording->events->data;
  const uint8_t *end = cursor + recording->events->len;
  struct event event = {};
  while (event_decode(&cursor, end, &event) == EVENT_DECODED && read_event(&reader, &event)) {
  }
  if (!model_run(timeline->model)->finished) {
    timeline_free(timeline);
    return NULL;
  }
  g_array_set_size(timeline->start_moments, model_job_count(timeline->model) + 1);
  index_phases(timeline, phase_moments);
  units_find(timeline);
  return timeline;
}

void timeline_free(struct timeline *timeline) {
  if (timeline == NULL) {
    return;
  }
  GArray *tables[] = {timeline->units,   timeline->ghosts,        timeline->identities,
                      timeline->moments, timeline->start_moments, timeline->checks,
                      timeline->polls,   timeline->hosts};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_array_unref(tables[i]);
  }
  model_free(timeline->model);
  g_free(timeline);
}

const struct unit *timeline_unit(const struct timeline *timeline, uint32_t place) {
  return &g_array_index(timeline->units, struct unit, place);
}

uint64_t timeline_sequence(const struct timeline *timeline) {
  return timeline_unit(timeline, timeline->units->len - 1)->before;
}

uint64_t timeline_step_us(const struct timeline *timeline, uint32_t step) {
  return model_step(timeline->model, MIN(step, model_step_count(timeline->model) - 1))->time_us;
}

uint64_t timeline_moment_us(const struct timeline *timeline, uint32_t moment) {
  return g_array_index(timeline->moments, uint64_t, MIN(moment, timeline->moments->len - 1));
}

uint32_t timeline_start_moment(const struct timeline *timeline, uint32_t job) {
  return g_array_index(timeline->start_moments, uint32_t, job);
}

const struct check *timeline_check(const struct timeline *timeline, uint32_t step) {
  const uint32_t count = model_rows_until(timeline->checks, step);
  return count > 0 ? &g_array_index(timeline->checks, struct check, count - 1) : NULL;
}

uint32_t timeline_polls_by(const struct timeline *timeline, uint32_t step) {
  return model_rows_until(timeline->polls, step);
}

uint32_t timeline_parent(const struct timeline *timeline, uint32_t job) {
  const uint32_t parent = model_job(timeline->model, why_request_of(timeline->model, job))->parent;
  return g_array_index(timeline->hosts, uint32_t, parent);
}
