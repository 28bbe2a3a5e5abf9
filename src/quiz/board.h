/* A list of entries in a pane, wrapped and scrolled. Every screen of the quiz is made of these. */
#pragma once

#include <glib.h>

#include "view/field.h"
#include "view/pane.h"

enum { TARGET_ENTRY = TARGET_OWN, TARGET_CODE };

struct entry {
  const char *lead; /* a key or a mark, that the text hangs beside; may be NULL */
  unsigned lead_style;
  const char *text; /* NULL for an empty row */
  unsigned style;
  const char *aside; /* from column `aside_at`, if the text leaves room */
  unsigned aside_style;
  const struct field *field; /* in place of the text */
  uint32_t id;               /* unless it is 0, the entry is a TARGET_ENTRY with this id */
  bool selected;
  bool anchor; /* kept in sight, as a selected entry is */
};

typedef struct board {
  GArray *entries;
  GStringChunk *texts;
  int aside_at;
} board_t;

struct board board_new(void);
void board_done(struct board *board);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(board_t, board_done)

/* Copies the entry's texts. */
void board_add(struct board *board, struct entry entry);

/* As board_add with `text`, which it takes. */
void board_say(struct board *board, unsigned style, char *text);

/* The width at which nothing wraps, without asides; and the height at a width. */
int board_cols(const struct board *board);
int board_rows(const struct board *board, int cols);

/* Draws from row `top`, or from where the anchor is in sight. Returns the row that it drew from. */
int board_draw(const struct board *board, struct grid *grid, struct pane_area *area, int top);

/* Fills a pane with Markdown blocks from row `top` on. Returns the greatest useful `top`. */
int board_draw_prose(const GPtrArray *blocks, struct grid *grid, struct pane_area area, int top);
