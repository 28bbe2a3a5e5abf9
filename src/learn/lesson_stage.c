#include "learn/lesson_stage.h"

#include <string.h>

#include "base/messages.h"
#include "base/release.h"
#include "record/schedule.h"

enum { MAX_EXIT_CODE = 255 };

const char *const stage_names[STAGE_KIND_COUNT] = {"Idea", "Predict", "Walk", "Task"};

static void note_clear(void *data) {
  struct note *note = data;
  g_free(note->anchor.text);
  g_free(note->event);
}

static void stated_line_clear(void *line) { g_free(((struct stated_line *)line)->text); }

static void stated_output_free(void *output) {
  g_array_unref(((struct stated_output *)output)->lines);
  g_free(output);
}

void stage_free(void *data) {
  struct stage *stage = data;
  g_ptr_array_unref(stage->prose);
  g_ptr_array_unref(stage->outputs);
  g_array_unref(stage->notes);
  g_ptr_array_unref(stage->hints);
  g_ptr_array_unref(stage->takeaway);
  g_free(stage->schedule);
  g_free(stage->recording);
  g_free(stage->runtime);
  g_free(stage->clicks[0]);
  g_free(stage);
}

static struct stage *stage_new(uint32_t line) {
  struct stage *stage = g_new(struct stage, 1);
  *stage = (struct stage){.line = line,
                          .prose = g_ptr_array_new(),
                          .outputs = g_ptr_array_new_with_free_func(stated_output_free),
                          .notes = g_array_new(FALSE, FALSE, sizeof(struct note)),
                          .hints = g_ptr_array_new(),
                          .takeaway = g_ptr_array_new()};
  g_array_set_clear_func(stage->notes, note_clear);
  return stage;
}

static GStrv split_words(const char *text) { return g_regex_split_simple("\\s+", text, 0, 0); }

/* What follows "NAME=" in `word`, or NULL. */
static const char *value_of(const char *word, const char *name) {
  const size_t name_bytes = strlen(name);
  return strncmp(word, name, name_bytes) == 0 && word[name_bytes] == '=' ? word + name_bytes + 1
                                                                         : NULL;
}

static bool take_number(const char *word, const char *name, uint32_t most, uint32_t *number) {
  const char *value = value_of(word, name);
  guint64 parsed = 0;
  if (value == NULL || !g_ascii_string_to_unsigned(value, 10, 0, most, &parsed, NULL)) {
    return false;
  }
  *number = (uint32_t)parsed;
  return true;
}

static bool take_text(const char *word, const char *name, char **text) {
  const char *value = value_of(word, name);
  return value != NULL && *value != '\0' && *text == NULL && (*text = g_strdup(value)) != NULL;
}

static bool take_flag(const char *word, const char *name, bool *flag) {
  *flag |= strcmp(word, name) == 0;
  return strcmp(word, name) == 0;
}

static bool take_setting(struct stage *stage, const char *word) {
  if (stage->kind == STAGE_IDEA) {
    return false;
  }
  if (take_flag(word, "simple", &stage->simple) ||
      release_parse(value_of(word, "from"), false, &stage->oldest_node)) {
    return true;
  }
  if (stage->kind == STAGE_TASK) {
    return take_flag(word, "always", &stage->always);
  }
  if (take_text(word, "recording", &stage->recording) ||
      take_text(word, "runtime", &stage->runtime) || take_text(word, "click", &stage->clicks[0])) {
    return true;
  }
  if (stage->kind == STAGE_PREDICT) {
    return take_flag(word, "where", &stage->ask_where);
  }
  struct schedule schedule;
  return take_flag(word, "search", &stage->search) ||
         (take_text(word, "schedule", &stage->schedule) &&
          schedule_parse(stage->schedule, &schedule, NULL));
}

