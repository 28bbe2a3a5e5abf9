/* A model's steps as lines of text or JSON, each given once, while the model grows. */
#pragma once

#include <glib.h>

#include "model/model.h"

struct trace;

typedef void trace_format(struct trace *trace, uint32_t step, GString *out);
trace_format trace_text_step, trace_json_step;

struct trace {
  const struct model *model;
  trace_format *format;
  bool housekeeping;
  uint32_t next_step;
  GHashTable *fragments; /* text that the format has made before, by a key of its own */
  GHashTable *phrasebook;
  char *time; /* `time_us` as text; most steps have the time of the one before */
  uint64_t time_us;
};

struct trace *trace_new(const struct model *model, trace_format *format, bool housekeeping);
void trace_free(struct trace *trace);

/* Appends the steps that are ready, stopping once `out` holds `enough_bytes`. */
void trace_append(struct trace *trace, GString *out, size_t enough_bytes);

/* For the formats: the text kept under `key`, which is empty until the caller first fills it. */
GString *trace_fragment(struct trace *trace, const void *key, size_t key_bytes);
