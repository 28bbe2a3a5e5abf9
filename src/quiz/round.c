#include "quiz/round.h"

#include "base/messages.h"
#include "explain/explain.h"
#include "quiz/generator.h"
#include "quiz/typed.h"

struct task *round_task(const struct round *round) {
  return &g_array_index(round->tasks, struct task, round->tasks->len - 1);
}

struct tally round_tally(const struct round *round, const char *topic) {
  struct tally tally = {};
  for (guint i = 0; i < round->tasks->len; i++) {
    const struct task *task = &g_array_index(round->tasks, struct task, i);
    if (topic == NULL || g_strcmp0(task->topic, topic) == 0) {
      tally.asked += task->result != TASK_OPEN;
      tally.right += task->result == TASK_RIGHT;
    }
  }
  return tally;
}

const struct outcome *round_outcome(const struct round *round) {
  return evidence_outcome(round->evidence, 0);
}

static void fail(struct round *round, const char *error) {
  g_free(round->error);
  round->error = g_strdup(error);
  round->state = ROUND_FAILED;
}

void round_score(struct round *round, enum task_result result) {
  struct task *task = round_task(round);
  task->result = result;
  if (task->topic != NULL) {
    progress_answer(round->setting.progress, task->topic,
                    task->puzzle != NULL ? task->puzzle->id : NULL, result == TASK_RIGHT);
  }
}

static void judge(struct round *round) {
  if (question_wants_lines(round->question->kind)) {
    g_auto(GStrv) lines = typed_lines(round->evidence, round->text);
    round->verdict = verdict_of_lines(round->evidence, lines);
  } else {
    round->verdict = verdict_of_choice(round->evidence, round->question, round->chosen);
  }
  round->state = ROUND_JUDGED;
  round_score(round, round->verdict->right ? TASK_RIGHT : TASK_WRONG);
}

void round_answer(struct round *round, const char *text, uint32_t chosen) {
  round->text = g_strdup(text);
  round->chosen = chosen;
  round->state = ROUND_JUDGING;
  /* The next callback is asked for only where no timing could change it. */
  if (round->question->kind == QUESTION_NEXT || evidence_is_settled(round->evidence)) {
    judge(round);
  }
}

static bool ask(struct round *round, enum question_kind kind) {
  const uint32_t count = question_count(round_outcome(round), kind);
  if (count > 0) {
    struct task *task = round_task(round);
    task->kind = kind;
    question_free(round->question);
    round->question = question_new(round_outcome(round), kind, task->seed % count);
    round->state = ROUND_ASKING;
  }
  return count > 0;
}

bool round_switch_kind(struct round *round) {
  const bool types = round->question->kind == QUESTION_ORDER;
  const bool switched = ask(round, types ? QUESTION_TYPE : QUESTION_ORDER);
  round->prefers_typing = switched ? types : round->prefers_typing;
  return switched;
}

static void fail_for_want_of_questions(struct round *round, const char *key) {
  const struct model *model = round_outcome(round)->model;
  g_autofree char *ending = explain_ending(model);
  g_autofree char *error =
      message_format(key, "name", model_run(model)->program, "ending", ending, "version",
                     model_run(model)->version, "kind", question_kind_names[round->request.kind]);
  fail(round, error);
}

/* The planned kind, or else the nearest that the program allows. */
static void ask_first_question(struct round *round) {
  enum question_kind kind = round_task(round)->kind;
  if (kind == QUESTION_ORDER && round->prefers_typing) {
    kind = QUESTION_TYPE;
  }
  /* Our own programs end well, unless this Node is too old for them. */
  const struct run *run = model_run(round_outcome(round)->model);
  if (round->request.mode != QUIZ_PROGRAM && run->exit_code != 0) {
    fail_for_want_of_questions(round, "quiz.did_not_run");
    return;
  }
  if (ask(round, kind)) {
    return;
  }
  if (round->request.mode == QUIZ_PROGRAM && round->request.kind != QUESTION_MIXED) {
    fail_for_want_of_questions(round, "quiz.no_such_question");
  } else if (!ask(round, QUESTION_ORDER) && !ask(round, QUESTION_TYPE) &&
             !ask(round, QUESTION_NEXT)) {
    fail_for_want_of_questions(round, "quiz.nothing_to_ask");
  }
}

static void on_evidence(void *data) {
  struct round *round = data;
  if (evidence_error(round->evidence) != NULL) {
    fail(round, evidence_error(round->evidence));
  } else if (round->state == ROUND_RUNNING) {
    ask_first_question(round);
  } else if (round->state == ROUND_JUDGING && evidence_is_settled(round->evidence)) {
    judge(round);
  }
  round->on_change(round->data);
}

