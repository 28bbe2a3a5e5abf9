/* The written puzzles and spoken questions, found by their file names:
 *   lessons/puzzles/TOPIC/LEVEL-NAME.js     (or .cjs, .mjs; LEVEL-NAME.loop takes the run's place)
 *   lessons/questions/TOPIC/NAME.js         (the demo, beside NAME.en.md and NAME.zh.md)
 * Whatever is not said to be freed lives as long as the process. */
#pragma once

#include <glib.h>

#include "record/input.h"

enum { QUIZ_LEVELS = 3 };

struct puzzle {
  const char *id; /* "timers/1-three-alarms" */
  const char *topic;
  int level;        /* 0 for a spoken question */
  const char *path; /* its program or recording */
};

/* Of struct puzzle, by topic in the course's order, and then by name. */
const GPtrArray *catalog_puzzles(void);
const struct puzzle *catalog_find(const char *id);

/* Those that have a puzzle; NULL-terminated. */
const char *const *catalog_topics(void);
const char *catalog_topic_name(const char *topic);

/* A copy of the program, so that nothing can change the original, or else the recording. */
struct input *puzzle_open(const struct puzzle *puzzle, GError **error);

/* `record` for a program of ours called `name`, which says what kind of module it is. */
struct record_options puzzle_record_options(const char *name, struct record_options record);

/* A spoken question's Markdown in the chosen language: a heading, then the answer. Free it. */
char *puzzle_spoken_text(const struct puzzle *puzzle, GError **error);
