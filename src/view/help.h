/* The key table and the meaning of the marks, as a page. */
#pragma once

#include "view/grid.h"

/* Draws it from row `top` on, in as many columns as fit. Returns the greatest useful `top`. */
int help_draw(struct grid *grid, struct rect rect, int top);
