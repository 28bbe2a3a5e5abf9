#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "browser/browser.h"
#include "cli/commands.h"
#include "cli/program.h"
#include "cli/repeat.h"
#include "compare/compare_screen.h"
#include "compare/compare_text.h"
#include "explain/explain.h"
#include "race/hints.h"
#include "race/race.h"
#include "race/rerun.h"
#include "record/schedule.h"

/* A side is a recording, or a program and the way to run it. */
struct source {
  struct input *input;
  struct record_options options;
};

/* An option that is given twice has a value for each side. If nothing else tells the sides apart,
 * one that is given once stands against its default, and without any it is the module type. */
static void tell_apart(const struct invocation *invocation, bool two_inputs,
                       struct source sources[SIDE_COUNT]) {
  struct record_options *left = &sources[0].options;
  const struct {
    enum option_id id;
    const char **value;
  } choices[] = {{OPTION_SCHEDULE, &left->schedule},
                 {OPTION_NODE, &left->node},
                 {OPTION_INPUT_TYPE, &left->module_type}};
  bool apart = two_inputs;
  if (left->browser && !two_inputs) {
    left->browser = browser_is_page(left->name);
    apart = true;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
    char **given = invocation->lists[choices[i].id];
    const char *first = given != NULL && given[1] != NULL ? given[0] : NULL;
    *choices[i].value = first != NULL ? first : *choices[i].value;
    apart |= first != NULL;
  }
  for (size_t i = 0; !apart && choices[i].id != OPTION_INPUT_TYPE; i++) {
    apart = *choices[i].value != NULL;
    *choices[i].value = NULL;
  }
  if (!apart) {
    left->module_type = "commonjs";
    sources[1].options.module_type = "module";
  }
}

static bool open_sources(const struct invocation *invocation, char **operands,
                         struct source sources[SIDE_COUNT], GError **error) {
  struct record_options asked;
  if (!program_options(invocation, operands, &asked, error) ||
      (sources[0].input = program_input(invocation, operands, error)) == NULL) {
    return false;
  }
  const char *second = operands[!invocation_has(invocation, OPTION_EVAL)];
  sources[0].options = sources[1].options = input_record_options(sources[0].input, asked);
  if (second != NULL) {
    if ((sources[1].input = input_open(second, error)) == NULL) {
      return false;
    }
    sources[1].options = input_record_options(sources[1].input, asked);
  } else if (sources[0].input->recording != NULL) {
    message_error(error, "compare.one_recording", "name", sources[0].input->name);
    return false;
  }
  tell_apart(invocation, second != NULL, sources);
  return true;
}

static struct model *model_of(const struct source *source, GError **error) {
  struct recording *recording =
      source->input != NULL ? g_steal_pointer(&source->input->recording) : NULL;
  bool lacks_input = false;
  if (recording == NULL) {
    struct rerun rerun;
    rerun_init(&rerun, &source->options);
    rerun.options.stdin_fd = rerun_open_stdin(&rerun);
    recording = recorder_run(&rerun.options, error);
    if (rerun.options.stdin_fd >= 0) {
      close(rerun.options.stdin_fd);
    }
    lacks_input = rerun.lacks_input;
    rerun_done(&rerun);
  }
  struct model *model = recording != NULL ? recording_model(recording, error) : NULL;
  recording_free(recording);
  if (model != NULL && source->input != NULL && (hints_gaps(model, lacks_input) & RACE_GAP_INPUT)) {
    safe_text_complain(message("race.gap_input"));
  }
  return model;
}

static bool record_sides(const struct invocation *invocation, struct source sources[SIDE_COUNT],
                         struct model *models[SIDE_COUNT], GError **error) {
  if ((models[0] = model_of(&sources[0], error)) == NULL) {
    return false;
  }
  if (sources[1].input == NULL && !invocation_has(invocation, OPTION_ALLOW_SIDE_EFFECTS)) {
    const unsigned effects = model_run(models[0])->effects;
    if (effects != 0 && !repeat_ask(effects)) {
      repeat_refuse(effects, error);
      return false;
    }
    sources[1].options.forbid_side_effects = effects == 0;
  }
  return (models[1] = model_of(&sources[1], error)) != NULL;
}