static bool read_heading(struct stage *stage, struct section section, GError **error) {
  g_autofree char *text = block_text(section.blocks[0]);
  g_auto(GStrv) words = split_words(text);
  while (stage->kind < STAGE_KIND_COUNT && g_strcmp0(words[0], stage_names[stage->kind]) != 0) {
    stage->kind++;
  }
  if (stage->kind == STAGE_KIND_COUNT) {
    return lesson_error(error, section.path, stage->line, "lesson.bad_heading", "word", text);
  }
  for (char **word = words + 1; *word != NULL; word++) {
    if (!take_setting(stage, *word)) {
      return lesson_error(error, section.path, stage->line, "lesson.bad_setting", "word", *word);
    }
  }
  if ((stage->recording == NULL) != (stage->runtime == NULL)) {
    return lesson_error(error, section.path, stage->line, "lesson.half_recording");
  }
  if (stage->recording != NULL) {
    g_autofree char *folder = g_path_get_dirname(section.path);
    g_autofree char *name = stage->recording;
    stage->recording = g_build_filename(folder, name, NULL);
  }
  return true;
}

static const char *code_of(const struct block *block) {
  return block->spans->len > 0 ? block_span(block, 0)->text : "";
}

static bool read_program(struct stage *stage, const char *path, const struct block *block,
                         char **words, GError **error) {
  struct lesson_program program = {.source = code_of(block), .line = block->line};
  bool is_solution = false;
  for (; *words != NULL; words++) {
    if (!take_flag(*words, "module", &program.is_module) &&
        !(stage->kind == STAGE_TASK && take_flag(*words, "solution", &is_solution))) {
      return lesson_error(error, path, block->line, "lesson.bad_setting", "word", *words);
    }
  }
  struct lesson_program *slot = is_solution ? &stage->solution : &stage->program;
  if (slot->source != NULL) {
    return lesson_error(error, path, block->line, "lesson.second_program");
  }
  *slot = program;
  return true;
}

static bool read_output(struct stage *stage, const char *path, const struct block *block,
                        char **words, GError **error) {
  struct stated_output *output = g_new0(struct stated_output, 1);
  output->line = block->line;
  output->lines = g_array_new(FALSE, FALSE, sizeof(struct stated_line));
  g_array_set_clear_func(output->lines, stated_line_clear);
  g_ptr_array_add(stage->outputs, output);
  for (uint32_t exit_code = 0; *words != NULL; words++) {
    if (!take_number(*words, "exit", MAX_EXIT_CODE, &exit_code) &&
        !release_parse(value_of(*words, "from"), false, &output->oldest_node) &&
        !release_parse(value_of(*words, "until"), true, &output->newest_node)) {
      return lesson_error(error, path, block->line, "lesson.bad_setting", "word", *words);
    }
    output->exit_code = (int)exit_code;
  }
  g_auto(GStrv) rows = g_strsplit(code_of(block), "\n", -1);
  for (uint32_t row = 0; rows[row] != NULL && rows[row + 1] != NULL; row++) {
    struct stated_line line = {.text = g_strdup(rows[row]), .line = block->line + 1 + row};
    const bool known = place_take(line.text, &line.place);
    g_array_append_val(output->lines, line);
    if (!known) {
      return lesson_error(error, path, line.line, "lesson.bad_place");
    }
  }
  return true;
}

/* Takes the event off the front of `item`, which leaves the note's words. */
static bool read_note(struct stage *stage, const char *path, struct block *item, GError **error) {
  if (item->spans->len < 2 || block_span(item, 0)->style != SPAN_CODE) {
    return lesson_error(error, path, item->line, "lesson.bad_note");
  }
  struct note note = {
      .event = g_strdup(block_span(item, 0)->text), .words = item, .line = item->line};
  const bool known = anchor_parse(note.event, &note.anchor);
  g_array_append_val(stage->notes, note);
  g_array_remove_index(item->spans, 0);
  g_strchug(block_span(item, 0)->text);
  return known || lesson_error(error, path, item->line, "lesson.bad_event", "event", note.event);
}

static void take_words(struct stage *stage, struct block *block) {
  const bool in_task = stage->kind == STAGE_TASK;
  g_ptr_array_add(in_task && block->quoted               ? stage->takeaway
                  : in_task && block->kind == BLOCK_ITEM ? stage->hints
                                                         : stage->prose,
                  block);
}

