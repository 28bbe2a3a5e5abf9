/* What the program has printed, each line in the colour of the callback that printed it. */
#include "base/messages.h"
#include "view/pane.h"

enum { MOST_WANTED_LINES = 100 };

static uint32_t outputs_now(const struct scene *scene) {
  return model_output_count(scene->model, scene->step);
}

static int line_rows(const struct scene *scene, uint32_t index, int cols) {
  g_autoptr(GString) text =
      console_lines_get(&scene->digest->console, outputs_now(scene), index).text;
  const char *end = text->str + text->len;
  int rows = 1;
  for (const char *at = text->str; (at = text_wrap(at, end, cols)) < end;) {
    rows++;
  }
  return rows;
}

static int wanted_rows(const struct scene *scene, int cols) {
  int rows = 0;
  for (uint32_t index = console_lines_count(&scene->digest->console, outputs_now(scene));
       index-- > 0 && rows < MOST_WANTED_LINES;) {
    rows += line_rows(scene, index, cols);
  }
  return rows;
}

/* Says in a word what the colour says. */
static const char *tag_of(const struct scene *scene, const struct output *output, uint32_t job) {
  if (output->stream == STREAM_STDERR) {
    return message("view.stderr");
  }
  return job != 0 ? scene_queue_name(scene, model_job(scene->model, job)->queue) : "";
}

static void draw_line(const struct scene *scene, const struct pane_area *area, uint32_t index,
                      struct rect rect) {
  const struct console_line line =
      console_lines_get(&scene->digest->console, outputs_now(scene), index);
  g_autoptr(GString) text = line.text;
  const struct output *output = model_output(scene->model, line.first_output);
  const uint32_t job = output->foreign ? 0 : model_step(scene->model, output->step)->running;
  const unsigned ink =
      job == 0 && output->stream == STREAM_STDERR ? INK_ERROR : view_job_ink(scene->model, job);
  const bool fresh = model_output(scene->model, line.last_output)->step == scene->step;
  const bool picked = line.first_output == scene->state->picked;
  const unsigned style =
      pane_item(scene, area, (struct target){TARGET_OUTPUT, line.first_output, index, rect},
                ink | (fresh    ? STYLE_CHANGED
                       : picked ? STYLE_BOLD | STYLE_UNDERLINE
                                : 0));
  grid_fill(scene->grid, (struct rect){rect.x - 1, rect.y, 1, rect.rows}, ink, picked ? "◆" : "▌");
  const char *at = text->str;
  const char *end = text->str + text->len;
  struct pen pen = {};
  for (int row = 0; row < rect.rows; row++) {
    const char *next = text_wrap(at, end, rect.cols);
    pen = pen_at(scene->grid, rect, row);
    if (row == rect.rows - 1 && next < end) {
      pen_write_right(&pen, STYLE_BOLD, "…", 0);
    }
    pane_write_searched(scene, &pen, at, next, NULL, style);
    at = next;
  }
  if (text->len == 0) {
    pen_write(&pen, style, " ");
  }
  pen_write_right(&pen, output->stream == STREAM_STDERR ? INK_ERROR : INK_FAINT,
                  tag_of(scene, output, job), 2);
}

static void draw(const struct scene *scene, struct pane_area *area) {
  const uint32_t count = console_lines_count(&scene->digest->console, outputs_now(scene));
  if (count == 0) {
    return;
  }
  pane_count(scene, area, count, count - 1);
  const uint32_t anchor = area->cursor != NEVER ? area->cursor : count - 1;
  const int cols = area->body.cols;
  /* From the anchor, down as far as a list would show and then up, while rows last. */
  const uint32_t limit = pane_window(area, count, anchor).end;
  struct window window = {anchor, anchor + 1};
  int spare = area->body.rows - line_rows(scene, anchor, cols);
  while (window.end < limit && line_rows(scene, window.end, cols) <= spare) {
    spare -= line_rows(scene, window.end++, cols);
  }
  while (window.first > 0 && line_rows(scene, window.first - 1, cols) <= spare) {
    spare -= line_rows(scene, --window.first, cols);
  }
  struct rect body = area->body;
  /* Rows that are left over show as much as they can of the line before. */
  if (window.first > 0 && spare > 0) {
    draw_line(scene, area, window.first - 1, rect_take_top(&body, spare));
  }
  pane_note_hidden(area, window.first, count - window.end);
  for (uint32_t index = window.first; index < window.end; index++) {
    draw_line(scene, area, index, rect_take_top(&body, line_rows(scene, index, cols)));
  }
}

const struct pane console_pane = {.title = "view.console",
                                  .min_rows = 1,
                                  .usual_rows = 5,
                                  .growth = 1,
                                  .wanted_rows = wanted_rows,
                                  .draw = draw};
