/* A run as questions in Markdown, with the answers on a page of their own. */
#include <string.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "explain/explain.h"
#include "explain/order.h"
#include "explain/why.h"
#include "export/export.h"

enum {
  MOST_SOURCE_LINES = 200,
  MOST_PRINTED_LINES = 50,
  MOST_JOBS_NAMED = 12,
  SHORT_DELAY_MS = 10
};

struct sheet {
  const struct cut *cut;
  const struct model *model;
  struct digest *digest;
  uint32_t line_count;
  uint32_t number; /* of the last question */
  GString *questions, *answers;
};

/* Whether the punctuation at `at` could mean something to Markdown, inside a line or a table. */
static bool needs_escape(const char *text, const char *at) {
  if (g_ascii_ispunct(*at) && text + strspn(text, "0123456789") == at) {
    return true; /* it could begin a list, or another block */
  }
  if (strchr(".:-+=!", *at) != NULL) {
    return *at == ':' ? at[1] != ' ' : *at == '.' && g_ascii_tolower(at[-1]) == 'w'; /* links */
  }
  return g_ascii_ispunct(*at) && strchr(",;'\"?/()%", *at) == NULL;
}

/* Takes `text`, and appends it as plain words followed by `end`. */
static void append_words(GString *out, char *text, const char *end) {
  g_autoptr(GString) safe = g_string_new(NULL);
  safe_text_append(safe, g_strstrip(text), -1);
  for (const char *at = safe->str; *at != '\0'; at++) {
    g_string_append(out, needs_escape(safe->str, at) ? "\\" : "");
    g_string_append_c(out, *at);
  }
  g_string_append(out, end);
  g_free(text);
}

/* `text` is safe and ends with a newline. The fence is longer than any inside it. */
static void append_fenced(GString *out, const char *language, const char *text) {
  size_t longest = 2;
  for (const char *at = text; (at = strchr(at, '`')) != NULL; at += strspn(at, "`")) {
    longest = MAX(longest, strspn(at, "`"));
  }
  g_autofree char *fence = g_strnfill(longest + 1, '`');
  g_string_append_printf(out, "%s%s\n%s%s\n\n", fence, language, text, fence);
}

static void append_source(GString *out, const struct source_file *file) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (uint32_t line = 0; line < file->line_count; line++) {
    const uint32_t start = file->line_starts[line];
    g_autofree char *code = g_strndup(file->text + start, file->line_starts[line + 1] - start);
    g_auto(GStrv) between_tabs = g_strsplit(g_strchomp(code), "\t", -1);
    g_autofree char *spaced = g_strjoinv("  ", between_tabs);
    g_string_append_printf(text, *spaced != '\0' ? "%3u  " : "%3u", line + 1);
    safe_text_append(text, spaced, -1);
    g_string_append_c(text, '\n');
  }
  append_fenced(out, "js", text->str);
}

/* Takes `question`. */
static void ask(struct sheet *sheet, char *question) {
  sheet->number++;
  GString *parts[] = {sheet->questions, sheet->answers};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
    g_string_append_printf(parts[i], "### %u. ", sheet->number);
    append_words(parts[i], g_strdup(question), "\n\n");
  }
  g_free(question);
}

static void start_table(struct sheet *sheet, const char *key, const char *rule) {
  g_string_append_printf(sheet->questions, "%s\n%s\n", message(key), rule);
  g_string_append_printf(sheet->answers, "%s\n%s\n", message(key), rule);
}

static struct console_line printed(const struct sheet *sheet, uint32_t index) {
  return console_lines_get(&sheet->digest->console, sheet->digest->console.outputs, index);
}

static char *printed_text(const struct sheet *sheet, uint32_t index) {
  g_autoptr(GString) raw = printed(sheet, index).text;
  GString *text = g_string_new(NULL);
  safe_text_append(text, raw->str, (gssize)raw->len);
  return g_string_free(text, FALSE);
}

static uint32_t printed_output(const struct sheet *sheet, uint32_t index) {
  const struct console_line line = printed(sheet, index);
  g_string_free(line.text, TRUE);
  return line.first_output;
}

/* Where the write stands in the program. NULL if no callback of the program made it. */
static const struct step *printed_step(const struct sheet *sheet, uint32_t index) {
  const struct output *output = model_output(sheet->model, printed_output(sheet, index));
  const struct step *step = model_step(sheet->model, output->step);
  return output->foreign || step->running == 0 ? NULL : step;
}

