#include "record/crash_report.h"

#include <string.h>

enum { MARKS_COLS = 1020 }; /* the most that Node writes beneath a line */

/* White space to JavaScript, which the rewriter puts around all that it inserts. */
static const char opening[] = "\v\f";
static const char closing[] = "\f\v";

bool crash_report_is_rewritten(const GString *text) {
  return memmem(text->str, text->len, opening, 2) != NULL;
}

/* Keeps what stands outside insertions, both of `line` and of the `marks` beneath it. V8 counts
 * columns in UTF-16 units. */
static void restore_line(const char *line, const char *marks, GString *out, GString *kept_marks) {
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
  if (has_caret && strchr(kept_marks->str, '^') == NULL) {
    g_string_append_c(kept_marks, '^');
  }
}

/* The column, from 1, that the first frame of the error's stack names on the line `place`; or 0. */
static size_t column_in_stack(const char *place, char **lines) {
  g_autofree char *prefix = g_strconcat(place, ":", NULL);
  for (; *lines != NULL; lines++) {
    if (g_str_has_prefix(*lines, "    at ")) {
      const char *found = strstr(*lines, prefix);
      return found != NULL ? g_ascii_strtoull(found + strlen(prefix), NULL, 10) : 0;
    }
  }
  return 0;
}

/* Node stops its marks at a fixed width, which the insertions can push the caret past. The error's
 * stack still tells where the error was made, and a `throw` just before that is what Node marks. */
static void redraw_marks(const char *line, size_t column, GString *marks) {
  g_autofree gunichar2 *units = g_utf8_to_utf16(line, -1, NULL, NULL, NULL);
  g_autofree char *before =
      units != NULL ? g_utf16_to_utf8(units, (glong)column - 1, NULL, NULL, NULL) : NULL;
  const size_t keyword =
      before != NULL && g_str_has_suffix(before, "throw ") ? strlen("throw ") : 0;
  g_string_truncate(marks, 0);
  for (size_t i = 0; units != NULL && units[i] != 0 && i < MIN(column - 1 - keyword, MARKS_COLS);
       i++) {
    g_string_append_c(marks, units[i] == '\t' ? '\t' : ' ');
  }
  if (marks->len < MARKS_COLS) {
    g_string_append_c(marks, '^');
  }
}

static void append_restored(GString *text, const char *report) {
  g_auto(GStrv) lines = g_strsplit(report, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    const bool marked = strstr(line[0], opening) != NULL && line[1] != NULL && line[1][0] != '\0' &&
                        line[1][strspn(line[1], " \t^")] == '\0';
    const size_t start = text->len;
    g_autoptr(GString) marks = g_string_new("");
    restore_line(line[0], marked ? line[1] : NULL, text, marks);
    const bool caret_lost = marked && line > lines && strchr(line[1], '^') == NULL;
    const size_t column = caret_lost ? column_in_stack(line[-1], line + 1) : 0;
    if (column != 0) {
      redraw_marks(text->str + start, column, marks);
    }
    if (marked) {
      g_string_append_printf(text, "\n%s", marks->str);
    }
    line += marked;
    if (line[1] != NULL) {
      g_string_append_c(text, '\n');
    }
  }
}

void crash_report_restore(GString *text) {
  g_autoptr(GString) report = g_string_new_len(text->str, (gssize)text->len);
  const char *end = report->str + report->len;
  g_string_truncate(text, 0);
  /* What follows a NUL byte is output too. */
  for (const char *part = report->str; part <= end; part += strlen(part) + 1) {
    if (part > report->str) {
      g_string_append_c(text, '\0');
    }
    append_restored(text, part);
  }
}
