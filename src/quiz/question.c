#include "quiz/question.h"

#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "explain/explain.h"
#include "explain/why.h"

enum { MAX_JOBS_SEEN = 500, MAX_RIVALS = 6 };

const char *const question_kind_names[QUESTION_KINDS] = {
    [QUESTION_MIXED] = "mixed", [QUESTION_ORDER] = "order", [QUESTION_TYPE] = "type",
    [QUESTION_NEXT] = "next",   [QUESTION_WHERE] = "where", [QUESTION_SPOKEN] = "spoken"};

struct place {
  uint32_t value;
  const char *word, *key;
};

static const struct place queues[] = {{QUEUE_NEXT_TICK, "nextTick", "label.queue_next_tick"},
                                      {QUEUE_PROMISE, "promise", "label.queue_promise"},
                                      {QUEUE_TIMERS, "timers", "label.queue_timers"},
                                      {QUEUE_PENDING, "pending", "label.queue_pending"},
                                      {QUEUE_POLL, "poll", "label.queue_poll"},
                                      {QUEUE_CHECK, "check", "label.queue_check"},
                                      {QUEUE_CLOSE, "close", "label.queue_close"},
                                      {QUEUE_NONE, "none", "quiz.no_queue"},
                                      {0}};

static const struct place phases[] = {
    {PHASE_MAIN, "main", "quiz.before_loop"},   {PHASE_TIMERS, "timers", "view.timers"},
    {PHASE_PENDING, "pending", "view.pending"}, {PHASE_POLL, "poll", "view.poll"},
    {PHASE_CHECK, "check", "view.check"},       {PHASE_CLOSE, "close", "view.close"},
    {PHASE_EXIT, "exit", "quiz.after_loop"},    {0}};

static const struct place page_queues[] = {
    {QUEUE_PROMISE, "microtask", "in_browser.label.queue_promise"},
    {QUEUE_TIMERS, "timers", "label.queue_timers"},
    {QUEUE_TASK, "task", "browser.queue_task"},
    {QUEUE_FRAME, "frame", "browser.queue_frame"},
    {QUEUE_IDLE, "idle", "browser.queue_idle"},
    {0}};

static const struct place page_phases[] = {{PHASE_MAIN, "main", "browser.in_script"},
                                           {PHASE_TASK, "task", "browser.in_task"},
                                           {PHASE_RENDER, "render", "browser.in_render"},
                                           {PHASE_IDLE, "idle", "browser.in_idle"},
                                           {0}};

static const struct place *places_of(const struct model *model, bool of_phase) {
  if (model_run(model)->runtime == RUNTIME_BROWSER) {
    return of_phase ? page_phases : page_queues;
  }
  return of_phase ? phases : queues;
}

static const struct step *step_of(const struct outcome *outcome, uint32_t line) {
  return model_step(outcome->model, outcome_step(outcome, line));
}

static bool is_microtask(const struct job *job) {
  return job->queue == QUEUE_NEXT_TICK || job->queue == QUEUE_PROMISE;
}

/* Where and when a module's top level runs is the loader's business, and differs by version. */
static bool is_module_top(const struct model *model, const struct job *job) {
  const struct site *function = model_site(model, job->function);
  return job->function != 0 && function->kind == SITE_SCRIPT && job->kind != JOB_AWAIT &&
         model_file(model, function->file)->is_module;
}

uint32_t question_place_of(const struct outcome *outcome, uint32_t line, bool of_phase) {
  const struct step *step = step_of(outcome, line);
  return of_phase ? step->phase : model_job(outcome->model, step->running)->queue;
}

static bool is_repeated(const struct outcome *outcome, uint32_t line) {
  const char *text = outcome->lines[line].text;
  return outcome_find(outcome, text, 0) < line || outcome_find(outcome, text, line + 1) != NEVER;
}

static bool can_ask_where(const struct outcome *outcome, uint32_t line, bool of_phase) {
  const struct model *model = outcome->model;
  const uint32_t id = step_of(outcome, line)->running;
  const struct job *job = model_job(model, id);
  if (id == 0 || job->kind == JOB_SCRIPT || is_module_top(model, job) ||
      is_repeated(outcome, line)) {
    return false;
  }
  if (!of_phase || !is_microtask(job)) {
    return true;
  }
  /* A promise that had to wait might have been settled from another phase, by a race. */
  const struct job *parent = model_job(model, job->parent);
  return job->queued == job->created && !is_microtask(parent) && !is_module_top(model, parent);
}

