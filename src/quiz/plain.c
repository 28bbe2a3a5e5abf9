#include "quiz/plain.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "cli/program.h"
#include "explain/why.h"
#include "quiz/round_bars.h"
#include "quiz/typed.h"

enum { MAX_ANSWER_BYTES = 64 * 1024 };

static void put(GString *out, const char *margin, const char *text) {
  safe_text_take_line(out, margin, g_strdup(text));
}

static void put_file(GString *out, const struct source_file *file) {
  for (uint32_t line = 0; line < file->line_count; line++) {
    g_autofree char *text = g_strndup(file->text + file->line_starts[line],
                                      file->line_starts[line + 1] - file->line_starts[line]);
    g_auto(GStrv) between_tabs = g_strsplit(g_strchomp(text), "\t", -1);
    g_autofree char *spaced = g_strjoinv("  ", between_tabs);
    g_string_append_printf(out, "%3u", line + 1);
    put(out, *spaced != '\0' ? "  " : "", spaced);
  }
  g_string_append_c(out, '\n');
}

static void put_title(GString *out, const struct round *round) {
  const struct puzzle *puzzle = round_task(round)->puzzle;
  g_autofree char *title = round_title(round);
  g_string_append_printf(out, puzzle != NULL ? "%s · %s\n\n" : "%s%s\n\n", title,
                         puzzle != NULL ? puzzle->id : "");
}

static void put_question(GString *out, const struct round *round) {
  const struct question *question = round->question;
  const struct outcome *outcome = round_outcome(round);
  for (uint32_t id = 1; id <= model_file_count(outcome->model); id++) {
    put(out, "",
        id == 1 ? model_run(outcome->model)->program : model_file(outcome->model, id)->path);
    put_file(out, model_file(outcome->model, id));
  }
  if (question->known_lines > 0) {
    put(out, "", message("quiz.printed_so_far"));
  }
  for (uint32_t i = 0; i < question->known_lines; i++) {
    put(out, "  ", outcome->lines[i].text);
  }
  put(out, "", question->prompt);
  const bool lines = question_wants_lines(question->kind);
  for (uint32_t i = 0; i < question->offer_count; i++) {
    const char key[] = {' ', ' ', (char)('a' + i), ' ', ' ', '\0'};
    put(out, lines ? "  " : key, question->offers[i].text);
  }
  put(out, "", message(lines ? "quiz.plain_lines" : "quiz.plain_choice"));
}

static void put_verdict(GString *out, const struct round *round) {
  const struct verdict *verdict = round->verdict;
  put(out, "\n", verdict->headline);
  for (guint i = 0; verdict->links != NULL && i < verdict->links->len; i++) {
    put(out, "  ", g_array_index(verdict->links, struct why_link, i).text);
  }
  if (!verdict->right && question_wants_lines(round->question->kind)) {
    put(out, "", message("quiz.plain_real"));
    for (uint32_t i = 0; i < verdict->outcome->line_count; i++) {
      put(out, "  ", verdict->outcome->lines[i].text);
    }
  }
  for (guint i = 0; i < verdict->notes->len; i++) {
    put(out, "", verdict->notes->pdata[i]);
  }
}

/* All of stdin, or its first line. NULL if that is too long. */
static char *read_answer(bool whole, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int byte; (byte = getchar()) != EOF && (whole || byte != '\n');) {
    g_string_append_c(text, byte != '\0' ? (char)byte : ' ');
    if (text->len > MAX_ANSWER_BYTES) {
      message_error(error, "quiz.answer_too_long", "limit", NUMBER(MAX_ANSWER_BYTES / 1024));
      return NULL;
    }
  }
  return g_strdup(g_strstrip(text->str));
}

static int print(GString *out, GError **error) {
  const int status = program_print_status(program_print(out), error);
  g_string_truncate(out, 0);
  return status;
}

static int ask(struct round *round, GString *out, GError **error) {
  put_question(out, round);
  const bool lines = question_wants_lines(round->question->kind);
  g_autofree char *answer = print(out, error) == EXIT_SUCCESS ? read_answer(lines, error) : NULL;
  if (answer == NULL) {
    return EXIT_FAILURE;
  }
  /* Nothing is given away, and nothing is counted: this is how a puzzle is printed. */
  if (*answer == '\0') {
    safe_text_complain(message("quiz.plain_no_answer"));
    return EXIT_WRONG;
  }
  const uint32_t chosen = lines ? NEVER : typed_offer(round->question, answer);
  if (!lines && chosen == NEVER) {
    message_error(error, "quiz.plain_bad_choice", "given", answer);
    return EXIT_WRONG;
  }
  round_answer(round, answer, chosen);
  put_verdict(out, round);
  return print(out, error) != EXIT_SUCCESS ? EXIT_FAILURE
         : round->verdict->right           ? EXIT_SUCCESS
                                           : EXIT_WRONG;
}

static void on_change([[maybe_unused]] void *data) {}

static void on_signal(uv_signal_t *watcher, int number) { *(int *)watcher->data = 128 + number; }

/* No run is left going while we wait for the answer, when a signal simply ends us. */
static int wait_for_evidence(uv_loop_t *loop, const struct round *round, uv_signal_t watchers[2]) {
  int status = EXIT_SUCCESS;
  for (int i = 0; i < 2; i++) {
    uv_signal_init(loop, &watchers[i]);
    watchers[i].data = &status;
    uv_signal_start(&watchers[i], on_signal, i == 0 ? SIGINT : SIGTERM);
  }
  while (status == EXIT_SUCCESS && round->state != ROUND_FAILED && round->evidence != NULL &&
         !evidence_is_settled(round->evidence)) {
    uv_run(loop, UV_RUN_ONCE);
  }
  uv_close((uv_handle_t *)&watchers[0], NULL);
  uv_close((uv_handle_t *)&watchers[1], NULL);
  return status;
}

int plain_ask(const struct quiz_request *request, const struct quiz_setting *setting,
              struct input *program, GError **error) {
  uv_loop_t loop;
  uv_signal_t watchers[2];
  uv_loop_init(&loop);
  struct round *round = round_new(&loop, request, setting, program, on_change, NULL);
  int status = wait_for_evidence(&loop, round, watchers);
  g_autoptr(GString) out = g_string_new(NULL);
  if (round->state == ROUND_FAILED) {
    message_take_error(error, g_strdup(round->error));
    status = EXIT_FAILURE;
  } else if (status == EXIT_SUCCESS) {
    if (request->mode != QUIZ_PROGRAM) {
      put_title(out, round);
    }
    status = round->spoken != NULL ? print(g_string_append(out, round->spoken), error)
                                   : ask(round, out, error);
  }
  round_free(round);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  return status;
}

int plain_list(const struct quiz_request *request, const struct progress *progress,
               GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  const GPtrArray *puzzles = catalog_puzzles();
  for (guint i = 0; i < puzzles->len; i++) {
    const struct puzzle *puzzle = puzzles->pdata[i];
    const bool spoken = request->kind == QUESTION_MIXED ? puzzle->level == 0 && request->level == 0
                                                        : request->kind == QUESTION_SPOKEN;
    const struct quiz_progress past = progress_question(progress, puzzle->id);
    const char *mark = past.owed > 0    ? "quiz.list_owed"
                       : past.right > 0 ? "quiz.list_solved"
                                        : NULL;
    if (plan_allows(request, puzzle, spoken)) {
      g_string_append_printf(out, "%s%s%s\n", puzzle->id, spoken ? message("quiz.list_spoken") : "",
                             mark != NULL ? message(mark) : "");
    }
  }
  return print(out, error);
}
