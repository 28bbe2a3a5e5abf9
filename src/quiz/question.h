/* A question about a run. Its texts hold the user's as they are. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "quiz/evidence.h"

enum question_kind {
  QUESTION_MIXED, /* only in a request */
  QUESTION_ORDER, /* put the printed lines in order */
  QUESTION_TYPE,  /* type them */
  QUESTION_NEXT,  /* which callback runs next */
  QUESTION_WHERE, /* from which queue, or in which phase, a line is printed */
  QUESTION_SPOKEN,
  QUESTION_KINDS,
};

/* As --kind spells them. */
extern const char *const question_kind_names[QUESTION_KINDS];

/* A line to place, or an answer to choose. Its key is 'a' + its index. */
struct offer {
  char *text;
  char *brief;      /* for a narrow pane, or NULL */
  const char *word; /* a name that may be typed in place of the key, or NULL */
  uint32_t value;   /* a job, a queue or a phase */
  uint32_t site;    /* or 0 */
};

struct question {
  enum question_kind kind;
  char *prompt;
  /* In an order that tells nothing about the answer. */
  struct offer offers[OUTCOME_MAX_LINES];
  uint32_t offer_count;
  uint32_t known_lines; /* QUESTION_NEXT: how many have been printed by then */
  uint32_t subject;     /* QUESTION_NEXT: the job that runs; QUESTION_WHERE: the line's index */
  bool of_phase;        /* QUESTION_WHERE */
  uint32_t site;        /* the code that it is about, or 0 */
};

static inline bool question_wants_lines(enum question_kind kind) {
  return kind == QUESTION_ORDER || kind == QUESTION_TYPE;
}

/* How many different questions of a kind the run allows. */
uint32_t question_count(const struct outcome *outcome, enum question_kind kind);

/* `index` is below that count. */
struct question *question_new(const struct outcome *outcome, enum question_kind kind,
                              uint32_t index);
void question_free(struct question *question);

/* The queue or phase of a line, as an offer's value. */
uint32_t question_place_of(const struct outcome *outcome, uint32_t line, bool of_phase);
