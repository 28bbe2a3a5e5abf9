/* Decides which panes are shown and where. Neighbours share an edge. */
#pragma once

#include "view/pane.h"

/* Stores each pane's rectangle, edges included, and returns the PANE_BITs of those that have one.
 * Sets scene->tight. */
unsigned layout_panes(struct scene *scene, struct rect body, struct rect rects[PANE_COUNT]);

/* The part of a pane's rectangle that it draws in. */
struct rect layout_inside(struct rect rect);
