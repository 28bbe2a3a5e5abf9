/* How a round went: the score, the weak topics and their lessons. */
#pragma once

#include "quiz/round.h"
#include "term/term.h"

/* Keeps nothing of `round` but its setting. Pushes nothing if no question was answered. */
void report_push(struct term *term, const struct round *round);
