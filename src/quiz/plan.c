#include "quiz/plan.h"

#include <string.h>

#include "quiz/generator.h"

/* What was missed comes back once the answer is no longer fresh: after some other questions, or in
 * a later round after some time. */
enum { REST_QUESTIONS = 3, REST_SECONDS = 10 * 60 };

enum urgency { URGENCY_MISSED, URGENCY_TOPIC_MISSED, URGENCY_NEW, URGENCY_KNOWN, URGENCY_NONE };

static const struct {
  enum question_kind kind;
  int level;
} interview[INTERVIEW_QUESTIONS] = {{QUESTION_ORDER, 1},  {QUESTION_SPOKEN, 0}, {QUESTION_NEXT, 2},
                                    {QUESTION_ORDER, 2},  {QUESTION_WHERE, 2},  {QUESTION_TYPE, 2},
                                    {QUESTION_SPOKEN, 0}, {QUESTION_ORDER, 3}};

static const enum question_kind practice[] = {QUESTION_ORDER, QUESTION_ORDER, QUESTION_NEXT,
                                              QUESTION_ORDER, QUESTION_WHERE};

struct chooser {
  const struct quiz_request *request;
  const struct progress *progress; /* NULL where the past must not matter */
  const GArray *tasks;
  int level; /* the one that is wanted */
  GRand *random;
};

static const struct task *task_at(const GArray *tasks, guint index) {
  return &g_array_index(tasks, struct task, index);
}

static guint times_asked(const GArray *tasks, const char *topic, guint in_last) {
  guint count = 0;
  for (guint i = tasks->len - MIN(in_last, tasks->len); i < tasks->len; i++) {
    count += strcmp(task_at(tasks, i)->topic, topic) == 0;
  }
  return count;
}

static enum urgency urgency_of(const struct chooser *chooser, const struct puzzle *puzzle) {
  const GArray *tasks = chooser->tasks;
  for (guint i = tasks->len; i-- > 0;) {
    if (task_at(tasks, i)->puzzle == puzzle) {
      const bool again = chooser->request->mode == QUIZ_PRACTICE &&
                         task_at(tasks, i)->result == TASK_WRONG && tasks->len - i > REST_QUESTIONS;
      return again ? URGENCY_MISSED : URGENCY_NONE;
    }
  }
  if (chooser->progress == NULL) {
    return URGENCY_NEW;
  }
  const struct quiz_progress past = progress_question(chooser->progress, puzzle->id);
  if (past.asked_at != 0) {
    const bool rested = g_get_real_time() / G_USEC_PER_SEC - past.asked_at >= REST_SECONDS;
    return past.owed > 0 && rested ? URGENCY_MISSED : URGENCY_KNOWN;
  }
  const bool topic_owed = progress_topic(chooser->progress, puzzle->topic).owed > 0;
  return topic_owed && times_asked(tasks, puzzle->topic, REST_QUESTIONS) == 0 ? URGENCY_TOPIC_MISSED
                                                                              : URGENCY_NEW;
}

/* The lowest is asked. Each part is a digit that counts only where those before it are equal. */
static uint64_t rank_of(const struct chooser *chooser, const struct puzzle *puzzle,
                        enum urgency urgency) {
  const uint64_t repeats = MIN(times_asked(chooser->tasks, puzzle->topic, G_MAXUINT), 0xff);
  const uint64_t distance = (uint64_t)ABS(puzzle->level - chooser->level);
  if (chooser->request->mode == QUIZ_INTERVIEW) {
    return repeats << 48 | distance << 44 | (uint64_t)urgency << 40 | g_rand_int(chooser->random);
  }
  const uint64_t asked_at = (uint32_t)progress_question(chooser->progress, puzzle->id).asked_at;
  return (uint64_t)urgency << 48 | asked_at << 16 | distance << 8 | repeats;
}

