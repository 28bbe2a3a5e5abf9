/* The life of one job, as a chain of sentences. */
#include "explain/why.h"

#include "explain/explain.h"
#include "explain/why_links.h"
#include "explain/words.h"

enum { MAX_ANCESTORS = 4, MAX_HOPS_IN_NODE = 1000 };

static void clear_link(void *link) { g_free(((struct why_link *)link)->text); }

GArray *why_links_new(void) {
  GArray *links = g_array_new(FALSE, FALSE, sizeof(struct why_link));
  g_array_set_clear_func(links, clear_link);
  return links;
}

void why_links_add(GArray *links, const char *text, uint32_t step, uint32_t site, uint32_t job) {
  const struct why_link link = {.text = g_strdup(text), .step = step, .site = site, .job = job};
  g_array_append_val(links, link);
}

/* An event of a handle was asked for when the handle was opened. */
uint32_t why_request_of(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, job);
  return row->kind == JOB_IO && row->source != 0 ? row->source : job;
}

/* One link of a job's ancestry. */
struct descent {
  uint32_t job;
  uint32_t request;   /* what `scheduler` created: `job`, or the start of the way to it */
  uint32_t scheduler; /* 0 if it is not known */
};

/* Node does not link a request's events to their server; they share only the program's call. */
static uint32_t first_from_same_call(const struct model *model, uint32_t job) {
  const uint32_t site = model_job(model, job)->site;
  for (uint32_t id = 1; site != 0 && id < job; id++) {
    if (model_job(model, id)->site == site && model_job(model, id)->kind == JOB_HANDLE) {
      return id;
    }
  }
  return 0;
}

/* Passes over callbacks that ran none of the program, such as the stages of one readFile. */
static struct descent descent_of(const struct model *model, uint32_t job) {
  struct descent descent = {.job = job, .scheduler = job};
  for (int i = 0; i < MAX_HOPS_IN_NODE && descent.scheduler != 0; i++) {
    descent.request = why_request_of(model, descent.scheduler);
    descent.scheduler = model_job(model, descent.request)->parent;
    if (descent.scheduler == 0) {
      descent.scheduler = first_from_same_call(model, descent.request);
    }
    if (model_job(model, descent.scheduler)->function != 0) {
      return descent;
    }
  }
  return (struct descent){.job = job};
}

static void add_descent(struct words *words, GArray *links, struct descent descent) {
  const struct job *request = model_job(words->model, descent.request);
  const bool direct = descent.request == descent.job && request->origin == ORIGIN_PROGRAM;
  why_links_add(links,
                say(words, direct ? "why.schedules" : "why.leads_to", "parent",
                    words_job(words, descent.scheduler), "job", words_job(words, descent.job),
                    "place", words_place(words, request->site)),
                request->created, request->site, descent.job);
}

static void add_ancestors(struct words *words, GArray *links, uint32_t job) {
  struct descent line[MAX_ANCESTORS];
  int count = 0;
  struct descent next = descent_of(words->model, job);
  for (; next.scheduler != 0 && count < MAX_ANCESTORS;
       next = descent_of(words->model, next.scheduler)) {
    line[count++] = next;
  }
  if (next.scheduler != 0) {
    why_links_add(links, message("why.earlier_left_out"), NEVER, 0, 0);
  }
  while (count > 0) {
    add_descent(words, links, line[--count]);
  }
}

static void add_readiness(struct words *words, GArray *links, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  const struct step *step = model_step(words->model, row->queued);
  const char *text = words_join(words, words_ready(words, job), words_ahead(words, job));
  if (row->queued != row->created && step->running != 0 &&
      !model_job(words->model, step->running)->housekeeping) {
    text = words_join(words, say_of(words, step->running, "why.is_running"), text);
  }
  why_links_add(links, text, row->queued, step->site != 0 ? step->site : row->site, job);
}

static void add_overtakers(struct words *words, GArray *links, const struct job *job) {
  const uint32_t before = model_callback_number(words->model, job->started - 1);
  const uint32_t count = before - model_callback_number(words->model, job->queued);
  if (count > 0) {
    why_links_add(links,
                  say(words, count == 1 ? "why.one_runs_first" : "why.others_run_first", "count",
                      NUMBER(count)),
                  NEVER, 0, 0);
  }
}

