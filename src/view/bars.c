#include "view/bars.h"

#include <string.h>

#include "base/messages.h"
#include "explain/explain.h"

enum { NAME_KEPT_COLS = 12, FULL_VERSION_COLS = 98 };

static char *position(const struct scene *scene) {
  const uint32_t number = model_callback_number(scene->model, scene->step);
  if (scene->state->guess) {
    return message_format("view.callback", "number", NUMBER(number));
  }
  g_autofree char *count = g_strconcat(NUMBER(model_callback_count(scene->model)),
                                       scene->run->finished ? "" : "+", NULL);
  return message_format("view.callback_of", "number", NUMBER(number), "count", count);
}

/* Leaves out the turn, and then the time, where they do not fit. */
static void draw_position(const struct scene *scene, struct pen *pen, int keep_cols) {
  g_autofree char *callback = position(scene);
  g_autofree char *turn = message_format("view.turn", "number", NUMBER(scene->now->turn));
  g_autofree char *time = explain_duration(scene->now->time_us);
  g_autofree char *with_turn = g_strjoin(" · ", callback, turn, time, NULL);
  g_autofree char *with_time = g_strjoin(" · ", callback, time, NULL);
  const bool has_turn = scene->now->turn > 0 && !scene->state->simple;
  if (!(has_turn && pen_write_right(pen, INK_PLAIN, with_turn, keep_cols)) &&
      !pen_write_right(pen, INK_PLAIN, with_time, keep_cols)) {
    pen_write_right(pen, INK_PLAIN, callback, keep_cols);
  }
}

static const char *status_message(const struct run *run) {
  if (!run->finished) {
    return "view.status_running";
  }
  return run->ending == ENDING_EXITED ? "view.status_finished" : "view.status_stopped";
}

static void write_if_it_fits(struct pen *pen, unsigned style, const char *text) {
  if (text_width(text) + 2 <= pen_room(pen)) {
    pen_write(pen, INK_PLAIN, " ");
    pen_write(pen, style, text);
  }
}

void bars_draw_header(const struct scene *scene, struct rect row) {
  const struct run *run = scene->run;
  const char *name = scene->state->name != NULL ? scene->state->name
                     : run->program != NULL     ? run->program
                                                : "";
  g_autofree char *status = g_strconcat(" ", message(status_message(run)), " ", NULL);
  const int status_cols = text_width(status) + 2;
  struct pen pen = pen_at(scene->grid, row, 0);
  if (model_callback_count(scene->model) > 0) {
    draw_position(scene, &pen, status_cols + MIN(text_width(name), NAME_KEPT_COLS));
  }
  pen_write_within(&pen, STYLE_BOLD, name, pen_room(&pen) - status_cols);
  if (scene->state->error == NULL) {
    write_if_it_fits(&pen, run->finished ? INK_FAINT | STYLE_SOLID : INK_GOOD | STYLE_CHANGED,
                     status);
  }
  if (run->version != NULL && *run->version != '\0') {
    const char *key = run->runtime == RUNTIME_NODE ? "view.node" : "view.browser";
    g_autofree char *major = g_strndup(run->version, strcspn(run->version, "."));
    g_autofree char *runtime =
        message_format(key, "version", row.cols >= FULL_VERSION_COLS ? run->version : major);
    write_if_it_fits(&pen, INK_FAINT, runtime);
  }
}

static int column_of(struct rect track, uint32_t step, uint32_t last_step) {
  return track.x +
         (int)((uint64_t)MIN(step, last_step) * (uint64_t)(track.cols - 1) / MAX(last_step, 1));
}

static void draw_track(const struct scene *scene, struct rect track, uint32_t last_step) {
  struct grid *grid = scene->grid;
  grid_add_target(grid, (struct target){.kind = TARGET_SCRUBBER, .id = last_step, .rect = track});
  grid_fill(grid, track, INK_FAINT, "─");
  const int cursor_x = column_of(track, scene->step, last_step);
  /* The part already seen has the colours of the callbacks that ran there. */
  for (int x = track.x; x < cursor_x; x++) {
    const uint32_t step =
        (uint32_t)((uint64_t)(x - track.x) * last_step / (uint64_t)(track.cols - 1));
    const uint32_t job = model_step(scene->model, step)->running;
    grid_fill(grid, (struct rect){x, track.y, 1, 1},
              job != 0 ? view_job_ink(scene->model, job) : INK_FAINT, "━");
  }
  const GArray *forks = scene->state->forks;
  for (guint i = 0; forks != NULL && i < forks->len; i++) {
    const int x = column_of(track, ids_get(forks, i), last_step);
    grid_fill(grid, (struct rect){x, track.y, 1, 1}, STYLE_CHANGED, "?");
  }
  const GArray *bookmarks = scene->state->bookmarks;
  bool on_bookmark = false;
  for (guint i = 0; bookmarks != NULL && i < bookmarks->len; i++) {
    const int x = column_of(track, ids_get(bookmarks, i), last_step);
    grid_fill(grid, (struct rect){x, track.y, 1, 1}, STYLE_BOLD, "▼");
    on_bookmark |= ids_get(bookmarks, i) == scene->step;
  }
  grid_fill(grid, (struct rect){cursor_x, track.y, 1, 1}, STYLE_BOLD, on_bookmark ? "◆" : "●");
}

void bars_draw_scrubber(const struct scene *scene, struct rect row) {
  if (scene->empty) {
    return;
  }
  const struct view_state *state = scene->state;
  const uint32_t last_step = model_step_count(scene->model) - 1;
  struct pen pen = pen_at(scene->grid, row, 0);
  g_autofree char *counter = message_format(state->guess ? "view.step" : "view.step_of", "number",
                                            NUMBER(scene->step), "last", NUMBER(last_step));
  pen_write_right(&pen, INK_FAINT, counter, 0);
  /* The track keeps its length as the number grows. */
  pen.right -= text_width(NUMBER(last_step)) - text_width(NUMBER(scene->step));
  if (state->housekeeping) {
    pen.right -= 2;
    pen_write_right(&pen, STYLE_BOLD, message("view.with_housekeeping"), 0);
  }
  if (state->speed > 0) {
    g_autofree char *speed = g_strdup_printf("%g", state->speed);
    g_autofree char *playing = message_format("view.playing", "speed", speed);
    pen.right -= 2;
    pen_write_right(&pen, STYLE_BOLD, playing, 0);
  }
  if (state->guess) {
    pen_write(&pen, STYLE_BOLD, message("view.guessing"));
  } else if (pen_room(&pen) > 2) {
    draw_track(scene, (struct rect){pen.x, pen.y, pen_room(&pen) - 1, 1}, last_step);
  }
}
