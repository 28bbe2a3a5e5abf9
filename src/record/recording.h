/* The encoded events of one run, in memory and as a *.loop file. */
#pragma once

#include <glib.h>

#include "events/event.h"
#include "model/model.h"

/* Belongs to recording_texts.c, which extends it even through a const recording. */
struct text_index {
  GArray *offsets; /* guint */
  guint read_bytes;
};

struct recording {
  GByteArray *events; /* whole events only; it may only grow */
  bool finished;      /* the exit event was parsed, or given to recording_append */
  struct text_index *texts;
};

struct recording *recording_new(void);
void recording_free(struct recording *recording);
void recording_append(struct recording *recording, const struct event *event);

/* Feeds `model` the events from *offset on, at most about `budget_bytes` of them, and advances
 * *offset. Fails on events that contradict each other. */
bool recording_replay(const struct recording *recording, size_t *offset, size_t budget_bytes,
                      struct model *model, GError **error);

/* The model of a whole recording. */
struct model *recording_model(const struct recording *recording, GError **error);

/* Whether a file's contents claim to be a recording. */
bool recording_recognise(const char *bytes, size_t len_bytes);

/* A cut-off file gives the events it has, and ENDING_CUT_OFF. `name` is for messages. */
struct recording *recording_parse(const char *bytes, size_t len_bytes, const char *name,
                                  GError **error);

/* Saves atomically, without the home path. Refuses to replace a file that is not a recording. */
bool recording_save(const struct recording *recording, const char *path, GError **error);

/* Makes those refusals early, so that a run is not made in vain. */
bool recording_can_save(const char *path, GError **error);
