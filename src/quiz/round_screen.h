/* The screens of the quiz. */
#pragma once

#include "quiz/round.h"
#include "term/term.h"

/* Pushes a round, which gives way to its report. Takes `program`, as round_new does. If the first
 * task fails and `failure` is not NULL, the screen sets that and closes instead of showing it. */
void round_screen_push(struct term *term, const struct quiz_request *request,
                       const struct quiz_setting *setting, struct input *program, GError **failure);
