/* The life of one job, as a chain of sentences. */
#include "explain/why.h"

#include "explain/explain.h"
#include "explain/why_links.h"
#include "explain/words.h"

enum { MAX_ANCESTORS = 4, MAX_HOUSEKEEPING_SKIPPED = 64 };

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

/* The nearest callback of the program that led to `job`, or 0. */
static uint32_t scheduler_of(const struct model *model, uint32_t job) {
  for (int i = 0; i < MAX_HOUSEKEEPING_SKIPPED && job != 0; i++) {
    job = model_job(model, why_request_of(model, job))->parent;
    if (!model_job(model, job)->housekeeping) {
      return job;
    }
  }
  return 0;
}

static void add_scheduling(struct words *words, GArray *links, uint32_t scheduler, uint32_t job) {
  const struct job *request = model_job(words->model, why_request_of(words->model, job));
  why_links_add(links,
                say(words, request->site != 0 ? "why.schedules" : "why.leads_to", "parent",
                    words_job(words, scheduler), "job", words_job(words, job), "place",
                    words_place(words, request->site)),
                request->created, request->site, job);
}

static void add_ancestors(struct words *words, GArray *links, uint32_t job) {
  uint32_t line[MAX_ANCESTORS + 2] = {job};
  int count = 0;
  while (count <= MAX_ANCESTORS &&
         (line[count + 1] = scheduler_of(words->model, line[count])) != 0) {
    count++;
  }
  if (count > MAX_ANCESTORS) {
    why_links_add(links, message("why.earlier_left_out"), NEVER, 0, 0);
    count = MAX_ANCESTORS;
  }
  for (; count > 0; count--) {
    add_scheduling(words, links, line[count], line[count - 1]);
  }
}

static void add_readiness(struct words *words, GArray *links, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  const struct step *step = model_step(words->model, row->queued);
  const char *text = words_join(words, words_ready(words, job), words_ahead(words, job));
  if (row->queued != row->created && step->running != 0) {
    text = words_join(words, text, say_of(words, step->running, "why.happens_during"));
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
      [QUEUE_NEXT_TICK] = "why.rule_tick", [QUEUE_PROMISE] = "why.rule_promise",
      [QUEUE_TIMERS] = "why.rule_timers",  [QUEUE_PENDING] = "why.rule_pending",
      [QUEUE_POLL] = "why.rule_poll",      [QUEUE_CHECK] = "why.rule_check",
      [QUEUE_CLOSE] = "why.rule_close"};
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
    why_links_add(links, message(key), NEVER, 0, 0);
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
    return g_strdup(message("why.brief_outside"));
  }
  const struct job *row = model_job(model, job);
  const struct step *step = model_step(model, model_output(model, output)->step);
  const char *what = NULL;
  if (row->kind == JOB_LISTENER) {
    what = say_of(&words, job, "why.brief_listener");
  } else if (row->kind == JOB_SCRIPT || job_is_module_body(model, row)) {
    what = say_of(&words, job, "why.brief_script");
  } else {
    const char *key = row->site == 0           ? "why.brief_unplaced"
                      : row->kind == JOB_AWAIT ? "why.brief_await"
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
                        "queue", words_queue(row->queue));
}
