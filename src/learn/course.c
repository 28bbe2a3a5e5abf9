#include "learn/course.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/messages.h"
#include "base/paths.h"
#include "learn/lesson.h"

enum { MAX_TITLE_BYTES = 256 };

static void entry_clear(void *data) {
  struct course_entry *entry = data;
  g_free(entry->id);
  g_free(entry->key);
  g_free(entry->path);
  g_free(entry->title);
  g_free(entry->chapter);
}

/* A lesson that is malformed still gets a row; opening it tells what is wrong. */
static char *read_title(const char *path, const char *id) {
  g_autofree char *words_path = lesson_words_path(path, messages_language());
  char line[MAX_TITLE_BYTES] = "";
  FILE *file = g_file_test(words_path, G_FILE_TEST_IS_REGULAR) ? fopen(words_path, "re") : NULL;
  const char *mark = file != NULL && fgets(line, sizeof line, file) ? strstr(line, "# ") : NULL;
  if (file != NULL) {
    (void)fclose(file);
  }
  g_autofree char *heading = g_utf8_make_valid(mark != NULL ? mark : id, -1);
  g_autoptr(GPtrArray) blocks = markdown_parse(heading);
  return blocks->len > 0 ? block_text(blocks->pdata[0]) : g_steal_pointer(&heading);
}

static void add_lesson(struct course *course, const char *path, const char *chapter, bool is_ours) {
  char *id = g_filename_display_basename(path);
  if (lesson_ending(id) != NULL) {
    id[lesson_ending(id) - id] = '\0';
  }
  /* Two teachers may each have an "intro", so the key tells where a lesson lives. */
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  const struct course_entry entry = {
      .id = id,
      .key = is_ours ? g_strdup(id) : g_strdup_printf("%s-%08x", id, g_str_hash(absolute)),
      .path = g_strdup(path),
      .title = read_title(path, id),
      .chapter = g_strdup(chapter),
      .is_ours = is_ours};
  g_array_append_val(course->entries, entry);
}

static GStrv strings_of(const json_t *array) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (size_t index = 0; index < json_array_size(array); index++) {
    const char *text = json_string_value(json_array_get(array, index));
    g_strv_builder_add(builder, text != NULL ? text : "");
  }
  return g_strv_builder_end(builder);
}

static void add_chapter(struct course *course, const char *folder, const json_t *chapter,
                        bool is_ours) {
  const char *title = json_string_value(json_object_get(chapter, messages_language()));
  title = title != NULL ? title : json_string_value(json_object_get(chapter, "en"));
  g_auto(GStrv) ids = strings_of(json_object_get(chapter, "lessons"));
  for (char **id = ids; *id != NULL; id++) {
    g_autofree char *name = g_strconcat(*id, ".md", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    add_lesson(course, path, title != NULL ? title : "", is_ours);
  }
}

static bool read_index(struct course *course, const char *folder, const char *path, bool is_ours,
                       GError **error) {
  json_error_t problem;
  json_t *root = json_load_file(path, 0, &problem);
  if (root == NULL) {
    return lesson_take_error(error, path, (uint32_t)MAX(problem.line, 1), g_strdup(problem.text));
  }
  const json_t *chapters = json_object_get(root, "chapters");
  for (size_t index = 0; index < json_array_size(chapters); index++) {
    add_chapter(course, folder, json_array_get(chapters, index), is_ours);
  }
  const char *topic = NULL;
  json_t *ids = NULL;
  json_object_foreach(json_object_get(root, "topics"), topic, ids) {
    g_hash_table_insert(course->topics, g_strdup(topic), strings_of(ids));
  }
  json_decref(root);
  return true;
}

static int compare_names(const void *one, const void *other) {
  return strverscmp(*(char *const *)one, *(char *const *)other);
}

static bool read_folder(struct course *course, const char *folder, bool is_ours, GError **error) {
  g_autofree char *index_path = g_build_filename(folder, "course.json", NULL);
  if (g_file_test(index_path, G_FILE_TEST_EXISTS)) {
    return read_index(course, folder, index_path, is_ours, error);
  }
  g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
    if (lesson_ending(name) != NULL && !g_pattern_match_simple("*.??.??", name) &&
        !g_str_has_prefix(name, "README") && name[0] != '.') {
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
  }
  g_ptr_array_sort(paths, compare_names);
  for (uint32_t index = 0; index < paths->len; index++) {
    add_lesson(course, paths->pdata[index], "", is_ours);
  }
  return listing != NULL;
}

struct course *course_open(const char *path, GError **error) {
  struct course *course = g_new(struct course, 1);
  course->entries = g_array_new(FALSE, FALSE, sizeof(struct course_entry));
  g_array_set_clear_func(course->entries, entry_clear);
  course->topics =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev);
  g_autofree char *place = path != NULL ? g_strdup(path) : paths_data("lessons");
  if (path != NULL && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
    add_lesson(course, path, "", false);
  } else if (!read_folder(course, place, path == NULL, error)) {
    g_clear_pointer(&course, course_free);
  } else if (course->entries->len == 0) {
    message_error(error, "lesson.empty_course", "path", place);
    g_clear_pointer(&course, course_free);
  }
  return course;
}

void course_free(struct course *course) {
  if (course != NULL) {
    g_array_unref(course->entries);
    g_hash_table_unref(course->topics);
    g_free(course);
  }
}

int course_find(const struct course *course, const char *name) {
  for (uint32_t index = 0; index < course->entries->len; index++) {
    const struct course_entry *entry = course_at(course, index);
    if (g_strcmp0(entry->id, name) == 0 || g_strcmp0(entry->key, name) == 0) {
      return (int)index;
    }
  }
  return -1;
}

const char *const *course_topic_lessons(const struct course *course, const char *topic) {
  return g_hash_table_lookup(course->topics, topic);
}