static bool follows_by_timing(const struct sheet *sheet, uint32_t index) {
  const struct step *earlier = printed_step(sheet, index - 1);
  const struct step *later = printed_step(sheet, index);
  if (earlier == NULL || later == NULL ||
      model_job(sheet->model, earlier->running)->started >=
          model_job(sheet->model, later->running)->started) {
    return false;
  }
  const struct ruling ruling = order_rule(sheet->model, earlier->running, later->running);
  return ruling.by_timing || ruling.by_outside;
}

static void ask_order(struct sheet *sheet) {
  ask(sheet, g_strdup(message("export.ask_order")));
  start_table(sheet, "export.order_columns", "|--:|---|---|");
  for (uint32_t index = 0; index < sheet->line_count; index++) {
    g_string_append_printf(sheet->questions, "| %u | | |\n", index + 1);
    g_string_append_printf(sheet->answers, "| %u | ", index + 1);
    append_words(sheet->answers, printed_text(sheet, index), " | ");
    append_words(sheet->answers, why_output_briefly(sheet->model, printed_output(sheet, index)),
                 " |\n");
  }
  g_string_append_c(sheet->questions, '\n');
  g_string_append_c(sheet->answers, '\n');
  for (uint32_t index = 1; index < sheet->line_count; index++) {
    if (follows_by_timing(sheet, index)) {
      append_words(
          sheet->answers,
          message_format("export.by_timing", "first", NUMBER(index), "second", NUMBER(index + 1)),
          "\n\n");
    }
  }
}

static char *queue_contents(const struct model *model, uint32_t step, enum queue queue) {
  uint32_t jobs[MOST_JOBS_NAMED];
  const uint32_t count = model_queue_jobs(model, step, queue, false, jobs, MOST_JOBS_NAMED);
  GString *text = g_string_new(count == 0 ? message("export.nothing") : "");
  for (uint32_t i = 0; i < count; i++) {
    g_autofree char *label = explain_job(model, jobs[i]);
    g_autofree char *place = explain_place(model, model_job(model, jobs[i])->site);
    g_string_append_printf(text, *place != '\0' ? "%s%s (%s)" : "%s%s%s", i > 0 ? "; " : "", label,
                           place);
  }
  const uint32_t total = model_queue_length(model, step, queue, false);
  if (total > count) {
    g_string_append_printf(text, " +%u", total - count);
  }
  return g_string_free(text, FALSE);
}

static bool has_short_timer(const struct model *model, uint32_t step) {
  for (uint32_t id = 1; id <= model_job_count(model); id++) {
    const struct job *job = model_job(model, id);
    if (job->queue == QUEUE_TIMERS && job->created <= step && job->delay_ms < SHORT_DELAY_MS) {
      return true;
    }
  }
  return false;
}

static void ask_queues(struct sheet *sheet, uint32_t step) {
  static const struct {
    enum queue queue;
    const char *name;
  } rows[] = {{QUEUE_NEXT_TICK, "view.next_tick"}, {QUEUE_PROMISE, "view.promise"},
              {QUEUE_TIMERS, "view.timers"},       {QUEUE_CHECK, "view.check"},
              {QUEUE_CLOSE, "view.close"},         {QUEUE_WAITING, "export.waiting"}};
  ask(sheet, g_strdup(message("export.ask_queues")));
  start_table(sheet, "export.queue_columns", "|---|---|");
  for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
    if (rows[i].queue != QUEUE_PROMISE || !model_run(sheet->model)->blind_to_promises) {
      g_string_append_printf(sheet->questions, "| %s | |\n", message(rows[i].name));
      g_string_append_printf(sheet->answers, "| %s | ", message(rows[i].name));
      append_words(sheet->answers, queue_contents(sheet->model, step, rows[i].queue), " |\n");
    }
  }
  g_string_append_c(sheet->questions, '\n');
  g_string_append_c(sheet->answers, '\n');
  if (has_short_timer(sheet->model, step)) {
    g_string_append_printf(sheet->answers, "%s\n\n", message("export.due_or_not"));
  }
  struct grid *grid = cut_draw(sheet->cut, sheet->digest, step, (struct screen_size){80, 24});
  g_autofree char *screen = grid_text(grid);
  append_fenced(sheet->answers, "text", screen);
  grid_free(grid);
}

