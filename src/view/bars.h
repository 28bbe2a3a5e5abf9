/* The rows that say where in the run the picture stands. */
#pragma once

#include "view/pane.h"

void bars_draw_header(const struct scene *scene, struct rect row);
void bars_draw_scrubber(const struct scene *scene, struct rect row);
