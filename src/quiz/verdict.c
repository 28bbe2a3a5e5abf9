#include "quiz/verdict.h"

#include <string.h>

#include "base/messages.h"
#include "explain/explain.h"
#include "explain/why.h"

enum { MAX_ORDERS_NAMED = 4, MAX_SHARED_QUOTED = 3 };

static struct verdict *new_verdict(const struct outcome *outcome) {
  struct verdict *verdict = g_new(struct verdict, 1);
  *verdict = (struct verdict){.outcome = outcome,
                              .chosen = NEVER,
                              .right_offer = NEVER,
                              .notes = g_ptr_array_new_with_free_func(g_free)};
  return verdict;
}

void verdict_free(struct verdict *verdict) {
  if (verdict != NULL) {
    g_clear_pointer(&verdict->links, g_array_unref);
    g_ptr_array_unref(verdict->notes);
    g_free(verdict->headline);
    g_free(verdict);
  }
}

static void point_at_line(struct verdict *verdict, uint32_t line) {
  const struct model *model = verdict->outcome->model;
  verdict->step = outcome_step(verdict->outcome, line);
  verdict->site = model_step(model, verdict->step)->site;
}

static uint32_t count_good_lines(const struct outcome *outcome, char *const *lines) {
  uint32_t count = 0;
  while (count < outcome->line_count && g_strcmp0(lines[count], outcome->lines[count].text) == 0) {
    count++;
  }
  return count;
}

static bool is_whole_answer(const struct outcome *outcome, char *const *lines) {
  const uint32_t good = count_good_lines(outcome, lines);
  /* Giving up is no answer, although another order may print nothing. */
  return good > 0 && good == outcome->line_count && (lines[good] == NULL || outcome->partial);
}

/* Of those that are as close, the more usual. */
static const struct outcome *closest_outcome(const struct evidence *evidence, char *const *lines) {
  const struct outcome *best = evidence_outcome(evidence, 0);
  for (uint32_t i = 0; i < evidence_count(evidence); i++) {
    const struct outcome *outcome = evidence_outcome(evidence, i);
    if (is_whole_answer(outcome, lines)) {
      return outcome;
    }
    best = count_good_lines(outcome, lines) > count_good_lines(best, lines) ? outcome : best;
  }
  return best;
}

static void explain_mistake(struct verdict *verdict, const char *given) {
  const struct outcome *outcome = verdict->outcome;
  const uint32_t at = verdict->good_lines;
  if (at == outcome->line_count) {
    verdict->step = model_step_count(outcome->model) - 1;
    verdict->headline = message_format("quiz.wrong_extra", "given", given);
    return;
  }
  const uint32_t later = given != NULL ? outcome_find(outcome, given, at) : NEVER;
  const char *key = given == NULL                              ? "quiz.wrong_short"
                    : later != NEVER || outcome->partial       ? "quiz.wrong_line"
                    : outcome_find(outcome, given, 0) != NEVER ? "quiz.wrong_repeated"
                                                               : "quiz.wrong_never";
  verdict->headline = message_format(key, "number", NUMBER(at + 1), "text", outcome->lines[at].text,
                                     "given", given != NULL ? given : "");
  const uint32_t output = outcome->lines[at].output;
  verdict->links = later != NEVER ? why_before(outcome->model, output, outcome->lines[later].output)
                                  : why_output(outcome->model, output);
  point_at_line(verdict, at);
}

/* The first line to quote of each order: a long start that they all share is left out. */
static uint32_t first_quoted(const struct evidence *evidence) {
  const struct outcome *usual = evidence_outcome(evidence, 0);
  uint32_t shared = usual->line_count;
  for (uint32_t i = 1; i < evidence_count(evidence); i++) {
    shared = MIN(shared, outcome_shared_lines(usual, evidence_outcome(evidence, i)));
  }
  return shared > MAX_SHARED_QUOTED ? shared - 1 : 0;
}

static char *joined_lines(const struct outcome *outcome, uint32_t first) {
  GString *text = g_string_new(first > 0 ? "…" : "");
  for (uint32_t i = first; i < outcome->line_count; i++) {
    g_string_append_printf(text, "%s%s", i > 0 ? " → " : "", outcome->lines[i].text);
  }
  return g_string_free(text, FALSE);
}

