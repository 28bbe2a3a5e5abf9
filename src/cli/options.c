#include "cli/options.h"

#include <string.h>

#include "base/messages.h"

enum { MAX_COUNT = 1000000000, MAX_SECONDS = 1000000 };

const struct option_row option_rows[OPTION_COUNT] = {
    [OPTION_EVAL] = {"eval", 'e', VALUE_TEXT, "CODE", "cli.option_eval"},
    [OPTION_NODE] = {"node", 0, VALUE_PATH, "PATH", "cli.option_node"},
    [OPTION_BROWSER] = {"browser", 0, VALUE_NONE, NULL, "browser.option_browser"},
    [OPTION_CLICK] = {"click", 0, VALUE_LIST, "SELECTOR", "browser.option_click"},
    [OPTION_INPUT_TYPE] = {"input-type", 0, VALUE_CHOICE, "commonjs|module",
                           "cli.option_input_type"},
    [OPTION_STDIN] = {"stdin", 0, VALUE_PATH, "FILE", "cli.option_stdin"},
    [OPTION_SCHEDULE] = {"schedule", 0, VALUE_TEXT, "TOKEN", "cli.option_schedule"},
    [OPTION_MAX_STEPS] = {"max-steps", 0, VALUE_COUNT, "N", "cli.option_max_steps"},
    [OPTION_TIMEOUT] = {"timeout", 0, VALUE_SECONDS, "SECONDS", "cli.option_timeout"},
    [OPTION_ALLOW_SIDE_EFFECTS] = {"allow-side-effects", 0, VALUE_NONE, NULL,
                                   "cli.option_allow_side_effects"},
    [OPTION_FORMAT] = {"format", 0, VALUE_CHOICE, "text|json", "cli.option_format"},
    [OPTION_HOUSEKEEPING] = {"housekeeping", 0, VALUE_NONE, NULL, "cli.option_housekeeping"},
    [OPTION_OUTPUT] = {"output", 'o', VALUE_PATH, "OUT", "cli.option_output"},
    [OPTION_TOPIC] = {"topic", 0, VALUE_TEXT, "TOPIC", "quiz.option_topic"},
    [OPTION_LEVEL] = {"level", 0, VALUE_CHOICE, "1|2|3", "quiz.option_level"},
    [OPTION_KIND] = {"kind", 0, VALUE_CHOICE, "order|type|next|where|spoken", "quiz.option_kind"},
    [OPTION_SEED] = {"seed", 0, VALUE_COUNT, "N", "quiz.option_seed"},
    [OPTION_PUZZLE] = {"puzzle", 0, VALUE_TEXT, "ID", "quiz.option_puzzle"},
    [OPTION_INTERVIEW] = {"interview", 0, VALUE_NONE, NULL, "quiz.option_interview"},
    [OPTION_TIME] = {"time", 0, VALUE_SECONDS, "SECONDS", "quiz.option_time"},
    [OPTION_WINDOW] = {"window", 0, VALUE_COUNT, "MS", "race.option_window"},
    [OPTION_MAX_RUNS] = {"max-runs", 0, VALUE_COUNT, "N", "race.option_max_runs"},
    [OPTION_PLAIN_RUNS] = {"plain-runs", 0, VALUE_COUNT, "N", "race.option_plain_runs"},
    [OPTION_SIMPLE] = {"simple", 0, VALUE_NONE, NULL, "cli.option_simple"},
    [OPTION_PRESENT] = {"present", 0, VALUE_NONE, NULL, "cli.option_present"},
    [OPTION_NO_MOUSE] = {"no-mouse", 0, VALUE_NONE, NULL, "cli.option_no_mouse"},
    [OPTION_STEPS] = {"steps", 0, VALUE_TEXT, "RANGE", "export.option_steps"},
    [OPTION_SIZE] = {"size", 0, VALUE_TEXT, "COLSxROWS", "export.option_size"},
    [OPTION_LESSON] = {"lesson", 0, VALUE_PATH, "ID|PATH|all", "export.option_lesson"},
    [OPTION_LIST] = {"list", 0, VALUE_NONE, NULL, "quiz.option_list"},
    [OPTION_CHECK] = {"check", 0, VALUE_NONE, NULL, "lesson.option_check"},
    [OPTION_ANSWER] = {"answer", 0, VALUE_PATH, "FILE", "lesson.option_answer"},
    [OPTION_RECORD] = {"record", 0, VALUE_NONE, NULL, "lesson.option_record"},
    [OPTION_LANG] = {"lang", 0, VALUE_CHOICE, "en|zh", "cli.option_lang"},
    [OPTION_HELP] = {"help", 'h', VALUE_NONE, NULL, "cli.option_help"},
    [OPTION_VERSION] = {"version", 'v', VALUE_NONE, NULL, "cli.option_version"},
};

/* Moves known options from *words into the invocation. False if the last word still needs a value.
 */
