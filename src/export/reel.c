#include "export/reel.h"

#include <string.h>

#include "base/messages.h"
#include "export/row_svg.h"
#include "view/ids.h"

enum { STACKED_BELOW_COLS = 60, STACKED_FROM_ROWS = 34, UPPER_PERCENT = 58 };
enum { LONG_WALK_STEPS = 1000, STEPS_AROUND_NOTE = 50 };

bool cut_is_abridged(const struct cut *cut) {
  return cut->notes != NULL && cut->last - cut->first > LONG_WALK_STEPS;
}

static const char *note_near(const struct cut *cut, uint32_t step, uint32_t reach) {
  for (guint i = 0; cut->notes != NULL && i < cut->notes->len; i++) {
    const uint32_t at = ids_get(cut->note_steps, i);
    if (MAX(at, step) - MIN(at, step) <= reach) {
      return cut->notes->pdata[i];
    }
  }
  return NULL;
}

GArray *cut_steps(const struct cut *cut, enum stride stride, uint32_t most, GError **error) {
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  uint32_t step = cut->first;
  while (steps->len < most) {
    if (!cut_is_abridged(cut) || step == cut->first || step == cut->last ||
        note_near(cut, step, STEPS_AROUND_NOTE) != NULL) {
      g_array_append_val(steps, step);
    }
    if (step == cut->last) {
      return g_steal_pointer(&steps);
    }
    const uint32_t next = model_seek(cut->model, step, stride, 1, cut->view.housekeeping);
    step = MIN(next, cut->last);
  }
  message_error(error, "export.too_many", "first", NUMBER(cut->first), "last", NUMBER(cut->last),
                "most", NUMBER(most), "fitting", NUMBER(ids_get(steps, most - 1)));
  return NULL;
}

/* The view has no layout of one column, so each of its two columns is drawn as if it were alone. */
static void draw_stacked(struct grid *grid, struct digest *digest, struct view_state view) {
  const unsigned upper_panes = PANE_BIT(PANE_SOURCE) | PANE_BIT(PANE_CONSOLE);
  struct view_state upper_view = view;
  upper_view.hidden = ~upper_panes;
  upper_view.notice = "";
  struct grid *upper = grid_new(grid->cols, grid->rows * UPPER_PERCENT / 100);
  view_draw(upper, grid_rect(upper), digest, &upper_view);
  const struct rect console = grid_find_target(upper, TARGET_PANE, PANE_CONSOLE).rect;
  const int edge = console.y + console.rows - 1;

  /* The upper part covers the header of the lower. */
  view.hidden = upper_panes;
  view_draw(grid, (struct rect){0, edge - 1, grid->cols, grid->rows - edge + 1}, digest, &view);
  memcpy(grid->cells, upper->cells, (size_t)edge * (size_t)grid->cols * sizeof *grid->cells);
  grid_free(upper);
}

struct grid *cut_draw(const struct cut *cut, struct digest *digest, uint32_t step,
                      struct screen_size size) {
  struct grid *grid = grid_new(size.cols, size.rows);
  struct view_state view = cut->view;
  view.step = step;
  view.notice = note_near(cut, step, 0);
  if (size.cols < STACKED_BELOW_COLS && size.rows >= STACKED_FROM_ROWS) {
    draw_stacked(grid, digest, view);
  } else {
    view_draw(grid, grid_rect(grid), digest, &view);
  }
  return grid;
}

/* Equal for rows that look the same, and much quicker to make than their SVG. */
static void spell_row(GString *key, const struct cell *cells, int cols) {
  g_string_truncate(key, 0);
  for (const struct cell *cell = cells; cell < cells + cols; cell++) {
    if (cell == cells || cell->style != cell[-1].style) {
      g_string_append_c(key, '\n');
      g_string_append_unichar(key, cell->style + 1U);
    }
    if (cell->code < 0x80) {
      g_string_append_c(key, (char)cell->code);
    } else {
      g_string_append_unichar(key, cell->code);
    }
    for (int i = 0; i < GLYPH_MAX_MARKS && cell->marks[i] != 0; i++) {
      g_string_append_unichar(key, cell->marks[i]);
    }
  }
}

static uint32_t index_of_row(struct reel *reel, GHashTable *known, const struct cell *cells,
                             int cols) {
  g_autoptr(GString) key = g_string_sized_new(2 * (size_t)cols);
  spell_row(key, cells, cols);
  void *found = NULL;
  if (!g_hash_table_lookup_extended(known, key->str, NULL, &found)) {
    found = GUINT_TO_POINTER(reel->rows->len);
    g_hash_table_insert(known, g_strdup(key->str), found);
    GString *svg = g_string_new(NULL);
    row_svg_append(svg, cells, cols);
    g_ptr_array_add(reel->rows, g_string_free(svg, FALSE));
  }
  return GPOINTER_TO_UINT(found);
}

/* Most rows are as on the screen `before`, which may be NULL. */
static void add_screen(struct reel *reel, GHashTable *known, const struct grid *grid,
                       const struct grid *before) {
  for (int y = 0; y < grid->rows; y++) {
    const struct cell *cells = grid_cell(grid, 0, y);
    const bool stays = before != NULL && memcmp(cells, grid_cell(before, 0, y),
                                                (size_t)grid->cols * sizeof *cells) == 0;
    const uint32_t index = stays ? ids_get(reel->screens, reel->screens->len - (guint)grid->rows)
                                 : index_of_row(reel, known, cells, grid->cols);
    g_array_append_val(reel->screens, index);
  }
}

struct reel reel_draw(const struct cut *cut, const GArray *steps, struct screen_size size) {
  struct reel reel = {.rows = g_ptr_array_new_with_free_func(g_free),
                      .screens = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  struct digest *digest = digest_new(cut->model);
  struct grid *before = NULL;
  for (guint i = 0; i < steps->len; i++) {
    struct grid *grid = cut_draw(cut, digest, ids_get(steps, i), size);
    add_screen(&reel, known, grid, before);
    grid_free(before);
    before = grid;
  }
  grid_free(before);
  digest_free(digest);
  return reel;
}

void reel_done(struct reel *reel) {
  g_ptr_array_unref(reel->rows);
  g_array_unref(reel->screens);
}
