/* A program's text, as a question shows it: without the dashboard's marks, which would tell. */
#pragma once

#include <glib.h>

#include "model/model.h"
#include "view/grid.h"

struct code_pane {
  const struct model *model;
  GPtrArray *listings;
  int wanted_cols;     /* with its edges, for no line to wrap */
  int top, page_rows;  /* the first row shown may be set to anything */
  uint32_t shown_site; /* private */
};

/* `model` must outlive it. */
struct code_pane *code_pane_new(const struct model *model);
void code_pane_free(struct code_pane *pane);

/* With its edges. */
int code_pane_rows(struct code_pane *pane, int cols);

/* Marks the line of `site`, and scrolls there if that is another site than before. */
void code_pane_draw(struct code_pane *pane, struct grid *grid, struct rect rect, uint32_t site);
