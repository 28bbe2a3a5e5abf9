/* Runs a lesson's programs, to the end and without a terminal. `base` names the Node. */
#pragma once

#include <glib.h>

#include "learn/lesson.h"
#include "record/recorder.h"

struct lesson_report {
  GPtrArray *faults; /* each "FILE:LINE: what is wrong" */
  uint32_t skipped;  /* stages that need a newer Node */
  bool interrupted;
};

/* Checks everything that the lesson and its translations claim. Unref `faults`. */
struct lesson_report lesson_check(const char *path, const struct record_options *base);

/* Judges the file at `answer` as the lesson's last task; `error` tells why it does not pass. */
bool lesson_check_answer(const char *path, const char *answer, const struct record_options *base,
                         GError **error);

/* Makes the stored recordings anew whose runtime is the one that `base` names, and adds their
 * paths to `saved`. */
bool lesson_record(const char *path, const struct record_options *base, GPtrArray *saved,
                   GError **error);

/* Records under the timing that the stage asks for. */
struct recording *lesson_record_stage(struct record_options options, const struct stage *stage,
                                      GError **error);
