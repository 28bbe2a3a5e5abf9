#include "quiz/evidence.h"

#include <unistd.h>

#include "base/messages.h"
#include "dashboard/take.h"
#include "explain/explain.h"
#include "race/race.h"

/* A longer run is no puzzle, and a model is kept for every order. */
enum { MAX_SEARCHED_STEPS = 20000 };

struct evidence {
  uv_loop_t *loop;
  struct input *input;
  struct record_options record;
  bool allow_side_effects;
  evidence_cb *on_news;
  void *data;

  GPtrArray *outcomes;
  struct take *take; /* the run being made */
  struct race_search *search;
  uint32_t order; /* the search's order that `take` replays */
  bool settled;
  char *error;
  const char *caveat;
};

static gboolean same_lines(const void *one_data, const void *other_data) {
  const struct outcome *one = one_data;
  const struct outcome *other = other_data;
  return outcome_shared_lines(one, other) == MAX(one->line_count, other->line_count);
}

static void free_outcome(void *outcome) { outcome_free(outcome); }

static void keep_replay(struct evidence *evidence) {
  const struct race_result *result = race_search_result(evidence->search);
  struct outcome *outcome =
      outcome_new(g_steal_pointer(&evidence->take), result->orders[evidence->order].reason);
  if (result->prints_noise) {
    outcome_borrow_numbers(outcome, evidence_outcome(evidence, 0));
  }
  if (g_ptr_array_find_with_equal_func(evidence->outcomes, outcome, same_lines, NULL)) {
    outcome_free(outcome);
  } else {
    g_ptr_array_add(evidence->outcomes, outcome);
  }
}

static bool start_take(struct evidence *evidence, const char *schedule, take_cb *on_growth,
                       GError **error) {
  struct record_options options = evidence->record;
  options.schedule = schedule;
  options.forbid_side_effects = schedule != NULL && !evidence->allow_side_effects;
  if (schedule != NULL && options.stdin_fd >= 0) {
    (void)lseek(options.stdin_fd, 0, SEEK_SET);
  }
  evidence->take = take_new(evidence->loop, NULL, on_growth, evidence);
  return take_record(evidence->take, &options, error);
}

static void on_replay(void *data);

static void replay_next_order(struct evidence *evidence) {
  const struct race_result *result = race_search_result(evidence->search);
  if (++evidence->order >= result->order_count ||
      !start_take(evidence, result->orders[evidence->order].schedule, on_replay, NULL)) {
    evidence->settled = true;
    if (!result->complete || evidence->order < result->order_count) {
      evidence->caveat = "quiz.caveat_incomplete";
    } else if (result->gaps & RACE_GAP_RANDOM) {
      evidence->caveat = "race.gap_random";
    }
    evidence->on_news(evidence->data);
  }
}

static void on_replay(void *data) {
  struct evidence *evidence = data;
  if (!take_is_complete(evidence->take)) {
    return;
  }
  if (evidence->take->damage == NULL && model_run(evidence->take->model)->ending == ENDING_EXITED) {
    keep_replay(evidence);
  }
  g_clear_pointer(&evidence->take, take_free);
  replay_next_order(evidence);
}

static void on_search(void *data, const struct race_result *result) {
  if (result->finished) {
    replay_next_order(data);
  }
}

/* The key of a reason not to run the program again, or NULL. */
static const char *reason_to_stop(const struct evidence *evidence, const struct model *model) {
  if (evidence->input->path == NULL && evidence->input->source == NULL) {
    return "quiz.caveat_recording";
  }
  if (model_run(model)->runtime == RUNTIME_BROWSER) {
    return "browser.caveat";
  }
  if (model_run(model)->effects != 0 && !evidence->allow_side_effects) {
    return "quiz.caveat_side_effects";
  }
  const bool ended = model_run(model)->ending == ENDING_EXITED;
  return ended && model_step_count(model) <= MAX_SEARCHED_STEPS ? NULL : "quiz.caveat_long";
}

static void on_usual_run(void *data) {
  struct evidence *evidence = data;
  const struct take *take = evidence->take;
  if (!take_is_complete(take)) {
    return;
  }
  evidence->error = take->damage != NULL ? g_strdup(take->damage->message)
                                         : explain_failure_to_start(take->model);
  if (evidence->error == NULL) {
    g_ptr_array_add(evidence->outcomes, outcome_new(g_steal_pointer(&evidence->take), NULL));
    evidence->caveat = reason_to_stop(evidence, take->model);
  }
  evidence->settled = evidence->error != NULL || evidence->caveat != NULL;
  if (!evidence->settled) {
    const struct race_options options = {.allow_side_effects = evidence->allow_side_effects};
    evidence->search =
        race_search_start(evidence->loop, &evidence->record, options, on_search, evidence);
  }
  evidence->on_news(evidence->data);
}

struct evidence *evidence_new(uv_loop_t *loop, struct input *input,
                              const struct record_options *record, bool allow_side_effects,
                              evidence_cb *on_news, void *data) {
  struct evidence *evidence = g_new(struct evidence, 1);
  *evidence = (struct evidence){.loop = loop,
                                .input = input,
                                .allow_side_effects = allow_side_effects,
                                .on_news = on_news,
                                .data = data,
                                .outcomes = g_ptr_array_new_with_free_func(free_outcome)};
  g_autoptr(GError) error = NULL;
  if (input->recording != NULL) {
    g_clear_pointer(&input->path, g_free); /* there is nothing to run */
    evidence->take = take_new(loop, g_steal_pointer(&input->recording), on_usual_run, evidence);
    return evidence;
  }
  evidence->record = input_record_options(input, *record);
  if (!start_take(evidence, NULL, on_usual_run, &error)) {
    evidence->error = g_strdup(error->message);
    evidence->settled = true;
  }
  return evidence;
}

void evidence_free(struct evidence *evidence) {
  if (evidence == NULL) {
    return;
  }
  take_free(evidence->take);
  g_ptr_array_unref(evidence->outcomes);
  g_clear_pointer(&evidence->search, race_search_free);
  input_free(evidence->input);
  g_free(evidence->error);
  g_free(evidence);
}

bool evidence_is_settled(const struct evidence *evidence) { return evidence->settled; }

const char *evidence_error(const struct evidence *evidence) { return evidence->error; }

const char *evidence_caveat(const struct evidence *evidence) {
  return evidence->caveat != NULL ? message(evidence->caveat) : NULL;
}

uint32_t evidence_count(const struct evidence *evidence) { return evidence->outcomes->len; }

const struct outcome *evidence_outcome(const struct evidence *evidence, uint32_t index) {
  return evidence->outcomes->pdata[index];
}
