/* The student's copy of a task: runs it whenever it is saved, and grades the run. */
#pragma once

#include "dashboard/take.h"
#include "home/part.h"
#include "learn/lesson_judge.h"
#include "quiz/code_pane.h"

struct attempt {
  char *path;
  struct take *take;      /* the last complete run, or NULL */
  struct code_pane *code; /* of that run */
  struct grade grade;     /* of that run, or why there could be none */
  bool is_checking;
  bool is_untouched; /* the copy is still the starter */
  bool passed;

  /* Private. */
  struct seat *seat;
  struct take *running;
  struct race_search *search;
  struct watch *watch;
};

/* Makes the copy if there is none, and checks it. Sets seat->error if there can be no copy. */
struct attempt *attempt_new(struct seat *seat);
void attempt_free(struct attempt *attempt);

void attempt_check(struct attempt *attempt);

/* Puts the starter back. */
void attempt_reset(struct attempt *attempt);

struct record_options attempt_options(const struct attempt *attempt);
