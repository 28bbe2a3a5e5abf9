#include "cli/commands.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/messages.h"
#include "cli/help.h"

const struct command commands[] = {
    {.name = "",
     .synopsis = "FILE... [-- ARGS]",
     .summary = "cli.command_dashboard",
     .options = OPTIONS_TO_RUN | OPTION_BIT(OPTION_SIMPLE) | OPTION_BIT(OPTION_PRESENT) |
                OPTION_BIT(OPTION_NO_MOUSE),
     .min_operands = 1,
     .max_operands = UINT_MAX,
     .run = dashboard_command},
    {.name = "trace",
     .synopsis = "trace FILE",
     .summary = "cli.command_trace",
     .options = OPTIONS_TO_RUN | OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_HOUSEKEEPING),
     .min_operands = 1,
     .max_operands = 1,
     .run = trace_command},
    {.name = "record",
     .synopsis = "record FILE -o OUT",
     .summary = "cli.command_record",
     .options = OPTIONS_TO_RUN | OPTION_BIT(OPTION_OUTPUT),
     .required = OPTION_BIT(OPTION_OUTPUT),
     .min_operands = 1,
     .max_operands = 1,
     .run = record_command},
    {.name = "lesson",
     .synopsis = "lesson [ID|PATH]",
     .summary = "lesson.command",
     .options = OPTION_BIT(OPTION_NODE) | OPTION_BIT(OPTION_PRESENT) | OPTION_BIT(OPTION_NO_MOUSE) |
                OPTION_BIT(OPTION_LIST) | OPTION_BIT(OPTION_CHECK) | OPTION_BIT(OPTION_ANSWER) |
                OPTION_BIT(OPTION_RECORD),
     .max_operands = 1,
     .run = lesson_command},
    {.name = "quiz",
     .synopsis = "quiz [FILE]",
     .summary = "quiz.command",
     .options = (OPTIONS_TO_RUN & ~OPTION_BIT(OPTION_SCHEDULE)) | OPTION_BIT(OPTION_NO_MOUSE) |
                OPTION_BIT(OPTION_TOPIC) | OPTION_BIT(OPTION_LEVEL) | OPTION_BIT(OPTION_KIND) |
                OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_PUZZLE) | OPTION_BIT(OPTION_INTERVIEW) |
                OPTION_BIT(OPTION_TIME) | OPTION_BIT(OPTION_LIST),
     .max_operands = 1,
     .run = quiz_command},
    {.name = "races",
     .synopsis = "races FILE",
     .summary = "race.command",
     .options = (OPTIONS_TO_RUN & ~OPTION_BIT(OPTION_SCHEDULE)) | OPTION_BIT(OPTION_FORMAT) |
                OPTION_BIT(OPTION_WINDOW) | OPTION_BIT(OPTION_MAX_RUNS) |
                OPTION_BIT(OPTION_PLAIN_RUNS),
     .min_operands = 1,
     .max_operands = 1,
     .run = races_command},
    {.name = "compare",
     .synopsis = "compare FILE [FILE]",
     .summary = "compare.command",
     .options = OPTIONS_TO_RUN | OPTION_BIT(OPTION_NO_MOUSE),
     .min_operands = 1,
     .max_operands = 2,
     .run = compare_command},
    {.name = "why",
     .synopsis = "why FILE [A [B]]",
     .summary = "cli.command_why",
     .options = OPTIONS_TO_RUN,
     .min_operands = 1,
     .max_operands = 3,
     .run = why_command},
    {.name = "export",
     .synopsis = "export FILE -o OUT",
     .summary = "export.command",
     .options = OPTIONS_TO_RUN | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_STEPS) |
                OPTION_BIT(OPTION_SIZE) | OPTION_BIT(OPTION_SIMPLE) | OPTION_BIT(OPTION_PRESENT) |
                OPTION_BIT(OPTION_HOUSEKEEPING) | OPTION_BIT(OPTION_LESSON),
     .required = OPTION_BIT(OPTION_OUTPUT),
     .max_operands = 1,
     .run = export_command},
    {.name = "doctor",
     .synopsis = "doctor",
     .summary = "doctor.command",
     .options = OPTION_BIT(OPTION_NODE),
     .run = doctor_command},
    {.name = NULL},
};

static const struct command *find_command(const char *word) {
  for (const struct command *command = commands + 1; command->name != NULL; command++) {
    if (g_strcmp0(word, command->name) == 0) {
      return command;
    }
  }
  return commands;
}

static bool check_usage(const struct command *command, const struct invocation *invocation,
                        char **operands, GError **error) {
  for (int id = 0; id < OPTION_COUNT; id++) {
    const bool given = invocation_has(invocation, id);
    const uint64_t allowed = command->options | OPTIONS_EVERYWHERE;
    if ((OPTION_BIT(id) & (given ? ~allowed : command->required)) != 0) {
      message_error(error, given ? "cli.foreign_option" : "cli.missing_option", "option",
                    option_rows[id].name, "synopsis", command->synopsis);
      return false;
    }
  }
  const unsigned in_files = g_strv_length(operands);
  const unsigned count = in_files + invocation_has(invocation, OPTION_EVAL);
  if (count < command->min_operands) {
    message_error(error, "cli.missing_operand", "synopsis", command->synopsis);
    return false;
  }
  if (count > command->max_operands) {
    message_error(error, "cli.extra_operand", "word",
                  operands[in_files - (count - command->max_operands)]);
    return false;
  }
  return true;
}

int commands_run(const struct invocation *invocation, GError **error) {
  const struct command *command = find_command(invocation->operands[0]);
  const bool named = command != commands;
  char **operands = invocation->operands + named;
  if (invocation_has(invocation, OPTION_VERSION)) {
    (void)puts("loopscope " LOOPSCOPE_VERSION);
    return EXIT_SUCCESS;
  }
  const bool bare = !named && operands[0] == NULL && !invocation_has(invocation, OPTION_EVAL);
  if (bare && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO)) {
    command = find_command("lesson"); /* without a lesson it opens Home */
  }
  if ((bare && command == commands) || invocation_has(invocation, OPTION_HELP)) {
    g_autofree char *help = help_text(named ? command : NULL);
    (void)fputs(help, stdout);
    return EXIT_SUCCESS;
  }
  if (!check_usage(command, invocation, operands, error)) {
    return EXIT_USAGE;
  }
  return command->run(invocation, operands, error);
}
