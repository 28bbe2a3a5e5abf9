/* Markdown blocks, wrapped and styled on a grid. */
#pragma once

#include <glib.h>

#include "view/grid.h"

/* `blocks` holds struct block pointers. Draws from row `top` of the text, and returns how many rows
 * the whole text has. */
int prose_draw(const GPtrArray *blocks, struct grid *grid, struct rect rect, int top);

int prose_rows(const GPtrArray *blocks, int width_cols);
