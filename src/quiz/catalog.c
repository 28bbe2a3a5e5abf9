#include "quiz/catalog.h"

#include <jansson.h>
#include <string.h>

#include "base/messages.h"
#include "base/paths.h"

static json_t *course_topics(void) {
  static json_t *course;
  if (course == NULL) {
    g_autofree char *path = paths_data("lessons/course.json");
    course = json_load_file(path, 0, NULL);
  }
  return json_object_get(course, "topics");
}

static int compare_names(const void *one, const void *other) {
  return strcmp(*(char *const *)one, *(char *const *)other);
}

static GPtrArray *programs_in(const char *folder) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
    if (g_regex_match_simple("^[\\w-]+\\.([cm]?js|loop)$", name, 0, 0)) {
      g_ptr_array_add(names, g_strdup(name));
    }
  }
  g_ptr_array_sort(names, compare_names);
  return names;
}

static void add_folder(GPtrArray *puzzles, const char *shelf, const char *topic, bool levelled) {
  g_autofree char *relative = g_build_filename("lessons", shelf, topic, NULL);
  g_autofree char *folder = paths_data(relative);
  g_autoptr(GPtrArray) names = programs_in(folder);
  struct puzzle *last = NULL;
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *id = g_strdup_printf("%s/%.*s", topic, (int)strcspn(name, "."), name);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (last == NULL || strcmp(last->id, id) != 0) {
      last = g_new(struct puzzle, 1);
      *last = (struct puzzle){.id = g_intern_string(id),
                              .topic = topic,
                              .level = levelled ? CLAMP(name[0] - '0', 1, QUIZ_LEVELS) : 0};
      g_ptr_array_add(puzzles, last);
    }
    if (last->path == NULL || g_str_has_suffix(name, ".loop")) {
      last->path = g_intern_string(path);
    }
  }
}

static GPtrArray *puzzles, *topics;

static void load(void) {
  if (puzzles != NULL) {
    return;
  }
  puzzles = g_ptr_array_new();
  topics = g_ptr_array_new();
  const char *topic;
  json_t *lessons;
  json_object_foreach(course_topics(), topic, lessons) {
    const guint before = puzzles->len;
    add_folder(puzzles, "puzzles", topic, true);
    add_folder(puzzles, "questions", topic, false);
    if (puzzles->len > before) {
      g_ptr_array_add(topics, (char *)topic);
    }
  }
  g_ptr_array_add(topics, NULL);
}

const GPtrArray *catalog_puzzles(void) {
  load();
  return puzzles;
}

const char *const *catalog_topics(void) {
  load();
  return (const char *const *)topics->pdata;
}

const struct puzzle *catalog_find(const char *id) {
  load();
  for (guint i = 0; i < puzzles->len; i++) {
    const struct puzzle *puzzle = puzzles->pdata[i];
    if (strcmp(puzzle->id, id) == 0) {
      return puzzle;
    }
  }
  return NULL;
}

const char *catalog_topic_name(const char *topic) {
  g_autofree char *key = g_strconcat("topics.", topic, NULL);
  return message(key);
}

struct input *puzzle_open(const struct puzzle *puzzle, GError **error) {
  if (g_str_has_suffix(puzzle->path, ".loop")) {
    return input_open(puzzle->path, error);
  }
  g_autofree char *code = NULL;
  if (!g_file_get_contents(puzzle->path, &code, NULL, error)) {
    return NULL;
  }
  /* A puzzle's own name could give its answer away. */
  g_autofree char *name =
      g_strconcat(puzzle->level > 0 ? "puzzle" : "demo", strrchr(puzzle->path, '.'), NULL);
  return input_from_code(name, code, error);
}

struct record_options puzzle_record_options(const char *name, struct record_options record) {
  return (struct record_options){.node = record.node,
                                 .stdin_fd = -1,
                                 .module_type =
                                     g_str_has_suffix(name, ".mjs") ? "module" : "commonjs"};
}

char *puzzle_spoken_text(const struct puzzle *puzzle, GError **error) {
  const int stem_bytes = (int)(strrchr(puzzle->path, '.') - puzzle->path);
  g_autofree char *path =
      g_strdup_printf("%.*s.%s.md", stem_bytes, puzzle->path, messages_language());
  char *text = NULL;
  return g_file_get_contents(path, &text, NULL, error) ? text : NULL;
}
