/* Runs the agenda's attempts. Results are taken in the order in which the runs began, so the
 * outcome does not depend on which of two runs ends first. */
#include "race/race.h"

#include "base/messages.h"
#include "explain/explain.h"
#include "race/agenda.h"
#include "race/hints.h"
#include "race/orders.h"
#include "race/rerun.h"

enum {
  RUNS_AT_ONCE = 2,
  MS_PER_SECOND = 1000,
  /* Another order may leave the program waiting for ever. */
  LEAST_PATIENCE_SECONDS = 15,
  PATIENCE_FACTOR = 10,
  /* A worker's start, which is when its ports can overtake each other, takes a few wake-ups. */
  HELD_WAKE_UPS = 4,
  LONGEST_HOLD_MS = 1000,
  /* As much quicker than usual as the first write can be. */
  FAST_MODULES_US = 150,
};

struct trial {
  struct race_search *search; /* NULL once it is abandoned */
  struct attempt attempt;
  uint64_t goal;
  struct recorder *recorder;
  struct recording *recording;
  uv_work_t reading;
  bool being_read, done;
  struct timeline *timeline;
};

struct race_search {
  uv_timer_t wake; /* makes the callbacks that no run does */
  struct rerun rerun;
  struct race_options options;
  race_cb *on_progress;
  void *data;

  GQueue trials;
  struct agenda *agenda;
  struct orders *orders;
  struct timeline *usual;
  uint64_t began_ms, first_run_ms;
  struct race_result result;
};

static void advance(struct race_search *search);

static void trial_free(void *data) {
  struct trial *trial = data;
  trial->search = NULL;
  if (!trial->being_read) {
    recorder_free(trial->recorder);
    recording_free(trial->recording);
    timeline_free(trial->timeline);
    g_free(trial);
  }
}

static void read_trial(uv_work_t *reading) {
  struct trial *trial = reading->data;
  trial->timeline = timeline_new(trial->recording);
}

static void on_trial_read(uv_work_t *reading, [[maybe_unused]] int status) {
  struct trial *trial = reading->data;
  trial->being_read = false;
  trial->done = true;
  if (trial->search != NULL) {
    advance(trial->search);
  } else {
    trial_free(trial);
  }
}

static void on_recorded(void *data, bool finished) {
  struct trial *trial = data;
  if (finished) {
    recorder_free(g_steal_pointer(&trial->recorder));
    trial->being_read = true;
    trial->reading.data = trial;
    uv_queue_work(trial->search->wake.loop, &trial->reading, read_trial, on_trial_read);
  }
}

static void start_trial(struct race_search *search, uint64_t goal) {
  struct trial *trial = g_new(struct trial, 1);
  *trial = (struct trial){.search = search,
                          .attempt = agenda_take(search->agenda),
                          .goal = goal,
                          .recording = recording_new()};
  const bool first = search->usual == NULL;
  g_autofree char *token = schedule_token(&trial->attempt.schedule);
  struct record_options options = search->rerun.options;
  options.schedule = token;
  options.report_moments = true;
  options.forbid_side_effects =
      !search->options.allow_side_effects && !(first && search->options.may_repeat != NULL);
  if (!first && options.timeout_seconds == 0) {
    options.timeout_seconds =
        LEAST_PATIENCE_SECONDS + (double)search->first_run_ms * PATIENCE_FACTOR / MS_PER_SECOND;
  }
  g_autoptr(GError) error = NULL;
  trial->recorder = rerun_start(search->wake.loop, &search->rerun, options, trial->recording,
                                on_recorded, trial, &error);
  g_queue_push_tail(&search->trials, trial);
  if (error != NULL) {
    search->result.error = g_strdup(error->message);
  }
}

