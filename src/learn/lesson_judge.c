#include "learn/lesson_judge.h"

#include <string.h>

#include "base/messages.h"
#include "base/release.h"
#include "explain/excerpt.h"
#include "explain/explain.h"

enum { QUOTE_CHARS = 40, RACE_RUNS = 24 };

static char *quote(const char *text) { return excerpt_text(text, strlen(text), QUOTE_CHARS); }

static char *line_fault(const struct stated_line *wanted, const struct printed_line *printed,
                        uint32_t number, const struct model *model) {
  g_autofree char *wanted_text = quote(wanted != NULL ? wanted->text : "");
  g_autofree char *printed_text = quote(printed != NULL ? printed->text : "");
  if (wanted == NULL || printed == NULL || strcmp(wanted->text, printed->text) != 0) {
    const char *key = wanted == NULL    ? "lesson.extra_line"
                      : printed == NULL ? "lesson.missing_line"
                                        : "lesson.wrong_line";
    return message_format(key, "number", NUMBER(number), "wanted", wanted_text, "printed",
                          printed_text);
  }
  if (place_holds(wanted->place, model, printed->step)) {
    return NULL;
  }
  g_autofree char *wanted_place = place_describe(wanted->place);
  g_autofree char *real_place = place_describe(place_of_step(model, printed->step));
  return message_format("lesson.wrong_place", "line", wanted_text, "wanted", wanted_place, "real",
                        real_place);
}

static char *shared_callback_fault(const struct stated_line *wanted,
                                   const struct printed_line *printed, const struct model *model) {
  const struct printed_line *before = printed - 1;
  if (!place_is_given(wanted->place) || wanted->place.callback == PLACE_SCRIPT ||
      model_step(model, before->step)->running != model_step(model, printed->step)->running) {
    return NULL;
  }
  g_autofree char *line = quote(printed->text);
  g_autofree char *line_before = quote(before->text);
  return message_format("lesson.same_callback", "line", line, "before", line_before);
}

/* Judges the texts of all lines before any place, since a wrong order is the plainer fault. */
static struct grade judge_lines(const GPtrArray *wanted, const GArray *printed,
                                const struct model *model, bool with_places, bool is_task) {
  struct grade grade = {};
  for (uint32_t at = 0; grade.fault == NULL && at < MAX(wanted->len, printed->len); at++) {
    struct stated_line line = {};
    if (at < wanted->len) {
      line = *(const struct stated_line *)wanted->pdata[at];
      line.place = with_places ? line.place : (struct place){0};
    }
    const struct printed_line *real =
        at < printed->len ? &g_array_index(printed, struct printed_line, at) : NULL;
    grade.fault = line_fault(at < wanted->len ? &line : NULL, real, at + 1, model);
    if (grade.fault == NULL && is_task && at > 0 && real != NULL) {
      grade.fault = shared_callback_fault(&line, real, model);
    }
    grade.right_lines += grade.fault == NULL;
    grade.step = grade.fault != NULL && real != NULL ? real->step : 0;
  }
  return grade;
}

/* Why a run that crashed or never ended cannot be right, or NULL. */
static char *ending_fault(const struct stated_output *stated, const struct model *model) {
  const struct run *run = model_run(model);
  char *failure = explain_failure_to_start(model);
  if (failure != NULL || (run->ending == ENDING_EXITED && run->exit_code == stated->exit_code)) {
    return failure;
  }
  if (run->ending != ENDING_EXITED && run->ending != ENDING_SIGNAL) {
    return g_strdup(message("lesson.endless"));
  }
  for (uint32_t index = model_step_count(model); index-- > 0;) {
    const struct step *step = model_step(model, index);
    if (step->kind == STEP_UNCAUGHT && model_failure(model, step->subject)->fatal) {
      return message_format("lesson.crashed", "error",
                            model_failure(model, step->subject)->message);
    }
  }
  return message_format("lesson.wrong_exit", "real", NUMBER(run->exit_code), "wanted",
                        NUMBER(stated->exit_code));
}

struct grade judge_output(const struct stated_output *stated, const struct model *model,
                          bool is_task) {
  g_autoptr(GPtrArray) wanted = g_ptr_array_new();
  for (uint32_t index = 0; index < stated->lines->len; index++) {
    if (!stated_line_at(stated, index)->place.never) {
      g_ptr_array_add(wanted, &g_array_index(stated->lines, struct stated_line, index));
    }
  }
  g_autoptr(GArray) printed = printed_lines(model);
  struct grade grade = judge_lines(wanted, printed, model, false, is_task);
  char *ending = ending_fault(stated, model);
  if (ending != NULL) {
    g_free(grade.fault);
    grade.fault = ending;
  }
  grade.shows = grade.fault != NULL && ending == NULL;
  return grade.fault != NULL ? grade : judge_lines(wanted, printed, model, true, is_task);
}

