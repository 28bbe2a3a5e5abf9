/* What things are called. */
#include "explain/explain.h"

#include <string.h>

#include "base/hash.h"
#include "explain/excerpt.h"
#include "explain/words.h"

enum { NAME_CHARS = 60 };

static const struct {
  const char *type_prefix; /* of Node's resource type */
  const char *key;
} resource_nouns[] = {
    {"TCPSERVER", "label.server"},     {"PIPESERVER", "label.server"},
    {"TCPCONNECT", "label.connect"},   {"PIPECONNECT", "label.connect"},
    {"TCP", "label.socket"},           {"PIPE", "label.pipe"},
    {"UDPSEND", "label.write"},        {"UDP", "label.socket"},
    {"TLS", "label.socket"},           {"HTTP", "label.http"},
    {"TTY", "label.terminal"},         {"WRITE", "label.write"},
    {"SHUTDOWN", "label.shutdown"},    {"GETADDRINFO", "label.look_up"},
    {"GETNAMEINFO", "label.look_up"},  {"QUERY", "label.look_up"},
    {"PROCESS", "label.child"},        {"SIGNAL", "label.signal"},
    {"WORKER", "label.worker"},        {"MESSAGEPORT", "label.port"},
    {"FSEVENT", "label.watcher"},      {"STATWATCHER", "label.watcher"},
    {"FILEHANDLECLOSE", "label.file"}, {"ZLIB", "label.zlib"},
};

char *explain_function(const struct model *model, uint32_t site) {
  const struct site *row = model_site(model, site);
  const struct source_file *file = model_file(model, row->file);
  if (site == 0) {
    return g_strdup(message("label.unknown_function"));
  }
  if (row->kind == SITE_SCRIPT) {
    return g_path_get_basename(file->path);
  }
  return *row->name != '\0'
             ? excerpt_text(row->name, strlen(row->name), NAME_CHARS)
             : excerpt_code(file->text + row->detail_start, row->detail_end - row->detail_start);
}

char *explain_function_in_prose(const struct model *model, uint32_t site) {
  const struct site *row = model_site(model, site);
  g_autofree char *name = explain_function(model, site);
  return row->kind == SITE_SCRIPT ? g_strdup(name)
         : *row->name != '\0'     ? g_strconcat(name, "()", NULL)
                                  : g_strconcat("[", name, "]", NULL);
}

char *explain_place(const struct model *model, uint32_t site) {
  const struct site *row = model_site(model, site);
  if (site == 0) {
    return g_strdup("");
  }
  return row->file == 1 ? message_format("label.line", "line", NUMBER(row->line))
                        : g_strdup_printf("%s:%u", model_file(model, row->file)->path, row->line);
}

char *explain_duration(uint64_t duration_us) {
  if (duration_us < 9950) {
    return g_strdup_printf("%.1f ms", (double)duration_us / 1e3);
  }
  return duration_us < 999500 ? g_strdup_printf("%.0f ms", (double)duration_us / 1e3)
                              : g_strdup_printf("%.2f s", (double)duration_us / 1e6);
}

/* The callback as the program wrote it in the call that scheduled it, or NULL. */
static const char *written_callback(struct words *words, const struct job *job) {
  const struct site *call = model_site(words->model, job->site);
  if (job->origin != ORIGIN_PROGRAM || call->kind != SITE_CALL ||
      call->detail_end <= call->detail_start) {
    return NULL;
  }
  const char *text = model_file(words->model, call->file)->text;
  return words_keep(
      words, excerpt_callback(text + call->detail_start, call->detail_end - call->detail_start));
}

static const char *entered_function(struct words *words, const struct job *job) {
  return job->function != 0 ? words_keep(words, explain_function(words->model, job->function))
                            : NULL;
}

static const char *callback_label(struct words *words, const struct job *job, const char *kind) {
  const char *label = entered_function(words, job);
  label = label != NULL ? label : written_callback(words, job);
  if (label != NULL) {
    return label;
  }
  const bool has_own_api = *job->api != '\0' && !job->housekeeping;
  return has_own_api && job->origin == ORIGIN_PROGRAM
             ? job->api
             : say(words, "label.operation", "api", has_own_api ? job->api : "Node", "part",
                   message(kind));
}

