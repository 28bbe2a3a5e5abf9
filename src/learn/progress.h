/* What the student has done, kept in the XDG state folder. Every change is applied to the file as
 * it is at that moment, under a lock, so instances that run side by side lose nothing. Nothing here
 * fails: without a usable file, progress lasts as long as the process. */
#pragma once

#include <glib.h>
#include <stdint.h>

struct progress;

struct lesson_progress {
  bool started;
  bool done;
  uint32_t stage; /* where to go on, from 0 */
};

/* Of a quiz topic, or of one question. */
struct quiz_progress {
  uint32_t right, wrong;
  uint32_t owed;    /* above 0 it should come back: a miss adds two, a right answer takes one off */
  int64_t asked_at; /* seconds since 1970; 0 if never */
};

/* A path in loopscope's state folder, which may not exist yet. Free the result. */
char *progress_path(const char *relative);

/* Reads the file and creates nothing. */
struct progress *progress_open(void);
void progress_free(struct progress *progress);

/* A sentence for the user if the file was kept aside or cannot be saved, else NULL. Borrowed. */
const char *progress_notice(const struct progress *progress);

struct lesson_progress progress_lesson(const struct progress *progress, const char *lesson);
/* The lesson that was changed last, or NULL. Borrowed until the next change. */
const char *progress_last_lesson(const struct progress *progress);
void progress_reach_stage(struct progress *progress, const char *lesson, uint32_t stage);
void progress_finish_lesson(struct progress *progress, const char *lesson);

struct quiz_progress progress_topic(const struct progress *progress, const char *topic);
struct quiz_progress progress_question(const struct progress *progress, const char *question);
/* `question` is a puzzle's id, or NULL for one that will not be asked again. */
void progress_answer(struct progress *progress, const char *topic, const char *question,
                     bool right);