enum { FACET_COUNT = 4 };

/* What a side may be called by. Its title holds those that differ from the other side's. */
static void list_facets(const struct source *source, const struct model *model,
                        char *facets[FACET_COUNT]) {
  const struct run *run = model_run(model);
  const char *type = source->options.module_type;
  const bool is_module = type != NULL
                             ? g_str_equal(type, "module")
                             : model_file(model, MIN(model_file_count(model), 1))->is_module;
  const char *token = source->options.schedule;
  facets[0] = g_strdup(source->options.name);
  /* A runtime that did not start has told no version. */
  const char *named = source->options.node != NULL ? source->options.node : source->options.name;
  facets[1] = run->version == NULL || *run->version == '\0'
                  ? g_strdup(named)
                  : message_format(run->runtime == RUNTIME_NODE ? "view.node" : "view.browser",
                                   "version", run->version);
  facets[2] = g_strdup(message(is_module ? "compare.module" : "compare.commonjs"));
  facets[3] =
      message_format(token == NULL || g_str_equal(token, SCHEDULE_USUAL) ? "compare.usual_timing"
                                                                         : "compare.schedule",
                     "token", token != NULL ? token : "");
}

static void make_titles(const struct source sources[SIDE_COUNT], struct model *models[SIDE_COUNT],
                        char *titles[SIDE_COUNT]) {
  char *facets[SIDE_COUNT][FACET_COUNT];
  for (int side = 0; side < SIDE_COUNT; side++) {
    list_facets(&sources[side], models[side], facets[side]);
  }
  for (int side = 0; side < SIDE_COUNT; side++) {
    const char *differing[FACET_COUNT + 1] = {facets[side][0]};
    for (int i = 0, count = 0; i < FACET_COUNT; i++) {
      if (strcmp(facets[0][i], facets[1][i]) != 0) {
        differing[count++] = facets[side][i];
      }
    }
    titles[side] = g_strjoinv(", ", (char **)differing);
  }
  for (int i = 0; i < SIDE_COUNT * FACET_COUNT; i++) {
    g_free(facets[i / FACET_COUNT][i % FACET_COUNT]);
  }
}

static int show(const struct invocation *invocation, const struct comparison *comparison,
                GError **error) {
  if (!isatty(STDOUT_FILENO)) {
    g_autoptr(GString) text = g_string_new(NULL);
    compare_text(text, comparison);
    return program_print_status(program_print(text), error);
  }
  struct term *term = term_open(!invocation_has(invocation, OPTION_NO_MOUSE), error);
  if (term == NULL) {
    return EXIT_FAILURE;
  }
  compare_screen_push(term, comparison);
  term_paint(term);
  const int status = term_run(term);
  term_close(term);
  return status;
}

static int compare(const struct invocation *invocation, const struct source sources[SIDE_COUNT],
                   struct model *models[SIDE_COUNT], GError **error) {
  char *titles[SIDE_COUNT];
  make_titles(sources, models, titles);
  for (int side = 0; side < SIDE_COUNT && *error == NULL; side++) {
    g_autofree char *failure = explain_failure_to_start(models[side]);
    if (failure != NULL) {
      message_error(error, "compare.of_side", "title", titles[side], "text", failure);
    }
  }
  if (*error != NULL) {
    g_free(titles[0]);
    g_free(titles[1]);
    return EXIT_FAILURE;
  }
  struct comparison *comparison = comparison_new(titles, models);
  models[0] = models[1] = NULL;
  const int status = show(invocation, comparison, error);
  comparison_free(comparison);
  return status;
}

int compare_command(const struct invocation *invocation, char **operands, GError **error) {
  struct source sources[SIDE_COUNT] = {};
  struct model *models[SIDE_COUNT] = {};
  const bool recorded = open_sources(invocation, operands, sources, error) &&
                        record_sides(invocation, sources, models, error);
  const int status = recorded ? compare(invocation, sources, models, error) : EXIT_FAILURE;
  for (int side = 0; side < SIDE_COUNT; side++) {
    model_free(models[side]);
    g_clear_pointer(&sources[side].input, input_free);
  }
  return status;
}
