/* --help, made from the tables of commands and options. */
#pragma once

#include "cli/commands.h"

/* For one command, or for all if it is NULL. Free the result. */
char *help_text(const struct command *only);
