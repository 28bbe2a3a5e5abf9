/* A program's text as people save and paste it. */
#pragma once

#include <glib.h>

/* Without a byte order mark, and with LF line ends. Free the result. */
GString *input_text_plain(const char *bytes, size_t len_bytes);

/* The text to run: plain, and of Markdown only the fenced code, on the lines where it stood.
 * `name` is for messages. Free the result. */
char *input_text_clean(const char *bytes, size_t len_bytes, const char *name, GError **error);