uint32_t job_awaiting_function(const struct model *model, const struct job *job) {
  /* A generator that `for await` closes awaits in its own name, without being on the stack. */
  if (job->function == 0 && job->origin == ORIGIN_PROGRAM &&
      job->created < model_step_count(model)) {
    const struct step *step = model_step(model, job->created);
    if (step->kind == STEP_SUSPEND || (step->site == job->site && step->frame != 0)) {
      return step->kind == STEP_SUSPEND ? step->subject : model_frame(model, step->frame)->function;
    }
  }
  return job->function;
}

/* What to call a function with no name of its own when it goes on from the await at `site`. */
static const char *continuation(struct words *words, const struct site *function,
                                const struct site *site) {
  const struct source_file *file = model_file(words->model, site->file);
  const uint32_t end = function->kind == SITE_SCRIPT ? file->text_bytes : function->end;
  char *next = site->file == function->file && site->end < end
                   ? excerpt_next_statement(file->text + site->end, end - site->end)
                   : NULL;
  return next != NULL
             ? words_keep(words, next)
             : message(function->kind == SITE_SCRIPT ? "label.module" : "label.async_function");
}

static const char *await_label(struct words *words, const struct job *job) {
  const uint32_t function = job_awaiting_function(words->model, job);
  if (function == 0) {
    return callback_label(words, job, "label.await");
  }
  const struct site *row = model_site(words->model, function);
  const struct site *site = model_site(words->model, job->site);
  const char *name = row->kind == SITE_SCRIPT || *row->name == '\0'
                         ? continuation(words, row, site)
                         : words_keep(words, explain_function(words->model, function));
  return say(words, site->kind == SITE_YIELD ? "label.after_yield" : "label.after_await",
             "function", name);
}

static const char *reaction_label(struct words *words, const struct job *job) {
  if (job_feeds_combinator(job)) {
    return say(words, "label.combinator", "api", job->api);
  }
  if (job->passes_on && job->origin == ORIGIN_PROGRAM) {
    return say(words, "label.passes_on", "api", job->api);
  }
  if (job_only_forwards(job)) {
    return message(strcmp(job->api, "finally") == 0 ? "label.finally_passes" : "label.follows");
  }
  return callback_label(words, job, "label.promise_job");
}

/* "open", "socket"; or NULL where the call's own name says it all. */
static const char *resource_noun(const struct job *job) {
  for (size_t i = 0; i < G_N_ELEMENTS(resource_nouns); i++) {
    if (g_str_has_prefix(job->detail, resource_nouns[i].type_prefix)) {
      return message(resource_nouns[i].key);
    }
  }
  return g_ascii_islower(*job->detail) ? job->detail : NULL;
}

static const char *operation_label(struct words *words, const struct job *job) {
  const char *part = resource_noun(job);
  if (part == NULL || strcmp(part, job->api) == 0) {
    part = entered_function(words, job);
  } else if (job->function != 0) {
    part = say(words, "label.leads_to", "part", part, "function", entered_function(words, job));
  }
  if (*job->api == '\0' || part == NULL) {
    return part != NULL ? part : *job->api != '\0' ? job->api : message("label.io");
  }
  return say(words, "label.operation", "api", job->api, "part", part);
}

static const char *handle_event_label(struct words *words, const struct job *job, const char *key) {
  if (job->function != 0) {
    return entered_function(words, job);
  }
  const char *noun = resource_noun(job->source != 0 ? model_job(words->model, job->source) : job);
  return say(words, key, "handle", noun != NULL ? noun : message("label.handle"));
}

