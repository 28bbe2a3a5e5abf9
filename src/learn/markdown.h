/* Markdown as a flat list of blocks, for the terminal and for exported pages to draw.
 * Text is the author's, unescaped: whoever shows it makes it safe. Raw HTML stays text. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum span_style { SPAN_CODE = 1, SPAN_STRONG = 2, SPAN_EMPHASIS = 4 };

struct span {
  char *text;     /* holds "\n" only for a hard line break */
  unsigned style; /* enum span_style bits */
  uint32_t cell;  /* BLOCK_ROW: its column, from 0. An empty cell has no span */
};

enum block_kind {
  BLOCK_PARAGRAPH,
  BLOCK_HEADING,
  BLOCK_ITEM, /* the first paragraph of a list item; what else it holds follows with its `depth` */
  BLOCK_CODE, /* at most one span, of whole lines */
  BLOCK_ROW,  /* a table is a run of rows, and begins with the one that is `header` */
};

struct block {
  enum block_kind kind;
  uint32_t line;   /* in the source, from 1; for code with an `info`, that of the opening fence */
  uint32_t level;  /* BLOCK_HEADING: 1 to 6 */
  uint32_t depth;  /* how many lists it stands in */
  uint32_t number; /* BLOCK_ITEM: its number, or 0 for a bullet */
  uint32_t cells;  /* BLOCK_ROW */
  bool header;     /* BLOCK_ROW */
  bool quoted;
  char *info;    /* BLOCK_CODE: what follows the opening fence, such as "js module"; else "" */
  GArray *spans; /* of struct span */
};

/* `text` is valid UTF-8. Returns struct block pointers; g_ptr_array_unref frees them all.
 * A line break between two Chinese characters leaves no space. Links leave their text. */
GPtrArray *markdown_parse(const char *text);

/* The spans' text joined, without styles. Free the result. */
char *block_text(const struct block *block);

static inline const struct span *block_span(const struct block *block, uint32_t index) {
  return &g_array_index(block->spans, struct span, index);
}
