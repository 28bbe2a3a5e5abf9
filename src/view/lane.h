/* A queue drawn as a run of chips: [label :line]. Only what is ready to run is ever a chip. */
#pragma once

#include "view/pane.h"

enum { LANE_CHIP_COLS = 32 };

struct lane {
  const char *name; /* NULL for a lane that is a whole pane */
  enum ink ink;
  unsigned queues; /* a bit for each enum queue that it shows */
  bool active;     /* the loop is here */
  uint32_t length;
  uint32_t first_item; /* the pane's number for its first job */
};

/* Fills in lengths and item numbers, and returns the total. */
uint32_t lanes_measure(const struct scene *scene, struct lane *lanes, int count);

int lane_wanted_rows(const struct scene *scene, const struct lane *lane, int cols);
void lane_draw(const struct scene *scene, const struct pane_area *area, const struct lane *lane,
               struct rect rect);
void lane_draw_chip(const struct scene *scene, struct pen *pen, uint32_t job, unsigned style,
                    int max_cols);

enum { PHASE_LANES = 6 };

/* The loop's phases, in the order of a turn of this run's libuv. Returns as lanes_measure does. */
uint32_t lanes_of_phases(const struct scene *scene, struct lane lanes[PHASE_LANES]);
uint32_t lanes_of_page(const struct scene *scene, struct lane lanes[PHASE_LANES]); /* a browser's */

/* Notes on a pane's edge where the loop stands, or that `queued` jobs never ran. */
void lanes_note(const struct scene *scene, struct pane_area *area, uint32_t queued, bool of_loop);
