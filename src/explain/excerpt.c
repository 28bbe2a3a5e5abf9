#include "explain/excerpt.h"

#include <string.h>

enum { LABEL_CHARS = 32, LOOK_AHEAD_BYTES = 2000 };

char *excerpt_text(const char *text, size_t len_bytes, uint32_t max_chars) {
  GString *out = g_string_new(NULL);
  uint32_t chars = 0;
  bool after_space = false;
  for (const char *end = text + len_bytes; text < end; text = g_utf8_next_char(text)) {
    if (g_ascii_isspace(*text) || *text == '\0') {
      after_space = chars > 0;
      continue;
    }
    chars += 1 + after_space;
    if (chars > max_chars) {
      g_string_append(out, "...");
      break;
    }
    if (after_space) {
      g_string_append_c(out, ' ');
    }
    if ((guchar)*text < 0x80) {
      g_string_append_c(out, *text);
    } else {
      g_string_append_unichar(out, g_utf8_get_char(text));
    }
    after_space = false;
  }
  return g_string_free(out, FALSE);
}

char *excerpt_first_line(const struct model *model, uint32_t site, uint32_t max_chars) {
  const struct site *row = model_site(model, site);
  if (row->end <= row->start) {
    return g_strdup("");
  }
  const struct source_file *file = model_file(model, row->file);
  const uint32_t line_end = file->line_starts[source_file_line(file, row->start)];
  return excerpt_text(file->text + row->start, MIN(row->end, line_end) - row->start, max_chars);
}

/* Scanning rather than parsing: a regular expression or nested template may fool it, which costs
 * only a clumsier label. */

static bool starts_with(const char *at, const char *end, const char *prefix) {
  return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

static bool starts_with_word(const char *at, const char *end, const char *word) {
  return starts_with(at, end, word) &&
         (at + strlen(word) == end || !excerpt_is_name_byte(at[strlen(word)]));
}

static const char *skip_past(const char *at, const char *end, const char *mark) {
  const char *found = memmem(at, (size_t)(end - at), mark, strlen(mark));
  return found != NULL ? found + strlen(mark) : end;
}

/* Past white space and comments. */
static const char *skip_blanks(const char *at, const char *end) {
  while (at < end) {
    if (starts_with(at, end, "//") || starts_with(at, end, "/*")) {
      at = skip_past(at + 2, end, at[1] == '/' ? "\n" : "*/");
    } else if (g_ascii_isspace(*at)) {
      at++;
    } else {
      break;
    }
  }
  return at;
}

static const char *skip_string(const char *at, const char *end) {
  const char quote = *at++;
  while (at < end && *at != quote) {
    at += *at == '\\' && at + 1 < end ? 2 : 1;
  }
  return at < end ? at + 1 : end;
}

/* Past one character, one string, or one pair of brackets with all that it holds. */
static const char *skip_unit(const char *at, const char *end) {
  int depth = 0;
  do {
    depth += (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
    at = *at == '\'' || *at == '"' || *at == '`' ? skip_string(at, end) : g_utf8_next_char(at);
    at = depth > 0 ? skip_blanks(at, end) : at;
  } while (depth > 0 && at < end);
  return MIN(at, end);
}

/* The body, if `code` is a whole function. */
static const char *skip_head(const char *code, const char *end) {
  const char *at = starts_with_word(code, end, "async") ? code + strlen("async") : code;
  at = skip_blanks(at, end);
  const bool is_classic = starts_with_word(at, end, "function");
  while (at < end && *at != '(' && (is_classic || excerpt_is_name_byte(*at))) {
    at++;
  }
  if (at < end && *at == '(') {
    at = skip_unit(at, end);
  }
  at = skip_blanks(at, end);
  if (starts_with(at, end, "=>")) {
    return skip_blanks(at + 2, end);
  }
  return is_classic ? at : code;
}

static const char *statement_end(const char *at, const char *end) {
  const char *last = at;
  while (at < end && *at != ';' && *at != '}') {
    last = skip_unit(at, end);
    at = skip_blanks(last, end);
    if (at < end && *at != '.' && memchr(last, '\n', (size_t)(at - last)) != NULL) {
      break;
    }
  }
  return last;
}

static bool awaits(const char *at, const char *end) { return skip_past(at, end, "await ") < end; }

/* A log of the body itself, not of a block or function inside it, nor one after an await. */
static const char *find_log(const char *at, const char *end) {
  while (at < end) {
    if (starts_with(at, end, "console.")) {
      return at;
    }
    const char *stop = statement_end(at, end);
    if (awaits(at, stop)) {
      break;
    }
    at = skip_blanks(MAX(stop, at + 1), end);
  }
  return NULL;
}

static const char *skip_word(const char *at, const char *end, const char *word) {
  return starts_with(at, end, word) ? skip_blanks(at + strlen(word), end) : at;
}

/* One statement, without the words that most statements have. */
static char *statement_label(const char *at, const char *stop) {
  const bool declares = starts_with(at, stop, "const ") || starts_with(at, stop, "let ") ||
                        starts_with(at, stop, "var ");
  const char *value = declares && skip_past(at, stop, "(") < stop
                          ? skip_blanks(skip_past(at, stop, "="), stop)
                          : skip_word(at, stop, "return ");
  at = skip_word(value < stop ? value : at, stop, "console.");
  at += starts_with(at, stop, "process.nextTick") ? strlen("process.") : 0;
  g_autoptr(GString) code = g_string_new_len(at, stop - at);
  g_string_replace(code, "=> console.", "=> ", 0);
  return excerpt_text(code->str, code->len, LABEL_CHARS);
}

static const char *near_end(const char *code, size_t len_bytes) {
  return len_bytes > LOOK_AHEAD_BYTES ? g_utf8_find_prev_char(code, code + LOOK_AHEAD_BYTES)
                                      : code + len_bytes;
}

char *excerpt_next_statement(const char *code, size_t len_bytes) {
  const char *end = near_end(code, len_bytes);
  const char *at = skip_blanks(code + (len_bytes > 0 && *code == ';'), end);
  const char *stop = at < end && g_ascii_isalpha(*at) ? statement_end(at, end) : at;
  return stop > at && !awaits(at, stop) ? statement_label(at, stop) : NULL;
}

/* The name in `function name(`, or NULL. */
static char *function_name(const char *code, const char *end) {
  const char *keyword = skip_word(code, end, "async ");
  const char *name = skip_word(skip_word(keyword, end, "function"), end, "*");
  const char *stop = skip_past(name, end, "(") - 1;
  const bool is_named = name > keyword + strlen("function") && stop > name && *stop == '(';
  return is_named ? excerpt_text(name, (size_t)(stop - name), LABEL_CHARS) : NULL;
}

char *excerpt_callback(const char *code, size_t len_bytes) {
  char *name = function_name(code, near_end(code, len_bytes));
  return name != NULL ? name : excerpt_code(code, len_bytes);
}

char *excerpt_code(const char *code, size_t len_bytes) {
  const char *end = near_end(code, len_bytes);
  const char *at = skip_head(code, end);
  at = skip_word(skip_word(at, end, "{"), end, "try {");
  const char *log = find_log(at, end);
  at = log != NULL ? log : at;
  const char *stop = statement_end(at, end);
  return stop > at ? statement_label(at, stop) : g_strdup("() => {}");
}
