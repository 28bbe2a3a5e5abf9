/* Turns what the user named (a file, `-` or `-e CODE`) into something to run or to replay. */
#pragma once

#include <glib.h>

#include "record/recorder.h"
#include "record/recording.h"

struct input {
  char *name;                  /* for the screen: the base name, "[stdin]" or "[eval]" */
  char *path;                  /* NULL unless it came from a file */
  char *source;                /* NULL when the file can run as it is */
  struct recording *recording; /* set instead of `source` for a recording; may be taken */
};

/* `path` may be "-". Errors are one line that names the cause. */
struct input *input_open(const char *path, GError **error);
struct input *input_from_code(const char *name, const char *code, GError **error);
void input_free(struct input *input);

/* `options` with its name, path and source pointing into `input`. */
struct record_options input_record_options(const struct input *input,
                                           struct record_options options);
