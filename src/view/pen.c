#include "view/pen.h"

#include <string.h>

struct pen pen_at(struct grid *grid, struct rect rect, int row) {
  const bool inside = row >= 0 && row < rect.rows;
  return (struct pen){
      .grid = grid, .x = rect.x, .y = rect.y + row, .right = rect.x + (inside ? rect.cols : 0)};
}

int pen_room(const struct pen *pen) { return MAX(pen->right - pen->x, 0); }

void pen_write_bytes(struct pen *pen, unsigned style, const char *text, const char *end) {
  while (text < end) {
    struct glyph glyph;
    text = text_glyph(text, end, &glyph);
    if (glyph.width_cols > pen_room(pen)) {
      return;
    }
    grid_put(pen->grid, pen->x, pen->y, style, &glyph);
    pen->x += glyph.width_cols;
  }
}

void pen_write_within(struct pen *pen, unsigned style, const char *text, int width_cols) {
  static const char ellipsis[] = "…";
  width_cols = MIN(width_cols, pen_room(pen));
  const char *end = text + strlen(text);
  if (text_fit(text, end, width_cols) == end) {
    pen_write_bytes(pen, style, text, end);
  } else if (width_cols >= text_width(ellipsis)) {
    pen_write_bytes(pen, style, text, text_fit(text, end, width_cols - text_width(ellipsis)));
    pen_write_bytes(pen, style, ellipsis, ellipsis + strlen(ellipsis));
  }
}

void pen_write(struct pen *pen, unsigned style, const char *text) {
  pen_write_within(pen, style, text, pen_room(pen));
}

void pen_write_centred(struct pen *pen, unsigned style, const char *text) {
  const int spare_cols = pen_room(pen) - text_width(text);
  pen->x += MAX(spare_cols, 0) / 2;
  pen_write(pen, style, text);
}

bool pen_write_right(struct pen *pen, unsigned style, const char *text, int keep_cols) {
  const int width_cols = text_width(text);
  if (width_cols + keep_cols > pen_room(pen)) {
    return false;
  }
  struct pen end = *pen;
  end.x = pen->right -= width_cols;
  pen_write(&end, style, text);
  return true;
}

void pen_pad(struct pen *pen, unsigned style, int x) {
  x = MIN(x, pen->right);
  if (x > pen->x) {
    grid_fill(pen->grid, (struct rect){pen->x, pen->y, x - pen->x, 1}, style, " ");
    pen->x = x;
  }
}

int pen_paragraph(struct grid *grid, struct rect rect, unsigned style, const char *text) {
  g_autoptr(GPtrArray) rows = text_rows(text, rect.cols);
  const int count = MIN((int)rows->len, rect.rows);
  for (int row = 0; row < count; row++) {
    const bool cut = row == count - 1 && count < (int)rows->len;
    g_autofree char *shown = g_strconcat(rows->pdata[row], cut ? "…" : "", NULL);
    struct pen pen = pen_at(grid, rect, row);
    pen_write(&pen, style, shown);
  }
  return count;
}

int pen_paragraph_rows(const char *text, int width_cols) {
  g_autoptr(GPtrArray) rows = text_rows(text, width_cols);
  return (int)rows->len;
}
