/* Endless puzzles. The same seed, level and topic give the same program on every machine, so any
 * change to the templates, or to the order of draws, breaks the seeds that people have shared. */
#pragma once

#include <stdint.h>

enum { GENERATOR_USUAL_LEVEL = 2 };

struct generated {
  char *source; /* free it */
  const char *name;
};

bool generator_has_topic(const char *topic);

/* Those that it has, for a message. Free the result. */
char *generator_topics(void);

/* The topic that a seed stands for when none is asked for. */
const char *generator_topic(uint32_t seed);

/* `topic` is one that it has. */
struct generated generator_make(uint32_t seed, int level, const char *topic);
