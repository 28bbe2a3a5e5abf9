/* The dashboard as a picture: a function of a model and a view state, and of nothing else. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "view/digest.h"
#include "view/grid.h"
#include "view/keys.h"

/* The digit that shows or hides a pane is its number here. */
enum pane_id {
  PANE_NONE,
  PANE_SOURCE,
  PANE_CONSOLE,
  PANE_STACK,
  PANE_MICROTASKS,
  PANE_LOOP,
  PANE_WAITING,
  PANE_PROMISES,
  PANE_VARIABLES,
  PANE_TIMELINE,
  PANE_POOL, /* hidden together with PANE_WAITING */
  PANE_COUNT,
};

#define PANE_BIT(pane) (1U << (pane))

struct source_line {
  uint32_t file, line;
};

/* All zero is the plain dashboard at the first step. Every pointer is borrowed and may be NULL. */
struct view_state {
  uint32_t step;
  bool housekeeping;
  bool simple;            /* microtasks and macrotasks, without phases */
  bool sparse;            /* for a huge font; a small rectangle implies it */
  bool guess;             /* hides what comes next */
  unsigned shown, hidden; /* PANE_BITs that overrule what the size would decide */

  enum pane_id focus;
  bool zoomed;     /* the focused pane has all the room */
  uint32_t cursor; /* its selected item, or NEVER for the pane's own choice */
  uint32_t picked; /* an output, chosen as the first of two */

  const char *name;         /* in place of the program's */
  const char *note;         /* in place of the sentence; may have several paragraphs */
  const char *notice;       /* news, in place of either */
  const char *error;        /* covers the panes */
  const struct hint *hints; /* without them there is no hint bar */
  const char *search;       /* marked in source and console */
  GArray *breakpoints;      /* of struct source_line */
  GArray *bookmarks;        /* of uint32_t steps */
  GArray *forks;            /* of uint32_t steps at which timing decided the order */
  int caption_rows;         /* the sentence gets at least these */
  double speed;             /* changes a second while playing; otherwise 0 */

  struct {
    const char *title;
    GArray *links; /* of struct why_link; shown in place of the sentence */
    uint32_t link; /* the selected one */
  } answer;

  struct {
    uint32_t job; /* drawn on the way to its place */
    int from_x, from_y;
    double progress; /* from 0 to 1 */
  } flight;
};

/* What a picture turned out to hold. */
struct view_report {
  unsigned panes;          /* PANE_BITs */
  uint32_t item_count;     /* of the focused pane */
  uint32_t cursor;         /* made to lie among those items */
  struct target selected;  /* the item there */
  struct source_line line; /* the one the source pane is about; zero if it is not shown */
};

/* Draws on blank cells, and adds targets. Brings `digest` up to date with its model first. */
struct view_report view_draw(struct grid *grid, struct rect rect, struct digest *digest,
                             const struct view_state *state);

/* The colour that a job keeps wherever it is drawn. */
enum ink view_job_ink(const struct model *model, uint32_t job);
enum ink view_queue_ink(enum queue queue);
const char *view_pane_title(enum pane_id pane);
