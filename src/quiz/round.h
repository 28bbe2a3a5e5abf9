/* A run of questions: starts each program, takes the answer, judges it and keeps the score. It
 * knows no terminal. */
#pragma once

#include <glib.h>
#include <uv.h>

#include "quiz/plan.h"
#include "quiz/verdict.h"

/* All borrowed for the life of a round. */
struct quiz_setting {
  struct progress *progress;
  struct record_options record;
  bool allow_side_effects;
};

enum round_state {
  ROUND_RUNNING, /* the program is being recorded */
  ROUND_ASKING,
  ROUND_JUDGING, /* the answer is in, and the search for other orders is not */
  ROUND_JUDGED,
  ROUND_OVER,
  ROUND_FAILED,
};

/* Called when the state has changed by itself, never from a call below. */
typedef void round_cb(void *data);

struct round {
  struct quiz_request request;
  struct quiz_setting setting;
  enum round_state state;
  GArray *tasks; /* of struct task; the last is the present one */
  struct evidence *evidence;
  struct question *question; /* NULL for a spoken one */
  char *spoken;              /* its Markdown */
  struct verdict *verdict;
  char *error; /* ROUND_FAILED */

  /* Private. */
  uv_loop_t *loop;
  round_cb *on_change;
  void *data;
  char *text;      /* the answer, until it is judged */
  uint32_t chosen; /* likewise */
  bool prefers_typing;
};

/* Takes `program`, which is NULL unless the mode is QUIZ_PROGRAM, and begins the first task. */
struct round *round_new(uv_loop_t *loop, const struct quiz_request *request,
                        const struct quiz_setting *setting, struct input *program,
                        round_cb *on_change, void *data);
void round_free(struct round *round);

struct task *round_task(const struct round *round);

struct tally {
  uint32_t asked, right; /* skipped tasks are not counted */
};

/* Of one topic, or of all for NULL. */
struct tally round_tally(const struct round *round, const char *topic);

/* The usual run of the present program; there is one from ROUND_ASKING on, unless it is spoken. */
const struct outcome *round_outcome(const struct round *round);

/* In ROUND_ASKING. `text` is lines as typed, `chosen` an offer's index; "" and NEVER give up. */
void round_answer(struct round *round, const char *text, uint32_t chosen);

/* Between ordering lines and typing them, now and from now on. False if the program allows no
 * other way. */
bool round_switch_kind(struct round *round);

/* Settles the present task without a verdict: a spoken one, or one that time ran out on. */
void round_score(struct round *round, enum task_result result);

bool round_can_skip(const struct round *round);

/* A task that is still open counts for nothing. */
void round_advance(struct round *round);
void round_end(struct round *round);
