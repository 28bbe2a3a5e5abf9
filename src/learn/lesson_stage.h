/* Reads one section of a lesson. Private to lesson.c. */
#pragma once

#include "learn/lesson.h"

/* A run of blocks that begins with its heading. */
struct section {
  const char *path;
  struct block **blocks;
  uint32_t count;
};

/* `earlier` is the last stage before it that runs a program, or NULL. */
struct stage *stage_read(struct section section, const struct stage *earlier, GError **error);

/* Replaces the stage's words by those of the same section in another language. */
bool stage_translate(struct stage *stage, struct section section, GError **error);

void stage_free(void *data);
