/* What a round asks, and in which order. It runs nothing. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "learn/progress.h"
#include "quiz/catalog.h"
#include "quiz/question.h"

enum quiz_mode {
  QUIZ_PRACTICE,  /* written puzzles or spoken questions, what was missed first */
  QUIZ_GENERATED, /* from `seed` on */
  QUIZ_INTERVIEW,
  QUIZ_PROGRAM, /* the user's own */
};

enum { INTERVIEW_QUESTIONS = 8, INTERVIEW_SECONDS = 12 * 60, QUIZ_MAX_SEED = 1000000000 };

/* Zero or NULL leaves a choice open. */
struct quiz_request {
  enum quiz_mode mode;
  enum question_kind kind;
  const char *topic; /* from catalog_topics */
  int level;
  uint32_t seed; /* an interview with one is the same for everybody */
  double seconds;
  const struct puzzle *first; /* QUIZ_PRACTICE */
};

enum task_result { TASK_OPEN, TASK_RIGHT, TASK_WRONG, TASK_TIMED_OUT };

/* One question of a round. */
struct task {
  const struct puzzle *puzzle; /* NULL for a generated program, or the user's */
  const char *topic;           /* NULL for the user's */
  int level;
  uint32_t seed; /* makes a generated program, and chooses among the questions of a kind */
  enum question_kind kind;
  bool comes_back; /* it, or its topic, was missed before */
  enum task_result result;
};

/* The task after `tasks`, for any mode but QUIZ_PROGRAM. False if the round is over. */
bool plan_next(const struct quiz_request *request, const struct progress *progress,
               const GArray *tasks, struct task *next);

/* Whether a written question is of the wanted sort, and of the request's topic and level. */
bool plan_allows(const struct quiz_request *request, const struct puzzle *puzzle, bool spoken);