/* Code without what a formatter may change: white space, semicolons and the kind of quotes. */
static char *bare_code(const char *code, size_t len_bytes) {
  GString *bare = g_string_new(NULL);
  for (size_t at = 0; at < len_bytes; at++) {
    if (!g_ascii_isspace(code[at]) && code[at] != ';') {
      g_string_append_c(bare, code[at] == '"' ? '\'' : code[at]);
    }
  }
  return g_string_free(bare, FALSE);
}

/* The lines of the program on which something ran, as bare code, without their comments. */
static char *code_that_ran(const struct model *model) {
  const struct source_file *file = model_file(model, 1);
  g_autofree bool *ran = g_new0(bool, file->line_count + 1);
  for (uint32_t index = 0; index < model_step_count(model); index++) {
    const struct site *site = model_site(model, model_step(model, index)->site);
    if (site->file == 1 && site->kind != SITE_SCRIPT && site->line <= file->line_count) {
      ran[site->line] = true;
    }
  }
  g_autoptr(GString) code = g_string_new(NULL);
  for (uint32_t line = 1; line <= file->line_count; line++) {
    const char *text = file->text + file->line_starts[line - 1];
    const gssize len_bytes = file->line_starts[line] - file->line_starts[line - 1];
    const char *comment = g_strstr_len(text, len_bytes, "// ");
    g_string_append_len(code, text, !ran[line] ? 0 : comment != NULL ? comment - text : len_bytes);
  }
  return bare_code(code->str, code->len);
}

static char *keep_fault(const char *starter, const struct model *model) {
  g_autofree char *ran = code_that_ran(model);
  g_auto(GStrv) lines = g_strsplit(starter, "\n", -1);
  const char *rest = ran;
  for (char **line = lines; *line != NULL; line++) {
    if (!g_str_has_suffix(g_strchomp(*line), KEEP_MARK)) {
      continue;
    }
    const size_t len_bytes = strlen(*line) - strlen(KEEP_MARK);
    g_autofree char *kept = bare_code(*line, len_bytes);
    const char *found = strstr(rest, kept);
    if (found == NULL) {
      g_autofree char *code = excerpt_text(*line, len_bytes, QUOTE_CHARS * 2);
      return message_format(strstr(ran, kept) != NULL ? "lesson.kept_moved" : "lesson.kept_gone",
                            "code", g_strstrip(code));
    }
    rest = found + strlen(kept);
  }
  return NULL;
}

struct grade judge_task(const struct stage *task, const struct model *model) {
  struct grade grade = judge_output(task->outputs->pdata[0], model, true);
  if (grade.fault == NULL) {
    grade.fault = keep_fault(task->program.source, model);
  }
  return grade;
}

bool stated_output_applies(const struct stated_output *output, const char *version) {
  const uint32_t release = release_of(version);
  return release >= output->oldest_node &&
         (output->newest_node == 0 || release <= output->newest_node);
}

char *stated_output_text(const struct stated_output *output) {
  GString *text = g_string_new(NULL);
  for (uint32_t index = 0; index < output->lines->len; index++) {
    if (!stated_line_at(output, index)->place.never) {
      g_string_append_printf(text, "%s\n", stated_line_at(output, index)->text);
    }
  }
  return g_string_free(text, FALSE);
}

/* By the rules of judge_output: space at the end of a line, and the last newline, do not count. */
static bool order_gives(const struct race_order *order, const struct stated_output *output) {
  g_autofree char *wanted = stated_output_text(output);
  g_auto(GStrv) lines = g_strsplit(order->stdout_text->str, "\n", -1);
  g_autoptr(GString) printed = g_string_new(NULL);
  for (char **line = lines; *line != NULL && (**line != '\0' || line[1] != NULL); line++) {
    g_string_append_c(g_string_append(printed, g_strchomp(*line)), '\n');
  }
  return order->exit_code == output->exit_code && strcmp(printed->str, wanted) == 0;
}

char *judge_races(const struct stage *stage, const struct race_result *result) {
  for (uint32_t at = 0; at < result->order_count; at++) {
    const struct race_order *order = &result->orders[at];
    bool covered = order->likelihood == RACE_STALL;
    for (uint32_t index = 0; !covered && index < stage->outputs->len; index++) {
      covered = stated_output_applies(stage->outputs->pdata[index], result->version) &&
                order_gives(order, stage->outputs->pdata[index]);
    }
    if (!covered) {
      g_autofree char *text = g_strchomp(g_strdup(order->stdout_text->str));
      g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
      g_autofree char *listed = g_strjoinv(" | ", lines);
      return message_format(order->exit_code != 0 ? "lesson.races_exit" : "lesson.races", "order",
                            listed, "code", NUMBER(order->exit_code));
    }
  }
  return NULL;
}

struct race_options judge_race_options(bool allow_side_effects) {
  return (struct race_options){
      .window_ms = 1, .max_runs = RACE_RUNS, .allow_side_effects = allow_side_effects};
}

const char *judge_find_schedule(const struct stage *stage, const struct race_result *result) {
  for (uint32_t at = 0; at < result->order_count; at++) {
    if (order_gives(&result->orders[at], stage->outputs->pdata[0])) {
      return result->orders[at].schedule;
    }
  }
  return NULL;
}
