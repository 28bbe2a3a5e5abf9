/* A program's text as people save and paste it. */
#pragma once

#include <glib.h>

/* The text to run: no byte order mark, LF line ends, and of Markdown only the fenced code, on the
 * lines where it stood. `name` is for messages. Free the result. */
char *input_text_clean(const char *bytes, size_t len_bytes, const char *name, GError **error);
