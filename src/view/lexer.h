/* Just enough of JavaScript's grammar to colour it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Stores an enum ink for each byte of `text`, which is NUL-terminated at `len_bytes`. */
void lexer_colour(const char *text, size_t len_bytes, uint8_t *inks);
