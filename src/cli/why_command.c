#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "cli/commands.h"
#include "cli/program.h"
#include "explain/explain.h"
#include "explain/timing.h"
#include "explain/why.h"

/* A line of the console belongs to the write that began it. */
struct console_line {
  uint32_t output;
  GString *text;
};

static void clear_line(void *line) { g_string_free(((struct console_line *)line)->text, TRUE); }

static GArray *console_lines(const struct model *model) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(struct console_line));
  g_array_set_clear_func(lines, clear_line);
  GString *open = NULL;
  const uint32_t count = model_output_count(model, model_step_count(model) - 1);
  for (uint32_t id = 1; id <= count; id++) {
    const struct output *output = model_output(model, id);
    for (const char *at = output->text, *end = at + output->text_bytes; at < end;) {
      if (open == NULL) {
        const struct console_line line = {.output = id, .text = g_string_new(NULL)};
        g_array_append_val(lines, line);
        open = line.text;
      }
      const char *newline = memchr(at, '\n', (size_t)(end - at));
      safe_text_append(open, at, (newline != NULL ? newline : end) - at);
      at = newline != NULL ? newline + 1 : end;
      open = newline != NULL ? NULL : open;
    }
  }
  return lines;
}

/* The output of the line that `word` names: by its number, else its whole text, else a part of it.
 * Of equal lines it takes the first that is not `taken`. 0 if there is none. */
static uint32_t find_output(const GArray *lines, const char *word, uint32_t taken) {
  guint64 number = 0;
  if (lines->len > 0 && g_ascii_string_to_unsigned(word, 10, 1, lines->len, &number, NULL)) {
    return g_array_index(lines, struct console_line, number - 1).output;
  }
  uint32_t best = 0;
  int best_fit = 0;
  for (guint i = 0; i < lines->len; i++) {
    const struct console_line *line = &g_array_index(lines, struct console_line, i);
    const int fit = 1 + 2 * (line->output != taken) + (strcmp(line->text->str, word) == 0);
    if (fit > best_fit && strstr(line->text->str, word) != NULL) {
      best = line->output;
      best_fit = fit;
    }
  }
  return best;
}

static void append_links(GString *out, const GArray *links) {
  for (guint i = 0; i < links->len; i++) {
    const struct why_link *link = &g_array_index(links, struct why_link, i);
    safe_text_take_line(out, "",
                        link->step == NEVER ? g_strdup(link->text)
                                            : message_format("why.at_step", "text", link->text,
                                                             "step", NUMBER(link->step)));
  }
}

static void append_figure(GString *out, const struct model *model, const char *key,
                          uint64_t time_us, uint32_t job, uint32_t step) {
  g_autofree char *time = explain_duration(time_us);
  g_autofree char *label = explain_job(model, job);
  safe_text_take_line(out, "",
                      message_format(key, "time", time, "job", label, "step", NUMBER(step)));
}

static void append_timing(GString *out, const struct model *model) {
  struct timing timing = {};
  timing_advance(&timing, model, model_step_count(model));
  g_string_append_c(out, '\n');
  if (timing.longest_callback != 0) {
    append_figure(out, model, "why.longest", timing_duration_us(model, timing.longest_callback),
                  timing.longest_callback, model_job(model, timing.longest_callback)->started);
  }
  if (model_run(model)->runtime == RUNTIME_NODE) {
    append_figure(out, model, "why.lag", timing.lag_us, 0, timing.lag_step);
  }
  if (timing.latest_timer != 0) {
    append_figure(out, model, "why.latest", timing_lateness_us(model, timing.latest_timer),
                  timing.latest_timer, model_job(model, timing.latest_timer)->started);
  }
  if (timing.timer_count > 1) {
    append_figure(out, model, "why.mean_lateness", timing.total_lateness_us / timing.timer_count, 0,
                  0);
  }
}

static void append_overview(GString *out, const struct model *model, const GArray *lines) {
  if (lines->len == 0) {
    safe_text_take_line(out, "", g_strdup(message("why.no_output")));
  }
  for (guint i = 0; i < lines->len; i++) {
    const struct console_line *line = &g_array_index(lines, struct console_line, i);
    g_string_append_printf(out, "%3u  %s\n", i + 1, line->text->str);
    if (i + 1 == lines->len || line[1].output != line->output) {
      safe_text_take_line(out, "       ", why_output_briefly(model, line->output));
    }
  }
  append_timing(out, model);
}

static int answer(const struct model *model, char **words, GError **error) {
  g_autoptr(GArray) lines = console_lines(model);
  g_autoptr(GString) out = g_string_new(NULL);
  uint32_t outputs[2] = {};
  for (size_t i = 0; i < G_N_ELEMENTS(outputs) && words[i] != NULL; i++) {
    outputs[i] = find_output(lines, words[i], outputs[0]);
    if (outputs[i] == 0) {
      message_error(error, "why.no_such_line", "word", words[i], "count", NUMBER(lines->len));
      return EXIT_FAILURE;
    }
  }
  if (outputs[0] == 0) {
    append_overview(out, model, lines);
  } else {
    if (outputs[1] != 0 && outputs[1] < outputs[0]) {
      safe_text_take_line(out, "", g_strdup(message("why.other_way_round")));
    }
    g_autoptr(GArray) links =
        outputs[1] == 0 ? why_output(model, outputs[0]) : why_before(model, outputs[0], outputs[1]);
    append_links(out, links);
  }
  return program_print_status(program_print(out), error);
}

int why_command(const struct invocation *invocation, char **operands, GError **error) {
  struct recording *recording = program_record(invocation, operands, error);
  struct model *model = recording != NULL ? recording_model(recording, error) : NULL;
  recording_free(recording);
  int status = model != NULL ? program_report(model) : EXIT_FAILURE;
  if (status == EXIT_SUCCESS) {
    status = answer(model, operands + !invocation_has(invocation, OPTION_EVAL), error);
  }
  model_free(model);
  return status;
}