static const char *rule_key(const struct model *model, const struct job *job) {
  static const char *const keys[QUEUE_COUNT + 1] = {
      [QUEUE_NEXT_TICK] = "why.rule_tick",  [QUEUE_PROMISE] = "why.rule_promise",
      [QUEUE_TIMERS] = "why.rule_timers",   [QUEUE_PENDING] = "why.rule_pending",
      [QUEUE_POLL] = "why.rule_poll",       [QUEUE_CHECK] = "why.rule_check",
      [QUEUE_CLOSE] = "why.rule_close",     [QUEUE_TASK] = "browser.rule_task",
      [QUEUE_FRAME] = "browser.rule_frame", [QUEUE_IDLE] = "browser.rule_idle"};
  if (job_is_microtask(job) && run_batches_callbacks(model_run(model))) {
    return "why.rule_batches";
  }
  return job_is_module_body(model, job) ? NULL : keys[job->queue];
}

static void add_fate(struct words *words, GArray *links, uint32_t job, uint32_t until) {
  const struct job *row = model_job(words->model, job);
  const bool over = model_step(words->model, until)->kind == STEP_EXIT;
  if (row->started <= until) {
    if (row->queued < row->started) {
      add_overtakers(words, links, row);
    }
    why_links_add(links, words_start(words, job), row->started,
                  row->function != 0 ? row->function : row->site, job);
  } else if (row->ended <= until) {
    why_links_add(links, words_cancel(words, job), row->ended,
                  model_step(words->model, row->ended)->site, job);
  } else {
    const char *key = over                   ? "why.never_ran"
                      : row->queued <= until ? "why.still_queued"
                                             : "why.still_waiting";
    why_links_add(links, say_of(words, job, key), until, row->site, job);
  }
}

static void add_life(struct words *words, GArray *links, uint32_t job, uint32_t until) {
  const struct job *row = model_job(words->model, job);
  add_ancestors(words, links, job);
  if (row->created < MIN(row->queued, row->started) && row->created <= until) {
    why_links_add(links, words_wait(words, job), row->created, row->site, job);
  }
  if (row->queued <= until && row->queued < row->started) {
    add_readiness(words, links, job);
  }
  add_fate(words, links, job, until);
}

static void add_rule(const struct model *model, GArray *links, uint32_t job) {
  const char *key = job != 0 ? rule_key(model, model_job(model, job)) : NULL;
  if (key != NULL) {
    why_links_add(links, message(explain_key(model, key)), NEVER, 0, 0);
  }
}

GArray *why_job(const struct model *model, uint32_t job, uint32_t until) {
  WORDS(words, model);
  GArray *links = why_links_new();
  add_life(&words, links, job, MIN(until, model_step_count(model) - 1));
  add_rule(model, links, job);
  return links;
}

uint32_t why_writer_of(const struct model *model, uint32_t output) {
  const struct output *row = model_output(model, output);
  return row->foreign ? 0 : model_step(model, row->step)->running;
}

GArray *why_output(const struct model *model, uint32_t output) {
  WORDS(words, model);
  GArray *links = why_links_new();
  const uint32_t step = model_output(model, output)->step;
  const uint32_t job = why_writer_of(model, output);
  if (job != 0) {
    add_life(&words, links, job, step);
  }
  why_links_add(links, words_keep(&words, explain_step(model, step)), step,
                model_step(model, step)->site, job);
  add_rule(model, links, job);
  return links;
}

char *why_output_briefly(const struct model *model, uint32_t output) {
  WORDS(words, model);
  const uint32_t job = why_writer_of(model, output);
  if (job == 0) {
    return g_strdup(words_plain(&words, "why.brief_outside"));
  }
  const struct job *row = model_job(model, job);
  const struct step *step = model_step(model, model_output(model, output)->step);
  const char *what = NULL;
  if (row->kind == JOB_LISTENER || (row->kind == JOB_EVENT && *row->api != '\0')) {
    what = say_of(&words, job, "why.brief_listener");
  } else if (row->kind == JOB_SCRIPT || job_is_module_body(model, row)) {
    what = say_of(&words, job, "why.brief_script");
  } else {
    const char *key = row->site == 0 || row->kind == JOB_ENGINE ? "why.brief_unplaced"
                      : row->kind == JOB_AWAIT                  ? "why.brief_await"
                                                                : "why.brief_call";
    what = say_of(&words, job, key);
  }
  const char *when = step->phase == PHASE_MAIN ? message("why.brief_before_loop")
                     : step->phase == PHASE_EXIT
                         ? message("why.brief_after_loop")
                         : say(&words, "why.brief_phase", "phase", words_phase(step->phase), "turn",
                               NUMBER(step->turn));
  const bool queued = job_is_microtask(row) && !job_is_module_body(model, row);
  return message_format(queued ? "why.brief_microtask" : "why.brief", "what", what, "when", when,
                        "queue", words_queue(&words, row->queue));
}
