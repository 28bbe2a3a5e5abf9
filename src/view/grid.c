#include "view/grid.h"

#include <string.h>

static const struct cell blank = {.code = ' ', .width_cols = 1};

struct grid *grid_new(int cols, int rows) {
  struct grid *grid = g_new(struct grid, 1);
  const size_t count = (size_t)cols * (size_t)rows;
  *grid = (struct grid){.cols = cols,
                        .rows = rows,
                        .cells = g_new(struct cell, count),
                        .targets = g_array_new(FALSE, FALSE, sizeof(struct target))};
  for (size_t i = 0; i < count; i++) {
    grid->cells[i] = blank;
  }
  return grid;
}

void grid_free(struct grid *grid) {
  if (grid != NULL) {
    g_array_unref(grid->targets);
    g_free(grid->cells);
    g_free(grid);
  }
}

struct rect grid_rect(const struct grid *grid) {
  return (struct rect){.cols = grid->cols, .rows = grid->rows};
}

static bool contains(struct rect rect, int x, int y) {
  return x >= rect.x && x < rect.x + rect.cols && y >= rect.y && y < rect.y + rect.rows;
}

const struct cell *grid_cell(const struct grid *grid, int x, int y) {
  return contains(grid_rect(grid), x, y) ? &grid->cells[y * grid->cols + x] : &blank;
}

char *grid_text(const struct grid *grid) {
  GString *text = g_string_new(NULL);
  for (int y = 0; y < grid->rows; y++) {
    for (int x = 0; x < grid->cols; x += grid_cell(grid, x, y)->width_cols) {
      const struct cell *cell = grid_cell(grid, x, y);
      g_string_append_unichar(text, cell->code);
      for (int i = 0; i < GLYPH_MAX_MARKS && cell->marks[i] != 0; i++) {
        g_string_append_unichar(text, cell->marks[i]);
      }
    }
    while (text->len > 0 && text->str[text->len - 1] == ' ') {
      g_string_truncate(text, text->len - 1);
    }
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

static inline void set(struct grid *grid, int x, int y, struct cell cell) {
  if (!contains(grid_rect(grid), x, y) || x + cell.width_cols > grid->cols) {
    return;
  }
  struct cell *first = &grid->cells[y * grid->cols + x];
  /* Half a wide character cannot stay. */
  if (first->width_cols == 0) {
    first[-1] = blank;
  }
  if (first[cell.width_cols - 1].width_cols == 2) {
    first[cell.width_cols] = blank;
  }
  first[0] = cell;
  if (cell.width_cols == 2) {
    first[1] = (struct cell){.code = ' ', .style = cell.style};
  }
}

void grid_put(struct grid *grid, int x, int y, unsigned style, const struct glyph *glyph) {
  struct cell cell = {.code = glyph->code, .width_cols = 1, .style = (uint8_t)style};
  if (glyph->code != 0) {
    cell.width_cols = (uint8_t)glyph->width_cols;
    memcpy(cell.marks, glyph->marks, sizeof cell.marks);
    set(grid, x, y, cell);
    return;
  }
  for (int i = 0; i < glyph->width_cols; i++) {
    cell.code = (gunichar)glyph->spelled[i];
    set(grid, x + i, y, cell);
  }
}

void grid_fill(struct grid *grid, struct rect rect, unsigned style, const char *mark) {
  struct glyph glyph;
  text_glyph(mark, mark + strlen(mark), &glyph);
  for (int y = rect.y; y < rect.y + rect.rows; y++) {
    for (int x = rect.x; x < rect.x + rect.cols; x++) {
      grid_put(grid, x, y, style, &glyph);
    }
  }
}

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

static const char *const light[16] = {" ", "│", "│", "│", "─", "╯", "╮", "┤",
                                      "─", "╰", "╭", "├", "─", "┴", "┬", "┼"};
static const char *const heavy[16] = {" ", "┃", "┃", "┃", "━", "┛", "┓", "┃",
                                      "━", "┗", "┏", "┃", "━", "━", "━", "━"};

/* The directions in which the edge of `rect` leaves a cell. */
static unsigned edge_lines(struct rect rect, int x, int y) {
  const int right = rect.x + rect.cols - 1;
  const int bottom = rect.y + rect.rows - 1;
  unsigned lines = 0;
  if (y == rect.y || y == bottom) {
    lines |= (x > rect.x ? LEFT : 0) | (x < right ? RIGHT : 0);
  }
  if (x == rect.x || x == right) {
    lines |= (y > rect.y ? UP : 0) | (y < bottom ? DOWN : 0);
  }
  return lines;
}

static void draw_box(struct grid *grid, struct rect rect, unsigned style, bool is_heavy) {
  struct glyph glyphs[G_N_ELEMENTS(light)] = {}; /* each is read when it is first needed */
  for (int y = rect.y; y < rect.y + rect.rows; y++) {
    const bool is_whole = y == rect.y || y == rect.y + rect.rows - 1;
    for (int x = rect.x; x < rect.x + rect.cols; x += is_whole ? 1 : MAX(rect.cols - 1, 1)) {
      unsigned lines = edge_lines(rect, x, y);
      if (lines == 0 || !contains(grid_rect(grid), x, y)) {
        continue;
      }
      lines |= is_heavy ? 0 : grid_cell(grid, x, y)->lines;
      if (glyphs[lines].width_cols == 0) {
        const char *mark = (is_heavy ? heavy : light)[lines];
        text_glyph(mark, mark + strlen(mark), &glyphs[lines]);
      }
      grid_put(grid, x, y, style, &glyphs[lines]);
      grid->cells[y * grid->cols + x].lines = (uint16_t)lines;
    }
  }
}

void grid_box(struct grid *grid, struct rect rect, unsigned style) {
  draw_box(grid, rect, style, false);
}

void grid_heavy_box(struct grid *grid, struct rect rect, unsigned style) {
  draw_box(grid, rect, style, true);
}

void grid_add_target(struct grid *grid, struct target target) {
  g_array_append_val(grid->targets, target);
}

struct target grid_target_at(const struct grid *grid, int x, int y, int kind) {
  for (guint i = grid->targets->len; i-- > 0;) {
    const struct target *target = &g_array_index(grid->targets, struct target, i);
    if ((kind == TARGET_NONE || target->kind == kind) && contains(target->rect, x, y)) {
      return *target;
    }
  }
  return (struct target){0};
}

struct target grid_find_target(const struct grid *grid, int kind, uint32_t id) {
  for (guint i = 0; i < grid->targets->len; i++) {
    const struct target *target = &g_array_index(grid->targets, struct target, i);
    if (target->kind == kind && target->id == id) {
      return *target;
    }
  }
  return (struct target){0};
}

struct rect rect_inset(struct rect rect, int cols, int rows) {
  return (struct rect){rect.x + cols, rect.y + rows, MAX(rect.cols - 2 * cols, 0),
                       MAX(rect.rows - 2 * rows, 0)};
}

struct rect rect_row(struct rect rect, int row) {
  return (struct rect){rect.x, rect.y + row, rect.cols, 1};
}

struct rect rect_take_top(struct rect *rect, int rows) {
  const struct rect taken = {rect->x, rect->y, rect->cols, MIN(rows, rect->rows)};
  rect->y += taken.rows;
  rect->rows -= taken.rows;
  return taken;
}

struct rect rect_take_bottom(struct rect *rect, int rows) {
  rows = MIN(rows, rect->rows);
  rect->rows -= rows;
  return (struct rect){rect->x, rect->y + rect->rows, rect->cols, rows};
}