static const char *job_label(struct words *words, const struct job *job) {
  switch ((enum job_kind)job->kind) {
  case JOB_SCRIPT:
    if (job->last_module != 0) {
      return say(words, "label.modules", "first", entered_function(words, job), "last",
                 words_keep(words, explain_function(words->model, job->last_module)));
    }
    return job->function != 0  ? entered_function(words, job)
           : job->housekeeping ? message("label.node_code")
                               : model_run(words->model)->program;
  case JOB_LISTENER:
    return job->function != 0 ? entered_function(words, job)
                              : say(words, "label.listeners", "event", job->api);
  case JOB_TICK:
    return callback_label(words, job, "label.tick");
  case JOB_MICROTASK:
    return callback_label(words, job, "label.microtask");
  case JOB_REACTION:
    return reaction_label(words, job);
  case JOB_AWAIT:
    return await_label(words, job);
  case JOB_ADOPT:
    return message(job->function != 0 ? "label.adopt_thenable" : "label.adopt");
  case JOB_ENGINE:
    return job->function != 0 ? entered_function(words, job) : message("label.engine");
  case JOB_TIMEOUT:
  case JOB_INTERVAL:
    return callback_label(words, job, "label.timer");
  case JOB_IMMEDIATE:
    return callback_label(words, job, "label.immediate");
  case JOB_FRAME:
  case JOB_IDLE:
    return callback_label(words, job, "label.timer");
  case JOB_MESSAGE:
  case JOB_EVENT:
    return job->function != 0  ? entered_function(words, job)
           : *job->api != '\0' ? job->api
                               : message("browser.own_task");
  case JOB_IO:
    return handle_event_label(words, job, "label.handle_event");
  case JOB_CLOSE:
    return handle_event_label(words, job, "label.handle_close");
  default:
    return operation_label(words, job);
  }
}

char *explain_job(const struct model *model, uint32_t job) {
  WORDS(words, model);
  return g_strdup(job_label(&words, model_job(model, job)));
}

uint64_t explain_job_key(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, job);
  const uint32_t function =
      row->kind == JOB_AWAIT ? job_awaiting_function(model, row) : row->function;
  const bool of_handle = row->kind == JOB_IO || row->kind == JOB_CLOSE;
  const uint64_t parts[] = {(uint64_t)function << 32 | row->site,
                            (uint64_t)row->kind << 16 | (uint64_t)row->origin << 2 |
                                (uint64_t)row->passes_on << 1 | row->housekeeping,
                            (uintptr_t)row->api, (uintptr_t)row->detail,
                            of_handle ? (uintptr_t)model_job(model, row->source)->detail
                            : row->kind == JOB_SCRIPT ? row->last_module
                                                      : 0};
  uint64_t key = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
    key = hash_pair(key, parts[i]);
  }
  return key;
}

static char *pool_waiting(const struct model *model, uint32_t step, const struct job *job) {
  const struct pool_trip *trip = model_pool_trip(model, job->pool_trip);
  if (job->pool_trip == 0 || trip->started > step) {
    return g_strdup(message("label.waits_for_thread"));
  }
  return message_format(trip->finished > step ? "label.on_thread" : "label.waits_for_poll",
                        "thread", NUMBER(trip->slot + 1));
}

char *explain_waiting(const struct model *model, uint32_t step, uint32_t job) {
  WORDS(words, model);
  const struct job *row = model_job(model, job);
  if (job_is_timer(row)) {
    const int64_t left_ms = (int64_t)row->due_ms - (int64_t)model_step(model, step)->time_us / 1000;
    if (left_ms <= 0) {
      return g_strdup(message("label.due"));
    }
    return left_ms < 1000 ? message_format("label.in_ms", "ms", NUMBER(left_ms))
                          : message_format("label.in_time", "time",
                                           words_duration(&words, (uint64_t)left_ms * 1000));
  }
  if (row->queue == QUEUE_PROMISE) {
    return g_strdup(words_promise(&words, row->awaited));
  }
  if (row->kind == JOB_POOL) {
    return pool_waiting(model, step, row);
  }

  return g_strdup(words_plain(&words, row->kind == JOB_HANDLE ? "label.waits_for_events"
                                                              : "label.waits_for_os"));
}

char *explain_waiting_briefly(const struct model *model, uint32_t step, uint32_t job) {
  const struct job *row = model_job(model, job);
  const struct promise *awaited =
      model_promise(model, row->queue == QUEUE_PROMISE ? row->awaited : 0);
  if (awaited->function != 0) {
    return explain_function_in_prose(model, awaited->function);
  }
  return awaited->site != 0 ? message_format("label.promise_at", "line",
                                             NUMBER(model_site(model, awaited->site)->line))
                            : explain_waiting(model, step, job);
}
