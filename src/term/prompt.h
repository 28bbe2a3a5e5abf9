/* Questions on the bottom row, over whatever screen is showing. */
#pragma once

#include "term/term.h"

/* `answer` is NULL if the user declined or pressed Escape. The prompt is gone by then. */
typedef void prompt_cb(void *data, const char *answer);

/* Reads a line, which starts as `initial`. Both texts are copied. */
void prompt_line(struct term *term, const char *question, const char *initial, prompt_cb *on_answer,
                 void *data);

/* Waits for y or n. */
void prompt_confirm(struct term *term, const char *question, prompt_cb *on_answer, void *data);
/* The same, with a copy of `subject` as the answer for y. */
void prompt_confirm_about(struct term *term, const char *question, const char *subject,
                          prompt_cb *on_answer, void *data);

/* Asks before the text of a TERM_PASTE runs, since a stray middle click pastes too; the answer is
 * that text. If it was too long, returns a notice to show and free instead. */
char *prompt_paste(struct term *term, const char *text, prompt_cb *on_answer, void *data);
