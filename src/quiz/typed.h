/* Reads what was typed as an answer, forgiving whatever cannot change its meaning. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "quiz/question.h"

/* The lines meant by `text`: spelt as the program prints them where they can be told apart, and
 * as typed otherwise. It stops a little past the most that can be right. Free the result. */
GStrv typed_lines(const struct evidence *evidence, const char *text);

/* The index of the offer that `text` names by key, word or text; NEVER if there is none. */
uint32_t typed_offer(const struct question *question, const char *text);
