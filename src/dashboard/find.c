/* Finds steps: by number, by line, by breakpoint and by text. */
#include <string.h>

#include "base/messages.h"
#include "dashboard/internal.h"
#include "term/prompt.h"

/* Steps that arrive at one of `lines`, or that print `text`. */
struct quarry {
  const struct model *model;
  GHashTable *lines;
  const char *text;
};

static gpointer line_key(uint32_t file, uint32_t line) {
  return GSIZE_TO_POINTER((gsize)file << 32 | line);
}

static gpointer line_of_step(const struct model *model, uint32_t step) {
  const struct site *site = model_site(model, model_step(model, step)->site);
  return site->kind != SITE_SCRIPT ? line_key(site->file, site->line) : NULL;
}

/* The part before any NUL byte is searched, with case ignored. */
static bool prints(const struct quarry *quarry, const struct step *step) {
  return quarry->text != NULL && step->kind == STEP_OUTPUT &&
         strcasestr(model_output(quarry->model, step->subject)->text, quarry->text) != NULL;
}

static bool is_hit(const struct quarry *quarry, uint32_t index) {
  const struct step *step = model_step(quarry->model, index);
  if (prints(quarry, step)) {
    return true;
  }
  if (step->site == 0 || step->kind == STEP_RETURN || step->kind == STEP_THROW ||
      step->kind == STEP_SUSPEND || step->kind == STEP_CALL) {
    return false;
  }
  gpointer line = line_of_step(quarry->model, index);
  return g_hash_table_contains(quarry->lines, line) &&
         (step->kind == STEP_STATEMENT || index == 0 ||
          line_of_step(quarry->model, index - 1) != line ||
          model_step(quarry->model, index - 1)->kind == STEP_CALL);
}

/* Going back from step 0 wraps around, and so ends the search too. */
static uint32_t hunt(const struct quarry *quarry, uint32_t from, int direction, uint32_t end) {
  const bool any_line = g_hash_table_size(quarry->lines) > 0;
  for (uint32_t step = from + (uint32_t)direction; step < end; step += (uint32_t)direction) {
    if (any_line ? is_hit(quarry, step) : prints(quarry, model_step(quarry->model, step))) {
      return step;
    }
  }
  return NEVER;
}

static uint32_t hunt_lines(const struct dashboard *dashboard, const struct source_line *lines,
                           guint count, uint32_t from, int direction, uint32_t end) {
  g_autoptr(GHashTable) set = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < count; i++) {
    g_hash_table_add(set, line_key(lines[i].file, lines[i].line));
  }
  return count > 0 ? hunt(&(struct quarry){model_of(dashboard), .lines = set}, from, direction, end)
                   : NEVER;
}

static void run_to(struct dashboard *dashboard, const struct source_line *lines, guint count,
                   int direction, const char *failure) {
  const uint32_t step = hunt_lines(dashboard, lines, count, dashboard->view.step, direction,
                                   model_step_count(model_of(dashboard)));
  if (step != NEVER) {
    moves_jump(dashboard, step);
  } else {
    dashboard_say(dashboard, failure, "line", NUMBER(count > 0 ? lines->line : 0));
  }
}

static const struct source_line *breakpoints_of(const struct dashboard *dashboard) {
  return (const void *)dashboard->program->breakpoints->data;
}

uint32_t find_breakpoint(const struct dashboard *dashboard, uint32_t from, uint32_t to) {
  return hunt_lines(dashboard, breakpoints_of(dashboard), dashboard->program->breakpoints->len,
                    from, 1, to + 1);
}

void find_continue(struct dashboard *dashboard, int argument) {
  run_to(dashboard, breakpoints_of(dashboard), dashboard->program->breakpoints->len, argument,
         "dashboard.no_breakpoint");
}

void find_toggle_breakpoint(struct dashboard *dashboard, struct source_line line) {
  GArray *breakpoints = dashboard->program->breakpoints;
  for (guint i = 0; i < breakpoints->len; i++) {
    if (memcmp(&breakpoints_of(dashboard)[i], &line, sizeof line) == 0) {
      g_array_remove_index(breakpoints, i);
      return;
    }
  }
  g_array_append_val(breakpoints, line);
}

static bool read_number(struct dashboard *dashboard, const char *answer, uint32_t least,
                        uint32_t most, uint32_t *number) {
  if (answer == NULL) {
    return false;
  }
  g_autofree char *digits = g_strstrip(g_strdup(answer));
  guint64 value = 0;
  if (!g_ascii_string_to_unsigned(digits, 10, least, most, &value, NULL)) {
    dashboard_say(dashboard, "dashboard.not_in_range", "text", answer, "least", NUMBER(least),
                  "most", NUMBER(most));
    return false;
  }
  *number = (uint32_t)value;
  return true;
}

