#include "home/attempt.h"

#include <string.h>

#include "dashboard/watch.h"

static uv_loop_t *loop_of(const struct attempt *attempt) {
  return term_loop(attempt->seat->classroom->term);
}

struct record_options attempt_options(const struct attempt *attempt) {
  return desk_options(&attempt->seat->classroom->record, attempt->seat->stage, attempt->path);
}

static void conclude(struct attempt *attempt, struct grade grade) {
  const struct seat *seat = attempt->seat;
  g_free(attempt->grade.fault);
  attempt->grade = grade;
  attempt->is_checking = false;
  attempt->passed = grade.fault == NULL;
  if (attempt->passed && seat->finishes) {
    progress_finish_lesson(seat->classroom->progress, seat->entry->key);
  }
  term_redraw(seat->classroom->term);
}

static struct grade grade_of(const struct attempt *attempt) {
  return judge_task(attempt->seat->stage, attempt->take->model);
}

static void on_search(void *data, const struct race_result *result) {
  struct attempt *attempt = data;
  if (result->finished) {
    struct grade grade = grade_of(attempt);
    grade.fault = judge_races(attempt->seat->stage, result);
    conclude(attempt, grade);
  }
}

static void on_growth(void *data) {
  struct attempt *attempt = data;
  if (!take_is_complete(attempt->running)) {
    return;
  }
  code_pane_free(attempt->code);
  take_free(attempt->take);
  attempt->take = g_steal_pointer(&attempt->running);
  const struct model *model = attempt->take->model;
  const struct stage *task = attempt->seat->stage;
  attempt->code = code_pane_new(model);
  attempt->is_untouched =
      model_file_count(model) > 0 && strcmp(model_file(model, 1)->text, task->program.source) == 0;
  part_check_version(attempt->seat, model);
  const struct grade grade = grade_of(attempt);
  if (grade.fault == NULL && task->always) {
    const struct record_options record = attempt_options(attempt);
    attempt->search =
        race_search_start(loop_of(attempt), &record, judge_race_options(false), on_search, attempt);
  } else {
    conclude(attempt, grade);
  }
}

void attempt_check(struct attempt *attempt) {
  g_clear_pointer(&attempt->search, race_search_free);
  take_free(attempt->running);
  watch_poll(attempt->watch); /* what is saved by now is in this run */
  attempt->running = take_new(loop_of(attempt), NULL, on_growth, attempt);
  attempt->is_checking = true;
  attempt->passed = false;
  g_autoptr(GError) error = NULL;
  struct input *input = input_open(attempt->path, &error);
  if (input != NULL) {
    const struct record_options record = input_record_options(input, attempt_options(attempt));
    take_record(attempt->running, &record, &error);
  }
  input_free(input);
  if (error != NULL) {
    attempt->is_untouched = false;
    conclude(attempt, (struct grade){.fault = g_strdup(error->message)});
  }
  term_redraw(attempt->seat->classroom->term);
}

/* A program with side effects runs again only when the student asks. */
static void on_saved(void *data) {
  struct attempt *attempt = data;
  if (attempt->take == NULL || model_run(attempt->take->model)->effects == 0) {
    attempt_check(attempt);
  }
}

static void begin(struct attempt *attempt, bool afresh) {
  struct seat *seat = attempt->seat;
  GError *error = NULL;
  g_free(attempt->path);
  attempt->path = desk_copy(&seat->desk, seat->entry->key, seat->task_number, seat->stage->program,
                            afresh, &error);
  part_fail(seat, error);
  if (attempt->path != NULL) {
    watch_add(attempt->watch, attempt->path);
    attempt_check(attempt);
  }
}

struct attempt *attempt_new(struct seat *seat) {
  struct attempt *attempt = g_new0(struct attempt, 1);
  attempt->seat = seat;
  attempt->watch = watch_new(loop_of(attempt), on_saved, attempt);
  begin(attempt, false);
  return attempt;
}

void attempt_reset(struct attempt *attempt) { begin(attempt, true); }

void attempt_free(struct attempt *attempt) {
  g_clear_pointer(&attempt->search, race_search_free);
  watch_free(attempt->watch);
  code_pane_free(attempt->code);
  take_free(attempt->running);
  take_free(attempt->take);
  g_free(attempt->grade.fault);
  g_free(attempt->path);
  g_free(attempt);
}
