/* One lesson on the terminal, stage by stage, and on to the next of its course. */
#pragma once

#include <stdint.h>

#include "dashboard/dashboard.h"
#include "learn/course.h"
#include "learn/progress.h"
#include "term/term.h"

/* What is pointed to must outlive the screen. */
struct classroom {
  struct term *term;
  const struct course *course;
  struct progress *progress;
  struct record_options record;
  struct dashboard_options options;
  bool is_alone; /* no screen lies below, so leaving is quitting */
};

/* Goes on where the student left off, unless the lesson is done. */
void lesson_screen_push(const struct classroom *classroom, uint32_t index);