static bool read_block(struct stage *stage, const char *path, struct block *block, GError **error) {
  if (stage->kind != STAGE_IDEA && block->kind == BLOCK_CODE) {
    g_auto(GStrv) words = split_words(block->info);
    if (g_strcmp0(words[0], "js") == 0) {
      return read_program(stage, path, block, words + 1, error);
    }
    return g_strcmp0(words[0], "output") == 0
               ? read_output(stage, path, block, words + 1, error)
               : lesson_error(error, path, block->line, "lesson.bad_fence");
  }
  if (stage->kind == STAGE_WALK) {
    return block->kind == BLOCK_ITEM ? read_note(stage, path, block, error)
                                     : lesson_error(error, path, block->line, "lesson.bad_note");
  }
  take_words(stage, block);
  return true;
}

static void inherit(struct stage *stage, const struct stage *earlier) {
  if (earlier == NULL || stage->program.source != NULL ||
      (stage->kind != STAGE_PREDICT && stage->kind != STAGE_WALK)) {
    return;
  }
  stage->program = earlier->program;
  if (stage->outputs->len == 0) {
    g_ptr_array_unref(stage->outputs);
    stage->outputs = g_ptr_array_ref(earlier->outputs);
  }
}

/* The message key for what the stage lacks, or NULL. */
static const char *lack_of(const struct stage *stage) {
  if (stage->kind == STAGE_IDEA) {
    return stage->prose->len == 0 ? "lesson.no_words" : NULL;
  }
  if (stage->program.source == NULL) {
    return "lesson.no_program";
  }
  if (stage->outputs->len == 0 && (stage->kind != STAGE_WALK || stage->search)) {
    return "lesson.no_output";
  }
  if (stage->kind == STAGE_WALK) {
    return stage->notes->len == 0 ? "lesson.no_notes" : NULL;
  }
  if (stage->kind == STAGE_PREDICT) {
    return stage->ask_where && stage_asked_line(stage) == NULL ? "lesson.no_phase" : NULL;
  }
  return stage->outputs->len > 1          ? "lesson.second_output"
         : stage->solution.source == NULL ? "lesson.no_solution"
                                          : NULL;
}

struct stage *stage_read(struct section section, const struct stage *earlier, GError **error) {
  struct stage *stage = stage_new(section.blocks[0]->line);
  bool valid = read_heading(stage, section, error);
  for (uint32_t index = 1; valid && index < section.count; index++) {
    valid = read_block(stage, section.path, section.blocks[index], error);
  }
  inherit(stage, earlier);
  stage->solution.is_module = stage->program.is_module;
  if (valid && lack_of(stage) != NULL) {
    valid = lesson_error(error, section.path, stage->line, lack_of(stage));
  }
  if (!valid) {
    g_clear_pointer(&stage, stage_free);
  }
  return stage;
}

bool stage_translate(struct stage *stage, struct section section, GError **error) {
  const uint32_t line = section.blocks[0]->line;
  g_autofree char *heading = block_text(section.blocks[0]);
  if (strcmp(heading, stage_names[stage->kind]) != 0) {
    return lesson_error(error, section.path, line, "lesson.other_heading", "word",
                        stage_names[stage->kind]);
  }
  const uint32_t wanted_items = stage->hints->len + stage->notes->len;
  g_ptr_array_set_size(stage->prose, 0);
  g_ptr_array_set_size(stage->hints, 0);
  g_ptr_array_set_size(stage->takeaway, 0);
  uint32_t notes = 0;
  for (uint32_t index = 1; index < section.count; index++) {
    if (stage->kind != STAGE_WALK) {
      take_words(stage, section.blocks[index]);
    } else if (notes++ < stage->notes->len) {
      g_array_index(stage->notes, struct note, notes - 1).words = section.blocks[index];
    }
  }
  const uint32_t items = notes + stage->hints->len;
  return items == wanted_items ||
         lesson_error(error, section.path, line, "lesson.other_count", "count", NUMBER(items),
                      "wanted", NUMBER(wanted_items));
}
