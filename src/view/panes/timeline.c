/* Turns, phases, callbacks, waits and pool threads against time, and what held the loop up. */
#include "base/messages.h"
#include "explain/explain.h"
#include "view/axis.h"
#include "view/bisect.h"
#include "view/pane.h"

enum { LABEL_COLS = 8, ZOOM_LEVELS = 16, FIXED_ROWS = 5, TICK_COLS = 14, SAMPLES = 16 };

/* What one column of a track shows. Neighbours with the same id are one bar. */
struct sample {
  uint32_t id; /* 0 for nothing */
  uint32_t job;
  enum ink ink;
  bool idle;
  uint32_t step;
};

struct chart {
  const struct scene *scene;
  struct axis axis;
  struct rect tracks; /* the rows still free */
  uint32_t slot;      /* for a pool thread's track */
};

struct track {
  struct sample (*sample)(const struct chart *chart, int column);
  char *(*label)(const struct chart *chart, struct sample sample);
};

static struct sample sample_turn(const struct chart *chart, int column) {
  const uint32_t step = axis_step(&chart->axis, column + 1);
  return (struct sample){model_step(chart->scene->model, step)->turn, .ink = INK_FAINT,
                         .step = step};
}

static char *label_turn([[maybe_unused]] const struct chart *chart, struct sample sample) {
  return g_strdup(NUMBER(sample.id));
}

/* Of the steps in a column, one in a callback if there is any: a short one must not vanish. */
static uint32_t telling_step(const struct chart *chart, int column) {
  const uint32_t first = axis_step(&chart->axis, column);
  const uint32_t last = axis_step(&chart->axis, column + 1);
  const uint32_t stride = (last - first) / SAMPLES + 1;
  for (uint32_t back = 0; back <= last - first; back += stride) {
    const struct step *step = model_step(chart->scene->model, last - back);
    if (step->running != 0 && (!step->housekeeping || chart->scene->state->housekeeping)) {
      return last - back;
    }
  }
  return last;
}

static enum queue queue_of_phase(enum phase phase) {
  static const enum queue queues[PHASE_COUNT] = {
      QUEUE_NONE,  QUEUE_TIMERS, QUEUE_PENDING, QUEUE_NONE, QUEUE_NONE, QUEUE_POLL,
      QUEUE_CHECK, QUEUE_CLOSE,  QUEUE_NONE,    QUEUE_TASK, QUEUE_FRAME};
  return queues[phase];
}

static struct sample sample_phase(const struct chart *chart, int column) {
  const uint32_t step = telling_step(chart, column);
  const enum phase phase = model_step(chart->scene->model, step)->phase;
  const enum queue queue = queue_of_phase(phase);
  return (struct sample){phase + 1, .ink = queue != QUEUE_NONE ? view_queue_ink(queue) : INK_FAINT,
                         .step = step};
}

static char *label_phase([[maybe_unused]] const struct chart *chart, struct sample sample) {
  static const char *const names[] = PHASE_NAMES;
  return g_strdup(names[sample.id - 1]);
}

static struct sample sample_main(const struct chart *chart, int column) {
  const struct scene *scene = chart->scene;
  const uint32_t step = telling_step(chart, column);
  const uint32_t job = model_step(scene->model, step)->running;
  if (job != 0) {
    return (struct sample){job, job, view_job_ink(scene->model, job), .step = step};
  }
  const uint32_t wait = digest_last_wait(scene->digest, step);
  const bool waits = digest_is_waiting(scene->digest, wait, step);
  return (struct sample){waits ? wait : 0, .ink = INK_FAINT, .idle = true, .step = step};
}

static char *label_job(const struct chart *chart, struct sample sample) {
  const struct model *model = chart->scene->model;
  if (!sample.idle) {
    return explain_job(model, sample.job);
  }
  const struct poll_wait *wait = model_poll_wait(model, sample.id);
  if (wait->woke > chart->axis.last_step) {
    return g_strdup("");
  }
  g_autofree char *time = explain_duration((uint64_t)model_step(model, wait->woke)->time_us -
                                           model_step(model, wait->began)->time_us);
  return message_format("view.waited", "time", time);
}

