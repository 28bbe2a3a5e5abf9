#include "compare/compare_text.h"

#include <string.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "explain/explain.h"
#include "view/pen.h"

enum {
  PAGE_COLS = 80,
  MARGIN_COLS = 6,
  GAP_COLS = 2,
  MAX_ROWS = 40,
  ROWS_OF_CONTEXT = 10,
  MAX_LINES_A_ROW = 8,
};

static int margin_cols_of(const struct comparison *comparison) {
  return MAX(MARGIN_COLS, (int)(strlen(NUMBER(comparison->rows)) + strlen(" * ")));
}

/* Drawn on a grid, which makes the text safe, measures it and cuts it to fit. */
static void add_line(GString *out, int margin_cols, const char *margin,
                     const char *const cells[SIDE_COUNT]) {
  g_string_append_printf(out, "%*s", margin_cols, margin);
  const int cols = (PAGE_COLS - margin_cols - GAP_COLS) / SIDE_COUNT;
  struct grid *grid = grid_new(PAGE_COLS - margin_cols, 1);
  for (int i = 0; i < SIDE_COUNT; i++) {
    struct pen pen = pen_at(grid, (struct rect){i * (cols + GAP_COLS), 0, cols, 1}, 0);
    pen_write(&pen, INK_PLAIN, cells[i]);
  }
  g_autofree char *text = grid_text(grid);
  g_string_append(out, text);
  grid_free(grid);
}

static GPtrArray *cell_lines(const struct side *side, uint32_t row) {
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  if (row >= side->callbacks->len) {
    return lines;
  }
  g_ptr_array_add(lines, side_label(side, row));
  g_autoptr(GString) text = side_text(side, row);
  g_auto(GStrv) printed = g_strsplit(text->str, "\n", MAX_LINES_A_ROW + 1);
  for (int i = 0; printed[i] != NULL && (printed[i + 1] != NULL || *printed[i] != '\0'); i++) {
    g_ptr_array_add(lines, g_strconcat("  | ", i < MAX_LINES_A_ROW ? printed[i] : "...", NULL));
  }
  return lines;
}

static void add_row(GString *out, const struct comparison *comparison, uint32_t row) {
  g_autoptr(GPtrArray) left = cell_lines(&comparison->sides[0], row);
  g_autoptr(GPtrArray) right = cell_lines(&comparison->sides[1], row);
  g_autofree char *margin =
      g_strdup_printf("%u %c ", row + 1, comparison_row_differs(comparison, row) ? '*' : ' ');
  for (guint i = 0; i < MAX(left->len, right->len); i++) {
    add_line(out, margin_cols_of(comparison), i == 0 ? margin : "",
             (const char *[]){i < left->len ? left->pdata[i] : "",
                              i < right->len ? right->pdata[i] : ""});
  }
}

static void add_left_out(GString *out, uint32_t count) {
  if (count > 0) {
    g_autofree char *note = message_format("compare.left_out", "count", NUMBER(count));
    g_string_append_printf(out, "%*s%s\n", MARGIN_COLS, "", note);
  }
}

static void add_sentence(GString *out, const struct side *side, const char *text) {
  safe_text_take_line(out, "",
                      message_format("compare.of_side", "title", side->title, "text", text));
}

void compare_text(GString *out, const struct comparison *comparison) {
  const struct side *sides = comparison->sides;
  add_line(out, margin_cols_of(comparison), "", (const char *[]){sides[0].title, sides[1].title});
  const uint32_t from = MIN(comparison->first_row - MIN(comparison->first_row, ROWS_OF_CONTEXT),
                            comparison->rows - MIN(comparison->rows, MAX_ROWS));
  const uint32_t until = MIN(comparison->rows, from + MAX_ROWS);
  add_left_out(out, from);
  for (uint32_t row = from; row < until; row++) {
    add_row(out, comparison, row);
  }
  add_left_out(out, comparison->rows - until);
  g_autofree char *verdict = comparison_verdict(comparison);
  g_string_append_printf(out, "\n%s\n", verdict);
  for (int i = 0; i < SIDE_COUNT; i++) {
    if (sides[i].reason != NULL) {
      add_sentence(out, &sides[i], sides[i].reason);
    }
    g_autofree char *ending = explain_ending(sides[i].model);
    if (model_run(sides[i].model)->ending != ENDING_EXITED &&
        g_strcmp0(ending, sides[i].reason) != 0) {
      add_sentence(out, &sides[i], ending);
    }
  }
}
