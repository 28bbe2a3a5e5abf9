/* One question without a terminal: it goes to stdout, and the answer comes from stdin. */
#pragma once

#include "quiz/round.h"

enum { EXIT_WRONG = 3 };

/* Takes `program`, as round_new does. Returns the exit status. */
int plain_ask(const struct quiz_request *request, const struct quiz_setting *setting,
              struct input *program, GError **error);

/* Prints the written puzzles and spoken questions that the request allows. */
int plain_list(const struct quiz_request *request, const struct progress *progress, GError **error);
