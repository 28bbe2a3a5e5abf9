/* How a run ended, and what kept it going if a limit had to stop it. */
#include "explain/explain.h"

#include <string.h>

#include "explain/page.h"
#include "explain/words.h"

enum {
  RECENT_STEPS = 20000,
  MIN_REPEATS = 20, /* fewer are no pattern */
  MAX_JOBS_SEARCHED = 128,
  EXIT_UNSETTLED_AWAIT = 13,
  EXIT_SIGNAL_BASE = 128,
};

typedef bool job_test(const struct model *model, uint32_t step, uint32_t job);

static uint32_t last_step(const struct model *model) { return model_step_count(model) - 1; }

/* The first job, from queue `from` on, that was left over and passes `test`; or 0. */
static uint32_t find_leftover(const struct model *model, enum queue from, job_test *test) {
  for (enum queue queue = from; queue < QUEUE_COUNT; queue++) {
    uint32_t jobs[MAX_JOBS_SEARCHED];
    const uint32_t count =
        model_queue_jobs(model, last_step(model), queue, false, jobs, MAX_JOBS_SEARCHED);
    for (uint32_t i = 0; i < count; i++) {
      if (test(model, last_step(model), jobs[i])) {
        return jobs[i];
      }
    }
  }
  return 0;
}

static bool is_owed(const struct model *model, uint32_t step, uint32_t job) {
  const struct job *row = model_job(model, job);
  return row->kind != JOB_HANDLE &&
         (job_is_microtask(row) ? row->queued <= step
                                : run_is_in_page(model) || model_job_keeps_alive(model, step, job));
}

static bool awaits_promise(const struct model *model, uint32_t step, uint32_t job) {
  const struct job *row = model_job(model, job);
  return row->queue == QUEUE_PROMISE && row->queued > step && row->origin == ORIGIN_PROGRAM;
}

static bool awaits_at_top_level(const struct model *model, uint32_t step, uint32_t job) {
  const uint32_t function = job_awaiting_function(model, model_job(model, job));
  return awaits_promise(model, step, job) && function != 0 &&
         model_site(model, function)->kind == SITE_SCRIPT;
}

static bool is_unreferenced(const struct model *model, uint32_t step, uint32_t job) {
  const struct job *row = model_job(model, job);
  return (job_is_timer(row) || row->kind == JOB_IMMEDIATE) && row->origin == ORIGIN_PROGRAM &&
         !model_job_keeps_alive(model, step, job);
}

static const char *never_ran(struct words *words, enum queue from) {
  const uint32_t job = find_leftover(words->model, from, is_owed);
  if (job == 0) {
    return "";
  }
  return say_of(words, job,
                job_is_timer(model_job(words->model, job)) ? "ending.timer_never_ran"
                                                           : "ending.never_ran");
}

/* What the last steps were made of. */
struct recent {
  uint32_t phases, outputs, callbacks;
  uint32_t chained[JOB_KIND_COUNT]; /* callbacks that another callback had scheduled, by kind */
  uint32_t example[JOB_KIND_COUNT];
  uint32_t loop_site; /* the last loop that the running callback was in */
  uint32_t output_site;
  const struct failure *fatal;
};

static void count_callback(struct recent *recent, const struct model *model, uint32_t id) {
  const struct job *job = model_job(model, id);
  if (job->housekeeping) {
    return;
  }
  recent->callbacks++;
  recent->loop_site = 0;
  if (job->parent != 0 && model_job(model, job->parent)->started != 0) {
    recent->chained[job->kind]++;
    recent->example[job->kind] = id;
  }
}

static struct recent survey(const struct model *model) {
  struct recent recent = {};
  const uint32_t last = last_step(model);
  for (uint32_t i = last - MIN(last, RECENT_STEPS); i < last; i++) {
    const struct step *step = model_step(model, i);
    recent.phases += step->kind == STEP_PHASE;
    if (step->kind == STEP_CALLBACK_START) {
      count_callback(&recent, model, step->subject);
    } else if (step->kind == STEP_OUTPUT) {
      recent.outputs++;
      recent.output_site = step->site;
    } else if (step->kind == STEP_UNCAUGHT && model_failure(model, step->subject)->fatal) {
      recent.fatal = model_failure(model, step->subject);
    } else if (step->kind == STEP_FOLD ||
               (step->kind == STEP_STATEMENT && model_site(model, step->site)->kind == SITE_LOOP)) {
      recent.loop_site = step->site;
    }
  }
  return recent;
}

static enum job_kind commonest_kind(const struct recent *recent) {
  enum job_kind best = JOB_SCRIPT;
  for (int kind = JOB_SCRIPT; kind < JOB_KIND_COUNT; kind++) {
    best = recent->chained[kind] > recent->chained[best] ? (enum job_kind)kind : best;
  }
  return best;
}

/* Callbacks that keep scheduling callbacks; "" if there is no such pattern. */
static const char *endless_callbacks(struct words *words, const struct recent *recent) {
  const enum job_kind kind = commonest_kind(recent);
  const uint32_t id = recent->example[kind];
  if (recent->chained[kind] < MIN_REPEATS) {
    return "";
  }
  if (job_is_microtask(model_job(words->model, id)) && recent->phases < MIN_REPEATS) {
    const char *key = kind == JOB_TICK ? "ending.ticks_starve" : "ending.promises_starve";
    return words_join(words, say_of(words, id, key), never_ran(words, QUEUE_TIMERS));
  }
  if (recent->chained[JOB_INTERVAL] >= MIN_REPEATS) {
    return say_of(words, recent->example[JOB_INTERVAL], "ending.interval");
  }
  return say_of(words, id, "ending.rescheduled");
}

