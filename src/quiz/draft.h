/* An answer while it is being given. */
#pragma once

#include <glib.h>

#include "quiz/question.h"
#include "term/term.h"
#include "view/field.h"

struct draft {
  const struct question *question;
  uint32_t picks[OUTCOME_MAX_LINES]; /* offers, in the order in which they were placed */
  uint32_t pick_count;
  uint32_t cursor; /* an offer, or NEVER */
  GPtrArray *typed;
  struct field field;
};

enum draft_effect { DRAFT_IGNORED, DRAFT_CHANGED, DRAFT_HANDED_IN };

struct draft *draft_new(const struct question *question);
void draft_free(struct draft *draft);

bool draft_has_placed(const struct draft *draft, uint32_t offer);

enum draft_effect draft_press(struct draft *draft, uint32_t key);
void draft_paste(struct draft *draft, const char *text);

/* The lines given. A choice is `cursor`. Free the result. */
char *draft_text(const struct draft *draft);
