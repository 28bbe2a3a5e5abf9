#include "record/input_text.h"

#include <string.h>

#include "base/messages.h"

enum { FENCE_MIN_TICKS = 3 };

GString *input_text_plain(const char *bytes, size_t len_bytes) {
  static const char mark[] = "\uFEFF";
  const bool marked = len_bytes >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
  GString *text = g_string_sized_new(len_bytes);
  for (size_t i = marked ? strlen(mark) : 0; i < len_bytes; i++) {
    if (bytes[i] == '\r') {
      g_string_append_c(text, '\n');
    } else if (bytes[i] != '\n' || i == 0 || bytes[i - 1] != '\r') {
      g_string_append_c(text, bytes[i]);
    }
  }
  return text;
}

static size_t line_of(const char *text, const char *place) {
  size_t line = 1;
  for (; text < place; text++) {
    line += *text == '\n';
  }
  return line;
}

static const char *next_line(const char *line) {
  const char *end = line + strcspn(line, "\n");
  return *end == '\n' ? end + 1 : end;
}

/* The first fence line from `line` on, or NULL. With *ticks at 0 it looks for an opening one and
 * stores its length; otherwise for the one that closes it. */
static const char *find_fence(const char *line, size_t *ticks) {
  for (; *line != '\0'; line = next_line(line)) {
    const char *start = line + strspn(line, " \t");
    const size_t count = strspn(start, "`");
    if (count < MAX(*ticks, FENCE_MIN_TICKS)) {
      continue;
    }
    const char *rest = start + count;
    rest += *ticks == 0 ? strcspn(rest, "`\n") : strspn(rest, " \t");
    if (*rest == '\n' || *rest == '\0') {
      *ticks = count;
      return line;
    }
  }
  return NULL;
}

/* Whether `line` could lie in a comment, template or continued string. What comes before may be
 * prose, which no JavaScript tokenizer can read, so this errs towards leaving the text alone. */
static bool may_be_javascript(const char *text, const char *line) {
  const char *comment = g_strrstr_len(text, line - text, "/*");
  const char *comment_end = comment != NULL ? strstr(comment + 2, "*/") : NULL;
  if (comment_end != NULL && comment_end > line) {
    return true;
  }
  bool in_template = false;
  for (const char *at = text; at < line; at++) {
    if (*at == '\\' && ++at == line - 1) {
      return true;
    }
    in_template ^= *at == '`' && (at == text || at[-1] != '\\');
  }
  return in_template;
}

static char *unfenced(const char *text, const char *name, GError **error) {
  size_t ticks = 0;
  const char *opening = find_fence(text, &ticks);
  if (opening == NULL || may_be_javascript(text, opening)) {
    return g_strdup(text);
  }
  const char *code = next_line(opening);
  const char *closing = find_fence(code, &ticks);
  if (closing == NULL && text + strspn(text, " \t\n") < opening) {
    return g_strdup(text); /* a stray fence does not tell which side of it is the program */
  }
  const char *second = closing != NULL ? find_fence(next_line(closing), &(size_t){0}) : NULL;
  if (second != NULL) {
    message_error(error, "input.several_fences", "name", name, "first",
                  NUMBER(line_of(text, opening)), "second", NUMBER(line_of(text, second)));
    return NULL;
  }
  if (g_str_has_prefix(code, "#!")) {
    code = next_line(code); /* allowed on line 1 only */
  }
  g_autofree char *blank = g_strnfill(line_of(text, code) - 1, '\n');
  g_autofree char *kept = closing != NULL ? g_strndup(code, closing - code) : g_strdup(code);
  return g_strconcat(blank, kept, NULL);
}

/* "1 | a();" over "2 | b();" is valid JavaScript, so no syntax error would tell of it. */
static bool has_gutter(const char *text) {
  guint64 last = 0;
  size_t count = 0;
  for (const char *line = text; *(line += strspn(line, " \t\n")) != '\0'; line = next_line(line)) {
    const size_t digits = strspn(line, "0123456789");
    const guint64 number = g_ascii_strtoull(line, NULL, 10);
    if (digits == 0 || line[digits + strspn(line + digits, " \t")] != '|' ||
        (count++ > 0 && number != last + 1)) {
      return false;
    }
    last = number;
  }
  return count > 1;
}

char *input_text_clean(const char *bytes, size_t len_bytes, const char *name, GError **error) {
  g_autoptr(GString) text = input_text_plain(bytes, len_bytes);
  const char *invalid;
  if (!g_utf8_validate_len(text->str, text->len, &invalid)) {
    message_error(error, *invalid == '\0' ? "input.nul" : "input.not_utf8", "name", name, "line",
                  NUMBER(line_of(text->str, invalid)));
    return NULL;
  }
  g_autofree char *code = unfenced(text->str, name, error);
  if (code != NULL && has_gutter(code)) {
    message_error(error, "input.gutter", "name", name, "hint", message("ending.hint_gutter"));
    return NULL;
  }
  return g_steal_pointer(&code);
}
