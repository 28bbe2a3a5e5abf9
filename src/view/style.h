/* What a cell means, not how it looks: a terminal or an export turns a style into colours. */
#pragma once

#include <stdint.h>

enum ink {
  INK_PLAIN, /* the terminal's own foreground; also the main script */
  INK_FAINT,
  INK_ERROR,
  INK_GOOD,
  INK_KEYWORD,
  INK_STRING,
  INK_NUMBER,
  INK_COMMENT,
  INK_TICK, /* from here on, one for each kind of callback */
  INK_PROMISE,
  INK_TIMER,
  INK_PENDING,
  INK_IO,
  INK_CHECK,
  INK_CLOSE,
  INK_COUNT,
};

/* A style is an ink with any of these. They show without colour too. */
enum {
  STYLE_INK = 0x1f,
  STYLE_BOLD = 0x20,
  STYLE_UNDERLINE = 0x40,
  STYLE_SOLID = 0x80, /* the ink is the background, under white text; INK_PLAIN is reversed */
  STYLE_CHANGED = STYLE_SOLID | STYLE_BOLD,
  STYLE_SELECTED = INK_PLAIN | STYLE_SOLID | STYLE_BOLD | STYLE_UNDERLINE,
};

struct ink_colour {
  int16_t of_256; /* -1 is the default foreground */
  int16_t of_8;
  uint32_t rgb; /* what `of_256` stands for */
};

/* Mid-tones, which read on a light background and on a dark one. */
extern const struct ink_colour ink_colours[INK_COUNT];