/* Each is a line's index times two, plus one for its phase. */
static GArray *list_places(const struct outcome *outcome) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  for (uint32_t line = 0; line < outcome->line_count; line++) {
    /* Some lines of every sort are asked for their queue, or its answer would always be a
     * microtask's. */
    const bool of_phase = can_ask_where(outcome, line, true) &&
                          (step_of(outcome, line)->phase != PHASE_MAIN && line % 3 != 0);
    if (can_ask_where(outcome, line, of_phase)) {
      const uint32_t code = line * 2 + of_phase;
      g_array_append_val(found, code);
    }
  }
  return found;
}

static bool runs_program(const struct model *model, const struct job *job) {
  return !job->housekeeping && job->started != NEVER && job->function != 0 && job->site != 0 &&
         job->queue != QUEUE_NONE && !is_module_top(model, job);
}

static char *placed_label(const struct model *model, uint32_t job) {
  g_autofree char *label = explain_job(model, job);
  g_autofree char *place = explain_place(model, model_job(model, job)->site);
  return *place != '\0' && model_job(model, job)->kind != JOB_SCRIPT
             ? message_format("why.placed", "job", label, "place", place)
             : g_steal_pointer(&label);
}

/* Stores `next` and the callbacks that could be mistaken for it, and returns how many. None if it
 * has a twin, or if timing rather than a rule put it first. */
static uint32_t find_rivals(const struct model *model, uint32_t next, uint32_t jobs[MAX_RIVALS]) {
  const struct job *winner = model_job(model, next);
  uint32_t count = 0;
  jobs[count++] = next;
  for (uint32_t id = 1; id <= MIN(model_job_count(model), MAX_JOBS_SEEN); id++) {
    const struct job *job = model_job(model, id);
    if (!runs_program(model, job) || job->created > winner->started ||
        job->started <= winner->started) {
      continue;
    }
    if (job->site == winner->site || why_is_by_timing(model, next, id)) {
      return 0;
    }
    bool wanted = count < MAX_RIVALS;
    for (uint32_t i = 0; i < count; i++) {
      wanted &= model_job(model, jobs[i])->site != job->site;
    }
    if (wanted) {
      jobs[count++] = id;
    }
  }
  return count;
}

static uint32_t lines_before(const struct outcome *outcome, uint32_t step) {
  uint32_t count = 0;
  while (count < outcome->line_count && outcome_step(outcome, count) < step) {
    count++;
  }
  return count;
}

/* The jobs that can be asked for, in the order in which they ran. */
static GArray *list_moments(const struct outcome *outcome) {
  const struct model *model = outcome->model;
  GArray *found = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  uint32_t step = 0;
  for (int seen = 0; seen < MAX_JOBS_SEEN; seen++) {
    const uint32_t later = model_seek(model, step, STRIDE_CALLBACK, 1, false);
    if (later == step || lines_before(outcome, later) == OUTCOME_MAX_LINES) {
      break;
    }
    step = later;
    const uint32_t job = model_step(model, step)->running;
    uint32_t rivals[MAX_RIVALS];
    if (model_step(model, step)->kind == STEP_CALLBACK_START &&
        runs_program(model, model_job(model, job)) && find_rivals(model, job, rivals) > 1) {
      g_array_append_val(found, job);
    }
  }
  return found;
}

uint32_t question_count(const struct outcome *outcome, enum question_kind kind) {
  if (kind == QUESTION_TYPE) {
    return outcome->line_count > 0;
  }
  if (kind == QUESTION_ORDER) {
    for (uint32_t i = 1; i < outcome->line_count; i++) {
      if (strcmp(outcome->lines[i].text, outcome->lines[0].text) != 0) {
        return 1;
      }
    }
    return 0;
  }
  if (model_run(outcome->model)->blind_to_promises) {
    return 0;
  }
  g_autoptr(GArray) found = kind == QUESTION_NEXT ? list_moments(outcome) : list_places(outcome);
  return found->len;
}

