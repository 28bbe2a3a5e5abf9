#include "home/part.h"

#include "base/messages.h"
#include "base/release.h"
#include "dashboard/controller.h"
#include "learn/lesson_judge.h"
#include "view/pen.h"
#include "view/prose.h"

void part_hint(struct part_hints *hints, bool applies, uint32_t key, const char *label) {
  if (applies) {
    hints->list[hints->count++] = (struct hint){key, label};
  }
}

const struct hint *part_hints_finish(struct part_hints *hints, const struct seat *seat) {
  part_hint(hints, true, '>', "home.hint_skip");
  part_hint(hints, true, 'q', seat->classroom->is_alone ? "keys.hint_quit" : "home.hint_leave");
  hints->list[hints->count] = (struct hint){0};
  return hints->list;
}

void part_draw_hints(struct part_hints *hints, const struct seat *seat, struct grid *grid,
                     struct rect *rect) {
  keys_draw_hints(grid, rect_inset(rect_take_bottom(rect, 1), 1, 0),
                  part_hints_finish(hints, seat));
}

void part_draw_prose(const GPtrArray *blocks, bool at_top, struct grid *grid, struct rect *rect) {
  const int wanted = prose_rows(blocks, rect->cols - 2);
  const int rows = MIN(wanted, rect->rows / 2);
  const struct rect taken = at_top ? rect_take_top(rect, rows) : rect_take_bottom(rect, rows);
  prose_draw(blocks, grid, rect_inset(taken, 1, 0), 0);
}

void part_draw_words(const char *text, unsigned style, struct grid *grid, struct rect *rect) {
  const int wanted = pen_paragraph_rows(text, rect->cols - 2);
  const struct rect taken = rect_take_bottom(rect, MIN(wanted, rect->rows / 2));
  pen_paragraph(grid, rect_inset(taken, 1, 0), style, text);
}

bool part_push_dashboard(struct term *term, struct input *input,
                         const struct record_options *record, struct dashboard_options options,
                         uint32_t step, GError **error) {
  struct dashboard *dashboard = dashboard_new(term, record, options);
  dashboard_add_input(dashboard, input);
  term_push(term, &dashboard_screen, dashboard);
  const bool started = dashboard_start(dashboard, error);
  if (started) {
    dashboard_go_to(dashboard, step);
  } else {
    term_pop(term);
  }
  return started;
}

void part_fail(struct seat *seat, GError *error) {
  if (error != NULL) {
    g_free(seat->error);
    seat->error = g_strdup(error->message);
    g_error_free(error);
    term_redraw(seat->classroom->term);
  }
}

struct input *part_input(struct seat *seat) {
  GError *error = NULL;
  const struct stage *stage = seat->stage;
  g_autofree char *path = stage->recording != NULL
                              ? g_strdup(stage->recording)
                              : desk_write(&seat->desk, "example", stage->program, &error);
  struct input *input = path != NULL ? input_open(path, &error) : NULL;
  part_fail(seat, error);
  return input;
}

void part_check_version(struct seat *seat, const struct model *model) {
  const char *version = model_run(model)->version;
  if (version != NULL && release_of(version) < seat->stage->oldest_node) {
    GError *error = NULL;
    g_autofree char *wanted = release_name(seat->stage->oldest_node);
    message_error(&error, "home.too_old", "wanted", wanted, "version", version);
    part_fail(seat, error);
  }
}
