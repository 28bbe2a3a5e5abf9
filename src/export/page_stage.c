#include "export/page_stage.h"

#include <string.h>

#include "base/messages.h"
#include "export/markup.h"
#include "export/page.h"
#include "export/page_prose.h"
#include "learn/lesson_judge.h"
#include "view/ids.h"

/* Takes `text`. */
static void take_element(GString *out, const char *element, char *text) {
  markup_element(out, element, text);
  g_free(text);
}

static void open_details(GString *out, const char *attributes, const char *summary) {
  g_string_append_printf(out, "<details%s>", attributes);
  markup_element(out, "summary", summary);
}

static void append_line(GString *out, const char *text, struct place place) {
  g_string_append(out, "<li>");
  markup_element(out, "code", text);
  take_element(out, "small", place_describe(place));
}

/* The script accepts any list of the class "order" in a prediction's answer. */
static void append_stated(GString *out, const struct stated_output *output) {
  g_string_append(out, "<ol class=\"order\">");
  for (uint32_t i = 0; i < output->lines->len; i++) {
    const struct stated_line *line = stated_line_at(output, i);
    if (!line->place.never) {
      append_line(out, line->text, line->place);
    }
  }
  g_string_append(out, "</ol>\n");
}

static const struct printed_line *printed_at(const GArray *printed, guint index) {
  return &g_array_index(printed, struct printed_line, index);
}

static void append_runtime(GString *out, const struct run *run) {
  g_autofree char *runtime = message_format(
      run->runtime == RUNTIME_NODE ? "view.node" : "view.browser", "version", run->version);
  take_element(out, "p", message_format("export.observed", "runtime", runtime));
}

static void append_choices(GString *out, const char *question, const GPtrArray *choices, bool one) {
  markup_element(out, "p class=\"question\"", question);
  g_string_append_printf(out, "<div class=\"choices%s\">", one ? " one" : "");
  for (guint i = 0; i < choices->len; i++) {
    markup_element(out, "button", choices->pdata[i]);
  }
  g_string_append(out, "</div>\n");
  markup_element(out, "button class=\"check\"", message("export.check"));
  markup_element(out, "p class=\"right\" role=\"status\" hidden", message("export.right"));
  markup_element(out, "p class=\"wrong\" role=\"status\" hidden", message("export.wrong"));
  open_details(out, " class=\"answer\"", message("export.answer"));
}

static void ask_phase(GString *out, const char *line, const struct model *model,
                      const GArray *printed) {
  static const enum phase phases[] = {PHASE_TIMERS, PHASE_PENDING, PHASE_POLL, PHASE_CHECK,
                                      PHASE_CLOSE,  PHASE_MAIN,    PHASE_EXIT};
  g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
    g_ptr_array_add(choices, place_describe((struct place){.has_phase = true, .phase = phases[i]}));
  }
  g_autofree char *question = message_format("export.ask_phase", "line", line);
  append_choices(out, question, choices, true);
  for (guint i = 0; i < printed->len; i++) {
    if (strcmp(printed_at(printed, i)->text, line) == 0) {
      const enum phase phase = model_step(model, printed_at(printed, i)->step)->phase;
      g_string_append(out, "<ul class=\"order\"><li>");
      take_element(out, "code", place_describe((struct place){.has_phase = true, .phase = phase}));
      g_string_append(out, "</ul>\n");
      return;
    }
  }
}

static int alphabetically(const void *one, const void *other) {
  return strcmp(*(char *const *)one, *(char *const *)other);
}

static void ask_order(GString *out, const struct stage *stage, const GArray *printed) {
  g_autoptr(GPtrArray) choices = g_ptr_array_new();
  for (guint i = 0; i < printed->len; i++) {
    g_ptr_array_add(choices, printed_at(printed, i)->text);
  }
  for (guint i = 0; i < stage->outputs->len; i++) {
    const struct stated_output *output = stage->outputs->pdata[i];
    for (uint32_t at = 0; at < output->lines->len; at++) {
      char *text = stated_line_at(output, at)->text;
      if (!g_ptr_array_find_with_equal_func(choices, text, g_str_equal, NULL)) {
        g_ptr_array_add(choices, text);
      }
    }
  }
  g_ptr_array_sort(choices, alphabetically);
  append_choices(out,
                 message(choices->len > printed->len ? "export.ask_which" : "export.ask_lines"),
                 choices, false);
}

