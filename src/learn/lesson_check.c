#include "learn/lesson_check.h"

#include <string.h>

#include "base/messages.h"
#include "base/release.h"
#include "explain/explain.h"
#include "learn/lesson_desk.h"
#include "learn/lesson_judge.h"
#include "record/input.h"

struct checker {
  const char *path;
  const struct record_options *base;
  struct desk desk;
  struct lesson_report report;
};

#define complain(checker, line, ...) take_fault(checker, line, message_format(__VA_ARGS__))

static void take_fault(struct checker *checker, uint32_t line, char *text) {
  g_autoptr(GError) fault = NULL;
  lesson_take_error(&fault, checker->path, line, text);
  g_ptr_array_add(checker->report.faults, g_strdup(fault->message));
}

/* A finished run, and the file that it ran. */
struct trial {
  char *path;
  struct recording *recording;
  struct model *model; /* NULL if there was no run */
};

static void trial_done(struct trial *trial) {
  g_free(trial->path);
  recording_free(trial->recording);
  model_free(trial->model);
}
typedef struct trial trial_t;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trial_t, trial_done)

struct recording *lesson_record_stage(struct record_options options, const struct stage *stage,
                                      GError **error) {
  if (!stage->search) {
    return recorder_run(&options, error);
  }
  struct race_result *result = race_run(&options, judge_race_options(true), NULL, NULL, error);
  options.schedule = result != NULL ? judge_find_schedule(stage, result) : NULL;
  if (result != NULL && options.schedule == NULL) {
    message_error(error, "lesson.no_timing");
  }
  struct recording *recording = options.schedule != NULL ? recorder_run(&options, error) : NULL;
  race_result_free(result);
  return recording;
}

/* Takes `path`, which is NULL after an error. */
static struct trial run_file(const struct record_options *base, const struct stage *stage,
                             char *path, GError **error) {
  struct trial trial = {.path = path};
  struct input *input = path != NULL ? input_open(path, error) : NULL;
  if (input != NULL) {
    const struct record_options options =
        input_record_options(input, desk_options(base, stage, path));
    trial.recording = input->recording != NULL ? g_steal_pointer(&input->recording)
                                               : lesson_record_stage(options, stage, error);
  }
  input_free(input);
  trial.model = trial.recording != NULL ? recording_model(trial.recording, error) : NULL;
  return trial;
}

/* Without a model if the program could not run, which is then reported, or was skipped. */
static struct trial run_program(struct checker *checker, const struct stage *stage,
                                struct lesson_program program) {
  g_autoptr(GError) error = NULL;
  char *path = stage->recording != NULL ? g_strdup(stage->recording)
                                        : desk_write(&checker->desk, "example", program, &error);
  struct trial trial = run_file(checker->base, stage, path, &error);
  if (trial.model == NULL) {
    g_assert(error != NULL);
    take_fault(checker, program.line, g_strdup(error->message));
    return trial;
  }
  const struct run *run = model_run(trial.model);
  const bool too_old = run->version != NULL && release_of(run->version) < stage->oldest_node;
  checker->report.skipped += too_old;
  checker->report.interrupted |= run->ending == ENDING_INTERRUPTED;
  if (too_old || checker->report.interrupted) {
    g_clear_pointer(&trial.model, model_free);
  }
  return trial;
}

/* A sentence if ordinary jitter gives an order that the stage does not state, else NULL. */
static char *race_fault(const struct record_options *base, const struct stage *stage,
                        const char *path, bool is_lessons_own) {
  const struct record_options options = desk_options(base, stage, path);
  g_autoptr(GError) error = NULL;
  struct race_result *result =
      race_run(&options, judge_race_options(is_lessons_own), NULL, NULL, &error);
  char *fault = result != NULL ? judge_races(stage, result) : g_strdup(error->message);
  race_result_free(result);
  return fault;
}

static char *runtime_name(const struct run *run) {
  return run->runtime == RUNTIME_NODE
             ? g_strdup_printf("node-%u", release_major(release_of(run->version)))
             : g_strdup("browser");
}

static void check_stored(struct checker *checker, const struct stage *stage,
                         const struct model *model) {
  g_autofree char *runtime = runtime_name(model_run(model));
  if (strcmp(runtime, stage->runtime) != 0) {
    complain(checker, stage->line, "lesson.other_runtime", "real", runtime, "wanted",
             stage->runtime);
  } else if (model_file_count(model) == 0 ||
             strcmp(model_file(model, 1)->text, stage->program.source) != 0) {
    complain(checker, stage->line, "lesson.stale_recording");
  }
}

