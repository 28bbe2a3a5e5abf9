/* One finished run, and the lines of its console that can be asked about. */
#pragma once

#include <stdint.h>

#include "model/model.h"
#include "record/recording.h"

/* Only so many lines are asked about: each has a letter, and all fit the screen. */
enum { OUTCOME_MAX_LINES = 16 };

struct take;

struct printed {
  char *text; /* on one line, without colours or extra spaces; never empty */
  uint32_t output;
};

struct outcome {
  const struct model *model;
  const struct recording *recording;
  struct printed lines[OUTCOME_MAX_LINES];
  uint32_t line_count;
  bool partial;       /* more lines follow, or might have if the run had gone on */
  const char *reason; /* what timing it takes; NULL for the usual one */
  struct take *take;  /* private */
};

/* Takes `take`, which is complete, and borrows `reason`. */
struct outcome *outcome_new(struct take *take, const char *reason);
void outcome_free(struct outcome *outcome);

/* The step at which a line was printed. */
uint32_t outcome_step(const struct outcome *outcome, uint32_t line);

/* The first line from `from` on that is `text`, or NEVER. */
uint32_t outcome_find(const struct outcome *outcome, const char *text, uint32_t from);

/* How many lines both begin with. */
uint32_t outcome_shared_lines(const struct outcome *one, const struct outcome *other);

/* Times and random numbers differ in every run. This spells such lines as `usual` has them, so that
 * its lines can be put in this order too. */
void outcome_borrow_numbers(struct outcome *outcome, const struct outcome *usual);

/* `text` in the form of printed.text, but perhaps empty. Free it. */
char *outcome_tidy(const char *text);
