/* Tries what loopscope depends on, and says what to do about each fault. */
#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/paths.h"
#include "base/safe_text.h"
#include "browser/browser.h"
#include "cli/commands.h"
#include "cli/program.h"
#include "explain/explain.h"
#include "term/term.h"

/* Last, because it defines hundreds of common words as macros. */
#include <term.h>

enum { VERDICT_COLS = 7, TIMEOUT_SECONDS = 60 };

enum verdict { GOOD, NOTE, FAULT };

struct checkup {
  GString *text;
  bool faulty;
};

static const char test_program[] = "require('fs').stat('.', () => {\n"
                                   "  setImmediate(() => {\n"
                                   "    setTimeout(() => console.log('timers'), 1);\n"
                                   "    console.log('check');\n"
                                   "  });\n"
                                   "  Promise.resolve().then(() => console.log('promise'));\n"
                                   "  process.nextTick(() => console.log('nextTick'));\n"
                                   "  console.log('poll');\n"
                                   "});\n";

static const struct {
  const char *line;
  enum queue queue;
  enum phase phase;
} test_outputs[] = {{"poll", QUEUE_POLL, PHASE_POLL},
                    {"nextTick", QUEUE_NEXT_TICK, PHASE_POLL},
                    {"promise", QUEUE_PROMISE, PHASE_POLL},
                    {"check", QUEUE_CHECK, PHASE_CHECK},
                    {"timers", QUEUE_TIMERS, PHASE_TIMERS}};

/* Takes `text`. */
static void say(struct checkup *checkup, enum verdict verdict, char *text) {
  static const char *const words[] = {"doctor.good", "doctor.note", "doctor.fault"};
  const char *word = message(words[verdict]);
  g_string_append_printf(checkup->text, "%s%*s", word, MAX(VERDICT_COLS - text_width(word), 1), "");
  safe_text_append(checkup->text, g_strdelimit(text, "\n", ' '), -1);
  g_string_append_c(checkup->text, '\n');
  checkup->faulty |= verdict == FAULT;
  g_free(text);
}

static void check_files(struct checkup *checkup) {
  static const char *const files[] = {"runtime/probe.node",  "runtime/boot.cjs",
                                      "runtime/agent.js",    "runtime/page.js",
                                      "lessons/course.json", "assets/export/page.js"};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = paths_data(files[i]);
    if (access(path, R_OK) != 0) {
      say(checkup, FAULT, message_format("doctor.file_missing", "path", path));
    }
  }
  if (!checkup->faulty) {
    g_autofree char *folder = paths_data("");
    say(checkup, GOOD,
        message_format("doctor.files", "version", LOOPSCOPE_VERSION, "path", folder));
  }
}

/* The first line that the test program did not print from the right place, or NULL. */
static const char *misplaced_line(const struct model *model) {
  const uint32_t count = model_output_count(model, model_step_count(model) - 1);
  size_t seen = 0;
  for (uint32_t id = 1; id <= count && seen < G_N_ELEMENTS(test_outputs); id++) {
    const struct output *output = model_output(model, id);
    const struct step *step = model_step(model, output->step);
    seen += g_str_has_prefix(output->text, test_outputs[seen].line) &&
            step->phase == test_outputs[seen].phase &&
            model_job(model, step->running)->queue == test_outputs[seen].queue;
  }
  return seen < G_N_ELEMENTS(test_outputs) ? test_outputs[seen].line : NULL;
}

