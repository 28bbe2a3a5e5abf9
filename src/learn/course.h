/* A list of lessons in chapters. Opening it reads only their titles. */
#pragma once

#include <glib.h>
#include <stdint.h>

struct course_entry {
  char *id;  /* its file's name, without ".md" */
  char *key; /* under which progress and the student's copies are kept */
  char *path;
  char *title;
  char *chapter; /* "" if the course has none */
  bool is_ours;  /* it came with loopscope */
};

struct course {
  GArray *entries;    /* of struct course_entry; never empty */
  GHashTable *topics; /* private */
};

/* `path` is a lesson's file, a folder of lessons, or NULL for loopscope's own course. */
struct course *course_open(const char *path, GError **error);
void course_free(struct course *course);

static inline const struct course_entry *course_at(const struct course *course, uint32_t index) {
  return &g_array_index(course->entries, struct course_entry, index);
}

/* The place of the lesson with this id or key, or -1. */
int course_find(const struct course *course, const char *name);

/* The ids of the lessons that teach a quiz topic, NULL-terminated; NULL for an unknown topic. */
const char *const *course_topic_lessons(const struct course *course, const char *topic);
