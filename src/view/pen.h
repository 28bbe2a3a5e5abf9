/* Writes along one row of a grid, from both ends. Any text may be given: it is made safe. */
#pragma once

#include "view/grid.h"

struct pen {
  struct grid *grid;
  int x, y;
  int right; /* the first column that is not free */
};

struct pen pen_at(struct grid *grid, struct rect rect, int row);
int pen_room(const struct pen *pen);

/* What does not fit is cut, with an ellipsis. */
void pen_write(struct pen *pen, unsigned style, const char *text);
void pen_write_within(struct pen *pen, unsigned style, const char *text, int width_cols);
void pen_write_centred(struct pen *pen, unsigned style, const char *text);

/* What does not fit is dropped. */
void pen_write_bytes(struct pen *pen, unsigned style, const char *text, const char *end);

/* Writes at the right end if that leaves `keep_cols` free; otherwise writes nothing. */
bool pen_write_right(struct pen *pen, unsigned style, const char *text, int keep_cols);

/* Writes spaces up to column `x`. */
void pen_pad(struct pen *pen, unsigned style, int x);

/* Wraps `text` into `rect`, ending in an ellipsis if it is too long. Returns the rows used. */
int pen_paragraph(struct grid *grid, struct rect rect, unsigned style, const char *text);
int pen_paragraph_rows(const char *text, int width_cols);
