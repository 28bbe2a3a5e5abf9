#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/messages.h"
#include "cli/commands.h"
#include "cli/program.h"
#include "cli/repeat.h"
#include "race/plain.h"
#include "race/report.h"

struct asker {
  bool allowed, refused;
  unsigned effects;
  uint32_t plain_runs;
};

/* Takes `text`. NULL clears the line. */
static void show_progress(char *text) {
  if (isatty(STDERR_FILENO)) {
    (void)fprintf(stderr, "\r%s\033[K", text != NULL ? text : "");
  }
  g_free(text);
}

static void on_search_progress([[maybe_unused]] void *data, const struct race_result *result) {
  show_progress(result->finished ? NULL
                                 : message_format("race.progress", "runs", NUMBER(result->runs),
                                                  "orders", NUMBER(result->order_count)));
}

static void on_plain_progress(void *data, uint32_t runs_done) {
  const struct asker *asker = data;
  show_progress(message_format("race.plain_progress", "runs", NUMBER(runs_done), "total",
                               NUMBER(asker->plain_runs)));
}

static bool may_repeat(void *data, unsigned effects) {
  struct asker *asker = data;
  asker->effects = effects;
  show_progress(NULL);
  asker->allowed = asker->allowed || repeat_ask(effects);
  asker->refused = !asker->allowed;
  return asker->allowed;
}

static int report(const struct invocation *invocation, const struct record_options *record,
                  struct race_result *result, struct asker *asker, GError **error) {
  g_autofree uint32_t *counts = NULL;
  const bool counting = asker->plain_runs > 0 && !asker->refused &&
                        !(result->gaps & RACE_GAP_STOPPED) && !race_is_endless(result);
  /* Only a complete search shows that no order has a side effect. */
  if (counting &&
      ((result->effects == 0 && result->complete) || may_repeat(asker, result->effects))) {
    counts = plain_count(record, result, asker->plain_runs, on_plain_progress, asker, error);
    show_progress(NULL);
  }
  g_autoptr(GString) text = g_string_new(NULL);
  const bool json = g_strcmp0(invocation->values[OPTION_FORMAT], "json") == 0;
  (json ? race_report_json : race_report_text)(text, result, counts);
  const int problem = program_print(text);
  if (asker->refused) {
    repeat_refuse(asker->effects, error);
  }
  return *error != NULL ? EXIT_FAILURE : program_print_status(problem, error);
}

int races_command(const struct invocation *invocation, char **operands, GError **error) {
  struct record_options record;
  struct input *input = program_open(invocation, operands, &record, error);
  if (input == NULL) {
    return EXIT_FAILURE;
  }
  struct asker asker = {.allowed = invocation_has(invocation, OPTION_ALLOW_SIDE_EFFECTS),
                        .plain_runs = (uint32_t)invocation_number(invocation, OPTION_PLAIN_RUNS)};
  const struct race_options options = {
      .window_ms = (uint32_t)invocation_number(invocation, OPTION_WINDOW),
      .max_runs = (uint32_t)invocation_number(invocation, OPTION_MAX_RUNS),
      .allow_side_effects = asker.allowed,
      .may_repeat = may_repeat};
  struct race_result *result = NULL;
  if (input->recording != NULL) {
    message_error(error, "race.needs_program", "name", input->name);
  } else if (record.browser) {
    message_error(error, "browser.no_schedule");
  } else {
    result = race_run(&record, options, on_search_progress, &asker, error);
  }
  if (result != NULL && result->order_count == 0) {
    message_error(error, "race.gap_stopped");
  }
  const int status = *error == NULL && result != NULL
                         ? report(invocation, &record, result, &asker, error)
                         : EXIT_FAILURE;
  race_result_free(result);
  input_free(input);
  return status;
}
