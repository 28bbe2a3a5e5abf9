/* Which lessons a command line names. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "learn/course.h"

/* A course, and which of its lessons were asked for. */
struct choice_of_lessons {
  struct course *course;
  uint32_t first, end;
  bool is_one;
};

/* `name` is an id, a number, a path, or NULL for the whole course. Free the choice's course. */
bool lesson_choose(const char *name, struct choice_of_lessons *choice, GError **error);
