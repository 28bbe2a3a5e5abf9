/* Keeps a user's text from acting on the terminal. */
#pragma once

#include <glib.h>

/* Whether a code point would steer a terminal or reorder a line instead of showing. */
bool safe_text_is_control(gunichar code);

/* Appends `text` with each such code point, newlines and tabs too, spelled as in a JavaScript
 * string (\n, \x1b, \u202e), and bytes that are not UTF-8 as U+FFFD. -1 means NUL-terminated. */
void safe_text_append(GString *out, const char *text, gssize len_bytes);

/* Appends `margin`, then `text` made safe, then a newline. Frees `text`. */
void safe_text_take_line(GString *out, const char *margin, char *text);

/* Prints "loopscope: TEXT" on stderr, made safe but for its newlines. */
void safe_text_complain(const char *text);
