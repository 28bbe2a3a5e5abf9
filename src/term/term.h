/* The terminal, on a libuv loop, showing a stack of screens. Only one can be open at a time. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <uv.h>

#include "view/grid.h"
#include "view/keys.h"

enum term_event_kind { TERM_KEY, TERM_CLICK, TERM_WHEEL, TERM_PASTE };

enum { TERM_WHEEL_ROWS = 3 }; /* how far one notch scrolls a text */

struct term_event {
  enum term_event_kind kind;
  uint32_t key;     /* TERM_KEY; a click on a hint arrives as its key */
  int x, y;         /* TERM_CLICK, TERM_WHEEL; look them up in term_frame() */
  int direction;    /* TERM_WHEEL: 1 is down */
  const char *text; /* TERM_PASTE: valid UTF-8 with \n for line ends; NULL if it was too long */
};

enum { TERM_MAX_PASTE_BYTES = 1 << 20, TERM_MIN_COLS = 50, TERM_MIN_ROWS = 14 };

struct screen {
  void (*draw)(void *self, struct grid *grid, struct rect rect);
  /* False if the event meant nothing to it; a screen that embeds another may then use it. */
  bool (*handle)(void *self, const struct term_event *event);
  void (*free)(void *self); /* may be NULL */
  bool overlay;             /* the screen below is drawn first */
};

struct term;

/* Takes over the controlling terminal; standard input and output are left alone. */
struct term *term_open(bool mouse, GError **error);

/* Runs until the last screen is popped (0) or a signal ends it (128 + its number). */
int term_run(struct term *term);

/* Frees the screens that remain, restores the terminal and lets the loop finish closing. */
void term_close(struct term *term);

uv_loop_t *term_loop(struct term *term);

/* The top screen gets the events. `screen` must be static; the terminal takes `self`. */
void term_push(struct term *term, const struct screen *screen, void *self);

/* Removes the top screen. It is freed later, so a screen may pop itself. */
void term_pop(struct term *term);

/* Every event is followed by a frame. For any other change, ask for one: before the loop next
 * sleeps, or, for news that may come in floods, within a twentieth of a second. */
void term_redraw(struct term *term);
void term_redraw_soon(struct term *term);

/* Paints at once, ahead of slow work. */
void term_paint(struct term *term);

/* What was last painted. */
const struct grid *term_frame(const struct term *term);

bool term_mouse(const struct term *term);
void term_set_mouse(struct term *term, bool mouse);

/* `error` is NULL if the editor ran and exited with 0. */
typedef void term_edited_cb(void *data, const GError *error);

/* Hands the terminal to $VISUAL or $EDITOR. The loop keeps running meanwhile. */
void term_edit(struct term *term, const char *path, term_edited_cb *on_done, void *data);
