/* What the commands that run a program share. */
#pragma once

#include <glib.h>

#include "cli/options.h"
#include "model/model.h"
#include "record/input.h"

/* How the command line asks for a program to be run. `operands` tell whether stdin is taken. A file
 * given with --stdin stays open as long as the process lives. */
bool program_options(const struct invocation *invocation, char **operands,
                     struct record_options *options, GError **error);

/* Opens -e CODE, or else the first operand. */
struct input *program_input(const struct invocation *invocation, char **operands, GError **error);

/* Both of those, with options that run this one program and no other. */
struct input *program_open(const struct invocation *invocation, char **operands,
                           struct record_options *options, GError **error);

/* The whole recording of that program, running it unless it is one already. */
struct recording *program_record(const struct invocation *invocation, char **operands,
                                 GError **error);

/* Tells on stderr of a run that could not start or was cut short, and returns the exit status. */
int program_report(const struct model *model);

/* Writes to stdout. Returns 0 or an errno. */
int program_print(const GString *text);

/* The exit status after program_print gave `problem`. A reader that has left is no failure. */
int program_print_status(int problem, GError **error);