static void learn_from_first(struct race_search *search) {
  const struct model *model = search->usual->model;
  search->first_run_ms = uv_now(search->wake.loop) - search->began_ms;
  search->orders = orders_new(hints_reads_clock(model));
  search->result.program = g_strdup(model_run(model)->program);
  search->result.version = g_strdup(model_run(model)->version);
  search->result.gaps |= hints_gaps(model, search->rerun.lacks_input);
  search->result.gaps |= search->usual->awaited_v8 ? RACE_GAP_OUTSIDE : 0;
  search->result.prints_noise =
      hints_reads_clock(model) || (search->result.gaps & (RACE_GAP_OUTSIDE | RACE_GAP_RANDOM)) != 0;
  search->result.error = explain_failure_to_start(model);
  if (search->usual->paid_for_modules) {
    agenda_add(search->agenda,
               &(struct attempt){.schedule = {1, {{CHOICE_COST, COST_MODULES, FAST_MODULES_US}}}});
  }
  for (uint32_t i = hints_has_worker(model) ? 1 : NEVER; i <= HELD_WAKE_UPS; i++) {
    agenda_add(search->agenda,
               &(struct attempt){.schedule = {1, {{CHOICE_HOLD, i, LONGEST_HOLD_MS}}}});
  }
}

static void ask_to_repeat(struct race_search *search) {
  const unsigned effects = model_run(search->usual->model)->effects;
  if (effects == 0 || search->options.allow_side_effects || agenda_next_goal(search->agenda) == 0) {
    return;
  }
  search->options.allow_side_effects = search->options.may_repeat(search->data, effects);
  uv_update_time(search->wake.loop);
  search->began_ms = uv_now(search->wake.loop);
  if (!search->options.allow_side_effects) {
    search->result.gaps |= RACE_GAP_SIDE_EFFECT;
    search->result.finished = true;
  }
}

static void learn(struct race_search *search, struct trial *trial) {
  const struct timeline *run = trial->timeline;
  const bool first = search->result.runs++ == 0;
  if (run == NULL) {
    search->result.error = g_strdup(message("race.damaged"));
    return;
  }
  if (first) {
    search->usual = g_steal_pointer(&trial->timeline);
    learn_from_first(search);
  }
  const enum ending ending = model_run(run->model)->ending;
  search->result.effects |= model_run(run->model)->effects;
  const bool whole = ending == ENDING_EXITED || ending == ENDING_SIGNAL;
  if (whole) {
    agenda_learn(search->agenda, run, search->usual, &trial->attempt);
  } else {
    search->result.gaps |= ending == ENDING_SIDE_EFFECT ? RACE_GAP_SIDE_EFFECT : RACE_GAP_CUT_SHORT;
    search->result.finished |= first;
  }
  if (whole || (first && ending != ENDING_SIDE_EFFECT)) {
    if (orders_add(search->orders, run, search->usual, &trial->attempt)) {
      agenda_add(search->agenda, &(struct attempt){0});
    }
    orders_publish(search->orders, &search->result);
  }
  if (first && whole) {
    ask_to_repeat(search);
  }
}

static bool has_budget(const struct race_search *search) {
  const uint32_t begun = search->result.runs + search->trials.length;
  const uint64_t spent_ms = uv_now(search->wake.loop) - search->began_ms;
  return begun < search->options.max_runs && spent_ms / MS_PER_SECOND < search->options.max_seconds;
}

static bool is_over(const struct race_search *search) {
  return search->result.finished || search->result.error != NULL;
}

static void start_trials(struct race_search *search) {
  /* Two runs with side effects could get in each other's way, at a file or a port. */
  const bool alone = search->usual == NULL || model_run(search->usual->model)->effects != 0;
  while (!is_over(search) && search->trials.length < (alone ? 1 : RUNS_AT_ONCE)) {
    const uint64_t goal = agenda_next_goal(search->agenda);
    const struct trial *other = g_queue_peek_head(&search->trials);
    if (goal == 0 || !has_budget(search) || (other != NULL && other->goal == goal)) {
      return;
    }
    start_trial(search, goal);
  }
}

