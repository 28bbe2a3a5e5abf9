/* Two runs, callback by callback, and where they first differ. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/model.h"

enum { SIDE_COUNT = 2 };

/* A callback that ran the program's code or printed. Node's own differ between versions. */
struct compared_callback {
  uint32_t job;
  uint32_t started, until; /* steps: its start, and the last before the next one's */
  uint64_t identity;       /* the same on both sides */
};

struct side {
  char *title; /* "Node 24.16.0", "ES module" */
  struct model *model;
  GArray *callbacks;
  char *reason; /* why it goes its own way at the first difference; NULL without one */
};

enum difference {
  DIFFERENCE_NONE,
  DIFFERENCE_ORDER,
  DIFFERENCE_TEXT,   /* the same callbacks print different text */
  DIFFERENCE_ENDING, /* only the way they end differs */
};

struct comparison {
  struct side sides[SIDE_COUNT];
  uint32_t rows; /* as many as the longer side has callbacks */
  enum difference difference;
  uint32_t first_row; /* of the difference */
};

/* Takes the titles and the models, which are whole and have steps. */
struct comparison *comparison_new(char *titles[SIDE_COUNT], struct model *models[SIDE_COUNT]);
void comparison_free(struct comparison *comparison);

/* Past a side's last callback: job 0, at its last step. */
struct compared_callback side_callback(const struct side *side, uint32_t row);

/* What was written from one callback's start to the next one's. Free it. */
GString *side_text(const struct side *side, uint32_t row);

/* Its label and line. Free it. */
char *side_label(const struct side *side, uint32_t row);

bool comparison_row_differs(const struct comparison *comparison, uint32_t row);

/* One sentence on where they first differ, or that they do not. Free it. */
char *comparison_verdict(const struct comparison *comparison);
