#include "view/text.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/safe_text.h"

static const struct {
  const char *marks;
  const char *ascii;
} look_alikes[] = {
    {"─–—", "-"},   {"━", "="},   {"│┃▏", "|"}, {"▌", " "},  {"╭╮╰╯├┤┬┴┼", "+"}, {"┏┓┗┛█■", "#"},
    {"▶▷→›»", ">"}, {"◀←", "<"},  {"▲↑", "^"},  {"▼↓", "v"}, {"●◆", "*"},        {"○◇□", "o"},
    {"·", "-"},     {"░", "."},   {"…", "..."}, {"×", "x"},  {"✓", "+"},         {"≈", "~"},
    {"‘’", "'"},    {"“”", "\""}, {"µ", "u"},
};

static void spell(gunichar code, struct glyph *glyph) {
  *glyph = (struct glyph){0};
  if (code == '\t') {
    g_strlcpy(glyph->spelled, "  ", sizeof glyph->spelled);
  } else if (safe_text_is_control(code)) {
    char bytes[6];
    g_autoptr(GString) escape = g_string_new(NULL);
    safe_text_append(escape, bytes, g_unichar_to_utf8(code, bytes));
    g_strlcpy(glyph->spelled, escape->str, sizeof glyph->spelled);
  } else {
    (void)snprintf(glyph->spelled, sizeof glyph->spelled, code > 0xffff ? "\\u{%x}" : "\\u%04x",
                   code);
    for (size_t i = 0; i < G_N_ELEMENTS(look_alikes); i++) {
      if (g_utf8_strchr(look_alikes[i].marks, -1, code) != NULL) {
        g_strlcpy(glyph->spelled, look_alikes[i].ascii, sizeof glyph->spelled);
      }
    }
  }
  glyph->width_cols = (int)strlen(glyph->spelled);
}

static const char *decode(const char *text, const char *end, gunichar *code) {
  *code = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char_validated(text, end - text);
  if (*code >= 0x80 && !g_unichar_validate(*code)) {
    *code = 0xfffd;
    return text + 1;
  }
  return g_utf8_next_char(text);
}

static int code_width(gunichar code) {
  if (code >= ' ' && code <= '~') {
    return 1;
  }
  return safe_text_is_control(code) ? -1 : wcwidth((wchar_t)code);
}

static const char *read_any_glyph(const char *text, const char *end, struct glyph *glyph) {
  gunichar code = 0;
  text = decode(text, end, &code);
  *glyph = (struct glyph){.code = code, .width_cols = code_width(code)};
  /* A mark with nothing to sit on is spelled too, so every glyph takes room. */
  if (glyph->width_cols <= 0) {
    spell(code, glyph);
    return text;
  }
  for (int i = 0; i < GLYPH_MAX_MARKS && text < end && (guchar)*text >= 0x80; i++) {
    const char *next = decode(text, end, &code);
    if (code_width(code) != 0) {
      break;
    }
    glyph->marks[i] = code;
    text = next;
  }
  return text;
}

/* Small enough to be inlined: wrapping a file reads every character of it. */
inline const char *text_glyph(const char *text, const char *end, struct glyph *glyph) {
  if (*text < ' ' || *text > '~' || (text + 1 < end && (guchar)text[1] >= 0x80)) {
    return read_any_glyph(text, end, glyph);
  }
  *glyph = (struct glyph){.code = (gunichar)*text, .width_cols = 1};
  return text + 1;
}

int text_width(const char *text) {
  int width_cols = 0;
  for (const char *end = text + strlen(text); text < end;) {
    struct glyph glyph;
    text = text_glyph(text, end, &glyph);
    width_cols += glyph.width_cols;
  }
  return width_cols;
}

bool text_can_show(const char *text) { return code_width(g_utf8_get_char(text)) > 0; }

/* Chinese breaks between any two characters, but a row never begins with closing punctuation. */
static bool may_break_between(const struct glyph *before, const struct glyph *after) {
  if (before->code == ' ') {
    return true;
  }
  return ((before->width_cols == 2 && before->code != 0) ||
          (after->width_cols == 2 && after->code != 0)) &&
         g_utf8_strchr("，。、；：？！）》」”", -1, after->code) == NULL;
}

/* The last places at which a row could have ended. */
struct breaks {
  const char *between_words;
  const char *within_code;
};

static const char *scan(const char *text, const char *end, int width_cols, struct breaks *breaks) {
  struct glyph before = {};
  bool in_indent = true;
  while (text < end) {
    struct glyph glyph;
    const char *next = text_glyph(text, end, &glyph);
    if (!in_indent && may_break_between(&before, &glyph)) {
      breaks->between_words = text;
    } else if (!in_indent && (glyph.code == '.' || before.code == '(' || before.code == '/')) {
      breaks->within_code = text;
    }
    width_cols -= glyph.width_cols;
    if (width_cols < 0) {
      break;
    }
    in_indent = in_indent && (*text == ' ' || *text == '\t');
    before = glyph;
    text = next;
  }
  return text;
}

const char *text_fit(const char *text, const char *end, int width_cols) {
  return scan(text, end, width_cols, &(struct breaks){0});
}

const char *text_wrap(const char *text, const char *end, int width_cols) {
  struct breaks breaks = {};
  const char *edge = scan(text, end, width_cols, &breaks);
  if (edge == end) {
    return end;
  }
  if (*edge == ' ' || edge == text) {
    struct glyph glyph;
    return text_glyph(edge, end, &glyph);
  }
  return breaks.between_words != NULL ? breaks.between_words
         : breaks.within_code != NULL ? breaks.within_code
                                      : edge;
}

GPtrArray *text_rows(const char *text, int width_cols) {
  GPtrArray *rows = g_ptr_array_new_with_free_func(g_free);
  while (*text != '\0') {
    const char *end = strchrnul(text, '\n');
    do {
      const char *next = text_wrap(text, end, width_cols);
      g_ptr_array_add(rows, g_strchomp(g_strndup(text, (size_t)(next - text))));
      text = next;
    } while (text < end);
    text += *text == '\n';
  }
  return rows;
}
