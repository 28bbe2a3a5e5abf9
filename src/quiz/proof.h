/* Opens the dashboard on what a round's present task is about. */
#pragma once

#include "quiz/round.h"
#include "term/term.h"

/* After a verdict, the very run that it rests on, at its step; for a spoken question, the demo. */
bool proof_push(struct term *term, const struct round *round, GError **error);
