/* Lessons as one page. With several, it shows the contents or the lesson that its address names. */
#include <string.h>

#include "base/messages.h"
#include "base/release.h"
#include "explain/explain.h"
#include "export/export.h"
#include "export/markup.h"
#include "export/page.h"
#include "export/page_stage.h"
#include "learn/lesson_check.h"
#include "learn/lesson_desk.h"
#include "learn/lesson_judge.h"
#include "record/input.h"
#include "record/shareable.h"

static struct recording *record_stage(const struct stage *stage, const char *path,
                                      const struct record_options *base, GError **error) {
  struct input *input = input_open(path, error);
  if (input == NULL) {
    return NULL;
  }
  struct recording *recording =
      input->recording != NULL
          ? g_steal_pointer(&input->recording)
          : lesson_record_stage(input_record_options(input, desk_options(base, stage, path)), stage,
                                error);
  input_free(input);
  return recording;
}

/* A sentence if the run cannot stand for the stage, else NULL. */
static char *unfitness(const struct stage *stage, const struct model *model) {
  const struct run *run = model_run(model);
  char *failure = explain_failure_to_start(model);
  if (failure != NULL || run->ending == ENDING_INTERRUPTED) {
    return failure != NULL ? failure : explain_ending(model);
  }
  g_autofree char *wanted = release_name(stage->oldest_node);
  return release_of(run->version) >= stage->oldest_node
             ? NULL
             : message_format("export.too_old", "wanted", wanted, "version", run->version);
}

static struct model *run_stage(const struct lesson *lesson, const struct stage *stage,
                               const struct record_options *base, GError **error) {
  struct desk desk = {};
  g_autofree char *path = stage->recording != NULL
                              ? g_strdup(stage->recording)
                              : desk_write(&desk, "example", stage->program, error);
  struct recording *recording = path != NULL ? record_stage(stage, path, base, error) : NULL;
  desk_done(&desk);
  struct model *model = recording != NULL ? shareable_model(recording, error) : NULL;
  recording_free(recording);
  char *fault = model != NULL ? unfitness(stage, model) : NULL;
  if (fault != NULL) {
    lesson_take_error(error, lesson->path, stage->program.line, fault);
    g_clear_pointer(&model, model_free);
  }
  return model;
}

static bool append_stage(GString *out, const struct lesson *lesson, const struct stage *stage,
                         const struct handout *handout, GError **error) {
  if (stage->kind == STAGE_IDEA || stage->kind == STAGE_TASK) {
    return page_stage(out, lesson, stage, NULL, error);
  }
  struct model *model = run_stage(lesson, stage, &handout->record, error);
  if (model == NULL) {
    return false;
  }
  struct cut cut = handout->cut;
  cut.model = model;
  cut.last = model_step_count(model) - 1;
  const bool appended = page_stage(out, lesson, stage, &cut, error);
  model_free(model);
  return appended;
}

static void append_link(GString *out, const char *id, const char *text) {
  g_autofree char *fragment = g_uri_escape_string(id, NULL, FALSE);
  g_autofree char *element = g_strdup_printf("a href=\"#%s\"", fragment);
  markup_element(out, element, text);
}

static bool append_lesson(GString *out, const struct handout *handout, uint32_t index,
                          GError **error) {
  const struct course_entry *entry = course_at(handout->course, index);
  struct lesson *lesson = lesson_open(entry->path, messages_language(), error);
  if (lesson == NULL) {
    return false;
  }
  markup_text(g_string_append(out, "<article id=\""), entry->id);
  g_string_append(out, "\">\n");
  const bool one_of_many = handout->end - handout->first > 1;
  if (one_of_many) {
    append_link(out, "", message("export.contents"));
  }
  markup_element(out, "h1", lesson->title);
  bool appended = true;
  for (guint i = 0; appended && i < lesson->stages->len; i++) {
    appended = append_stage(out, lesson, lesson->stages->pdata[i], handout, error);
  }
  if (index + 1 < handout->end) {
    g_autofree char *next = message_format("export.next_lesson", "title", entry[1].title);
    append_link(g_string_append(out, "<footer>"), entry[1].id, next);
    g_string_append(out, "</footer>");
  }
  g_string_append(out, "</article>\n");
  lesson_free(lesson);
  return appended;
}

static void append_contents(GString *out, const struct handout *handout) {
  markup_element(g_string_append(out, "<nav>"), "h1", message("export.course"));
  const char *chapter = "";
  for (uint32_t index = handout->first; index < handout->end; index++) {
    const struct course_entry *entry = course_at(handout->course, index);
    if (strcmp(entry->chapter, chapter) != 0) {
      markup_element(out, "h2", chapter = entry->chapter);
    }
    g_autofree char *title = g_strdup_printf("%u. %s", index + 1, entry->title);
    append_link(out, entry->id, title);
  }
  g_string_append(out, "</nav>\n");
}

bool export_lessons(GString *out, const struct handout *handout, GError **error) {
  const bool many = handout->end - handout->first > 1;
  g_autoptr(GString) body = g_string_new(many ? "<main class=\"course\">\n" : "<main>\n");
  for (uint32_t index = handout->first; index < handout->end; index++) {
    if (!append_lesson(body, handout, index, error)) {
      return false;
    }
  }
  if (many) {
    append_contents(body, handout);
  }
  g_string_append(body, "</main>\n");
  return page_wrap(
      out, many ? message("export.course") : course_at(handout->course, handout->first)->title,
      body, error);
}