bool plan_allows(const struct quiz_request *request, const struct puzzle *puzzle, bool spoken) {
  return (request->topic == NULL || strcmp(puzzle->topic, request->topic) == 0) &&
         (puzzle->level == 0) == spoken &&
         (spoken || request->level == 0 || puzzle->level == request->level);
}

static bool choose_written(const struct chooser *chooser, struct task *next) {
  const GPtrArray *puzzles = catalog_puzzles();
  uint64_t best = UINT64_MAX;
  for (guint i = 0; i < puzzles->len; i++) {
    const struct puzzle *puzzle = puzzles->pdata[i];
    const enum urgency urgency = urgency_of(chooser, puzzle);
    if (urgency == URGENCY_NONE ||
        !plan_allows(chooser->request, puzzle, next->kind == QUESTION_SPOKEN)) {
      continue;
    }
    const uint64_t rank = rank_of(chooser, puzzle, urgency);
    if (rank < best) {
      best = rank;
      next->puzzle = puzzle;
      next->comes_back = urgency < URGENCY_NEW;
    }
  }
  return next->puzzle != NULL;
}

static bool plan_interview(struct chooser *chooser, struct task *next) {
  const struct quiz_request *request = chooser->request;
  const guint number = chooser->tasks->len;
  if (number == INTERVIEW_QUESTIONS) {
    return false;
  }
  const guint32 key[] = {request->seed != 0 ? request->seed : g_random_int(), number};
  g_autoptr(GRand) random = g_rand_new_with_seed_array(key, G_N_ELEMENTS(key));
  chooser->random = random;
  chooser->progress = request->seed != 0 ? NULL : chooser->progress;
  chooser->level = interview[number].level;
  next->kind = request->kind != QUESTION_MIXED ? request->kind : interview[number].kind;
  next->seed = g_rand_int(random);
  if (choose_written(chooser, next) || request->kind != QUESTION_MIXED) {
    return next->puzzle != NULL;
  }
  /* A single topic may run out of one sort before the other. */
  next->kind = next->kind == QUESTION_SPOKEN ? QUESTION_ORDER : QUESTION_SPOKEN;
  return choose_written(chooser, next);
}

static bool plan_practice(const struct chooser *chooser, struct task *next) {
  const struct quiz_request *request = chooser->request;
  const guint number = chooser->tasks->len;
  const bool spoken = request->first != NULL && request->first->level == 0;
  next->kind = spoken                            ? QUESTION_SPOKEN
               : request->kind != QUESTION_MIXED ? request->kind
                                                 : practice[number % G_N_ELEMENTS(practice)];
  next->puzzle = number == 0 ? request->first : NULL;
  if (next->puzzle == NULL && !choose_written(chooser, next)) {
    return false;
  }
  /* It changes with each answer, so that a puzzle which comes back is asked about anew. */
  const struct quiz_progress past = progress_question(chooser->progress, next->puzzle->id);
  next->seed = g_str_hash(next->puzzle->id) + past.right + past.wrong;
  return true;
}

bool plan_next(const struct quiz_request *request, const struct progress *progress,
               const GArray *tasks, struct task *next) {
  *next = (struct task){0};
  if (request->mode == QUIZ_GENERATED) {
    next->seed = (request->seed - 1 + tasks->len) % QUIZ_MAX_SEED + 1;
    next->level = request->level != 0 ? request->level : GENERATOR_USUAL_LEVEL;
    next->topic = request->topic != NULL ? request->topic : generator_topic(next->seed);
    next->kind = request->kind != QUESTION_MIXED ? request->kind : QUESTION_ORDER;
    return true;
  }
  struct chooser chooser = {.request = request, .progress = progress, .tasks = tasks};
  if (!(request->mode == QUIZ_INTERVIEW ? plan_interview(&chooser, next)
                                        : plan_practice(&chooser, next))) {
    return false;
  }
  next->topic = next->puzzle->topic;
  next->level = next->puzzle->level;
  return true;
}
