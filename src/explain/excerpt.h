/* Short pieces of the user's text, on one line. Each result is newly allocated. */
#pragma once

#include <glib.h>
#include <stddef.h>
#include <stdint.h>

#include "model/model.h"

/* Whether a byte can be part of a JavaScript name. */
static inline bool excerpt_is_name_byte(char byte) {
  return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (guchar)byte >= 0x80;
}

/* Runs of white space become one space; "..." marks a cut after `max_chars`. */
char *excerpt_text(const char *text, size_t len_bytes, uint32_t max_chars);

/* The code of a site, as far as its first line goes. */
char *excerpt_first_line(const struct model *model, uint32_t site, uint32_t max_chars);

/* The telling part of a function's code or body: what it logs, or else how it begins. */
char *excerpt_code(const char *code, size_t len_bytes);

/* For the code that follows an await: the next statement, if the await ended its own and the next
 * does not await again. Else NULL. */
char *excerpt_next_statement(const char *code, size_t len_bytes);

/* For an argument as it was written: a function's own name, or else as excerpt_code. */
char *excerpt_callback(const char *code, size_t len_bytes);
