#include "quiz/outcome.h"

#include <string.h>

#include "dashboard/take.h"

char *outcome_tidy(const char *text) {
  static GRegex *colours, *spaces;
  if (colours == NULL) {
    colours = g_regex_new("\\x1b\\[[0-9;]*m", 0, 0, NULL);
    spaces = g_regex_new("[\\s\\p{Zs}]+", 0, 0, NULL);
  }
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *plain = g_regex_replace_literal(colours, valid, -1, 0, "", 0, NULL);
  return g_strstrip(g_regex_replace_literal(spaces, plain, -1, 0, " ", 0, NULL));
}

/* Nobody can predict a stack trace or a warning's process id. */
static bool is_unpredictable(const char *raw) {
  return g_str_has_prefix(raw, "    at ") || g_str_has_prefix(raw, "(node:") ||
         g_str_has_prefix(raw, "(Use `node --trace-");
}

static void read_lines(struct outcome *outcome) {
  const struct console_lines *console = &outcome->take->digest->console;
  const uint32_t count = console_lines_count(console, console->outputs);
  bool was_cut = false;
  for (uint32_t i = 0; i < count && !outcome->partial; i++) {
    const struct console_line line = console_lines_get(console, console->outputs, i);
    /* A very long line comes in pieces, and its first stands for it. */
    const bool is_rest = was_cut;
    was_cut = line.is_cut;
    g_autofree char *raw = g_string_free(line.text, FALSE);
    if (is_rest || model_output(outcome->model, line.first_output)->foreign ||
        is_unpredictable(raw)) {
      continue;
    }
    g_autofree char *text = outcome_tidy(raw);
    outcome->partial = *text != '\0' && outcome->line_count == OUTCOME_MAX_LINES;
    if (*text != '\0' && !outcome->partial) {
      outcome->lines[outcome->line_count++] =
          (struct printed){g_steal_pointer(&text), line.first_output};
    }
  }
  outcome->partial |= model_run(outcome->model)->ending != ENDING_EXITED;
}

struct outcome *outcome_new(struct take *take, const char *reason) {
  struct outcome *outcome = g_new(struct outcome, 1);
  *outcome = (struct outcome){
      .model = take->model, .recording = take->recording, .reason = reason, .take = take};
  read_lines(outcome);
  return outcome;
}

void outcome_free(struct outcome *outcome) {
  for (uint32_t i = 0; i < outcome->line_count; i++) {
    g_free(outcome->lines[i].text);
  }
  take_free(outcome->take);
  g_free(outcome);
}

uint32_t outcome_step(const struct outcome *outcome, uint32_t line) {
  return model_output(outcome->model, outcome->lines[line].output)->step;
}

uint32_t outcome_find(const struct outcome *outcome, const char *text, uint32_t from) {
  for (uint32_t i = from; i < outcome->line_count; i++) {
    if (strcmp(outcome->lines[i].text, text) == 0) {
      return i;
    }
  }
  return NEVER;
}

uint32_t outcome_shared_lines(const struct outcome *one, const struct outcome *other) {
  uint32_t count = 0;
  while (count < MIN(one->line_count, other->line_count) &&
         strcmp(one->lines[count].text, other->lines[count].text) == 0) {
    count++;
  }
  return count;
}

static bool differ_only_in_numbers(const char *one, const char *other) {
  static const char digits[] = "0123456789.";
  for (;; one++, other++) {
    one += strspn(one, digits);
    other += strspn(other, digits);
    if (*one != *other || *one == '\0') {
      return *one == *other;
    }
  }
}

/* A line that only `usual` has, and that may stand for `text`; or NULL. */
static const char *counterpart(const struct outcome *outcome, const struct outcome *usual,
                               const char *text) {
  for (uint32_t i = 0; i < usual->line_count; i++) {
    const char *candidate = usual->lines[i].text;
    if (outcome_find(outcome, candidate, 0) == NEVER && differ_only_in_numbers(candidate, text)) {
      return candidate;
    }
  }
  return NULL;
}

void outcome_borrow_numbers(struct outcome *outcome, const struct outcome *usual) {
  for (uint32_t line = 0; line < outcome->line_count; line++) {
    char **text = &outcome->lines[line].text;
    const char *borrowed =
        outcome_find(usual, *text, 0) == NEVER ? counterpart(outcome, usual, *text) : NULL;
    if (borrowed != NULL) {
      g_free(*text);
      *text = g_strdup(borrowed);
    }
  }
}
