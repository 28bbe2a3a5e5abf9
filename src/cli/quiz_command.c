#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "cli/commands.h"
#include "cli/program.h"
#include "quiz/menu.h"
#include "quiz/plain.h"
#include "quiz/round_screen.h"

/* A server never ends, and nothing can be asked until the run has. */
enum { USUAL_TIMEOUT_SECONDS = 10 };

#define OPTIONS_OF_A_PROGRAM (OPTIONS_TO_RUN & ~OPTION_BIT(OPTION_NODE))
#define OPTIONS_OF_A_CHOICE                                                                        \
  (OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_TOPIC) | OPTION_BIT(OPTION_LEVEL) |                 \
   OPTION_BIT(OPTION_PUZZLE) | OPTION_BIT(OPTION_INTERVIEW) | OPTION_BIT(OPTION_LIST))

static bool check_company(const struct invocation *invocation, bool has_program, GError **error) {
  static const struct {
    enum option_id id;
    uint64_t allows;
  } leaders[] = {
      {OPTION_PUZZLE, 0},
      {OPTION_LIST, OPTION_BIT(OPTION_TOPIC) | OPTION_BIT(OPTION_LEVEL)},
  };
  const char *stray =
      invocation_first_of(invocation, has_program ? OPTIONS_OF_A_CHOICE : OPTIONS_OF_A_PROGRAM);
  if (stray != NULL) {
    message_error(error, has_program ? "quiz.not_with_file" : "quiz.only_with_file", "option",
                  stray);
    return false;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(leaders); i++) {
    stray = invocation_first_of(invocation, OPTIONS_OF_A_CHOICE & ~leaders[i].allows &
                                                ~OPTION_BIT(leaders[i].id));
    if (stray != NULL && invocation_has(invocation, leaders[i].id)) {
      message_error(error, "quiz.not_together", "option", stray, "other",
                    option_rows[leaders[i].id].name);
      return false;
    }
  }
  if (invocation_has(invocation, OPTION_TIME) && !invocation_has(invocation, OPTION_INTERVIEW)) {
    message_error(error, "quiz.time_needs_interview");
    return false;
  }
  return true;
}

static bool read_request(const struct invocation *invocation, bool has_program,
                         struct quiz_request *request, GError **error) {
  char *const *values = invocation->values;
  *request = (struct quiz_request){
      .mode = has_program                        ? QUIZ_PROGRAM
              : values[OPTION_INTERVIEW] != NULL ? QUIZ_INTERVIEW
              : values[OPTION_SEED] != NULL      ? QUIZ_GENERATED
                                                 : QUIZ_PRACTICE,
      .topic = values[OPTION_TOPIC],
      .level = (int)invocation_number(invocation, OPTION_LEVEL),
      .seed = (uint32_t)invocation_number(invocation, OPTION_SEED),
      .seconds = invocation_number(invocation, OPTION_TIME),
      .first = values[OPTION_PUZZLE] != NULL ? catalog_find(values[OPTION_PUZZLE]) : NULL};
  while (values[OPTION_KIND] != NULL &&
         strcmp(values[OPTION_KIND], question_kind_names[request->kind]) != 0) {
    request->kind++;
  }
  if (request->topic != NULL && !g_strv_contains(catalog_topics(), request->topic)) {
    g_autofree char *topics = g_strjoinv(", ", (char **)catalog_topics());
    message_error(error, "quiz.unknown_topic", "name", request->topic, "topics", topics);
  } else if (values[OPTION_PUZZLE] != NULL && request->first == NULL) {
    message_error(error, "quiz.unknown_puzzle", "name", values[OPTION_PUZZLE]);
  } else if (request->kind == QUESTION_SPOKEN &&
             (has_program || request->mode == QUIZ_GENERATED ||
              (request->first != NULL && request->first->level > 0))) {
    message_error(error, "quiz.spoken_is_written");
  }
  return *error == NULL;
}

static int run_screens(const struct invocation *invocation, const struct quiz_request *request,
                       const struct quiz_setting *setting, struct input *program, GError **error) {
  struct term *term = term_open(!invocation_has(invocation, OPTION_NO_MOUSE), error);
  if (term == NULL) {
    input_free(program);
    return EXIT_FAILURE;
  }
  if (program == NULL &&
      invocation_first_of(invocation, OPTIONS_OF_A_CHOICE | OPTION_BIT(OPTION_KIND)) == NULL) {
    quiz_push_menu(term, setting->progress, &setting->record);
  } else {
    round_screen_push(term, request, setting, program, error);
  }
  const int status = term_run(term);
  term_close(term);
  return *error != NULL ? EXIT_FAILURE : status;
}

static int run(const struct invocation *invocation, char **operands,
               const struct quiz_request *request, struct quiz_setting *setting, GError **error) {
  const bool stdin_is_program = g_strcmp0(operands[0], "-") == 0;
  const bool has_terminal = isatty(STDOUT_FILENO) && (isatty(STDIN_FILENO) || stdin_is_program);
  if (!has_terminal && (stdin_is_program || request->mode == QUIZ_INTERVIEW)) {
    message_error(error,
                  stdin_is_program ? "quiz.stdin_is_taken" : "quiz.interview_needs_terminal");
    return EXIT_FAILURE;
  }
  struct input *program = NULL;
  if (request->mode == QUIZ_PROGRAM) {
    program = program_open(invocation, operands, &setting->record, error);
    if (program == NULL) {
      return EXIT_FAILURE;
    }
    if (!invocation_has(invocation, OPTION_STDIN)) {
      setting->record.stdin_fd = -1; /* ours holds the answer */
    }
    if (!invocation_has(invocation, OPTION_TIMEOUT)) {
      setting->record.timeout_seconds = USUAL_TIMEOUT_SECONDS;
    }
  }
  return has_terminal ? run_screens(invocation, request, setting, program, error)
                      : plain_ask(request, setting, program, error);
}

int quiz_command(const struct invocation *invocation, char **operands, GError **error) {
  const bool has_program = operands[0] != NULL || invocation_has(invocation, OPTION_EVAL);
  struct quiz_request request;
  if (!check_company(invocation, has_program, error) ||
      !read_request(invocation, has_program, &request, error)) {
    return EXIT_USAGE;
  }
  struct quiz_setting setting = {
      .progress = progress_open(),
      .record = {.node = invocation->values[OPTION_NODE], .stdin_fd = -1},
      .allow_side_effects = invocation_has(invocation, OPTION_ALLOW_SIDE_EFFECTS)};
  const int status = invocation_has(invocation, OPTION_LIST)
                         ? plain_list(&request, setting.progress, error)
                         : run(invocation, operands, &request, &setting, error);
  if (progress_notice(setting.progress) != NULL) {
    safe_text_complain(progress_notice(setting.progress));
  }
  progress_free(setting.progress);
  return status;
}
