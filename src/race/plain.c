#include "race/plain.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/messages.h"
#include "race/rerun.h"
#include "record/input_text.h"

enum { DEFAULT_TIMEOUT_SECONDS = 60 };

struct setup {
  int stdin_fd;
  unsigned seconds;
  bool with_stderr;
};

static volatile sig_atomic_t interrupted;

static void on_interrupt([[maybe_unused]] int number) { interrupted = true; }

static void set_up_child(void *data) {
  const struct setup *setup = data;
  if (setup->stdin_fd >= 0) {
    dup2(setup->stdin_fd, STDIN_FILENO);
  }
  if (setup->with_stderr) {
    dup2(STDOUT_FILENO, STDERR_FILENO);
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(setup->seconds); /* it outlives exec, and ends a run that hangs */
}

static char *without_numbers(const char *text) {
  g_autoptr(GRegex) numbers = g_regex_new("[0-9][0-9.]*", G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(numbers, text, -1, 0, "0", 0, NULL);
}

/* Stderr holds paths and process ids, so it is read only where nothing else tells orders apart. */
static bool needs_stderr(const struct race_result *result) {
  for (uint32_t i = 0; i < result->order_count; i++) {
    for (uint32_t j = 0; j < i; j++) {
      if (result->orders[i].exit_code == result->orders[j].exit_code &&
          g_string_equal(result->orders[i].stdout_text, result->orders[j].stdout_text)) {
        return true;
      }
    }
  }
  return false;
}

/* Times and ports differ in every run, so an order also matches if only numbers do. */
static uint32_t find_order(const struct race_result *result, bool with_stderr, const char *text,
                           int exit_code) {
  g_autofree char *words = without_numbers(text);
  uint32_t alike = 0, alike_count = 0;
  for (uint32_t i = 0; i < result->order_count; i++) {
    const struct race_order *order = &result->orders[i];
    const char *its_text = (with_stderr ? order->console_text : order->stdout_text)->str;
    g_autofree char *its_words = without_numbers(its_text);
    if (order->exit_code != exit_code || strcmp(words, its_words) != 0) {
      continue;
    }
    if (strcmp(text, its_text) == 0) {
      return i;
    }
    alike = i;
    alike_count++;
  }
  return alike_count == 1 && result->prints_noise ? alike : result->order_count;
}

/* Node takes a byte order mark and any line ends, and the file's own place decides what it can
 * load. */
static bool runs_as_saved(const struct record_options *record) {
  g_autofree char *bytes = NULL;
  size_t len_bytes = 0;
  if (record->module_type != NULL || record->path == NULL ||
      !g_file_get_contents(record->path, &bytes, &len_bytes, NULL)) {
    return false;
  }
  g_autoptr(GString) plain = input_text_plain(bytes, len_bytes);
  return record->source == NULL || strcmp(plain->str, record->source) == 0;
}

/* A file for a program that has none, or that Node would not run as it was recorded. */
static char *write_copy(const struct record_options *record, GError **error) {
  g_autofree char *text = g_strdup(record->source);
  if (text == NULL && !g_file_get_contents(record->path, &text, NULL, error)) {
    return NULL;
  }
  const char *ending = strrchr(record->name, '.');
  if (record->module_type != NULL) {
    ending = g_str_equal(record->module_type, "module") ? ".mjs" : ".cjs";
  }
  g_autofree char *pattern = g_strconcat("loopscope-XXXXXX", ending != NULL ? ending : ".js", NULL);
  g_autofree char *path = NULL;
  const int fd = g_file_open_tmp(pattern, &path, error);
  if (fd < 0 || close(fd) != 0 || !g_file_set_contents(path, text, -1, error)) {
    return NULL;
  }
  return g_steal_pointer(&path);
}

static bool count_one(const struct rerun *rerun, char **command, const struct race_result *result,
                      bool with_stderr, uint32_t *counts, GError **error) {
  const double seconds = rerun->options.timeout_seconds;
  struct setup setup = {rerun_open_stdin(rerun),
                        seconds > 0 ? (unsigned)seconds + 1 : DEFAULT_TIMEOUT_SECONDS, with_stderr};
  g_autofree char *text = NULL;
  int status = 0;
  const bool ran =
      g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                   set_up_child, &setup, &text, NULL, &status, error);
  if (setup.stdin_fd >= 0) {
    close(setup.stdin_fd);
  }
  if (ran && !interrupted) {
    counts[find_order(result, with_stderr, text,
                      WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status))]++;
  }
  return ran;
}

static void take_back_guarantee(struct race_order *order) {
  if (order->likelihood == RACE_GUARANTEED) {
    order->likelihood = RACE_USUAL;
    g_free(order->reason);
    order->reason = g_strdup(message("race.reason_only_found"));
  }
}

uint32_t *plain_count(const struct record_options *record, struct race_result *result,
                      uint32_t runs, plain_cb *on_progress, void *data, GError **error) {
  const bool needs_copy = !runs_as_saved(record);
  g_autofree char *path =
      needs_copy ? write_copy(record, error) : g_canonicalize_filename(record->path, NULL);
  if (path == NULL) {
    return NULL;
  }
  struct rerun rerun;
  rerun_init(&rerun, record);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, record->node != NULL ? record->node : "node", path, NULL);
  if (record->arguments != NULL) {
    g_strv_builder_addv(builder, (const char **)record->arguments);
  }
  g_auto(GStrv) command = g_strv_builder_end(builder);
  uint32_t *counts = g_new0(uint32_t, result->order_count + 1);
  const bool with_stderr = needs_stderr(result);
  struct sigaction before;
  interrupted = false;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND},
            &before);
  for (uint32_t done = 0; done < runs && counts != NULL && !interrupted; done++) {
    on_progress(data, done);
    if (!count_one(&rerun, command, result, with_stderr, counts, error)) {
      g_clear_pointer(&counts, g_free);
    }
  }
  sigaction(SIGINT, &before, NULL);
  rerun_done(&rerun);
  if (needs_copy) {
    (void)g_unlink(path);
  }
  if (counts != NULL && counts[result->order_count] > 0) {
    take_back_guarantee(result->orders);
  }
  return counts;
}