static uint64_t trip_start(const void *context, uint32_t index) {
  const struct chart *chart = context;
  const GArray *trips = chart->scene->digest->slots->pdata[chart->slot];
  return model_pool_trip(chart->scene->model, ids_get(trips, index))->started_us;
}

static struct sample sample_thread(const struct chart *chart, int column) {
  const struct model *model = chart->scene->model;
  const GArray *trips = chart->scene->digest->slots->pdata[chart->slot];
  const uint32_t begun =
      bisect(trips->len, trip_start, chart, axis_time_us(&chart->axis, column + 1));
  const struct pool_trip *trip = model_pool_trip(model, begun > 0 ? ids_get(trips, begun - 1) : 0);
  if (begun == 0 || trip->started > chart->axis.last_step ||
      (trip->finished != NEVER && trip->finished_us < axis_time_us(&chart->axis, column))) {
    return (struct sample){0};
  }
  return (struct sample){trip->job, trip->job, view_job_ink(model, trip->job),
                         .step = trip->started};
}

static void draw_bar(const struct chart *chart, const struct track *track, struct sample sample,
                     struct rect rect) {
  struct grid *grid = chart->scene->grid;
  grid_add_target(grid, (struct target){TARGET_STEP, sample.step, NEVER, rect});
  g_autofree char *label = rect.cols > 1 ? track->label(chart, sample) : g_strdup("");
  struct pen pen = pen_at(grid, rect, 0);
  const unsigned style = sample.ink | (sample.job != 0 ? STYLE_SOLID : 0);
  if (sample.idle) {
    grid_fill(grid, rect, style, "░");
    if (text_width(label) <= rect.cols) {
      pen_write_centred(&pen, INK_PLAIN, label);
    }
    return;
  }
  grid_fill(grid, rect, style, sample.job != 0 ? " " : "─");
  pen_write(&pen, style, sample.job != 0 ? "▏" : "├");
  if (pen_room(&pen) >= MIN(text_width(label), 4)) {
    pen_write(&pen, style, label);
  }
}

static struct rect take_row(struct chart *chart, const char *title) {
  const struct rect row = rect_take_top(&chart->tracks, 1);
  struct pen pen = pen_at(chart->scene->grid,
                          (struct rect){row.x - LABEL_COLS, row.y, LABEL_COLS - 1, row.rows}, 0);
  pen_write(&pen, INK_FAINT, title);
  return row;
}

static void draw_track(struct chart *chart, const char *title, const struct track *track) {
  const struct rect row = take_row(chart, title);
  struct sample bar = {};
  int start = 0;
  for (int column = 0; column <= row.cols && row.rows > 0; column++) {
    const struct sample next =
        column < row.cols ? track->sample(chart, column) : (struct sample){0};
    if (next.id != bar.id || next.idle != bar.idle) {
      if (bar.id != 0) {
        draw_bar(chart, track, bar, (struct rect){row.x + start, row.y, column - start, 1});
      }
      bar = next;
      start = column;
    }
  }
}

static void draw_times(struct chart *chart) {
  const struct rect row = take_row(chart, message("view.track_time"));
  const int cursor = axis_column(&chart->axis, chart->scene->step);
  g_autofree char *previous = NULL;
  for (int column = 0; column < row.cols; column += TICK_COLS) {
    g_autofree char *time = explain_duration(axis_time_us(&chart->axis, column));
    const int end = column + text_width(time);
    struct pen pen = pen_at(chart->scene->grid, row, 0);
    pen.x += column;
    if (end <= row.cols && (cursor < column - 1 || cursor > end) &&
        g_strcmp0(time, previous) != 0) {
      pen_write(&pen, INK_FAINT, time);
      g_free(previous);
      previous = g_steal_pointer(&time);
    }
  }
  grid_fill(chart->scene->grid, (struct rect){row.x + cursor, row.y, 1, row.rows}, STYLE_BOLD, "▼");
}