/* By place in the source, and then by text: neither depends on the run. */
static int compare_offers(const void *one_data, const void *other_data, void *model) {
  const struct offer *one = one_data;
  const struct offer *other = other_data;
  const struct site *here = model_site(model, one->site);
  const struct site *there = model_site(model, other->site);
  if (here->file != there->file) {
    return here->file < there->file ? -1 : 1;
  }
  if (here->line != there->line) {
    return here->line < there->line ? -1 : 1;
  }
  return strcmp(one->text, other->text);
}

static void sort_offers(struct question *question, const struct model *model) {
  qsort_r(question->offers, question->offer_count, sizeof(struct offer), compare_offers,
          (void *)model);
}

static void ask_lines(struct question *question, const struct outcome *outcome) {
  const bool typed = question->kind == QUESTION_TYPE;
  const char *key = outcome->partial ? typed ? "quiz.ask_type_first" : "quiz.ask_order_first"
                    : typed          ? "quiz.ask_type"
                                     : "quiz.ask_order";
  question->prompt = message_format(key, "count", NUMBER(outcome->line_count));
  for (uint32_t i = 0; !typed && i < outcome->line_count; i++) {
    question->offers[question->offer_count++] =
        (struct offer){.text = g_strdup(outcome->lines[i].text), .site = step_of(outcome, i)->site};
  }
  sort_offers(question, outcome->model);
}

static void ask_next(struct question *question, const struct outcome *outcome, uint32_t index) {
  const struct model *model = outcome->model;
  g_autoptr(GArray) moments = list_moments(outcome);
  question->subject = g_array_index(moments, uint32_t, index);
  uint32_t jobs[MAX_RIVALS];
  question->offer_count = find_rivals(model, question->subject, jobs);
  for (uint32_t i = 0; i < question->offer_count; i++) {
    g_autofree char *name = explain_job(model, jobs[i]);
    const uint32_t line = model_site(model, model_job(model, jobs[i])->site)->line;
    question->offers[i] = (struct offer){.text = placed_label(model, jobs[i]),
                                         .brief = g_strdup_printf("%s :%u", name, line),
                                         .value = jobs[i],
                                         .site = model_job(model, jobs[i])->site};
  }
  sort_offers(question, model);
  const uint32_t step = model_job(model, question->subject)->started;
  question->known_lines = lines_before(outcome, step);
  const uint32_t last =
      model_step(model, model_seek(model, step, STRIDE_CALLBACK, -1, false))->running;
  g_autofree char *label = placed_label(model, last);
  const bool is_script = last == 0 || model_job(model, last)->kind == JOB_SCRIPT ||
                         is_module_top(model, model_job(model, last));
  question->prompt = message_format(is_script ? "quiz.ask_first" : "quiz.ask_next", "job", label);
}

static void ask_where(struct question *question, const struct outcome *outcome, uint32_t index) {
  g_autoptr(GArray) places = list_places(outcome);
  question->subject = g_array_index(places, uint32_t, index) / 2;
  question->of_phase = g_array_index(places, uint32_t, index) % 2 == 1;
  question->site = step_of(outcome, question->subject)->site;
  question->prompt = message_format(question->of_phase ? "quiz.ask_phase" : "quiz.ask_queue",
                                    "text", outcome->lines[question->subject].text);
  for (const struct place *place = places_of(outcome->model, question->of_phase);
       place->key != NULL; place++) {
    question->offers[question->offer_count++] = (struct offer){
        .text = g_strdup(message(place->key)), .word = place->word, .value = place->value};
  }
}

struct question *question_new(const struct outcome *outcome, enum question_kind kind,
                              uint32_t index) {
  struct question *question = g_new0(struct question, 1);
  question->kind = kind;
  if (kind == QUESTION_NEXT) {
    ask_next(question, outcome, index);
  } else if (kind == QUESTION_WHERE) {
    ask_where(question, outcome, index);
  } else {
    ask_lines(question, outcome);
  }
  return question;
}

void question_free(struct question *question) {
  if (question == NULL) {
    return;
  }
  for (uint32_t i = 0; i < question->offer_count; i++) {
    g_free(question->offers[i].text);
    g_free(question->offers[i].brief);
  }
  g_free(question->prompt);
  g_free(question);
}