/* Any stated output will do; the fault reported is that of the one which comes nearest. */
static void check_outputs(struct checker *checker, const struct stage *stage,
                          const struct model *model) {
  const char *version = model_run(model)->version;
  struct grade nearest = {};
  uint32_t line = 0;
  for (uint32_t index = 0; index < stage->outputs->len; index++) {
    const struct stated_output *output = stage->outputs->pdata[index];
    if (!stated_output_applies(output, version)) {
      continue;
    }
    const struct grade grade = judge_output(output, model, false);
    if (grade.fault == NULL || line == 0 || grade.right_lines > nearest.right_lines) {
      g_free(nearest.fault);
      nearest = grade;
      line = output->line + 1 + MIN(grade.right_lines, output->lines->len);
    } else {
      g_free(grade.fault);
    }
    if (nearest.fault == NULL) {
      return;
    }
  }
  if (line != 0) {
    take_fault(checker, line, nearest.fault);
  } else if (stage->outputs->len > 0) {
    complain(checker, stage->line, "lesson.no_output_for", "version", version);
  }
}

static void check_notes(struct checker *checker, const struct stage *stage,
                        const struct model *model) {
  g_autoptr(GArray) steps = stage_note_steps(stage, model);
  for (uint32_t index = 0; index < steps->len; index++) {
    const struct note *note = &g_array_index(stage->notes, struct note, index);
    const uint32_t step = g_array_index(steps, uint32_t, index);
    if (step == NEVER) {
      const bool earlier = anchor_find(&note->anchor, model, 0) != NEVER;
      complain(checker, note->line, earlier ? "lesson.event_earlier" : "lesson.event_missing",
               "event", note->event);
    } else if (!place_holds(note->anchor.place, model, step)) {
      g_autofree char *real = place_describe(place_of_step(model, step));
      complain(checker, note->line, "lesson.event_elsewhere", "event", note->event, "real", real);
    }
  }
}

/* `repeated`: the stage before it has had the same program, outputs and settings checked. */
static void check_example(struct checker *checker, const struct stage *stage, bool repeated) {
  g_auto(trial_t) trial = run_program(checker, stage, stage->program);
  char *failure = trial.model != NULL ? explain_failure_to_start(trial.model) : NULL;
  if (failure != NULL) {
    take_fault(checker, stage->program.line, failure);
  }
  if (trial.model == NULL || failure != NULL) {
    return;
  }
  const uint32_t faults_before = checker->report.faults->len;
  if (stage->recording != NULL) {
    check_stored(checker, stage, trial.model);
  }
  if (!repeated) {
    check_outputs(checker, stage, trial.model);
  }
  const bool may_race = !repeated && stage->recording == NULL && stage->schedule == NULL &&
                        !stage->search && stage->outputs->len > 0 &&
                        checker->report.faults->len == faults_before;
  char *race = may_race ? race_fault(checker->base, stage, trial.path, true) : NULL;
  if (race != NULL) {
    take_fault(checker, stage->program.line, race);
  }
  check_notes(checker, stage, trial.model);
}

static char *task_fault(const struct record_options *base, const struct stage *task,
                        const struct trial *trial) {
  char *fault = judge_task(task, trial->model).fault;
  return fault == NULL && task->always ? race_fault(base, task, trial->path, false) : fault;
}

static void check_starter(struct checker *checker, const struct stage *task) {
  g_auto(trial_t) trial = run_program(checker, task, task->program);
  g_autofree char *fault = trial.model != NULL ? task_fault(checker->base, task, &trial) : NULL;
  if (trial.model != NULL && fault == NULL) {
    complain(checker, task->program.line, "lesson.starter_passes");
  }
}

/* Whether no single callback can print the wanted lines: their places must part two of them. */
static bool needs_scheduling(const struct stated_output *wanted) {
  for (uint32_t index = 1; index < wanted->lines->len; index++) {
    const struct place place = stated_line_at(wanted, index)->place;
    if (place_is_given(place) && place.callback != PLACE_SCRIPT && !place.never) {
      return true;
    }
  }
  return false;
}

