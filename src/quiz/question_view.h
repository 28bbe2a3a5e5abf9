/* A question about a program, and its verdict, as a picture. */
#pragma once

#include "quiz/code_pane.h"
#include "quiz/draft.h"
#include "quiz/round.h"

struct question_view {
  struct code_pane *code;
  struct draft *draft;
  int why_top, side_top; /* the first rows shown; may be set to anything */
  bool scrolled;         /* by the user, since the verdict came */
  bool hides_rows;       /* of the panes at the top, when they were last drawn */
};

/* Scrolls the code and the pane beside it. */
void question_view_scroll(struct question_view *view, int rows);

void question_view_draw(struct question_view *view, const struct round *round, struct grid *grid,
                        struct rect rect);
