/* The first screen: the course with its progress, the quiz, and a way to any program. */
#pragma once

#include <glib.h>

#include "dashboard/dashboard.h"
#include "learn/course.h"
#include "record/recorder.h"

/* Opens the lesson at `first_lesson` in place of Home, unless that is -1.
 * Returns the exit status. */
int home_main(const struct course *course, int first_lesson, const struct record_options *record,
              struct dashboard_options options, GError **error);
