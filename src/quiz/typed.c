#include "quiz/typed.h"

#include <string.h>

/* Without case, full-width forms, spaces, quotes, and a comma or semicolon at the end. */
static char *loose(const char *text) {
  static GRegex *trimmings;
  if (trimmings == NULL) {
    trimmings = g_regex_new("[ '\"`‘’“”]|[,;]$", 0, 0, NULL);
  }
  g_autofree char *narrow = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
  g_autofree char *folded = g_utf8_casefold(narrow, -1);
  return g_regex_replace_literal(trimmings, folded, -1, 0, "", 0, NULL);
}

static bool loosely_equal(const char *loose_text, const char *other) {
  g_autofree char *loose_other = loose(other);
  return strcmp(loose_text, loose_other) == 0;
}

/* The printed line that `text` is, or else the only one that it resembles; or NULL. */
static const char *find_line(const struct evidence *evidence, const char *text) {
  g_autofree char *loose_text = loose(text);
  const char *alike = NULL;
  bool ambiguous = false;
  for (uint32_t i = 0; i < evidence_count(evidence); i++) {
    const struct outcome *outcome = evidence_outcome(evidence, i);
    for (uint32_t line = 0; line < outcome->line_count; line++) {
      const char *printed = outcome->lines[line].text;
      if (strcmp(text, printed) == 0) {
        return printed;
      }
      if (loosely_equal(loose_text, printed)) {
        ambiguous |= alike != NULL && strcmp(alike, printed) != 0;
        alike = printed;
      }
    }
  }
  return ambiguous ? NULL : alike;
}

/* Takes `text` as several lines written on one, if more than half of its pieces are lines. */
static bool add_pieces(GPtrArray *lines, const struct evidence *evidence, const char *text,
                       const char *separator) {
  g_autoptr(GRegex) pattern = g_regex_new(separator, 0, 0, NULL);
  g_auto(GStrv) pieces = g_regex_split_full(pattern, text, -1, 0, 0, 2 * OUTCOME_MAX_LINES, NULL);
  const guint before = lines->len;
  guint known = 0;
  for (char **piece = pieces; *piece != NULL; piece++) {
    if (**piece != '\0') {
      const char *line = find_line(evidence, *piece);
      known += line != NULL;
      g_ptr_array_add(lines, g_strdup(line != NULL ? line : *piece));
    }
  }
  if (2 * known <= lines->len - before) {
    g_ptr_array_set_size(lines, (int)before);
  }
  return lines->len > before;
}

GStrv typed_lines(const struct evidence *evidence, const char *text) {
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
  for (char **row = rows; *row != NULL && lines->len <= OUTCOME_MAX_LINES; row++) {
    g_autofree char *tidy = outcome_tidy(*row);
    if (*tidy == '\0') {
      continue;
    }
    const char *line = find_line(evidence, tidy);
    if (line != NULL || (!add_pieces(lines, evidence, tidy, " ?(?:[,;，；、→]|->) ?") &&
                         !add_pieces(lines, evidence, tidy, " "))) {
      g_ptr_array_add(lines, g_strdup(line != NULL ? line : tidy));
    }
  }
  g_ptr_array_add(lines, NULL);
  return (GStrv)g_ptr_array_free(lines, FALSE);
}

uint32_t typed_offer(const struct question *question, const char *text) {
  g_autofree char *tidy = outcome_tidy(text);
  g_autofree char *loose_text = loose(tidy);
  for (uint32_t i = 0; i < question->offer_count; i++) {
    const struct offer *offer = &question->offers[i];
    const char key[] = {(char)('a' + i), '\0'};
    if (strcmp(loose_text, key) == 0 || loosely_equal(loose_text, offer->text) ||
        (offer->word != NULL && loosely_equal(loose_text, offer->word))) {
      return i;
    }
  }
  return NEVER;
}