static void note_orders(struct verdict *verdict, const struct evidence *evidence) {
  const uint32_t count = evidence_count(evidence);
  g_ptr_array_add(verdict->notes, message_format("quiz.orders", "count", NUMBER(count)));
  for (uint32_t i = 0; i < count; i++) {
    const struct outcome *outcome = evidence_outcome(evidence, i);
    if (i < MAX_ORDERS_NAMED || outcome == verdict->outcome) {
      g_autofree char *lines = joined_lines(outcome, first_quoted(evidence));
      g_ptr_array_add(verdict->notes, i == 0 ? message_format("quiz.order_usual", "lines", lines)
                                             : message_format("quiz.order_other", "lines", lines,
                                                              "reason", outcome->reason));
    }
  }
}

struct verdict *verdict_of_lines(const struct evidence *evidence, char *const *lines) {
  struct verdict *verdict = new_verdict(closest_outcome(evidence, lines));
  const struct outcome *outcome = verdict->outcome;
  verdict->good_lines = count_good_lines(outcome, lines);
  verdict->right = is_whole_answer(outcome, lines);
  if (verdict->right) {
    verdict->headline = g_strdup(message(evidence_count(evidence) == 1 ? "quiz.right"
                                         : outcome->reason == NULL     ? "quiz.right_usual"
                                                                       : "quiz.right_unusual"));
  } else if (lines[0] == NULL) {
    verdict->gave_up = true;
    verdict->headline = g_strdup(message("quiz.no_answer"));
  } else {
    explain_mistake(verdict, lines[verdict->good_lines]);
  }
  if (evidence_count(evidence) > 1) {
    note_orders(verdict, evidence);
  }
  const struct run *run = model_run(outcome->model);
  const bool too_many = !verdict->right && verdict->good_lines == outcome->line_count;
  if (too_many || run->exit_code != 0 || run->ending != ENDING_EXITED) {
    g_ptr_array_add(verdict->notes, explain_ending(outcome->model));
  }
  if (!verdict->right && evidence_caveat(evidence) != NULL) {
    g_ptr_array_add(verdict->notes, g_strdup(evidence_caveat(evidence)));
  }
  return verdict;
}

static uint32_t offer_with(const struct question *question, uint32_t value) {
  uint32_t index = 0;
  while (index + 1 < question->offer_count && question->offers[index].value != value) {
    index++;
  }
  return index;
}

static void judge_next(struct verdict *verdict, const struct question *question) {
  const struct model *model = verdict->outcome->model;
  const struct job *job = model_job(model, question->subject);
  verdict->right_offer = offer_with(question, question->subject);
  verdict->step = job->started;
  verdict->site = job->site;
  verdict->links =
      verdict->chosen == NEVER || verdict->chosen == verdict->right_offer
          ? why_job(model, question->subject, job->started)
          : why_job_before(model, question->subject, question->offers[verdict->chosen].value);
}

/* Under another timing, another callback may be the one that prints the same text. */
static void judge_where(struct verdict *verdict, const struct question *question,
                        const struct evidence *evidence) {
  const char *text = verdict->outcome->lines[question->subject].text;
  uint32_t line = question->subject;
  for (uint32_t i = evidence_count(evidence); verdict->chosen != NEVER && i-- > 0;) {
    const struct outcome *outcome = evidence_outcome(evidence, i);
    const uint32_t found = outcome_find(outcome, text, 0);
    if (found != NEVER && question_place_of(outcome, found, question->of_phase) ==
                              question->offers[verdict->chosen].value) {
      verdict->outcome = outcome;
      line = found;
    }
  }
  verdict->right_offer =
      offer_with(question, question_place_of(verdict->outcome, line, question->of_phase));
  verdict->links = why_output(verdict->outcome->model, verdict->outcome->lines[line].output);
  point_at_line(verdict, line);
}

struct verdict *verdict_of_choice(const struct evidence *evidence, const struct question *question,
                                  uint32_t chosen) {
  struct verdict *verdict = new_verdict(evidence_outcome(evidence, 0));
  verdict->chosen = chosen;
  verdict->gave_up = chosen == NEVER;
  if (question->kind == QUESTION_NEXT) {
    judge_next(verdict, question);
  } else {
    judge_where(verdict, question, evidence);
  }
  g_assert(verdict->right_offer < OUTCOME_MAX_LINES);
  verdict->right = chosen == verdict->right_offer;
  const char *key = verdict->right    ? "quiz.right_choice"
                    : chosen == NEVER ? "quiz.no_choice"
                                      : "quiz.wrong_choice";
  verdict->headline = message_format(key, "text", question->offers[verdict->right_offer].text);
  return verdict;
}
