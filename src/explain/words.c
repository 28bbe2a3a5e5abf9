#include "explain/words.h"

#include <string.h>

#include "base/hash.h"
#include "base/release.h"
#include "explain/excerpt.h"
#include "explain/explain.h"

enum { QUOTE_CHARS = 32, FIRST_NODE_WITHOUT_BATCHES = 11 };

void words_done(struct words *words) { g_ptr_array_unref(words->kept); }

const char *words_keep(struct words *words, char *text) {
  g_ptr_array_add(words->kept, text);
  return text;
}

const char *explain_key(const struct model *model, const char *key) {
  if (model_run(model)->runtime != RUNTIME_BROWSER) {
    return key;
  }
  g_autofree char *other = g_strconcat("in_browser.", key, NULL);
  return message_exists(other) ? g_intern_string(other) : key;
}

const char *words_plain(struct words *words, const char *key) {
  return message(explain_key(words->model, key));
}

const char *words_join(struct words *words, const char *first, const char *second) {
  if (*first == '\0' || *second == '\0') {
    return *first == '\0' ? second : first;
  }
  return words_keep(words, g_strconcat(first, message("label.sentence_gap"), second, NULL));
}

GHashTable *explain_phrasebook_new(void) { return g_hash_table_new_full(NULL, NULL, NULL, g_free); }

typedef char *phrase_maker(const struct model *model, uint32_t id);

/* `identity` stands for all that the phrase depends on. */
static const char *phrase(struct words *words, phrase_maker *make, uint32_t id, uint64_t identity) {
  if (words->phrases == NULL) {
    return words_keep(words, make(words->model, id));
  }
  void *key = HASH_KEY(hash_pair((uintptr_t)make, identity));
  char *text = g_hash_table_lookup(words->phrases, key);
  if (text == NULL) {
    text = make(words->model, id);
    g_hash_table_insert(words->phrases, key, text);
  }
  return text;
}

static char *bracketed_job(const struct model *model, uint32_t job) {
  g_autofree char *label = explain_job(model, job);
  const bool bracketed = *label == '[' && g_str_equal(label, model_run(model)->program);
  return bracketed ? g_steal_pointer(&label) : g_strconcat("[", label, "]", NULL);
}

const char *words_job(struct words *words, uint32_t job) {
  return phrase(words, bracketed_job, job, explain_job_key(words->model, job));
}

const char *words_api(struct words *words, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  const struct site *call = model_site(words->model, row->site);
  /* What Node or a package went on to call does not stand on the program's line. */
  const bool indirect = row->origin == ORIGIN_NODE || row->origin == ORIGIN_LIBRARY;
  if (indirect && call->kind == SITE_CALL && *call->name != '\0' && row->queue != QUEUE_PROMISE) {
    return words_keep(words, excerpt_text(call->name, strlen(call->name), QUOTE_CHARS));
  }
  return *row->api != '\0' ? row->api : message("label.some_call");
}

const char *words_function(struct words *words, uint32_t site) {
  return phrase(words, explain_function_in_prose, site, site);
}

const char *words_place(struct words *words, uint32_t site) {
  return site != 0 ? phrase(words, explain_place, site, site)
                   : words_plain(words, "label.no_place");
}

const char *words_duration(struct words *words, uint64_t duration_us) {
  return words_keep(words, explain_duration(duration_us));
}

const char *words_quote(struct words *words, uint32_t output) {
  const struct output *row = model_output(words->model, output);
  g_autofree char *text = excerpt_text(row->text, row->text_bytes, QUOTE_CHARS);
  return say(words, "label.quote", "text", text);
}

static char *promise_name(const struct model *model, uint32_t promise) {
  WORDS(words, model);
  const struct promise *row = model_promise(model, promise);
  if (row->function != 0) {
    return g_strdup(
        say(&words, "label.promise_of", "function", words_function(&words, row->function)));
  }
  return g_strdup(row->site != 0
                      ? say(&words, "label.promise_from", "place", words_place(&words, row->site))
                      : words_plain(&words, "label.some_promise"));
}

const char *words_promise(struct words *words, uint32_t promise) {
  const struct promise *row = model_promise(words->model, promise);
  return phrase(words, promise_name, promise, hash_pair(row->function, row->site));
}

const char *words_queue(struct words *words, enum queue queue) {
  static const char *const keys[QUEUE_COUNT + 1] = {
      [QUEUE_NEXT_TICK] = "label.queue_next_tick", [QUEUE_PROMISE] = "label.queue_promise",
      [QUEUE_TIMERS] = "label.queue_timers",       [QUEUE_PENDING] = "label.queue_pending",
      [QUEUE_POLL] = "label.queue_poll",           [QUEUE_CHECK] = "label.queue_check",
      [QUEUE_CLOSE] = "label.queue_close",         [QUEUE_TASK] = "browser.queue_task",
      [QUEUE_FRAME] = "browser.queue_frame",       [QUEUE_IDLE] = "browser.queue_idle"};
  return words_plain(words, keys[queue] != NULL ? keys[queue] : "label.queue_other");
}

const char *words_phase(enum phase phase) {
  static const char *const names[] = PHASE_NAMES;
  return names[phase];
}

bool job_is_microtask(const struct job *job) {
  return job->queue == QUEUE_NEXT_TICK || job->queue == QUEUE_PROMISE;
}

bool job_is_timer(const struct job *job) {
  return job->kind == JOB_TIMEOUT || job->kind == JOB_INTERVAL;
}

bool job_feeds_combinator(const struct job *job) {
  return job->kind == JOB_REACTION && job->function == 0 && job->origin == ORIGIN_PROGRAM &&
         model_is_combinator(job->api);
}

bool job_only_forwards(const struct job *job) {
  return job->kind == JOB_REACTION && job->function == 0 && job->origin == ORIGIN_ENGINE;
}

bool job_is_module_body(const struct model *model, const struct job *job) {
  const struct site *function = model_site(model, job->function);
  return job->function != 0 && job->kind != JOB_AWAIT && function->kind == SITE_SCRIPT &&
         model_file(model, function->file)->is_module;
}

enum phase queue_phase(enum queue queue) {
  static const enum phase phases[QUEUE_COUNT + 1] = {
      [QUEUE_TIMERS] = PHASE_TIMERS, [QUEUE_PENDING] = PHASE_PENDING, [QUEUE_POLL] = PHASE_POLL,
      [QUEUE_CHECK] = PHASE_CHECK,   [QUEUE_CLOSE] = PHASE_CLOSE,     [QUEUE_TASK] = PHASE_TASK,
      [QUEUE_FRAME] = PHASE_RENDER,  [QUEUE_IDLE] = PHASE_IDLE};
  return phases[queue];
}

bool run_batches_callbacks(const struct run *run) {
  return run->runtime == RUNTIME_NODE &&
         release_major(release_of(run->version)) < FIRST_NODE_WITHOUT_BATCHES;
}
