/* What every pane is made of. A new one is a file in panes/, a row in pane.c and a place in
 * layout.c. */
#pragma once

#include <stdint.h>

#include "view/pen.h"
#include "view/view.h"

/* What one frame is drawn from. */
struct scene {
  struct grid *grid;
  struct digest *digest;
  const struct model *model;
  const struct view_state *state;
  const struct run *run;
  bool empty; /* there is no step yet, so no pane is asked for anything */
  uint32_t step;
  const struct step *now;
  uint32_t site; /* the code that this step is about, or 0 */
  bool large, sparse;
  bool tight;     /* rows are too few to spend any on empty queues */
  unsigned panes; /* PANE_BITs of those on screen */
  struct view_report *report;
};

struct pane_area {
  struct rect body;
  struct pen title; /* what is left of the top edge */
  bool focused;
  uint32_t cursor; /* once pane_count has been called: the selected item, or NEVER */
};

struct pane {
  const char *title; /* a message's key */
  int min_rows, usual_rows;
  int growth; /* its share of spare rows; with 0 it gets only what it wants */
  bool snug;  /* what it wants stays the same from step to step, so it needs no spare rows */
  int (*wanted_rows)(const struct scene *scene, int cols);
  void (*draw)(const struct scene *scene, struct pane_area *area);
};

extern const struct pane source_pane, console_pane, stack_pane, microtasks_pane, phases_pane,
    ring_pane, macrotasks_pane, waiting_pane, promises_pane, variables_pane, timeline_pane,
    pool_pane;

const struct pane *pane_for(const struct scene *scene, enum pane_id id);

void pane_title(struct pane_area *area, const char *title);

/* Draws the edge and title of a pane that stands alone. */
struct pane_area pane_frame(struct grid *grid, struct rect rect, const char *title);

/* Says how many items can be selected, and which is until the user moves. */
void pane_count(const struct scene *scene, struct pane_area *area, uint32_t count, uint32_t usual);

/* Adds an item's target, and gives the style to draw it in: `style`, unless it is selected. */
unsigned pane_item(const struct scene *scene, const struct pane_area *area, struct target target,
                   unsigned style);

/* Writes on the top edge, to the left of earlier notes, if there is room. */
bool pane_note(struct pane_area *area, unsigned style, const char *text);

/* Notes how much is out of sight. */
void pane_note_hidden(struct pane_area *area, uint32_t above, uint32_t below);

struct window {
  uint32_t first, end;
};

/* Which of `count` rows to show so that `anchor` is among them. It moves half a pane at a time. */
struct window pane_window(const struct pane_area *area, uint32_t count, uint32_t anchor);

/* pane_count, pane_window and pane_note_hidden, for a list with an item a row. */
struct window pane_list(const struct scene *scene, struct pane_area *area, uint32_t count,
                        uint32_t usual);

/* Writes the user's text, with what was searched for marked. */
void pane_write_searched(const struct scene *scene, struct pen *pen, const char *text,
                         const char *end, const uint8_t *styles, unsigned style);

static inline bool scene_is_in_page(const struct scene *scene) {
  return scene->run->runtime == RUNTIME_BROWSER;
}

/* "nextTick", "timers"; for QUEUE_NONE, "". In the simple view, "microtask" or "macrotask". */
const char *scene_queue_name(const struct scene *scene, enum queue queue);
uint32_t scene_queue_length(const struct scene *scene, enum queue queue);

/* Whether the job began to wait, was queued or started in this very step. */
bool scene_job_changed(const struct scene *scene, uint32_t job);

/* " :12" for the line that scheduled a job, or "". Free it. */
char *scene_job_line(const struct scene *scene, uint32_t job);

/* How long poll blocks at this step and why, or NULL if it does not. Free it. */
char *scene_poll_wait(const struct scene *scene);

/* Notes for other panes' edges, for when these panes are not shown. */
void variables_note(const struct scene *scene, struct pane_area *area);
void pool_note(const struct scene *scene, struct pane_area *area);
