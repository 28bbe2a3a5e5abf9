#include "export/trace.h"

#include "explain/explain.h"

#include <string.h>

enum { MAX_KEY_WORDS = 5 };

struct fragment_key {
  uint64_t words[MAX_KEY_WORDS];
};

static guint hash_key(const void *data) {
  const struct fragment_key *key = data;
  uint64_t hash = 0;
  for (int i = 0; i < MAX_KEY_WORDS; i++) {
    hash = (hash ^ key->words[i]) * UINT64_C(0x9e3779b97f4a7c15);
  }
  return (guint)(hash >> 32);
}

static gboolean keys_equal(const void *a, const void *b) {
  return memcmp(a, b, sizeof(struct fragment_key)) == 0;
}

static void free_fragment(void *fragment) { g_string_free(fragment, TRUE); }

struct trace *trace_new(const struct model *model, trace_format *format, bool housekeeping) {
  struct trace *trace = g_new(struct trace, 1);
  *trace = (struct trace){
      .model = model,
      .format = format,
      .housekeeping = housekeeping,
      .fragments = g_hash_table_new_full(hash_key, keys_equal, g_free, free_fragment),
      .phrasebook = explain_phrasebook_new(),
  };
  return trace;
}

void trace_free(struct trace *trace) {
  if (trace != NULL) {
    g_hash_table_unref(trace->fragments);
    g_hash_table_unref(trace->phrasebook);
    g_free(trace->time);
    g_free(trace);
  }
}

GString *trace_fragment(struct trace *trace, const void *key, size_t key_bytes) {
  struct fragment_key padded = {};
  g_assert(key_bytes <= sizeof padded);
  memcpy(&padded, key, key_bytes);
  GString *fragment = g_hash_table_lookup(trace->fragments, &padded);
  if (fragment == NULL) {
    fragment = g_string_new(NULL);
    g_hash_table_insert(trace->fragments, g_memdup2(&padded, sizeof padded), fragment);
  }
  return fragment;
}

/* A callback is named after the function that it enters, so its start waits for that. */
static uint32_t ready_count(const struct model *model) {
  const uint32_t count = model_step_count(model);
  if (count == 0 || model_run(model)->finished) {
    return count;
  }
  const uint32_t running = model_step(model, count - 1)->running;
  const struct job *job = model_job(model, running);
  return running != 0 && job->function == 0 && job->ended == NEVER ? job->started : count;
}

void trace_append(struct trace *trace, GString *out, size_t enough_bytes) {
  const uint32_t ready = ready_count(trace->model);
  for (; trace->next_step < ready && out->len < enough_bytes; trace->next_step++) {
    const struct step *step = model_step(trace->model, trace->next_step);
    const bool essential =
        step->kind == STEP_OUTPUT || step->kind == STEP_UNCAUGHT || step->kind == STEP_EXIT;
    if (essential || trace->housekeeping || !step->housekeeping) {
      trace->format(trace, trace->next_step, out);
    }
  }
}
