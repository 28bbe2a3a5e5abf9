#include "view/prose.h"

#include <string.h>

#include "learn/markdown.h"
#include "view/lexer.h"
#include "view/pen.h"

enum { INDENT_COLS = 3, CELL_GAP_COLS = 3, MIN_CELL_COLS = 4, MAX_CELLS = 16 };

struct page {
  struct grid *grid;
  struct rect rect;
  int top;
  int row; /* of the whole text */
};

/* A text with a style for each byte. */
typedef struct styled {
  GString *text;
  GByteArray *styles;
} styled_t;

static void styled_done(struct styled *styled) {
  g_string_free(styled->text, TRUE);
  g_byte_array_unref(styled->styles);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(styled_t, styled_done)

static uint8_t style_of(const struct block *block, const struct span *span) {
  const bool bold = block->kind == BLOCK_HEADING || block->header || (span->style & SPAN_STRONG);
  return (span->style & SPAN_CODE ? INK_KEYWORD : INK_PLAIN) | (bold ? STYLE_BOLD : 0) |
         (span->style & SPAN_EMPHASIS ? STYLE_UNDERLINE : 0);
}

static struct styled styled_cell(const struct block *block, uint32_t cell) {
  struct styled styled = {g_string_new(NULL), g_byte_array_new()};
  for (uint32_t index = 0; index < block->spans->len; index++) {
    const struct span *span = block_span(block, index);
    if (span->cell == cell) {
      const size_t start = styled.text->len;
      g_string_append(styled.text, span->text);
      g_byte_array_set_size(styled.styles, (guint)styled.text->len);
      memset(styled.styles->data + start, style_of(block, span), styled.text->len - start);
    }
  }
  if (g_str_has_prefix(block->info, "js") && styled.text->len > 0) {
    lexer_colour(styled.text->str, styled.text->len, styled.styles->data);
  }
  return styled;
}

static struct pen pen_on(const struct page *page, int row, int indent_cols) {
  struct pen pen = pen_at(page->grid, page->rect, row - page->top);
  pen.x += indent_cols;
  return pen;
}

static void draw_row(struct pen pen, const struct styled *styled, size_t start, size_t end) {
  while (start < end && pen_room(&pen) > 0) {
    size_t stop = start;
    while (stop < end && styled->styles->data[stop] == styled->styles->data[start]) {
      stop++;
    }
    pen_write_bytes(&pen, styled->styles->data[start], styled->text->str + start,
                    styled->text->str + stop);
    start = stop;
  }
}

/* Returns how many rows it takes, from the page's present one. */
static int draw_cell(const struct page *page, const struct block *block, uint32_t cell,
                     int indent_cols, int width_cols) {
  g_auto(styled_t) styled = styled_cell(block, cell);
  const char *start = styled.text->str;
  int rows = 0;
  for (const char *text = start; *text != '\0'; text += *text == '\n') {
    const char *end = strchrnul(text, '\n');
    do {
      const char *next = text_wrap(text, end, MAX(width_cols, 2));
      draw_row(pen_on(page, page->row + rows++, indent_cols), &styled, (size_t)(text - start),
               (size_t)(next - start));
      text = next;
    } while (text < end);
  }
  return MAX(rows, 1);
}

static void draw_block(struct page *page, const struct block *block) {
  const int indent_cols = INDENT_COLS * (int)block->depth;
  if (block->kind == BLOCK_ITEM) {
    g_autofree char *mark =
        block->number > 0 ? g_strdup_printf("%u.", block->number) : g_strdup(" ·");
    struct pen pen = pen_on(page, page->row, indent_cols - INDENT_COLS);
    pen_write(&pen, STYLE_BOLD, mark);
  }
  page->row += draw_cell(page, block, 0, indent_cols, page->rect.cols - indent_cols);
}

/* Each column gets what it needs, and the widest give way until the table fits. */
static void size_columns(struct block *const *rows, uint32_t row_count, uint32_t cells,
                         int width_cols, int widths[MAX_CELLS]) {
  int total = -CELL_GAP_COLS;
  for (uint32_t cell = 0; cell < cells; cell++) {
    for (uint32_t row = 0; row < row_count; row++) {
      g_auto(styled_t) styled = styled_cell(rows[row], cell);
      widths[cell] = CLAMP(text_width(styled.text->str), widths[cell], width_cols);
    }
    total += widths[cell] + CELL_GAP_COLS;
  }
  for (; total > width_cols; total--) {
    uint32_t widest = 0;
    for (uint32_t cell = 1; cell < cells; cell++) {
      widest = widths[cell] > widths[widest] ? cell : widest;
    }
    widths[widest] -= widths[widest] > MIN_CELL_COLS;
  }
}

/* Returns how many blocks the table is made of. */
static uint32_t draw_table(struct page *page, struct block *const *rows, uint32_t available) {
  uint32_t count = 1;
  while (count < available && rows[count]->kind == BLOCK_ROW && !rows[count]->header) {
    count++;
  }
  const uint32_t cells = MIN(rows[0]->cells, MAX_CELLS);
  int widths[MAX_CELLS] = {};
  size_columns(rows, count, cells, page->rect.cols, widths);
  for (uint32_t row = 0; row < count; row++) {
    int height = 1;
    int x = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
      const int cell_rows = draw_cell(page, rows[row], cell, x, widths[cell]);
      height = MAX(height, cell_rows);
      x += widths[cell] + CELL_GAP_COLS;
    }
    page->row += height;
  }
  return count;
}

int prose_draw(const GPtrArray *blocks, struct grid *grid, struct rect rect, int top) {
  struct page page = {.grid = grid, .rect = rect, .top = top};
  struct block *const *list = (struct block *const *)blocks->pdata;
  for (uint32_t index = 0; index < blocks->len;) {
    const struct block *block = list[index];
    const bool follows_closely = index == 0 || list[index - 1]->kind == BLOCK_HEADING ||
                                 (block->kind == BLOCK_ITEM && list[index - 1]->kind == BLOCK_ITEM);
    page.row += !follows_closely;
    if (block->kind == BLOCK_ROW) {
      index += draw_table(&page, list + index, blocks->len - index);
    } else {
      draw_block(&page, block);
      index++;
    }
  }
  return page.row;
}

int prose_rows(const GPtrArray *blocks, int width_cols) {
  return prose_draw(blocks, NULL, (struct rect){.cols = width_cols}, 0);
}
