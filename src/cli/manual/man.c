#include "cli/manual/manual.h"

#include "base/messages.h"
#include "view/keys.h"

/* `request` is whole lines of roff, or the start of one. */
static void append_line(GString *out, const char *request, const char *text) {
  g_autoptr(GString) escaped = g_string_new(text);
  g_string_replace(escaped, "\\", "\\e", 0);
  g_string_replace(escaped, "-", "\\-", 0);
  g_string_replace(escaped, "\"", "\\(dq", 0);
  g_string_replace(escaped, "\n", "\n\\&", 0);
  g_string_append_printf(out, "%s\\&%s\n", request, escaped->str);
}

static void append_entry(GString *out, const char *term, const char *description) {
  append_line(out, ".TP\n.B ", term);
  append_line(out, "", description);
}

static void append_heading(GString *out, const char *key) {
  g_string_append_printf(out, ".SH \"%s\"\n", message(key));
}

static void append_commands(GString *out) {
  append_heading(out, "manual.commands");
  for (const struct command *command = commands; command->name != NULL; command++) {
    g_autofree char *usage = g_strconcat("loopscope ", command->synopsis, NULL);
    append_entry(out, usage, message(command->summary));
    g_autoptr(GString) names = g_string_new(message("manual.takes"));
    for (int id = 0; id < OPTION_COUNT; id++) {
      if ((command->options & OPTION_BIT(id)) != 0) {
        g_string_append_printf(names, " --%s", option_rows[id].name);
      }
    }
    if (command->options != 0) {
      append_line(out, ".br\n", names->str);
    }
  }
}

static void append_options(GString *out) {
  append_heading(out, "manual.options");
  for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
    const char letter[] = {'-', row->letter, ',', ' ', '\0'};
    g_autofree char *usage =
        g_strconcat(row->letter != 0 ? letter : "", "--", row->name, " ", row->value_name, NULL);
    append_entry(out, g_strchomp(usage), message(row->summary));
  }
}

static void append_keys(GString *out) {
  append_heading(out, "manual.keys");
  for (enum action action = 0; action < ACTION_COUNT; action++) {
    if (action == 0 || bindings[action].group != bindings[action - 1].group) {
      append_line(out, ".SS ", keys_group_title(bindings[action].group));
    }
    g_autofree char *label = keys_label(action);
    append_entry(out, label, keys_description(action));
  }
}

void manual_man(GString *out) {
  g_string_append(out, ".\\\" -*- coding: UTF-8 -*-\n"
                       ".TH LOOPSCOPE 1 \"\" \"loopscope " LOOPSCOPE_VERSION "\"\n.nh\n.ad l\n");
  append_heading(out, "manual.name");
  append_line(out, "loopscope \\- ", message("cli.tagline"));
  append_heading(out, "manual.synopsis");
  append_line(out, ".B loopscope\n", message("manual.usage"));
  append_heading(out, "manual.description");
  append_line(out, "", message("manual.about"));
  append_line(out, ".PP\n", message("cli.about_file"));
  append_commands(out);
  append_options(out);
  append_keys(out);
  append_heading(out, "manual.environment");
  append_entry(out, "VISUAL, EDITOR", message("manual.editor"));
  append_entry(out, "LOOPSCOPE_BROWSER", message("manual.browser"));
  append_entry(out, "NO_COLOR", message("manual.no_color"));
  append_entry(out, "LANG, LC_ALL", message("manual.locale"));
  append_heading(out, "manual.status");
  append_entry(out, "0", message("manual.status_0"));
  append_entry(out, "1", message("manual.status_1"));
  append_entry(out, "2", message("manual.status_2"));
  append_entry(out, "3", message("manual.status_3"));
  append_heading(out, "manual.see_also");
  append_line(out, ".BR node (1)\n.PP\n", message("manual.docs"));
}
