/* Text as columns. Widths come from wcwidth, as ncurses' do, so LC_CTYPE decides: what the locale
 * cannot show becomes an ASCII look-alike if it is one of our marks, and an escape otherwise. */
#pragma once

#include <glib.h>

enum { GLYPH_MAX_MARKS = 2 };

struct glyph {
  gunichar code; /* 0 if `spelled` is shown instead */
  gunichar marks[GLYPH_MAX_MARKS];
  char spelled[12]; /* ASCII, a column each */
  int width_cols;
};

/* Reads the glyph at `text`, which lies before `end`, and returns where the next one begins. */
const char *text_glyph(const char *text, const char *end, struct glyph *glyph);

int text_width(const char *text);

/* Whether the first character of `text` shows as itself. */
bool text_can_show(const char *text);

/* The end of the longest start of [text, end) that fits. */
const char *text_fit(const char *text, const char *end, int width_cols);

/* As text_fit, but between words where it can, and never empty. A space may hang over the edge. */
const char *text_wrap(const char *text, const char *end, int width_cols);

/* `text` as rows: broken at its newlines, and wrapped. */
GPtrArray *text_rows(const char *text, int width_cols);
