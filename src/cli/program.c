#include "cli/program.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "explain/explain.h"

static bool choose_stdin(const char *path, bool stdin_is_program, int *fd, GError **error) {
  if (path == NULL) {
    *fd = stdin_is_program || isatty(STDIN_FILENO) ? -1 : STDIN_FILENO;
    return true;
  }
  const bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
  *fd = is_folder ? -1 : open(path, O_RDONLY | O_CLOEXEC);
  if (*fd < 0) {
    message_error(error, "cli.bad_stdin", "path", path, "cause",
                  g_strerror(is_folder ? EISDIR : errno));
  }
  return *fd >= 0;
}

bool program_options(const struct invocation *invocation, char **operands,
                     struct record_options *options, GError **error) {
  *options = (struct record_options){
      .node = invocation->values[OPTION_NODE],
      .browser =
          invocation_has(invocation, OPTION_BROWSER) || invocation_has(invocation, OPTION_CLICK),
      .clicks = invocation->lists[OPTION_CLICK],
      .module_type = invocation->values[OPTION_INPUT_TYPE],
      .arguments = invocation->arguments,
      .schedule = invocation->values[OPTION_SCHEDULE],
      .max_steps = (uint32_t)invocation_number(invocation, OPTION_MAX_STEPS),
      .timeout_seconds = invocation_number(invocation, OPTION_TIMEOUT),
  };
  return choose_stdin(invocation->values[OPTION_STDIN],
                      g_strv_contains((const char *const *)operands, "-"), &options->stdin_fd,
                      error);
}

struct input *program_input(const struct invocation *invocation, char **operands, GError **error) {
  const char *code = invocation->values[OPTION_EVAL];
  return code != NULL ? input_from_code("[eval]", code, error) : input_open(operands[0], error);
}

struct input *program_open(const struct invocation *invocation, char **operands,
                           struct record_options *options, GError **error) {
  if (!program_options(invocation, operands, options, error)) {
    return NULL;
  }
  struct input *input = program_input(invocation, operands, error);
  if (input != NULL) {
    *options = input_record_options(input, *options);
  }
  return input;
}

struct recording *program_record(const struct invocation *invocation, char **operands,
                                 GError **error) {
  struct record_options options;
  struct input *input = program_open(invocation, operands, &options, error);
  if (input == NULL) {
    return NULL;
  }
  struct recording *recording =
      input->recording != NULL ? g_steal_pointer(&input->recording) : recorder_run(&options, error);
  input_free(input);
  return recording;
}

int program_report(const struct model *model) {
  g_autofree char *failure = explain_failure_to_start(model);
  if (failure != NULL) {
    safe_text_complain(failure);
    return EXIT_FAILURE;
  }
  if (model_run(model)->ending != ENDING_EXITED) {
    g_autofree char *ending = explain_ending(model);
    safe_text_complain(ending);
  }
  return EXIT_SUCCESS;
}

int program_print(const GString *text) {
  const bool written = fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0;
  return written ? 0 : errno;
}

int program_print_status(int problem, GError **error) {
  if (problem == 0 || problem == EPIPE) {
    return EXIT_SUCCESS;
  }
  message_error(error, "cli.cannot_print", "cause", g_strerror(problem));
  return EXIT_FAILURE;
}
