/* One row of a grid as SVG, for pictures and pages alike. Every character is put in its cell, and
 * lines are drawn rather than typed, so a row looks the same whichever fonts a reader has. */
#pragma once

#include <glib.h>

#include "view/grid.h"

enum { CELL_WIDTH = 10, CELL_HEIGHT = 20 };

/* What rows expect of the element around them. INK_PLAIN is its `color`, and text on that colour
 * has the class "paper". */
#define ROW_SVG_ATTRIBUTES                                                                         \
  "font-family=\"'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace\" "                 \
  "font-size=\"16.6\" fill=\"currentColor\""

/* Appends elements that fill y from 0 to CELL_HEIGHT. */
void row_svg_append(GString *out, const struct cell *cells, int cols);
