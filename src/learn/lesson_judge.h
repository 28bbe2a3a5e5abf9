/* Holds a finished run against what a lesson states or a task wants. */
#pragma once

#include <stdint.h>

#include "learn/lesson.h"
#include "model/model.h"
#include "race/race.h"

#define KEEP_MARK "// keep"

struct grade {
  char *fault;          /* a sentence for the student, to be freed; NULL if all is right */
  uint32_t right_lines; /* how many printed lines are right, from the first */
  uint32_t step;        /* where it goes wrong, or else 0 */
  bool shows;           /* the fault is in the text of the lines, for anyone to see */
};

/* Each line must be printed from its place. In a task, a line with a place must also come from
 * another callback than the line before it, so that no one callback can print them all. */
struct grade judge_output(const struct stated_output *stated, const struct model *model,
                          bool is_task);

/* As judge_output, and the code that the starter marks "// keep" must still be there and run. */
struct grade judge_task(const struct stage *task, const struct model *model);

/* A short search, for what ordinary jitter can do. */
struct race_options judge_race_options(bool allow_side_effects);

/* The token of the timing that gives the stage's first output, or NULL. Borrowed from `result`. */
const char *judge_find_schedule(const struct stage *stage, const struct race_result *result);

/* A sentence if ordinary jitter gives an order that the stage does not state, else NULL. */
char *judge_races(const struct stage *stage, const struct race_result *result);

/* Whether the Node of this version, such as "20.1.0", gives that output. */
bool stated_output_applies(const struct stated_output *output, const char *version);

/* The lines that are printed, each with its newline. Free the result. */
char *stated_output_text(const struct stated_output *output);