static void append_prediction(GString *out, const struct stage *stage, const struct model *model) {
  g_autoptr(GArray) printed = printed_lines(model);
  if (stage->ask_where) {
    ask_phase(out, stage_asked_line(stage)->text, model, printed);
  } else {
    ask_order(out, stage, printed);
  }
  append_runtime(out, model_run(model));
  g_autoptr(GString) observed = g_string_new(NULL);
  g_string_append(out, "<ol class=\"order\">");
  for (guint i = 0; i < printed->len; i++) {
    const struct printed_line *line = printed_at(printed, i);
    append_line(out, line->text, place_of_step(model, line->step));
    g_string_append_printf(observed, "%s\n", line->text);
  }
  g_string_append(out, "</ol>\n");
  for (guint i = 0; i < stage->outputs->len; i++) {
    g_autofree char *stated = stated_output_text(stage->outputs->pdata[i]);
    if (stated_output_applies(stage->outputs->pdata[i], model_run(model)->version) &&
        strcmp(stated, observed->str) != 0 && stage->outputs->len > 1) {
      markup_element(out, "p", message("export.also_possible"));
      append_stated(out, stage->outputs->pdata[i]);
    }
  }
  g_string_append(out, "</details>\n");
}

static bool append_walk(GString *out, const struct lesson *lesson, const struct stage *stage,
                        struct cut cut, GError **error) {
  g_autoptr(GArray) steps = stage_note_steps(stage, cut.model);
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint i = 0; i < steps->len; i++) {
    const struct note *note = &g_array_index(stage->notes, struct note, i);
    const uint32_t step = ids_get(steps, i);
    if (step == NEVER) {
      return lesson_error(error, lesson->path, note->line, "lesson.event_missing", "event",
                          note->event);
    }
    g_autofree char *words = block_text(note->words);
    g_ptr_array_add(notes, g_strdup_printf("%u/%u %s", i + 1, steps->len, words));
    cut.view.housekeeping |= model_step(cut.model, step)->housekeeping;
    g_string_append_printf(list, "<li data-step=\"%u\">", step);
    page_spans(list, note->words);
  }
  cut.notes = notes;
  cut.note_steps = steps;
  if (cut_is_abridged(&cut)) {
    markup_element(out, "p", message("export.abridged"));
  }
  cut.view.simple |= stage->simple;
  if (!page_player(out, &cut, error)) {
    return false;
  }
  open_details(out, "", message("export.all_notes"));
  g_string_append_printf(out, "<ol class=\"notes\">%s</ol></details>\n", list->str);
  return true;
}

static void append_task(GString *out, const struct stage *stage) {
  const struct stated_output *wanted = stage->outputs->pdata[0];
  markup_element(out, "p", message("export.wanted"));
  append_stated(out, wanted);
  if (wanted->exit_code != 0) {
    take_element(out, "p", message_format("export.wanted_exit", "code", NUMBER(wanted->exit_code)));
  }
  if (strstr(stage->program.source, KEEP_MARK) != NULL) {
    markup_element(out, "p", message("export.keep"));
  }
  for (guint i = 0; i < stage->hints->len; i++) {
    g_autofree char *summary = message_format("export.hint", "number", NUMBER(i + 1));
    open_details(out, "", summary);
    page_spans(g_string_append(out, "<p>"), stage->hints->pdata[i]);
    g_string_append(out, "</p></details>\n");
  }
  open_details(out, "", message("export.solution"));
  page_program(out, stage->solution.source);
  page_prose(out, stage->takeaway);
  g_string_append(out, "</details>\n");
}

bool page_stage(GString *out, const struct lesson *lesson, const struct stage *stage,
                const struct cut *cut, GError **error) {
  static const char *const titles[STAGE_KIND_COUNT] = {"export.idea", "export.predict",
                                                       "export.walk", "export.task"};
  g_string_append_printf(out, "<section class=\"%s\">", stage_names[stage->kind]);
  markup_element(out, "h2", message(titles[stage->kind]));
  page_prose(out, stage->prose);
  if (stage->kind != STAGE_IDEA) {
    if (stage->program.is_module) {
      markup_element(out, "p", message("export.is_module"));
    }
    page_program(out, stage->program.source);
  }
  if (stage->kind == STAGE_PREDICT) {
    append_prediction(out, stage, cut->model);
  } else if (stage->kind == STAGE_TASK) {
    append_task(out, stage);
  } else if (stage->kind == STAGE_WALK && !append_walk(out, lesson, stage, *cut, error)) {
    return false;
  }
  g_string_append(out, "</section>\n");
  return true;
}
