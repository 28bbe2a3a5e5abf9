/* Appending for text that is made by the megabyte, where printf and g_string_append, a call that
 * also handles insertion, would take most of the time. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

static inline void put_bytes(GString *out, const char *bytes, size_t len_bytes) {
  if (out->len + len_bytes >= out->allocated_len) {
    g_string_append_len(out, bytes, (gssize)len_bytes);
    return;
  }
  memcpy(out->str + out->len, bytes, len_bytes);
  out->len += len_bytes;
  out->str[out->len] = '\0';
}

static inline void put(GString *out, const char *text) { put_bytes(out, text, strlen(text)); }

static inline void put_number(GString *out, const char *prefix, uint64_t value) {
  char digits[20];
  size_t first = sizeof digits;
  do {
    digits[--first] = (char)('0' + value % 10);
    value /= 10;
  } while (value != 0);
  put(out, prefix);
  put_bytes(out, digits + first, sizeof digits - first);
}