static void judge_run(struct checkup *checkup, const struct model *model, const char *node) {
  const struct run *run = model_run(model);
  char *failure = explain_failure_to_start(model);
  if (failure != NULL) {
    say(checkup, FAULT, failure);
    return;
  }
  g_autofree char *path = g_find_program_in_path(node);
  say(checkup, GOOD,
      message_format("doctor.node", "version", run->version, "path", path != NULL ? path : node));
  g_autofree char *uv = g_strdup_printf("%u.%u.%u", run->uv_version >> 16,
                                        run->uv_version >> 8 & 0xff, run->uv_version & 0xff);
  say(checkup, GOOD,
      message_format(run->timers_last ? "doctor.libuv_timers_last" : "doctor.libuv_timers_first",
                     "version", uv));
  const char *line = misplaced_line(model);
  say(checkup, line == NULL ? GOOD : FAULT,
      line == NULL ? g_strdup(message("doctor.hooks"))
                   : message_format("doctor.hooks_wrong", "line", line));
  if (run->blind_to_promises) {
    say(checkup, NOTE, g_strdup(message("doctor.blind")));
  }
}

static void check_node(struct checkup *checkup, const char *node) {
  const struct record_options options = {.node = node,
                                         .name = "[doctor]",
                                         .source = test_program,
                                         .module_type = "commonjs",
                                         .stdin_fd = -1,
                                         .timeout_seconds = TIMEOUT_SECONDS};
  g_autoptr(GError) error = NULL;
  struct recording *recording = recorder_run(&options, &error);
  struct model *model = recording != NULL ? recording_model(recording, &error) : NULL;
  if (model != NULL) {
    judge_run(checkup, model, node != NULL ? node : "node");
  } else {
    say(checkup, FAULT, g_strdup(error->message));
  }
  model_free(model);
  recording_free(recording);
}

/* Only --browser needs one, so its absence is no fault. */
static void check_browser(struct checkup *checkup) {
  g_autoptr(GError) error = NULL;
  g_autofree char *path = browser_find(&error);
  say(checkup, path != NULL ? GOOD : NOTE,
      path != NULL ? message_format("doctor.browser", "path", path)
                   : message_format("doctor.no_browser", "cause", error->message));
}

static void judge_terminal(struct checkup *checkup, const char *name) {
  struct winsize size = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) {
    size = (struct winsize){.ws_col = (uint16_t)tigetnum("cols"),
                            .ws_row = (uint16_t)tigetnum("lines")};
  }
  const int colours = MAX(tigetnum("colors"), 0);
  const bool fits = size.ws_col >= TERM_MIN_COLS && size.ws_row >= TERM_MIN_ROWS;
  say(checkup, fits ? GOOD : FAULT,
      message_format(fits ? "doctor.terminal" : "term.too_small", "name", name, "cols",
                     NUMBER(size.ws_col), "rows", NUMBER(size.ws_row), "colours", NUMBER(colours),
                     "min_cols", NUMBER(TERM_MIN_COLS), "min_rows", NUMBER(TERM_MIN_ROWS)));
  if (colours < 256) {
    say(checkup, NOTE, g_strdup(message("doctor.few_colours")));
  }
  if (!text_can_show("─")) {
    say(checkup, NOTE, g_strdup(message("doctor.not_utf8")));
  }
}

static void check_terminal(struct checkup *checkup) {
  if (!isatty(STDOUT_FILENO)) {
    say(checkup, NOTE, g_strdup(message("doctor.no_terminal")));
    return;
  }
  const char *name = g_getenv("TERM") != NULL ? g_getenv("TERM") : "";
  int problem = 0;
  if (setupterm(name, STDOUT_FILENO, &problem) == OK && tigetstr("cup") != NULL) {
    judge_terminal(checkup, name);
  } else {
    say(checkup, FAULT, message_format("term.unfit", "name", name));
  }
  del_curterm(cur_term);
}

int doctor_command(const struct invocation *invocation, [[maybe_unused]] char **operands,
                   GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  struct checkup checkup = {.text = text};
  check_files(&checkup);
  if (!checkup.faulty) {
    check_node(&checkup, invocation->values[OPTION_NODE]);
  }
  check_browser(&checkup);
  check_terminal(&checkup);
  const int status = program_print_status(program_print(text), error);
  return checkup.faulty ? EXIT_FAILURE : status;
}
