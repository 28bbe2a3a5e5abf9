/* Puts a lesson's programs into files, where Node can run them and the student can edit them. */
#pragma once

#include <glib.h>

#include "learn/lesson.h"
#include "record/recorder.h"

/* A temporary folder, made on first use and removed with all that lies in it. */
struct desk {
  char *folder;
};

void desk_done(struct desk *desk);

/* Writes the program as STEM.js or STEM.mjs, and returns its path. Free the result. */
char *desk_write(struct desk *desk, const char *stem, struct lesson_program program,
                 GError **error);

/* The student's copy of a task, which lasts in the state folder if it can. It is written only if
 * it is missing or `afresh`. `number` counts the lesson's tasks from 1. Free the result. */
char *desk_copy(struct desk *desk, const char *lesson_key, uint32_t number,
                struct lesson_program starter, bool afresh, GError **error);

/* How to run the file at `path` for a stage. `base` names the Node; the result borrows from all. */
struct record_options desk_options(const struct record_options *base, const struct stage *stage,
                                   const char *path);
