/* Errors in the program's text, and their likely causes. */
#include "explain/explain.h"

#include <string.h>

#include "base/safe_text.h"
#include "explain/page.h"
#include "explain/words.h"

enum { COLS_BEFORE_CARET = 44, COLS_SHOWN = 64, TAB_COLS = 4, MAX_LINE_BYTES_SEARCHED = 2000 };

static const char *const browser_names[] = {"document",
                                            "window",
                                            "alert",
                                            "confirm",
                                            "prompt",
                                            "location",
                                            "history",
                                            "localStorage",
                                            "sessionStorage",
                                            "MutationObserver",
                                            "XMLHttpRequest",
                                            "requestAnimationFrame",
                                            "requestIdleCallback",
                                            "HTMLElement",
                                            "addEventListener",
                                            "postMessage",
                                            NULL};

static const char *const node_names[] = {
    "process", "setImmediate", "clearImmediate", "require",    "module", "exports",
    "Buffer",  "global",       "__dirname",      "__filename", NULL};

static const char typescript_pattern[] =
    "^\\s*(export\\s+)?((interface|enum|namespace)\\s+\\w+|type\\s+\\w+.*=)"
    "|\\b(let|const|var)\\s+\\w+\\s*:"
    "|\\)\\s*:\\s*[\\w\\[\\]<>| ]+(\\{|=>)|\\bas\\s+(const|any|string|number|[A-Z]\\w*)\\b"
    "|\\w<\\w+(\\[\\])?>\\(|^\\s*(private|public|protected|readonly)\\s+\\w";

/* Anywhere but at the error itself, this could be a property of an object. */
static const char annotation_pattern[] =
    "^\\??\\s*:\\s*(string|number|boolean|any|unknown|void|object|[A-Z(])";

/* What comes along when code is copied from a terminal or a web page, by the line that it spoils.
 */
static const struct {
  const char *pattern;
  const char *key;
} paste_marks[] = {
    {"\\x1b\\[|\\[\\d+(;\\d+)*m", "ending.hint_colour_codes"},
    {"&(gt|lt|amp|quot|nbsp|#\\d+|#x[[:xdigit:]]+);|^\\s*</?(script|pre|code|html|!)",
     "ending.hint_html"},
    {"^(>|\\$)\\s+\\w", "ending.hint_prompt"},
    {"^[^'\"]*(('[^']*'|\"[^\"]*\")[^'\"]*)*+('[^']*[‘’][^']*|\"[^\"]*[“”][^\"]*)$",
     "ending.hint_curly_quotes"},
};

static bool matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, 0, 0);
}

static const char *character_key(gunichar code) {
  if (code >= 0x2018 && code <= 0x201f) {
    return "ending.hint_curly_quotes";
  }
  if ((code >= 0x2010 && code <= 0x2015) || code == 0x2026 || code == 0x2212) {
    return "ending.hint_typographic";
  }
  if (code == 0xa0 || code == 0x202f || g_unichar_type(code) == G_UNICODE_FORMAT) {
    return "ending.hint_invisible";
  }
  const bool full_width = (code > 0xff00 && code < 0xff5f) || (code > 0x3000 && code < 0x3020);
  return full_width && !g_unichar_isalnum(code) ? "ending.hint_full_width" : NULL;
}

/* Two lines in a row that begin with numbers in a row, or one that begins with its own. */
static bool has_gutter(const struct source_file *file, uint32_t line) {
  guint64 numbers[3] = {};
  for (uint32_t i = 0; i < 3; i++) {
    if (line + i >= 2 && line + i - 1 <= file->line_count) {
      const char *start = file->text + file->line_starts[line + i - 2];
      start += strspn(start, " \t");
      numbers[i] = g_ascii_isdigit(*start) ? g_ascii_strtoull(start, NULL, 10) : 0;
    }
  }
  return numbers[1] != 0 && (numbers[1] == line || numbers[2] == numbers[1] + 1 ||
                             (numbers[0] != 0 && numbers[1] == numbers[0] + 1));
}

static char *line_start_text(const struct source_file *file, uint32_t line) {
  const uint32_t start = file->line_starts[line - 1];
  return g_utf8_make_valid(file->text + start,
                           MIN(file->line_starts[line] - start, MAX_LINE_BYTES_SEARCHED));
}

static const char *paste_key(const struct source_file *file, uint32_t line, const char *text) {
  for (size_t i = 0; i < G_N_ELEMENTS(paste_marks); i++) {
    if (matches(paste_marks[i].pattern, text)) {
      return paste_marks[i].key;
    }
  }
  return has_gutter(file, line) ? "ending.hint_gutter" : NULL;
}

static const char *language_key(const struct source_file *file, const char *line,
                                const char *at_error, const char *error) {
  if (!file->is_module && matches("outside a module|token '?(export|import)|sourceType", error)) {
    return "ending.hint_import";
  }
  if (!file->is_module && matches("^await is only valid", error)) {
    return "ending.hint_await";
  }
  if (matches(typescript_pattern, line) || matches(annotation_pattern, at_error)) {
    return matches("\\.[cm]?ts$", file->path) ? "ending.hint_typescript_node"
                                              : "ending.hint_typescript";
  }
  return NULL;
}

/* The line of the syntax error, or 0 if it lies in no line of a file. */
static uint32_t error_line(const struct model *model) {
  const struct run *run = model_run(model);
  return MIN(run->syntax_error.line, model_file(model, run->syntax_error.file)->line_count);
}

