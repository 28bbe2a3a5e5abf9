#include "view/caption.h"

#include "base/messages.h"
#include "explain/explain.h"
#include "explain/why.h"

enum { SENTENCE_COLS = 78, CANDIDATES_A_QUEUE = 8, LINK_INDENT_COLS = 2 };

static gint by_line(gconstpointer left, gconstpointer right, gpointer model) {
  const uint32_t ids[] = {*(const uint32_t *)left, *(const uint32_t *)right};
  const uint32_t left_start = model_site(model, model_job(model, ids[0])->site)->start;
  const uint32_t right_start = model_site(model, model_job(model, ids[1])->site)->start;
  if (left_start != right_start) {
    return left_start < right_start ? -1 : 1;
  }
  return ids[0] < ids[1] ? -1 : 1;
}

/* The candidates come in the order of the source, which gives nothing away. NULL without any. */
static char *question(const struct scene *scene) {
  uint32_t jobs[QUEUE_COUNT * CANDIDATES_A_QUEUE];
  uint32_t count = 0;
  uint32_t total = 0;
  for (enum queue queue = 0; queue < QUEUE_COUNT; queue++) {
    total += scene_queue_length(scene, queue);
    count += model_queue_jobs(scene->model, scene->step, queue, scene->state->housekeeping,
                              jobs + count, CANDIDATES_A_QUEUE);
  }
  if (count == 0) {
    return NULL;
  }
  g_qsort_with_data(jobs, (gint)count, sizeof *jobs, by_line, (gpointer)scene->model);
  GString *text = g_string_new(message("view.what_next"));
  for (uint32_t i = 0; i < count; i++) {
    g_autofree char *label = explain_job(scene->model, jobs[i]);
    g_autofree char *line = scene_job_line(scene, jobs[i]);
    g_string_append_printf(text, "  [%s%s]", label, line);
  }
  if (total > count) {
    g_string_append_printf(text, "  +%u", total - count);
  }
  return g_string_free(text, FALSE);
}

static char *words(const struct scene *scene, unsigned *style) {
  const struct view_state *state = scene->state;
  *style = STYLE_BOLD;
  if (state->notice != NULL) {
    return g_strdup(state->notice);
  }
  const enum step_kind kind = scene->now->kind;
  char *asked = NULL;
  if (state->guess && state->note == NULL && !scene->empty && scene->now->running == 0 &&
      kind != STEP_EXIT && kind != STEP_UNCAUGHT && (asked = question(scene)) != NULL) {
    return asked;
  }
  *style = INK_PLAIN;
  if (state->note != NULL || scene->empty) {
    return g_strdup(state->note != NULL ? state->note : message("view.starting"));
  }
  *style = kind == STEP_UNCAUGHT ? INK_ERROR | STYLE_BOLD : INK_PLAIN;
  return kind == STEP_EXIT ? explain_ending(scene->model)
                           : explain_step_in_view(scene->model, scene->step, state->housekeeping);
}

static const struct why_link *link_at(const struct scene *scene, uint32_t index) {
  return &g_array_index(scene->state->answer.links, struct why_link, index);
}

static int links_rows(const struct scene *scene, uint32_t first, uint32_t end, int cols) {
  int rows = 0;
  for (uint32_t index = first; index < end; index++) {
    rows += pen_paragraph_rows(link_at(scene, index)->text, cols - LINK_INDENT_COLS);
  }
  return rows;
}

static void draw_link(const struct scene *scene, struct rect *body, uint32_t index) {
  const struct why_link *link = link_at(scene, index);
  const bool selected = index == scene->state->answer.link;
  const struct rect rect = rect_take_top(body, links_rows(scene, index, index + 1, body->cols));
  grid_add_target(scene->grid, (struct target){.kind = TARGET_LINK, .item = index, .rect = rect});
  struct pen pen = pen_at(scene->grid, rect, 0);
  pen_write(&pen, view_job_ink(scene->model, link->job) | STYLE_BOLD,
            selected              ? "▶"
            : link->step != NEVER ? "●"
                                  : "·");
  const struct rect text = {rect.x + LINK_INDENT_COLS, rect.y, rect.cols - LINK_INDENT_COLS,
                            rect.rows};
  pen_paragraph(scene->grid, text, selected ? STYLE_BOLD : INK_PLAIN, link->text);
}

static void draw_answer(const struct scene *scene, struct rect *rect) {
  const uint32_t count = scene->state->answer.links->len;
  const uint32_t selected = scene->state->answer.link;
  const int cols = rect_inset(*rect, 2, 1).cols;
  const struct rect box =
      rect_take_bottom(rect, MIN(links_rows(scene, 0, count, cols) + 2, rect->rows * 45 / 100));
  grid_heavy_box(scene->grid, box, STYLE_BOLD);
  struct pane_area area = {.body = rect_inset(box, 2, 1),
                           .title = pen_at(scene->grid, rect_inset(box, 1, 0), 0)};
  uint32_t first = 0;
  while (first < selected && links_rows(scene, first, selected + 1, cols) > area.body.rows) {
    first++;
  }
  uint32_t end = first;
  while (end < count && area.body.rows > 0) {
    draw_link(scene, &area.body, end++);
  }
  pane_note_hidden(&area, first, count - end);
  pane_title(&area, scene->state->answer.title);
}

void caption_draw(const struct scene *scene, struct rect *rect) {
  if (scene->state->answer.links != NULL) {
    draw_answer(scene, rect);
    return;
  }
  unsigned style = INK_PLAIN;
  g_autofree char *text = words(scene, &style);
  const int cols = rect->cols - 2;
  const int usual_rows =
      MAX(cols < SENTENCE_COLS ? 3 : 2, MIN(scene->state->caption_rows, rect->rows * 2 / 5));
  const int rows = MAX(MIN(pen_paragraph_rows(text, cols), rect->rows * 2 / 5), usual_rows);
  pen_paragraph(scene->grid, rect_inset(rect_take_bottom(rect, rows), 1, 0), style, text);
}
