/* A screenful of cells, and what was drawn where. Drawing outside the grid does nothing. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "view/style.h"
#include "view/text.h"

struct rect {
  int x, y, cols, rows;
};

/* Without padding, so that cells can be compared as bytes. */
struct cell {
  gunichar code; /* never a control character */
  gunichar marks[GLYPH_MAX_MARKS];
  uint8_t width_cols; /* 0 in the second half of a wide character */
  uint8_t style;
  uint16_t lines; /* private: the directions in which a border leaves it */
};

enum target_kind {
  TARGET_NONE,
  TARGET_PANE,     /* id: enum pane_id */
  TARGET_JOB,      /* id: a job */
  TARGET_OUTPUT,   /* id: an output */
  TARGET_LINE,     /* id: a source file; item: the line, from 0 */
  TARGET_GUTTER,   /* as TARGET_LINE */
  TARGET_STEP,     /* id: a step */
  TARGET_SCRUBBER, /* id: the last step */
  TARGET_LINK,     /* item: a link of the answer shown */
  TARGET_KEY,      /* id: the key that a hint stands for */
  TARGET_OWN,      /* a screen's own kinds begin here */
};

/* Something that can be clicked or selected. */
struct target {
  int kind;
  uint32_t id;
  uint32_t item; /* its place in its pane or list */
  struct rect rect;
};

struct grid {
  int cols, rows;
  struct cell *cells;
  GArray *targets; /* of struct target; later ones lie on top */
};

struct grid *grid_new(int cols, int rows);
void grid_free(struct grid *grid);

struct rect grid_rect(const struct grid *grid);
const struct cell *grid_cell(const struct grid *grid, int x, int y);

/* The text of all rows, each without trailing spaces and with a newline. Free it. */
char *grid_text(const struct grid *grid);

void grid_put(struct grid *grid, int x, int y, unsigned style, const struct glyph *glyph);

/* Repeats a one-column `mark` over `rect`. */
void grid_fill(struct grid *grid, struct rect rect, unsigned style, const char *mark);

/* Draws the edge of `rect`. Edges that meet are joined; a `rect` one cell thick is a line. */
void grid_box(struct grid *grid, struct rect rect, unsigned style);
void grid_heavy_box(struct grid *grid, struct rect rect, unsigned style);

void grid_add_target(struct grid *grid, struct target target);

/* The topmost target at a cell, of `kind` or, for TARGET_NONE, of any. Zeroed if there is none. */
struct target grid_target_at(const struct grid *grid, int x, int y, int kind);
struct target grid_find_target(const struct grid *grid, int kind, uint32_t id);

struct rect rect_inset(struct rect rect, int cols, int rows);
struct rect rect_row(struct rect rect, int row);

/* Removes rows from the top or bottom of `rect` and returns them. */
struct rect rect_take_top(struct rect *rect, int rows);
struct rect rect_take_bottom(struct rect *rect, int rows);
