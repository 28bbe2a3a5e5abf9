#include "quiz/board.h"

#include "view/prose.h"

struct board board_new(void) {
  return (struct board){.entries = g_array_new(FALSE, FALSE, sizeof(struct entry)),
                        .texts = g_string_chunk_new(1024)};
}

void board_done(struct board *board) {
  g_array_unref(board->entries);
  g_string_chunk_free(board->texts);
}

static const char *keep(struct board *board, const char *text) {
  return g_string_chunk_insert(board->texts, text != NULL ? text : "");
}

void board_add(struct board *board, struct entry entry) {
  entry.lead = keep(board, entry.lead);
  entry.text = keep(board, entry.text);
  entry.aside = keep(board, entry.aside);
  g_array_append_val(board->entries, entry);
}

void board_say(struct board *board, unsigned style, char *text) {
  board_add(board, (struct entry){.text = text, .style = style});
  g_free(text);
}

static const struct entry *entry_at(const struct board *board, guint index) {
  return &g_array_index(board->entries, struct entry, index);
}

static int lead_cols(const struct entry *entry) {
  return *entry->lead != '\0' ? text_width(entry->lead) + 1 : 0;
}

static GPtrArray *wrap(const struct entry *entry, int cols) {
  GPtrArray *rows = text_rows(entry->text, MAX(cols - lead_cols(entry), 2));
  if (rows->len == 0) {
    g_ptr_array_add(rows, g_strdup(""));
  }
  return rows;
}

static int entry_rows(const struct entry *entry, int cols) {
  g_autoptr(GPtrArray) rows = wrap(entry, cols);
  return (int)rows->len;
}

int board_cols(const struct board *board) {
  int cols = 0;
  for (guint i = 0; i < board->entries->len; i++) {
    cols = MAX(cols, lead_cols(entry_at(board, i)) + text_width(entry_at(board, i)->text));
  }
  return cols;
}

int board_rows(const struct board *board, int cols) {
  int rows = 0;
  for (guint i = 0; i < board->entries->len; i++) {
    rows += entry_rows(entry_at(board, i), cols);
  }
  return rows;
}

static int first_row(const struct board *board, struct rect body, int top) {
  int row = 0;
  for (guint i = 0; i < board->entries->len; i++) {
    const struct entry *entry = entry_at(board, i);
    const int end = row + entry_rows(entry, body.cols);
    if (entry->anchor || entry->selected) {
      top = MIN(MAX(top, end + 1 - body.rows), row);
    }
    row = end;
  }
  return MAX(MIN(top, row - body.rows), 0);
}

static void draw_row(const struct board *board, const struct entry *entry, struct pen pen,
                     const char *text, bool is_first) {
  const int x = pen.x;
  if (entry->id != 0 && pen_room(&pen) > 0) {
    grid_add_target(pen.grid, (struct target){.kind = TARGET_ENTRY,
                                              .id = entry->id,
                                              .rect = {x, pen.y, pen_room(&pen), 1}});
  }
  pen_write(&pen, entry->lead_style, is_first ? entry->lead : "");
  pen.x = x + lead_cols(entry);
  if (entry->field != NULL) {
    field_draw(entry->field, &pen);
  }
  pen_write(&pen, entry->selected ? STYLE_CHANGED : entry->style, text);
  if (is_first && pen.x < x + board->aside_at) {
    pen.x = x + board->aside_at;
    pen_write(&pen, entry->aside_style, entry->aside);
  }
}

int board_draw(const struct board *board, struct grid *grid, struct pane_area *area, int top) {
  top = first_row(board, area->body, top);
  int row = -top;
  for (guint i = 0; i < board->entries->len; i++) {
    g_autoptr(GPtrArray) rows = wrap(entry_at(board, i), area->body.cols);
    for (guint part = 0; part < rows->len; part++, row++) {
      draw_row(board, entry_at(board, i), pen_at(grid, area->body, row), rows->pdata[part],
               part == 0);
    }
  }
  pane_note_hidden(area, (uint32_t)top, (uint32_t)MAX(row - area->body.rows, 0));
  return top;
}

int board_draw_prose(const GPtrArray *blocks, struct grid *grid, struct pane_area area, int top) {
  const int last_top = MAX(prose_rows(blocks, area.body.cols) - area.body.rows, 0);
  top = MIN(top, last_top);
  prose_draw(blocks, grid, area.body, top);
  pane_note_hidden(&area, (uint32_t)top, (uint32_t)(last_top - top));
  return last_top;
}
