#include "learn/lesson.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/messages.h"
#include "learn/lesson_stage.h"
#include "record/input_text.h"

enum { MAX_MEGABYTES = 1 };

bool lesson_take_error(GError **error, const char *path, uint32_t line, char *text) {
  message_take_error(error, g_strdup_printf("%s:%u: %s", path, line, text));
  g_free(text);
  return false;
}

static char *read_text(const char *path, GError **error) {
  struct stat status;
  const bool found = stat(path, &status) == 0;
  if (found && (!S_ISREG(status.st_mode) || status.st_size > MAX_MEGABYTES << 20)) {
    lesson_error(error, path, 1, "lesson.too_large", "limit", NUMBER(MAX_MEGABYTES));
    return NULL;
  }
  g_autofree char *text = NULL;
  size_t len_bytes = 0;
  if (!found || !g_file_get_contents(path, &text, &len_bytes, NULL)) {
    message_error(error, "input.unreadable", "name", path, "reason", g_strerror(errno));
    return NULL;
  }
  const char *end = NULL;
  if (!g_utf8_validate(text, (gssize)len_bytes, &end)) {
    uint32_t line = 1;
    for (const char *at = text; at < end; at++) {
      line += *at == '\n';
    }
    lesson_error(error, path, line, "lesson.not_utf8");
    return NULL;
  }
  GString *plain = input_text_plain(text, len_bytes);
  /* Outside a fence, a no-break space after a mark is never meant, so an editor put them all in. */
  static const char unmeant[] = "^ *+(`{3,}+|~{3,}+)(?s:.*?)(?:^ *+\\1|\\z)(*SKIP)(*FAIL)|"
                                "^(?:#+|-|\\*)\u00a0";
  if (g_regex_match_simple(unmeant, plain->str, G_REGEX_MULTILINE, 0)) {
    g_string_replace(plain, "\u00a0", " ", 0);
  }
  return g_string_free(plain, FALSE);
}

static bool is_heading(const struct block *block, uint32_t level) {
  return block->kind == BLOCK_HEADING && block->level == level;
}

/* Takes the file's title, and returns what follows as struct section. */
static GArray *read_sections(struct lesson *lesson, const char *path, GError **error) {
  g_autofree char *text = read_text(path, error);
  if (text == NULL) {
    return NULL;
  }
  GPtrArray *document = markdown_parse(text);
  g_ptr_array_add(lesson->documents, document);
  struct block **blocks = (struct block **)document->pdata;
  if (document->len == 0 || !is_heading(blocks[0], 1)) {
    lesson_error(error, path, document->len > 0 ? blocks[0]->line : 1, "lesson.no_title");
    return NULL;
  }
  if (document->len == 1 || !is_heading(blocks[1], 2)) {
    lesson_error(error, path, blocks[document->len > 1]->line, "lesson.no_section");
    return NULL;
  }
  g_free(lesson->title);
  lesson->title = block_text(blocks[0]);
  GArray *sections = g_array_new(FALSE, FALSE, sizeof(struct section));
  for (uint32_t index = 1; index < document->len; index++) {
    if (is_heading(blocks[index], 2)) {
      const struct section section = {.path = path, .blocks = blocks + index};
      g_array_append_val(sections, section);
    }
    g_array_index(sections, struct section, sections->len - 1).count++;
  }
  return sections;
}

static bool read_stages(struct lesson *lesson, GError **error) {
  g_autoptr(GArray) sections = read_sections(lesson, lesson->path, error);
  const struct stage *earlier = NULL;
  for (uint32_t index = 0; sections != NULL && index < sections->len; index++) {
    struct stage *stage =
        stage_read(g_array_index(sections, struct section, index), earlier, error);
    if (stage == NULL) {
      return false;
    }
    g_ptr_array_add(lesson->stages, stage);
    earlier = stage->kind == STAGE_PREDICT || stage->kind == STAGE_WALK ? stage : earlier;
  }
  return sections != NULL;
}

static bool translate(struct lesson *lesson, const char *path, GError **error) {
  g_autoptr(GArray) sections = read_sections(lesson, path, error);
  if (sections == NULL) {
    return false;
  }
  for (uint32_t index = 0; index < MIN(sections->len, lesson->stages->len); index++) {
    if (!stage_translate(lesson->stages->pdata[index],
                         g_array_index(sections, struct section, index), error)) {
      return false;
    }
  }
  const struct section *last = &g_array_index(sections, struct section, sections->len - 1);
  return sections->len == lesson->stages->len ||
         lesson_error(error, path, last->blocks[0]->line, "lesson.other_sections", "count",
                      NUMBER(sections->len), "wanted", NUMBER(lesson->stages->len));
}

const char *lesson_ending(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot != NULL && g_ascii_strcasecmp(dot, ".md") == 0 ? dot : NULL;
}

char *lesson_words_path(const char *path, const char *language) {
  const char *ending = lesson_ending(path);
  if (language != NULL && ending != NULL) {
    g_autofree char *translated =
        g_strdup_printf("%.*s.%s%s", (int)(ending - path), path, language, ending);
    if (g_file_test(translated, G_FILE_TEST_EXISTS)) {
      return g_steal_pointer(&translated);
    }
  }
  return g_strdup(path);
}

struct lesson *lesson_open(const char *path, const char *language, GError **error) {
  struct lesson *lesson = g_new(struct lesson, 1);
  *lesson = (struct lesson){.path = g_strdup(path),
                            .stages = g_ptr_array_new_with_free_func(stage_free),
                            .documents =
                                g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
  g_autofree char *words_path = lesson_words_path(path, language);
  if (!read_stages(lesson, error) ||
      (strcmp(words_path, path) != 0 && !translate(lesson, words_path, error))) {
    g_clear_pointer(&lesson, lesson_free);
  }
  return lesson;
}

void lesson_free(struct lesson *lesson) {
  if (lesson == NULL) {
    return;
  }
  g_ptr_array_unref(lesson->stages);
  g_ptr_array_unref(lesson->documents);
  g_free(lesson->path);
  g_free(lesson->title);
  g_free(lesson);
}

GArray *stage_note_steps(const struct stage *stage, const struct model *model) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  uint32_t from = 0;
  for (uint32_t index = 0; index < stage->notes->len; index++) {
    const uint32_t step =
        anchor_find(&g_array_index(stage->notes, struct note, index).anchor, model, from);
    g_array_append_val(steps, step);
    from = step != NEVER ? step + 1 : from;
  }
  return steps;
}

const struct stated_line *stage_asked_line(const struct stage *stage) {
  const struct stated_output *output = stage->outputs->pdata[0];
  for (uint32_t index = 0; index < output->lines->len; index++) {
    if (stated_line_at(output, index)->place.has_phase) {
      return stated_line_at(output, index);
    }
  }
  return NULL;
}
