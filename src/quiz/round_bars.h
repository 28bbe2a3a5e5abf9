/* The first and the last row of a round's screen. */
#pragma once

#include "quiz/question_view.h"
#include "quiz/round.h"
#include "view/grid.h"

/* "Timers · level 1 · seed 7": enough to ask for the same puzzle again. Free it. */
char *round_title(const struct round *round);

/* `left_us` matters only in an interview. */
void round_draw_header(const struct round *round, int64_t left_us, struct grid *grid,
                       struct rect row);

/* `revealed` is about a spoken question's answer. */
void round_draw_hints(const struct round *round, const struct question_view *view, bool revealed,
                      struct grid *grid, struct rect row);
