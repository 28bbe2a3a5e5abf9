/* The table of commands. A new one is a file with its `_command` function, and a row. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "cli/options.h"

enum { EXIT_USAGE = 2 };

/* `operands` are those after the command's name. Returns the exit status; an error that it sets is
 * printed for it. */
typedef int command_fn(const struct invocation *invocation, char **operands, GError **error);

struct command {
  const char *name; /* "" for the dashboard */
  const char *synopsis;
  const char *summary; /* a message key */
  uint64_t options;    /* OPTION_BITs, beside OPTIONS_EVERYWHERE */
  uint64_t required;
  unsigned min_operands, max_operands; /* -e CODE counts as one */
  command_fn *run;
};

/* Ends with a row that has no name. */
extern const struct command commands[];

command_fn quiz_command;
command_fn dashboard_command, trace_command, record_command, why_command;
command_fn export_command, doctor_command;
command_fn lesson_command;
command_fn races_command, compare_command;

/* Runs the command that the invocation names, if it is used rightly. */
int commands_run(const struct invocation *invocation, GError **error);