static const char *stuck_callback(struct words *words, const struct recent *recent,
                                  const struct step *step) {
  const bool floods = model_run(words->model)->ending == ENDING_SIZE_LIMIT
                          ? recent->outputs > 0
                          : recent->outputs > RECENT_STEPS / 10;
  const char *key = floods                   ? "ending.flood"
                    : recent->loop_site != 0 ? "ending.loop"
                                             : "ending.callback";
  const uint32_t site = floods                   ? recent->output_site
                        : recent->loop_site != 0 ? recent->loop_site
                                                 : step->site;
  return words_join(words, say_of(words, step->running, key, "here", words_place(words, site)),
                    never_ran(words, QUEUE_NEXT_TICK));
}

static const char *cause_of_stop(struct words *words) {
  const struct model *model = words->model;
  if (last_step(model) == 0) {
    return "";
  }
  const struct recent recent = survey(model);
  const struct step *step = model_step(model, last_step(model) - 1);
  const uint64_t end_us = model_step(model, last_step(model))->time_us;
  if (run_is_in_page(model) && step->running == 0 &&
      model_run(model)->ending != ENDING_STEP_LIMIT) {
    const char *pattern = endless_callbacks(words, &recent);
    return *pattern != '\0' ? pattern : never_ran(words, QUEUE_NEXT_TICK);
  }
  if (step->kind == STEP_POLL_WAIT && model_run(model)->ending != ENDING_STEP_LIMIT) {
    const uint32_t job = find_leftover(model, QUEUE_WAITING, model_job_keeps_alive);
    return job != 0 ? say_of(words, job, "ending.kept_alive") : "";
  }
  const bool hangs = step->running != 0 && end_us > step->time_us + G_USEC_PER_SEC / 10;
  const char *pattern = hangs ? "" : endless_callbacks(words, &recent);
  return *pattern != '\0' || step->running == 0 ? pattern : stuck_callback(words, &recent, step);
}

/* The call of process.exit that the last callback before the 'exit' listeners stood at, or 0. */
static uint32_t exit_call(const struct model *model) {
  const uint32_t last = last_step(model);
  for (uint32_t i = last + 1; i-- > last - MIN(last, RECENT_STEPS);) {
    const uint32_t site = model_step(model, i)->site;
    if (site != 0 && strcmp(model_site(model, site)->name, "process.exit") == 0) {
      return site;
    }
  }
  return 0;
}

static const char *left_waiting(struct words *words) {
  uint32_t job = find_leftover(words->model, QUEUE_WAITING, awaits_promise);
  if (job != 0) {
    return say_of(words, job, "ending.promise_left");
  }
  job = find_leftover(words->model, QUEUE_TIMERS, is_unreferenced);
  return job != 0 ? say_of(words, job, "ending.unreferenced") : "";
}

static const char *exited(struct words *words) {
  const struct model *model = words->model;
  const struct run *run = model_run(model);
  const char *code = NUMBER(run->exit_code);
  const char *dropped = never_ran(words, QUEUE_NEXT_TICK);
  g_autofree char *failure = explain_failure_to_start(model);
  if (failure != NULL) {
    return say(words, "ending.syntax_error", "file",
               model_file(model, run->syntax_error.file)->path, "line",
               NUMBER(run->syntax_error.line), "error", run->syntax_error.message);
  }
  if (run_is_in_page(model)) {
    return words_join(words, message("browser.done"), left_waiting(words));
  }
  const struct failure *fatal = survey(model).fatal;
  if (fatal != NULL) {
    const char *key = fatal->from_promise ? "ending.unhandled" : "ending.uncaught";
    return words_join(words, say(words, key, "code", code), dropped);
  }
  const uint32_t site = exit_call(model);
  if (site != 0 || *dropped != '\0') {
    const char *key = site != 0 ? "ending.exit_call" : "ending.early";
    return words_join(words, say(words, key, "code", code, "place", words_place(words, site)),
                      dropped);
  }
  const uint32_t stuck = find_leftover(model, QUEUE_WAITING, awaits_at_top_level);
  if (stuck != 0 && run->exit_code == EXIT_UNSETTLED_AWAIT) {
    return say_of(words, stuck, "ending.unsettled_await", "code", code);
  }
  const bool drained = model_step(model, last_step(model))->phase == PHASE_EXIT;
  return words_join(words, say(words, drained ? "ending.done" : "ending.early", "code", code),
                    left_waiting(words));
}

static const char *ending(struct words *words) {
  static const char *const limit_keys[ENDING_COUNT] = {[ENDING_STEP_LIMIT] = "ending.step_limit",
                                                       [ENDING_SIZE_LIMIT] = "ending.size_limit",
                                                       [ENDING_BUSY_LIMIT] = "ending.busy_limit",
                                                       [ENDING_TIMEOUT] = "ending.timeout",
                                                       [ENDING_INTERRUPTED] = "ending.interrupted"};
  const struct run *run = model_run(words->model);
  const int signal_number = run->exit_code - EXIT_SIGNAL_BASE;
  switch (run->ending) {
  case ENDING_EXITED:
    return exited(words);
  case ENDING_SIGNAL:
    return say(words, "ending.signal", "number", NUMBER(signal_number), "name",
               g_strsignal(signal_number));
  case ENDING_CUT_OFF:
    return words_plain(words, "ending.cut_off");
  case ENDING_SIDE_EFFECT:
    return message("ending.side_effect");
  case ENDING_FAILED:
    return say(words, "ending.failed", "cause", run->detail);
  default:
    return words_join(words, say(words, limit_keys[run->ending], "limit", NUMBER(run->limit)),
                      cause_of_stop(words));
  }
}

char *explain_ending(const struct model *model) {
  WORDS(words, model);
  return g_strdup(ending(&words));
}