/* The last line that follows one written further down in the program, or 0. */
static uint32_t surprising_line(const struct sheet *sheet) {
  for (uint32_t index = sheet->line_count; index-- > 1;) {
    const struct step *earlier = printed_step(sheet, index - 1);
    const struct step *later = printed_step(sheet, index);
    if (earlier != NULL && later != NULL && earlier->running != later->running &&
        model_site(sheet->model, earlier->site)->line >
            model_site(sheet->model, later->site)->line) {
      return index;
    }
  }
  return 0;
}

static void ask_why(struct sheet *sheet, uint32_t index) {
  g_autofree char *first = printed_text(sheet, index);
  g_autofree char *second = printed_text(sheet, index - 1);
  /* In the order of the source, which gives nothing away. */
  ask(sheet, message_format("export.ask_why", "first", first, "second", second));
  g_autoptr(GArray) links =
      why_before(sheet->model, printed_output(sheet, index - 1), printed_output(sheet, index));
  for (guint i = 0; i < links->len; i++) {
    append_words(sheet->answers, g_strdup(g_array_index(links, struct why_link, i).text), "\n\n");
  }
  g_string_append(sheet->questions, "&nbsp;\n\n&nbsp;\n\n");
}

static uint32_t end_of_script(const struct model *model) {
  const uint32_t script = model_step(model, 0)->running;
  return script != 0 ? model_job(model, script)->ended : NEVER;
}

static void write_sheet(struct sheet *sheet) {
  const struct model *model = sheet->model;
  const struct run *run = model_run(model);
  g_string_append(sheet->questions, EXPORT_MARK "\n\n# ");
  append_words(sheet->questions, message_format("export.title", "program", run->program), "\n\n");
  for (uint32_t id = 1; id <= model_file_count(model); id++) {
    const struct source_file *file = model_file(model, id);
    append_words(
        sheet->questions,
        message_format(file->is_module ? "export.a_module" : "export.a_script", "file", file->path),
        "\n\n");
    append_source(sheet->questions, file);
  }
  g_string_append_printf(sheet->questions, "## %s\n\n", message("export.questions"));
  g_string_append_printf(sheet->answers, "<div style=\"break-before: page\"></div>\n\n## %s\n\n",
                         message("export.answers"));
  g_autofree char *runtime = message_format(
      run->runtime == RUNTIME_NODE ? "view.node" : "view.browser", "version", run->version);
  append_words(sheet->answers, message_format("export.observed", "runtime", runtime), "\n\n");
  if (sheet->line_count > 0) {
    ask_order(sheet);
  }
  if (end_of_script(model) != NEVER && run->runtime == RUNTIME_NODE) {
    ask_queues(sheet, end_of_script(model));
  }
  if (surprising_line(sheet) != 0) {
    ask_why(sheet, surprising_line(sheet));
  }
  ask(sheet, g_strdup(message("export.ask_ending")));
  append_words(sheet->answers, explain_ending(model), "\n");
}

bool export_worksheet(GString *out, const struct cut *cut, GError **error) {
  struct sheet sheet = {.cut = cut, .model = cut->model, .digest = digest_new(cut->model)};
  digest_update(sheet.digest);
  sheet.line_count = console_lines_count(&sheet.digest->console, sheet.digest->console.outputs);
  uint64_t source_lines = 0;
  for (uint32_t id = 1; id <= model_file_count(cut->model); id++) {
    source_lines += model_file(cut->model, id)->line_count;
  }
  const bool fits = source_lines <= MOST_SOURCE_LINES && sheet.line_count <= MOST_PRINTED_LINES;
  if (fits) {
    g_autoptr(GString) answers = g_string_new(NULL);
    sheet.questions = out;
    sheet.answers = answers;
    write_sheet(&sheet);
    g_string_append(out, answers->str);
  } else {
    message_error(error, "export.long_worksheet", "most_source", NUMBER(MOST_SOURCE_LINES),
                  "most_printed", NUMBER(MOST_PRINTED_LINES), "source", NUMBER(source_lines),
                  "printed", NUMBER(sheet.line_count));
  }
  digest_free(sheet.digest);
  return fits;
}