static bool take_options(GStrv *words, struct invocation *invocation) {
  GStrv *given = invocation->lists;
  gboolean flags[OPTION_COUNT] = {};
  GOptionEntry entries[OPTION_COUNT + 1] = {};
  for (int id = 0; id < OPTION_COUNT; id++) {
    const bool is_flag = option_rows[id].value == VALUE_NONE;
    /* As file names, values keep their bytes whatever the locale. */
    entries[id] = (GOptionEntry){.long_name = option_rows[id].name,
                                 .short_name = option_rows[id].letter,
                                 .arg = is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
                                 .arg_data = is_flag ? (void *)&flags[id] : (void *)&given[id]};
  }
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  /* Help and errors are ours, so that they come from the catalogs. */
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_ignore_unknown_options(context, TRUE);
  g_option_context_add_main_entries(context, entries, NULL);
  const bool complete = g_option_context_parse_strv(context, words, NULL);
  for (int id = 0; id < OPTION_COUNT; id++) {
    const guint count = given[id] != NULL ? g_strv_length(given[id]) : 0;
    invocation->values[id] = g_strdup(count > 0 ? given[id][count - 1] : flags[id] ? "" : NULL);
  }
  return complete;
}

/* The message key for what is wrong with a value, or NULL. */
static const char *value_problem(const struct option_row *row, const char *value) {
  switch (row->value) {
  case VALUE_CHOICE: {
    g_auto(GStrv) choices = g_strsplit(row->value_name, "|", -1);
    return g_strv_contains((const char *const *)choices, value) ? NULL : "cli.bad_choice";
  }
  case VALUE_COUNT:
    return g_ascii_string_to_unsigned(value, 10, 1, MAX_COUNT, NULL, NULL) ? NULL : "cli.bad_count";
  case VALUE_SECONDS: {
    char *end = NULL;
    const double seconds = g_ascii_strtod(value, &end);
    return *end == '\0' && seconds > 0 && seconds <= MAX_SECONDS ? NULL : "cli.bad_seconds";
  }
  case VALUE_PATH:
    return *value != '\0' ? NULL : "cli.bad_path";
  default:
    return NULL;
  }
}

static bool check_words(const struct invocation *invocation, GError **error) {
  for (char **word = invocation->operands; *word != NULL; word++) {
    if ((*word)[0] == '-' && (*word)[1] != '\0') {
      message_error(error, "cli.unknown_option", "option", *word);
      return false;
    }
  }
  for (int id = 0; id < OPTION_COUNT; id++) {
    const struct option_row *row = &option_rows[id];
    for (char **value = invocation->lists[id]; value != NULL && *value != NULL; value++) {
      const char *problem = value_problem(row, *value);
      if (problem != NULL) {
        message_error(error, problem, "option", row->name, "value", *value, "choices",
                      row->value_name, "most",
                      NUMBER(row->value == VALUE_COUNT ? MAX_COUNT : MAX_SECONDS));
        return false;
      }
    }
  }
  return true;
}

struct invocation *invocation_parse(char **argv, GError **error) {
  g_autoptr(GStrvBuilder) ours = g_strv_builder_new();
  char **rest = argv;
  for (; *rest != NULL && strcmp(*rest, "--") != 0; rest++) {
    g_strv_builder_add(ours, *rest);
  }
  g_auto(GStrv) words = g_strv_builder_end(ours);
  struct invocation *invocation = g_new0(struct invocation, 1);
  const bool complete = take_options(&words, invocation);
  invocation->operands = g_strdupv(words + 1);
  invocation->arguments = g_strdupv(*rest != NULL ? rest + 1 : rest);

  if (!messages_set_language(invocation->values[OPTION_LANG])) {
    messages_set_language(NULL);
  }
  if (!complete) {
    message_error(error, "cli.missing_value", "option", rest[-1]);
  }
  if (!complete || !check_words(invocation, error)) {
    invocation_free(invocation);
    return NULL;
  }
  return invocation;
}

void invocation_free(struct invocation *invocation) {
  if (invocation == NULL) {
    return;
  }
  for (int id = 0; id < OPTION_COUNT; id++) {
    g_free(invocation->values[id]);
    g_strfreev(invocation->lists[id]);
  }
  g_strfreev(invocation->operands);
  g_strfreev(invocation->arguments);
  g_free(invocation);
}

bool invocation_has(const struct invocation *invocation, enum option_id id) {
  return invocation->values[id] != NULL;
}

const char *invocation_first_of(const struct invocation *invocation, uint64_t options) {
  for (int id = 0; id < OPTION_COUNT; id++) {
    if ((options & OPTION_BIT(id)) != 0 && invocation_has(invocation, id)) {
      return option_rows[id].name;
    }
  }
  return NULL;
}

double invocation_number(const struct invocation *invocation, enum option_id id) {
  return invocation_has(invocation, id) ? g_ascii_strtod(invocation->values[id], NULL) : 0;
}
