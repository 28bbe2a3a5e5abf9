/* An answer, judged by what the program did. Its texts hold the user's as they are. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "quiz/question.h"

struct verdict {
  bool right;
  bool gave_up;
  const struct outcome *outcome; /* the run that the answer comes closest to */
  uint32_t good_lines;           /* of an answer in lines: how many come before the first mistake */
  uint32_t chosen, right_offer;  /* of a choice; `chosen` is NEVER if none was made */
  uint32_t step;                 /* where the dashboard shows what happened */
  uint32_t site;                 /* the code there, or 0 */
  char *headline;
  GArray *links;    /* why: of struct why_link; may be NULL */
  GPtrArray *notes; /* sentences on the other orders, and on how the run ended */
};

/* The evidence outlives the verdict. */
struct verdict *verdict_of_lines(const struct evidence *evidence, char *const *lines);
struct verdict *verdict_of_choice(const struct evidence *evidence, const struct question *question,
                                  uint32_t chosen);
void verdict_free(struct verdict *verdict);
