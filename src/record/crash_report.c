#include "record/crash_report.h"

#include <string.h>

/* White space to JavaScript, which the rewriter puts around all that it inserts. */
static const char opening[] = "\v\f";
static const char closing[] = "\f\v";

bool crash_report_is_rewritten(const GString *text) {
  return memmem(text->str, text->len, opening, 2) != NULL;
}

/* Keeps what stands outside insertions, both of `line` and of the `marks` beneath it. V8 counts
 * columns in UTF-16 units. */
static void restore_line(const char *line, const char *marks, GString *out) {
  g_autoptr(GString) kept_marks = g_string_new("");
  const bool has_caret = marks != NULL && strchr(marks, '^') != NULL;
  const char *inserted_until = line;
  for (const char *at = line; *at != '\0'; at++) {
    if (at >= inserted_until && g_str_has_prefix(at, opening)) {
      const char *end = strstr(at + 2, closing);
      inserted_until = end != NULL ? end + 2 : at + strlen(at);
    }
    const guchar byte = (guchar)*at;
    const int units = byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80;
    const int mark_count = marks != NULL ? (int)strnlen(marks, (size_t)units) : 0;
    if (at >= inserted_until) {
      g_string_append_c(out, *at);
      g_string_append_len(kept_marks, marks, mark_count);
    }
    marks = marks != NULL ? marks + mark_count : NULL;
  }
  if (marks != NULL) {
    /* Node's tabs in the marks followed the rewritten line, and still follow this one. */
    const bool caret_lost = has_caret && strchr(kept_marks->str, '^') == NULL;
    g_string_append_printf(out, "\n%s%s", kept_marks->str, caret_lost ? "^" : "");
  }
}

void crash_report_restore(GString *text) {
  g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
  g_string_truncate(text, 0);
  for (char **line = lines; *line != NULL; line++) {
    const bool marked = strstr(line[0], opening) != NULL && line[1] != NULL && line[1][0] != '\0' &&
                        line[1][strspn(line[1], " \t^")] == '\0';
    restore_line(line[0], marked ? line[1] : NULL, text);
    line += marked;
    if (line[1] != NULL) {
      g_string_append_c(text, '\n');
    }
  }
}