static void conclude(struct race_search *search) {
  struct race_result *result = &search->result;
  if (!is_over(search) &&
      (agenda_next_goal(search->agenda) != 0 || agenda_overflowed(search->agenda))) {
    result->gaps |= RACE_GAP_BUDGET;
  }
  g_queue_clear_full(&search->trials, trial_free);
  g_clear_pointer(&search->usual, timeline_free);
  g_clear_pointer(&search->orders, orders_free);
  result->finished = true;
  result->complete = result->error == NULL && result->gaps % RACE_GAP_OUTSIDE == 0;
  if (result->order_count == 1 && result->gaps == 0) {
    const bool certain = !agenda_saw_beyond_window(search->agenda);
    result->orders->likelihood = certain ? RACE_GUARANTEED : RACE_USUAL;
    g_free(result->orders->reason);
    result->orders->reason =
        message_format(certain ? "race.reason_guaranteed" : "race.reason_in_window", "window",
                       NUMBER(result->window_ms));
  }
}

static void advance(struct race_search *search) {
  for (struct trial *trial;
       !is_over(search) && (trial = g_queue_peek_head(&search->trials)) != NULL && trial->done;) {
    learn(search, g_queue_pop_head(&search->trials));
    trial_free(trial);
    start_trials(search);
  }
  start_trials(search);
  if (is_over(search) || g_queue_is_empty(&search->trials)) {
    uv_timer_stop(&search->wake);
    conclude(search);
  }
  search->on_progress(search->data, &search->result);
}

static void on_wake(uv_timer_t *wake) { advance(wake->data); }

struct race_search *race_search_start(uv_loop_t *loop, const struct record_options *record,
                                      struct race_options options, race_cb *on_progress,
                                      void *data) {
  const uint32_t window_ms = options.window_ms != 0 ? options.window_ms : RACE_DEFAULT_WINDOW_MS;
  if (options.max_seconds == 0) {
    options.max_seconds = options.max_runs != 0 ? UINT32_MAX : RACE_DEFAULT_MAX_SECONDS;
  }
  options.max_runs = options.max_runs != 0 ? options.max_runs : RACE_DEFAULT_MAX_RUNS;
  struct race_search *search = g_new(struct race_search, 1);
  *search = (struct race_search){
      .options = options,
      .on_progress = on_progress,
      .data = data,
      .agenda = agenda_new(window_ms, MAX(options.max_runs, RACE_DEFAULT_MAX_RUNS)),
      .result.window_ms = window_ms};
  rerun_init(&search->rerun, record);
  agenda_add(search->agenda, &(struct attempt){0});
  uv_update_time(loop);
  search->began_ms = uv_now(loop);
  uv_timer_init(loop, &search->wake);
  search->wake.data = search;
  uv_timer_start(&search->wake, on_wake, 0, 0);
  return search;
}

const struct race_result *race_search_result(const struct race_search *search) {
  return &search->result;
}

void race_search_stop(struct race_search *search) {
  if (!search->result.finished) {
    search->result.gaps |= RACE_GAP_STOPPED;
    conclude(search);
    uv_timer_start(&search->wake, on_wake, 0, 0);
  }
}

static void result_done(struct race_result *result) {
  orders_clear_result(result);
  g_free(result->program);
  g_free(result->version);
  g_free(result->error);
}

static void on_closed(uv_handle_t *wake) { g_free(wake->data); }

void race_search_free(struct race_search *search) {
  if (search != NULL) {
    conclude(search);
    agenda_free(search->agenda);
    rerun_done(&search->rerun);
    result_done(&search->result);
    uv_close((uv_handle_t *)&search->wake, on_closed);
  }
}

struct race_result *race_search_take_result(struct race_search *search) {
  struct race_result *result = g_memdup2(&search->result, sizeof *result);
  search->result = (struct race_result){.finished = true};
  return result;
}

void race_result_free(struct race_result *result) {
  if (result != NULL) {
    result_done(result);
    g_free(result);
  }
}