static void write_figure(const struct scene *scene, struct pen *pen, const char *key, uint32_t job,
                         uint64_t duration_us) {
  g_autofree char *time = explain_duration(duration_us);
  g_autofree char *label = job != 0 ? explain_job(scene->model, job) : g_strdup("");
  g_autofree char *line = scene_job_line(scene, job);
  g_autofree char *text = message_format(key, "time", time, "label", label, "line", line);
  pen_write(pen, view_job_ink(scene->model, job), text);
  pen->x += 3;
}

static uint64_t timer_started(const void *context, uint32_t index) {
  const struct digest *digest = context;
  return model_job(digest->model, ids_get(digest->timers, index))->started;
}

/* The figures so far, then each timer's lateness, newest first, as far as there is room. */
static void draw_figures(const struct scene *scene, struct rect rect) {
  const struct timing timing = digest_timing(scene->digest, scene->step);
  struct pen pen = pen_at(scene->grid, rect, 0);
  if (!scene_is_in_page(scene)) {
    write_figure(scene, &pen, "view.lag", 0, timing.lag_us);
  }
  if (timing.longest_callback != 0) {
    write_figure(scene, &pen, "view.longest", timing.longest_callback,
                 timing_duration_us(scene->model, timing.longest_callback));
  }
  uint32_t index = bisect(scene->digest->timers->len, timer_started, scene->digest, scene->step);
  for (int row = rect.rows > 1; index > 0 && row < rect.rows; row++) {
    const uint32_t job = ids_get(scene->digest->timers, --index);
    pen = row > 0 ? pen_at(scene->grid, rect, row) : pen;
    write_figure(scene, &pen, "view.late", job, timing_lateness_us(scene->model, job));
  }
}

static uint32_t thread_count(const struct scene *scene) {
  return scene->digest->uses_pool ? scene->digest->slots->len : 0;
}

static int wanted_rows(const struct scene *scene, [[maybe_unused]] int cols) {
  return FIXED_ROWS + (int)thread_count(scene);
}

static void draw(const struct scene *scene, struct pane_area *area) {
  pane_count(scene, area, ZOOM_LEVELS, 0);
  const unsigned zoom = area->cursor != NEVER ? area->cursor : 0;
  struct rect body = area->body;
  struct chart chart = {.scene = scene};
  chart.tracks = rect_take_top(&body, MAX(MIN(wanted_rows(scene, 0), body.rows) - 1, 1));
  chart.tracks.x += LABEL_COLS;
  chart.tracks.cols -= LABEL_COLS;
  const uint32_t last_step = scene->state->guess ? scene->step : model_step_count(scene->model) - 1;
  chart.axis = axis_new(scene->digest, last_step, scene->step, zoom, MAX(chart.tracks.cols, 1));
  draw_times(&chart);
  draw_track(&chart, message("view.track_turn"), &(struct track){sample_turn, label_turn});
  draw_track(&chart, message("view.track_phase"), &(struct track){sample_phase, label_phase});
  draw_track(&chart, message("view.track_main"), &(struct track){sample_main, label_job});
  for (; chart.slot < thread_count(scene) && chart.tracks.rows > 0; chart.slot++) {
    g_autofree char *title = message_format("view.track_thread", "number", NUMBER(chart.slot + 1));
    draw_track(&chart, title, &(struct track){sample_thread, label_job});
  }
  draw_figures(scene, body);
  pane_note_hidden(area, 0, thread_count(scene) - chart.slot);
  g_autofree char *scale = zoom > 0 ? g_strdup_printf("×%u", 1U << zoom) : g_strdup("");
  pane_note(area, STYLE_BOLD, scale);
  pane_note(area, INK_FAINT, message(chart.axis.squeezed ? "view.squeezed" : "view.unscaled"));
}

const struct pane timeline_pane = {.title = "view.timeline",
                                   .min_rows = FIXED_ROWS,
                                   .usual_rows = FIXED_ROWS,
                                   .wanted_rows = wanted_rows,
                                   .draw = draw};