/* The line that the source pane is about, or line 1 of the program if that pane is hidden. */
static struct source_line current_line(struct dashboard *dashboard) {
  const struct source_line line = dashboard_survey(dashboard, NULL).line;
  return line.file != 0 ? line
                        : (struct source_line){MIN(model_file_count(model_of(dashboard)), 1), 1};
}

void find_set_breakpoint(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  find_toggle_breakpoint(dashboard, current_line(dashboard));
}

static void run_to_line(struct dashboard *dashboard, struct source_line line) {
  run_to(dashboard, &line, 1, dashboard->direction,
         dashboard->direction > 0 ? "dashboard.line_not_ahead" : "dashboard.line_not_behind");
}

static void on_line(void *data, const char *answer) {
  struct source_line line = current_line(data);
  if (read_number(data, answer, 1, MAX(model_file(model_of(data), line.file)->line_count, 1),
                  &line.line)) {
    run_to_line(data, line);
  }
}

void find_line(struct dashboard *dashboard, int argument) {
  dashboard->direction = argument;
  if (dashboard->view.focus == PANE_SOURCE) {
    run_to_line(dashboard, current_line(dashboard));
  } else {
    prompt_line(dashboard->term,
                message(argument > 0 ? "dashboard.ask_line" : "dashboard.ask_line_back"), "",
                on_line, dashboard);
  }
}

static void on_step(void *data, const char *answer) {
  uint32_t step = 0;
  if (read_number(data, answer, 0, MAX(model_step_count(model_of(data)), 1) - 1, &step)) {
    moves_jump(data, step);
  }
}

void find_go_to(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  prompt_line(dashboard->term, message("dashboard.ask_step"), "", on_step, dashboard);
}

/* Adds the lines that hold `text`, and returns the first, in the file `shown` if it has any. */
static struct source_line add_matching_lines(const struct quarry *quarry, uint32_t shown) {
  struct source_line first = {};
  for (uint32_t id = 1; id <= model_file_count(quarry->model); id++) {
    const struct source_file *file = model_file(quarry->model, id);
    for (const char *at = file->text; (at = strcasestr(at, quarry->text)) != NULL;) {
      const uint32_t line = source_file_line(file, (uint32_t)(at - file->text));
      g_hash_table_add(quarry->lines, line_key(id, line));
      if (first.file == 0 || (id == shown && first.file != shown)) {
        first = (struct source_line){id, line};
      }
      at = file->text + file->line_starts[line];
    }
  }
  return first;
}

void find_match(struct dashboard *dashboard, int argument) {
  if (dashboard->search == NULL) {
    find_search(dashboard, argument);
    return;
  }
  g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
  const struct quarry quarry = {model_of(dashboard), lines, dashboard->search};
  const uint32_t shown = current_line(dashboard).file;
  const struct source_line first = add_matching_lines(&quarry, shown);
  const uint32_t count = model_step_count(quarry.model);
  uint32_t step = hunt(&quarry, dashboard->view.step, argument, count);
  if (step == NEVER && (step = hunt(&quarry, argument > 0 ? NEVER : count, argument,
                                    argument > 0 ? dashboard->view.step + 1 : count)) != NEVER) {
    dashboard_say(dashboard, "dashboard.search_wrapped");
  }
  if (step != NEVER) {
    moves_jump(dashboard, step);
  } else if (first.file != 0 && first.file != shown) {
    dashboard_say(dashboard, "dashboard.search_elsewhere", "file",
                  model_file(quarry.model, first.file)->path, "line", NUMBER(first.line));
  } else if (first.file != 0) {
    dashboard->view.focus = PANE_SOURCE;
    dashboard->view.cursor = first.line - 1;
    dashboard_say(dashboard, "dashboard.search_never_ran", "line", NUMBER(first.line));
  } else {
    dashboard_say(dashboard, "dashboard.search_failed", "text", dashboard->search);
  }
}

static void on_search(void *data, const char *answer) {
  struct dashboard *dashboard = data;
  if (answer != NULL && *answer != '\0') {
    g_free(dashboard->search);
    dashboard->search = g_strdup(answer);
    find_match(dashboard, 1);
  }
}

void find_search(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  prompt_line(dashboard->term, message("dashboard.ask_search"), "", on_search, dashboard);
}
