/* What shows one stage of a lesson. Private to this folder. */
#pragma once

#include "home/lesson_screen.h"
#include "learn/lesson.h"
#include "learn/lesson_desk.h"
#include "record/input.h"

/* A stage and its surroundings; it outlives the part. */
struct seat {
  const struct classroom *classroom;
  const struct course_entry *entry;
  const struct stage *stage;
  struct desk desk;
  uint32_t task_number; /* from 1 */
  bool finishes;        /* passing this stage completes the lesson */
  const char *onward;   /* the key of the hint for going on */
  char *error;          /* set by a part that cannot go on; it is then shown in the part's place */
};

enum part_reply { PART_IGNORED, PART_HANDLED, PART_GO_ON };

struct part {
  void *(*open)(struct seat *seat);
  void (*draw)(void *self, struct grid *grid, struct rect rect);
  enum part_reply (*handle)(void *self, const struct term_event *event);
  void (*free)(void *self);
};

extern const struct part idea_part, predict_part, walk_part, task_part;

enum { MAX_PART_HINTS = 10 };

struct part_hints {
  struct hint list[MAX_PART_HINTS + 1];
  int count;
};

void part_hint(struct part_hints *hints, bool applies, uint32_t key, const char *label);

/* Adds the keys that every stage has, and returns the list. */
const struct hint *part_hints_finish(struct part_hints *hints, const struct seat *seat);

/* Each takes the rows that it needs from `rect`. */
void part_draw_hints(struct part_hints *hints, const struct seat *seat, struct grid *grid,
                     struct rect *rect);
void part_draw_prose(const GPtrArray *blocks, bool at_top, struct grid *grid, struct rect *rect);
void part_draw_words(const char *text, unsigned style, struct grid *grid, struct rect *rect);

/* The stage's stored recording, or its program on the desk. NULL after setting seat->error. */
struct input *part_input(struct seat *seat);

/* Opens a dashboard of its own on top, at `step`. Takes `input`. */
bool part_push_dashboard(struct term *term, struct input *input,
                         const struct record_options *record, struct dashboard_options options,
                         uint32_t step, GError **error);

/* Takes `error`, which may be NULL. */
void part_fail(struct seat *seat, GError *error);

/* Sets seat->error if a run shows that this Node is too old for the stage. */
void part_check_version(struct seat *seat, const struct model *model);