static void run(struct round *round, struct input *input, const struct record_options *record) {
  round->state = ROUND_RUNNING;
  round->evidence = evidence_new(round->loop, input, record, round->setting.allow_side_effects,
                                 on_evidence, round);
  if (evidence_error(round->evidence) != NULL) {
    fail(round, evidence_error(round->evidence));
  }
}

static struct input *open_task(const struct task *task, GError **error) {
  if (task->puzzle != NULL) {
    return puzzle_open(task->puzzle, error);
  }
  const struct generated made = generator_make(task->seed, task->level, task->topic);
  g_autofree char *source = made.source;
  return input_from_code(made.name, source, error);
}

static void begin_task(struct round *round, const struct task *task) {
  g_array_append_val(round->tasks, *task);
  g_autoptr(GError) error = NULL;
  if (task->kind == QUESTION_SPOKEN) {
    round->spoken = puzzle_spoken_text(task->puzzle, &error);
    round->state = ROUND_ASKING;
  } else {
    struct input *input = open_task(task, &error);
    if (input != NULL) {
      const struct record_options record =
          puzzle_record_options(input->name, round->setting.record);
      run(round, input, &record);
    }
  }
  if (error != NULL) {
    fail(round, error->message);
  }
}

static void clear_question(struct round *round) {
  g_clear_pointer(&round->verdict, verdict_free);
  g_clear_pointer(&round->question, question_free);
  g_clear_pointer(&round->spoken, g_free);
  g_clear_pointer(&round->text, g_free);
}

void round_end(struct round *round) {
  clear_question(round);
  g_clear_pointer(&round->evidence, evidence_free);
  round->state = ROUND_OVER;
}

/* The user's program is run once, and asked about in every way: its lines, then each callback in
 * turn, then the place of each line. */
static bool ask_more_of_program(struct round *round) {
  const struct task *last = round_task(round);
  struct task next = {.kind = last->kind, .seed = last->seed + 1};
  while (next.seed >= question_count(round_outcome(round), next.kind)) {
    if (round->request.kind != QUESTION_MIXED || next.kind == QUESTION_WHERE) {
      return false;
    }
    next = (struct task){.kind = next.kind == QUESTION_NEXT ? QUESTION_WHERE : QUESTION_NEXT};
  }
  clear_question(round);
  g_array_append_val(round->tasks, next);
  return ask(round, next.kind);
}

bool round_can_skip(const struct round *round) {
  if (round->state == ROUND_FAILED) {
    return round->tasks->len > 0 && round->request.mode != QUIZ_PROGRAM;
  }
  return round->state == ROUND_ASKING && round->request.mode != QUIZ_INTERVIEW;
}

void round_advance(struct round *round) {
  if (round->request.mode == QUIZ_PROGRAM && ask_more_of_program(round)) {
    return;
  }
  round_end(round);
  struct task task;
  if (round->request.mode != QUIZ_PROGRAM &&
      plan_next(&round->request, round->setting.progress, round->tasks, &task)) {
    begin_task(round, &task);
  }
}

struct round *round_new(uv_loop_t *loop, const struct quiz_request *request,
                        const struct quiz_setting *setting, struct input *program,
                        round_cb *on_change, void *data) {
  struct round *round = g_new(struct round, 1);
  *round = (struct round){.request = *request,
                          .setting = *setting,
                          .tasks = g_array_new(FALSE, FALSE, sizeof(struct task)),
                          .loop = loop,
                          .on_change = on_change,
                          .data = data};
  if (program != NULL) {
    const struct task task = {.kind =
                                  request->kind != QUESTION_MIXED ? request->kind : QUESTION_ORDER};
    g_array_append_val(round->tasks, task);
    run(round, program, &setting->record);
    return round;
  }
  if (request->mode == QUIZ_GENERATED && request->topic != NULL &&
      !generator_has_topic(request->topic)) {
    g_autofree char *topics = generator_topics();
    g_autofree char *error = message_format("quiz.not_generated", "topics", topics);
    fail(round, error);
    return round;
  }
  round_advance(round);
  if (round->tasks->len == 0) {
    fail(round, message("quiz.none_match"));
  }
  return round;
}

void round_free(struct round *round) {
  round_end(round);
  g_array_unref(round->tasks);
  g_free(round->error);
  g_free(round);
}