static const char *syntax_hint(struct words *words) {
  const struct run *run = model_run(words->model);
  const struct source_file *file = model_file(words->model, run->syntax_error.file);
  const uint32_t line = error_line(words->model);
  if (line == 0) {
    return "";
  }
  /* V8 points at a stray character, or at the name that it follows. */
  const char *at = file->text + MIN(run->syntax_error.offset, file->text_bytes);
  while (g_ascii_isalnum(*at)) {
    at++;
  }
  const gunichar code = g_utf8_get_char_validated(at, -1);
  const char *key = g_unichar_validate(code) ? character_key(code) : NULL;
  if (key == NULL) {
    g_autofree char *text = line_start_text(file, line);
    g_autofree char *rest = g_utf8_make_valid(at, (gssize)strnlen(at, MAX_LINE_BYTES_SEARCHED));
    key = paste_key(file, line, text);
    key = key != NULL ? key : language_key(file, text, rest, run->syntax_error.message);
  }
  return key != NULL ? say(words, key, "code", words_keep(words, g_strdup_printf("U+%04X", code)),
                           "version", run->version)
                     : "";
}

const char *words_error_hint(struct words *words, const char *error) {
  const struct run *run = model_run(words->model);
  if (run->syntax_error.file != 0 && strstr(error, run->syntax_error.message) != NULL) {
    return syntax_hint(words);
  }
  g_auto(GStrv) parts = g_strsplit(error, " ", 3);
  const bool undefined = g_strv_length(parts) == 3 && strcmp(parts[0], "ReferenceError:") == 0 &&
                         strcmp(parts[2], "is not defined") == 0;
  const bool in_page = run_is_in_page(words->model);
  return undefined && g_strv_contains(in_page ? node_names : browser_names, parts[1])
             ? say(words, in_page ? "browser.hint_node" : "ending.hint_browser", "name", parts[1])
             : "";
}

/* Appends one character as it is shown, and returns the columns that it takes. */
static uint32_t append_shown(GString *out, const char *at) {
  const gunichar code = g_utf8_get_char(at);
  const size_t before = out->len;
  if (code == '\t') {
    g_string_append_printf(out, "%*s", TAB_COLS, "");
    return TAB_COLS;
  }
  safe_text_append(out, at, g_utf8_next_char(at) - at);
  return safe_text_is_control(code)    ? (uint32_t)(out->len - before)
         : g_unichar_iszerowidth(code) ? 0
                                       : 1 + (uint32_t)g_unichar_iswide(code);
}

static const char *first_shown(const char *start, const char *caret) {
  g_autoptr(GString) unused = g_string_new(NULL);
  const char *at = caret;
  for (uint32_t cols = 0; at > start && cols < COLS_BEFORE_CARET;) {
    at = g_utf8_prev_char(at);
    const uint32_t width_cols = append_shown(unused, at);
    cols += MAX(width_cols, 1);
  }
  return at;
}

static void append_caret_lines(GString *out, const struct source_file *file, uint32_t line,
                               uint32_t offset) {
  const char *start = file->text + file->line_starts[line - 1];
  const char *end = file->text + file->line_starts[line];
  while (end > start && (end[-1] == '\n' || end[-1] == '\r')) {
    end--;
  }
  const char *caret = CLAMP(file->text + offset, start, end);
  const char *at = first_shown(start, caret);
  g_string_append_printf(out, "\n%5u | %s", line, at > start ? "..." : "");
  uint32_t caret_col = at > start ? (uint32_t)strlen("...") : 0;
  for (uint32_t cols = 0; at < end && (at <= caret || cols < COLS_SHOWN);
       at = g_utf8_next_char(at)) {
    const uint32_t width_cols = append_shown(out, at);
    caret_col += at < caret ? width_cols : 0;
    cols += MAX(width_cols, 1);
  }
  const int margin_cols = MAX(5, (int)strlen(NUMBER(line)));
  g_string_append_printf(out, "%s\n%*s | %*s^", at < end ? "..." : "", margin_cols, "",
                         (int)caret_col, "");
}

static void append_line(GString *out, const char *text) {
  if (*text != '\0') {
    g_string_append_c(out, '\n');
    g_string_append(out, text);
  }
}

/* A program may catch the error of a file that it loads, and go on to end for another reason. */
static bool ended_by_syntax_error(const struct model *model) {
  const struct run *run = model_run(model);
  if (run_is_in_page(model)) {
    return run->syntax_error.file != 0 && model_callback_count(model) == 0;
  }
  if (run->syntax_error.file == 0 || (run->ending == ENDING_EXITED && run->exit_code == 0)) {
    return false;
  }
  for (uint32_t i = model_step_count(model); i-- > 0;) {
    const struct step *step = model_step(model, i);
    if (step->kind == STEP_UNCAUGHT) {
      const struct failure *failure = model_failure(model, step->subject);
      return failure->fatal && g_str_has_prefix(failure->message, "SyntaxError");
    }
    if (step->kind == STEP_STATEMENT && step->phase != PHASE_EXIT &&
        model_job(model, step->running)->kind != JOB_LISTENER) {
      return false;
    }
  }
  return true;
}

char *explain_failure_to_start(const struct model *model) {
  const struct run *run = model_run(model);
  if (!ended_by_syntax_error(model)) {
    return run->ending == ENDING_FAILED ? explain_ending(model) : NULL;
  }
  WORDS(words, model);
  const struct source_file *file = model_file(model, run->syntax_error.file);
  const uint32_t line = error_line(model);
  GString *out = g_string_new(NULL);
  safe_text_append(out, file->path, -1);
  if (line != 0) {
    g_string_append_printf(out, ":%u", line);
    append_caret_lines(out, file, line, MIN(run->syntax_error.offset, file->text_bytes));
  }
  const bool named = g_str_has_prefix(run->syntax_error.message, "SyntaxError");
  g_string_append(out, named ? "\n" : "\nSyntaxError: ");
  safe_text_append(out, run->syntax_error.message, -1);
  append_line(out, syntax_hint(&words));
  return g_string_free(out, FALSE);
}
