#include "base/safe_text.h"

#include <stdio.h>
#include <string.h>

bool safe_text_is_control(gunichar code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

static void append_escape(GString *out, gunichar code) {
  switch (code) {
  case '\n':
    g_string_append(out, "\\n");
    break;
  case '\r':
    g_string_append(out, "\\r");
    break;
  case '\t':
    g_string_append(out, "\\t");
    break;
  default:
    g_string_append_printf(out, code < 0x100 ? "\\x%02x" : "\\u%04x", code);
  }
}

void safe_text_append(GString *out, const char *text, gssize len_bytes) {
  const char *end = text + (len_bytes < 0 ? strlen(text) : (size_t)len_bytes);
  while (text < end) {
    const char *run = text;
    while (text < end && *text >= ' ' && *text <= '~') {
      text++;
    }
    g_string_append_len(out, run, text - run);
    if (text == end) {
      break;
    }
    const gunichar code = *text == '\0' ? 0 : g_utf8_get_char_validated(text, end - text);
    if (!g_unichar_validate(code)) {
      g_string_append_unichar(out, 0xfffd);
      text++;
      continue;
    }
    if (safe_text_is_control(code)) {
      append_escape(out, code);
    } else {
      g_string_append_unichar(out, code);
    }
    text = g_utf8_next_char(text);
  }
}

void safe_text_take_line(GString *out, const char *margin, char *text) {
  g_string_append(out, margin);
  safe_text_append(out, text, -1);
  g_string_append_c(out, '\n');
  g_free(text);
}

void safe_text_complain(const char *text) {
  g_autoptr(GString) out = g_string_new("loopscope: ");
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    safe_text_append(out, *line, -1);
    g_string_append_c(out, '\n');
  }
  (void)fputs(out->str, stderr);
}