static void check_task(struct checker *checker, const struct stage *task) {
  const struct stated_output *wanted = task->outputs->pdata[0];
  if (!needs_scheduling(wanted)) {
    complain(checker, wanted->line, "lesson.pasting_passes");
  }
  g_auto(trial_t) trial = run_program(checker, task, task->solution);
  if (trial.model == NULL) {
    return;
  }
  g_autofree char *fault = judge_task(task, trial.model).fault;
  fault = fault != NULL ? fault : race_fault(checker->base, task, trial.path, true);
  if (fault != NULL) {
    complain(checker, task->solution.line, "lesson.solution_fails", "fault", fault);
  }
  check_starter(checker, task);
}

static bool runs_alike(const struct stage *one, const struct stage *other) {
  return one->outputs == other->outputs && one->search == other->search &&
         g_strcmp0(one->schedule, other->schedule) == 0 &&
         g_strcmp0(one->recording, other->recording) == 0;
}

static struct lesson *open_reporting(struct checker *checker, const char *language) {
  g_autoptr(GError) error = NULL;
  struct lesson *lesson = lesson_open(checker->path, language, &error);
  if (lesson == NULL) {
    g_ptr_array_add(checker->report.faults, g_strdup(error->message));
  }
  return lesson;
}

struct lesson_report lesson_check(const char *path, const struct record_options *base) {
  struct checker checker = {
      .path = path, .base = base, .report.faults = g_ptr_array_new_with_free_func(g_free)};
  struct lesson *lesson = open_reporting(&checker, NULL);
  if (lesson == NULL) {
    return checker.report;
  }
  lesson_free(open_reporting(&checker, "en"));
  lesson_free(open_reporting(&checker, "zh"));
  for (uint32_t index = 0; index < lesson->stages->len && !checker.report.interrupted; index++) {
    const struct stage *stage = lesson->stages->pdata[index];
    if (stage->kind == STAGE_TASK) {
      check_task(&checker, stage);
    } else if (stage->kind != STAGE_IDEA) {
      check_example(&checker, stage,
                    index > 0 && runs_alike(stage, lesson->stages->pdata[index - 1]));
    }
  }
  lesson_free(lesson);
  desk_done(&checker.desk);
  return checker.report;
}

static bool judge_answer(const struct stage *task, const char *answer,
                         const struct record_options *base, GError **error) {
  g_auto(trial_t) trial = run_file(base, task, g_strdup(answer), error);
  char *fault = trial.model != NULL ? task_fault(base, task, &trial) : NULL;
  if (fault != NULL) {
    message_take_error(error, fault);
  }
  return trial.model != NULL && fault == NULL;
}

bool lesson_check_answer(const char *path, const char *answer, const struct record_options *base,
                         GError **error) {
  struct lesson *lesson = lesson_open(path, NULL, error);
  const struct stage *task = NULL;
  for (uint32_t index = 0; lesson != NULL && index < lesson->stages->len; index++) {
    const struct stage *stage = lesson->stages->pdata[index];
    task = stage->kind == STAGE_TASK ? stage : task;
  }
  if (lesson != NULL && task == NULL) {
    lesson_error(error, path, 1, "lesson.no_task");
  }
  const bool passed = task != NULL && judge_answer(task, answer, base, error);
  lesson_free(lesson);
  return passed;
}

static bool record_stage(const struct stage *stage, const struct record_options *base,
                         GPtrArray *saved, GError **error) {
  struct desk desk = {};
  g_auto(trial_t) trial =
      run_file(base, stage, desk_write(&desk, "example", stage->program, error), error);
  desk_done(&desk);
  char *failure = trial.model != NULL ? explain_failure_to_start(trial.model) : NULL;
  if (failure != NULL) {
    message_take_error(error, failure);
  }
  if (trial.model == NULL || failure != NULL) {
    return false;
  }
  g_autofree char *runtime = runtime_name(model_run(trial.model));
  if (strcmp(runtime, stage->runtime) != 0) {
    return true;
  }
  g_ptr_array_add(saved, g_strdup(stage->recording));
  return recording_save(trial.recording, stage->recording, error);
}

bool lesson_record(const char *path, const struct record_options *base, GPtrArray *saved,
                   GError **error) {
  struct lesson *lesson = lesson_open(path, NULL, error);
  bool succeeded = lesson != NULL;
  for (uint32_t index = 0; succeeded && index < lesson->stages->len; index++) {
    const struct stage *stage = lesson->stages->pdata[index];
    if (stage->recording != NULL &&
        !g_ptr_array_find_with_equal_func(saved, stage->recording, g_str_equal, NULL)) {
      succeeded = record_stage(stage, base, saved, error);
    }
  }
  lesson_free(lesson);
  return succeeded;
}
