/* The dashboard's screens at chosen steps. A row that several screens have is kept once. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "view/view.h"

struct screen_size {
  int cols, rows;
};

/* What to export of a run. */
struct cut {
  const struct model *model;
  struct view_state view;  /* but for its step */
  uint32_t first, last;    /* steps of the run */
  struct screen_size size; /* zero leaves it to the format */
  /* A guided walk's words, shown in place of the sentence at these steps. Otherwise NULL. */
  const GPtrArray *notes;
  const GArray *note_steps;
};

/* Of a long walk, only the steps around its notes are kept. */
bool cut_is_abridged(const struct cut *cut);

/* The first and last step, and where `stride` stops between them, as uint32_t. If they are more
 * than `most`, it fails, and names a range that would do. */
GArray *cut_steps(const struct cut *cut, enum stride stride, uint32_t most, GError **error);

/* Free the result. A narrow and tall screen has the queues below the source, not beside it. */
struct grid *cut_draw(const struct cut *cut, struct digest *digest, uint32_t step,
                      struct screen_size size);

struct reel {
  GPtrArray *rows; /* each different row as SVG, in order of first use */
  GArray *screens; /* of uint32_t: for each step in turn, the indices of its rows */
};

struct reel reel_draw(const struct cut *cut, const GArray *steps, struct screen_size size);
void reel_done(struct reel *reel);
