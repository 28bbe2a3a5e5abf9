#include "cli/help.h"

#include "base/messages.h"

enum { USAGE_COLS = 30 };

static void append_row(GString *out, const char *usage, const char *summary) {
  g_string_append_printf(out, "  %-*s %s\n", USAGE_COLS, usage, message(summary));
}

static void append_option(GString *out, const struct option_row *row) {
  g_autoptr(GString) usage = g_string_new(NULL);
  if (row->letter != 0) {
    g_string_append_printf(usage, "-%c, ", row->letter);
  }
  g_string_append_printf(usage, "--%s %s", row->name,
                         row->value == VALUE_NONE ? "" : row->value_name);
  append_row(out, usage->str, row->summary);
}

char *help_text(const struct command *only) {
  GString *out = g_string_new(NULL);
  g_string_append_printf(out, "%s\n\n%s\n", message("cli.tagline"), message("cli.usage"));
  uint64_t options = OPTIONS_EVERYWHERE;
  for (const struct command *command = commands; command->name != NULL; command++) {
    if (only == NULL || only == command) {
      g_autofree char *usage = g_strconcat("loopscope ", command->synopsis, NULL);
      append_row(out, usage, command->summary);
      options |= command->options;
    }
  }
  g_string_append_printf(out, "\n%s\n\n%s\n", message("cli.about_file"), message("cli.options"));
  for (int id = 0; id < OPTION_COUNT; id++) {
    if ((options & OPTION_BIT(id)) != 0) {
      append_option(out, &option_rows[id]);
    }
  }
  return g_string_free(out, FALSE);
}
