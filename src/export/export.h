/* The formats of `loopscope export`, and saving them. */
#pragma once

#include <glib.h>

#include "export/reel.h"
#include "learn/course.h"
#include "record/recorder.h"

/* Near the start of every export, where it tells them from files that must not be replaced. */
#define EXPORT_MARK "<!-- Exported by loopscope -->"

/* Appends a whole file. Fails if the cut is more than the format can hold. */
typedef bool export_format(GString *out, const struct cut *cut, GError **error);
export_format export_page, export_picture, export_worksheet;

/* Lessons of a course, from `first` up to `end`. */
struct handout {
  const struct course *course;
  uint32_t first, end;
  struct record_options record; /* names the Node */
  struct cut cut;               /* how their runs are drawn */
};

/* Runs their programs, and appends one page. */
bool export_lessons(GString *out, const struct handout *handout, GError **error);

/* Saves atomically. Refuses to replace a file that is not an export. */
bool export_save(const char *path, const GString *contents, GError **error);

/* Makes those refusals early, and one more: `path` must not be `input`, which may be NULL. */
bool export_can_save(const char *path, const char *input, GError **error);
