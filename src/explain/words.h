/* The phrases that explanations are built from. Private to this folder. */
#pragma once

#include <glib.h>

#include "base/messages.h"
#include "explain/explain.h"
#include "model/model.h"

/* Owns every string that the functions below return, until it goes out of scope. */
typedef struct words {
  const struct model *model;
  GPtrArray *kept;
  GHashTable *phrases; /* a phrasebook, or NULL */
} words_t;

#define WORDS(name, for_model)                                                                     \
  g_auto(words_t)(name) = {.model = (for_model), .kept = g_ptr_array_new_with_free_func(g_free)}

void words_done(struct words *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(words_t, words_done)

const char *words_keep(struct words *words, char *text);
#define say(words, key, ...)                                                                       \
  words_keep(words, message_format(explain_key((words)->model, key), __VA_ARGS__))
const char *words_plain(struct words *words, const char *key);

/* As `say`, with {job}, {api} and {place} filled in for one job. */
#define say_of(words, id, ...)                                                                     \
  say(words, __VA_ARGS__, "job", words_job(words, id), "api", words_api(words, id), "place",       \
      words_place(words, model_job((words)->model, id)->site))

/* Two sentences in a row; either may be "". */
const char *words_join(struct words *words, const char *first, const char *second);

const char *words_job(struct words *words, uint32_t job); /* its label, in brackets */
const char *words_api(struct words *words, uint32_t job);
const char *words_function(struct words *words, uint32_t site);
const char *words_place(struct words *words, uint32_t site);
const char *words_duration(struct words *words, uint64_t duration_us);
const char *words_quote(struct words *words, uint32_t output);
const char *words_promise(struct words *words, uint32_t promise); /* "the promise from line 3" */
const char *words_queue(struct words *words, enum queue queue);
const char *words_phase(enum phase phase);

/* Whole sentences about a moment in a job's life. */
const char *words_wait(struct words *words, uint32_t job);
const char *words_ready(struct words *words, uint32_t job);
const char *words_ahead(struct words *words, uint32_t job); /* "" if that is not known */
const char *words_cancel(struct words *words, uint32_t job);
const char *words_start(struct words *words, uint32_t job);
const char *words_end(struct words *words, uint32_t step, bool with_housekeeping);

/* Whole sentences about the loop's own steps. */
const char *words_enter_phase(struct words *words, uint32_t step);
const char *words_poll_wait(struct words *words, uint32_t step);
const char *words_poll_woke(struct words *words, uint32_t step);

/* The likely cause of an uncaught error, or "". */
const char *words_error_hint(struct words *words, const char *error);

bool job_is_microtask(const struct job *job);
bool job_is_timer(const struct job *job);
bool job_feeds_combinator(const struct job *job); /* notes one result for Promise.all or its like */
bool job_only_forwards(const struct job *job);    /* V8's own part of a finally or an adoption */
bool job_is_module_body(const struct model *model, const struct job *job);

/* The function that a JOB_AWAIT stands in, which is known before it goes on; or 0. */
uint32_t job_awaiting_function(const struct model *model, const struct job *job);

/* The phase that runs a queue's jobs; PHASE_MAIN for a queue that belongs to none. */
enum phase queue_phase(enum queue queue);

/* Up to Node 10, a batch of timers or immediates ran with no microtasks in between. */
bool run_batches_callbacks(const struct run *run);
