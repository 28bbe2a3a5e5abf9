#include "quiz/code_pane.h"

#include "base/messages.h"
#include "quiz/board.h"
#include "view/listing.h"

enum { WIDEST_COLS = 100, EDGE_COLS = 2 };

static void free_listing(void *listing) { listing_free(listing); }

static int gutter_cols(const struct source_file *file) {
  return MAX(text_width(NUMBER(file->line_count)), 2) + 1;
}

struct code_pane *code_pane_new(const struct model *model) {
  struct code_pane *pane = g_new(struct code_pane, 1);
  *pane =
      (struct code_pane){.model = model, .listings = g_ptr_array_new_with_free_func(free_listing)};
  for (uint32_t id = 1; id <= model_file_count(model); id++) {
    const struct source_file *file = model_file(model, id);
    g_ptr_array_add(pane->listings, listing_new(file));
    for (uint32_t line = 0; line < file->line_count; line++) {
      const uint32_t len_bytes = file->line_starts[line + 1] - file->line_starts[line];
      const int cols = (int)MIN(len_bytes - 1, WIDEST_COLS) + gutter_cols(file) + EDGE_COLS;
      pane->wanted_cols = MAX(pane->wanted_cols, cols);
    }
  }
  return pane;
}

void code_pane_free(struct code_pane *pane) {
  if (pane != NULL) {
    g_ptr_array_unref(pane->listings);
    g_free(pane);
  }
}

/* Files follow one another, and each but the first has a row for its name. This is the row at which
 * the text of `file` begins, or would. */
static int start_of(struct code_pane *pane, uint32_t file, int cols) {
  int row = 0;
  for (uint32_t id = 1; id < file; id++) {
    row += 1 + (int)listing_wrap(pane->listings->pdata[id - 1],
                                 cols - EDGE_COLS - gutter_cols(model_file(pane->model, id)));
  }
  return row;
}

int code_pane_rows(struct code_pane *pane, int cols) {
  return start_of(pane, pane->listings->len + 1, cols) + 1;
}

static void draw_row(const struct code_pane *pane, struct pen pen, uint32_t id, uint32_t row,
                     const struct site *marked) {
  const struct source_file *file = model_file(pane->model, id);
  const struct listing *listing = pane->listings->pdata[id - 1];
  const uint32_t start = listing_row_start(listing, row);
  const uint32_t line = source_file_line(file, start);
  const int code_x = pen.x + gutter_cols(file);
  const bool continues = start != file->line_starts[line - 1];
  if (!continues) {
    const bool is_marked = marked->file == id && marked->line == line;
    g_autofree char *number = g_strdup_printf("%*u", gutter_cols(file) - 1, line);
    pen_write(&pen, is_marked ? STYLE_CHANGED : INK_FAINT, number);
    pen_write(&pen, STYLE_BOLD, is_marked ? "▶" : "");
  }
  pen.x = code_x + (continues ? LISTING_HANGING_COLS : 0);
  const char *end = file->text + listing_row_end(listing, row);
  for (const char *at = file->text + start; at < end;) {
    struct glyph glyph;
    const char *next = text_glyph(at, end, &glyph);
    pen_write_bytes(&pen, listing->styles[at - file->text], at, next);
    at = next;
  }
}

static void scroll_to(struct code_pane *pane, const struct site *site, struct rect rect) {
  const struct source_file *file = model_file(pane->model, site->file);
  const uint32_t line = CLAMP(site->line, 1, MAX(file->line_count, 1));
  const int row =
      start_of(pane, site->file, rect.cols) +
      (int)listing_row_of(pane->listings->pdata[site->file - 1], file->line_starts[line - 1]);
  if (row < pane->top || row >= pane->top + pane->page_rows) {
    pane->top = row - pane->page_rows / 2;
  }
}

void code_pane_draw(struct code_pane *pane, struct grid *grid, struct rect rect, uint32_t site) {
  struct pane_area area = pane_frame(grid, rect, model_run(pane->model)->program);
  grid_add_target(grid, (struct target){.kind = TARGET_CODE, .rect = rect});
  const struct rect body = rect_inset(rect, 1, 1);
  const int row_count = code_pane_rows(pane, rect.cols) - 2;
  const struct site *marked = model_site(pane->model, site);
  const bool moved = site != pane->shown_site || body.rows != pane->page_rows;
  pane->shown_site = site;
  pane->page_rows = body.rows;
  if (moved && marked->file != 0) {
    scroll_to(pane, marked, rect);
  }
  pane->top = MAX(MIN(pane->top, row_count - body.rows), 0);
  pane_note_hidden(&area, (uint32_t)pane->top, (uint32_t)MAX(row_count - body.rows - pane->top, 0));
  int y = -pane->top;
  for (uint32_t id = 1; id <= pane->listings->len; id++) {
    const struct listing *listing = pane->listings->pdata[id - 1];
    if (id > 1) {
      struct pen pen = pen_at(grid, body, y++);
      pen_write(&pen, STYLE_BOLD | STYLE_UNDERLINE, model_file(pane->model, id)->path);
    }
    const int rows = (int)listing->row_starts->len - 1;
    for (int row = MAX(-y, 0); row < MIN(rows, body.rows - y); row++) {
      draw_row(pane, pen_at(grid, body, y + row), id, (uint32_t)row, marked);
    }
    y += rows;
  }
}
