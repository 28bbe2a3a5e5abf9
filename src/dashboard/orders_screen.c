/* The orders that the search has found, to look at and to switch to. */
#include "base/messages.h"
#include "dashboard/races.h"
#include "view/pane.h"

enum { SUMMARY_LINES = 24, NAME_COLS = 30, MAX_NOTE_ROWS = 5 };

struct orders_screen {
  struct term *term;
  struct races *races;
  uint32_t cursor; /* NEVER until it is moved: then the first that is not showing is selected */
};

static uint32_t order_count(const struct orders_screen *screen) {
  const struct race_result *result = races_result(screen->races);
  return result != NULL ? result->order_count : 0;
}

static uint32_t selected(const struct orders_screen *screen) {
  const uint32_t cursor =
      screen->cursor != NEVER ? screen->cursor : races_showing(screen->races) == 0;
  return MIN(cursor, order_count(screen) - 1);
}

static char *name_of(const struct race_result *result, uint32_t index) {
  return message_format("race.order", "number", NUMBER(index + 1), "likelihood",
                        race_likelihood_name(result->orders[index].likelihood));
}

static void draw_list(const struct orders_screen *screen, struct grid *grid, struct rect rect) {
  const struct race_result *result = races_result(screen->races);
  g_autofree char *title = race_title(result);
  struct pane_area area = pane_frame(grid, rect, title);
  const struct window window = pane_window(&area, result->order_count, selected(screen));
  pane_note_hidden(&area, window.first, result->order_count - window.end);
  for (uint32_t i = window.first; i < window.end; i++) {
    const struct rect row = rect_row(area.body, (int)(i - window.first));
    grid_add_target(grid, (struct target){.kind = TARGET_OWN, .item = i, .rect = row});
    const unsigned style = i == selected(screen) ? STYLE_CHANGED : INK_PLAIN;
    g_autofree char *name = name_of(result, i);
    g_autoptr(GPtrArray) lines = race_order_lines(result, i, 0, SUMMARY_LINES);
    g_ptr_array_add(lines, NULL);
    g_autofree char *summary = g_strjoinv(" · ", (char **)lines->pdata);
    struct pen pen = pen_at(grid, row, 0);
    pen_write(&pen, style, i == selected(screen) ? "▶ " : "  ");
    pen_write(&pen, style, name);
    pen_pad(&pen, style, row.x + MIN(NAME_COLS, row.cols / 2) - 4);
    pen_write(&pen, INK_PLAIN, " ");
    pen_write(&pen, INK_FAINT, summary);
  }
}

/* Lines that the other order does not have in the same place stand out. */
static void draw_console(const struct orders_screen *screen, struct grid *grid, struct rect rect,
                         uint32_t index, uint32_t other) {
  const struct race_result *result = races_result(screen->races);
  g_autofree char *name = name_of(result, index);
  struct pane_area area = pane_frame(grid, rect, name);
  if (index == races_showing(screen->races)) {
    pane_note(&area, INK_GOOD | STYLE_BOLD, message("race.showing"));
  }
  /* Two rows may go to the notes on what is left out. */
  const uint32_t rows = (uint32_t)MAX(area.body.rows - 2, 1);
  g_autoptr(GPtrArray) lines = race_order_lines(result, index, other, rows);
  g_autoptr(GPtrArray) others = race_order_lines(result, other, index, rows);
  for (guint i = 0; i < lines->len && (int)i < area.body.rows; i++) {
    const bool same = i < others->len && g_str_equal(lines->pdata[i], others->pdata[i]);
    struct pen pen = pen_at(grid, area.body, (int)i);
    pen_write(&pen, STYLE_BOLD, same ? "  " : "› ");
    pen_write(&pen, same ? INK_PLAIN : STYLE_BOLD, lines->pdata[i]);
  }
}

static void draw_note(struct grid *grid, struct rect *rect, unsigned style, const char *text) {
  const int rows =
      MIN(pen_paragraph_rows(text, rect->cols - 2), MIN(MAX_NOTE_ROWS, rect->rows / 4));
  pen_paragraph(grid, rect_inset(rect_take_bottom(rect, rows), 1, 0), style, text);
}

static void draw_orders(const struct orders_screen *screen, struct grid *grid, struct rect rect) {
  const struct race_result *result = races_result(screen->races);
  const uint32_t index = selected(screen);
  const uint32_t showing = races_showing(screen->races) != NEVER ? races_showing(screen->races) : 0;
  draw_list(screen, grid,
            rect_take_top(&rect, MIN((int)result->order_count + 2, MAX(rect.rows * 2 / 5, 3))));
  /* On a tall screen the reason stays near what it explains. */
  g_autoptr(GPtrArray) lines = race_order_lines(result, index, showing, (uint32_t)rect.rows);
  rect.rows = MIN(rect.rows, MAX((int)lines->len + 4 + MAX_NOTE_ROWS, 4 * MAX_NOTE_ROWS));
  g_autofree char *replay = message_format("race.replay", "token", result->orders[index].schedule);
  draw_note(grid, &rect, INK_FAINT, replay);
  draw_note(grid, &rect, STYLE_BOLD, result->orders[index].reason);
  if (index != showing) {
    draw_console(screen, grid, (struct rect){rect.x, rect.y, rect.cols / 2, rect.rows}, showing,
                 index);
    rect.x += rect.cols / 2;
    rect.cols -= rect.cols / 2;
  }
  draw_console(screen, grid, rect, index, showing);
}

static char *status_of(const struct race_result *result) {
  if (result == NULL) {
    return g_strdup(message("race.changed"));
  }
  if (result->error != NULL) {
    return g_strdup(result->error);
  }
  return result->finished ? race_coverage(result)
                          : message_format("race.progress", "runs", NUMBER(result->runs), "orders",
                                           NUMBER(result->order_count));
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  static const struct hint hints[] = {{KEYS_DOWN, "keys.hint_select"},
                                      {KEYS_ENTER, "race.hint_switch"},
                                      {KEYS_ESCAPE, "term.close"},
                                      {0}};
  const struct orders_screen *screen = self;
  keys_draw_hints(grid, rect_inset(rect_take_bottom(&rect, 1), 1, 0), hints);
  g_autofree char *status = status_of(races_result(screen->races));
  draw_note(grid, &rect, INK_PLAIN, status);
  if (order_count(screen) > 0) {
    draw_orders(screen, grid, rect);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct orders_screen *screen = self;
  int direction = event->direction;
  const enum action action =
      event->kind == TERM_WHEEL ? ACTION_SELECT : keys_action(event->key, &direction);
  if (action == ACTION_BACK || action == ACTION_QUIT || action == ACTION_ORDERS) {
    term_pop(screen->term);
  } else if (order_count(screen) == 0) {
    return false;
  } else if (action == ACTION_CHOOSE) {
    term_pop(screen->term);
    races_switch(screen->races, selected(screen));
  } else if (action == ACTION_SELECT || action == ACTION_STATEMENT) {
    screen->cursor = (uint32_t)MAX((int)selected(screen) + direction, 0);
  } else if (event->kind == TERM_CLICK) {
    const struct target target =
        grid_target_at(term_frame(screen->term), event->x, event->y, TARGET_OWN);
    screen->cursor = target.kind == TARGET_OWN ? target.item : screen->cursor;
  }
  return true;
}

void orders_screen_push(struct term *term, struct races *races) {
  static const struct screen operations = {.draw = draw, .handle = handle, .free = g_free};
  const struct orders_screen screen = {.term = term, .races = races, .cursor = NEVER};
  term_push(term, &operations, g_memdup2(&screen, sizeof screen));
}
