/* A source file, coloured and wrapped. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/model.h"
#include "view/style.h"

enum { LISTING_HANGING_COLS = 2 }; /* the indent of a row that continues a line */

struct listing {
  const char *text;
  uint32_t text_bytes;
  uint8_t *styles;    /* one for each byte */
  GArray *row_starts; /* uint32_t byte offsets, and after them text_bytes */
  int width_cols;
};

struct listing *listing_new(const struct source_file *file);
void listing_free(struct listing *listing);

/* Colours the name of a call, or the word `await`. */
void listing_colour_call(struct listing *listing, const struct site *site, enum ink ink);

/* Returns the number of rows. It is quick when the width is the same as before. */
uint32_t listing_wrap(struct listing *listing, int width_cols);
uint32_t listing_row_start(const struct listing *listing, uint32_t row);
uint32_t listing_row_end(const struct listing *listing, uint32_t row); /* before any line end */
uint32_t listing_row_of(const struct listing *listing, uint32_t offset);
