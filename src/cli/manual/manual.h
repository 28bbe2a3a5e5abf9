/* The man page and the shells' completions, made from the tables of commands, options and keys. */
#pragma once

#include <glib.h>

#include "cli/commands.h"

void manual_man(GString *out);
void manual_bash(GString *out);
void manual_zsh(GString *out);

static inline bool manual_takes(const struct command *command, enum option_id id) {
  return ((command->options | OPTIONS_EVERYWHERE) & OPTION_BIT(id)) != 0;
}
