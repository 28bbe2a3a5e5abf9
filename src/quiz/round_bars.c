#include "quiz/round_bars.h"

#include "base/messages.h"
#include "view/keys.h"
#include "view/pen.h"

enum { HURRY_SECONDS = 60, MAX_HINTS = 8 };

char *round_title(const struct round *round) {
  if (round->tasks->len == 0 || round_task(round)->topic == NULL) {
    return g_strdup(message("quiz.title"));
  }
  const struct task *task = round_task(round);
  const char *key = task->puzzle == NULL ? "quiz.header_generated"
                    : task->level == 0   ? "quiz.header_spoken"
                                         : "quiz.header_puzzle";
  return message_format(key, "topic", catalog_topic_name(task->topic), "level", NUMBER(task->level),
                        "seed", NUMBER(task->seed));
}

static char *score(const struct round *round) {
  if (round->request.mode == QUIZ_INTERVIEW) {
    return message_format("quiz.header_number", "number", NUMBER(round->tasks->len), "count",
                          NUMBER(INTERVIEW_QUESTIONS));
  }
  const struct tally tally = round_tally(round, NULL);
  return tally.asked == 0 ? g_strdup("")
                          : message_format("quiz.header_score", "right", NUMBER(tally.right),
                                           "count", NUMBER(tally.asked));
}

void round_draw_header(const struct round *round, int64_t left_us, struct grid *grid,
                       struct rect row) {
  struct pen pen = pen_at(grid, rect_inset(row, 1, 0), 0);
  if (round->request.mode == QUIZ_INTERVIEW) {
    const int seconds = (int)((MAX(left_us, 0) + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC);
    g_autofree char *clock = g_strdup_printf(" %d:%02d ", seconds / 60, seconds % 60);
    pen_write_right(&pen, (seconds <= HURRY_SECONDS ? INK_ERROR : INK_PLAIN) | STYLE_CHANGED, clock,
                    0);
    pen.right--;
  }
  g_autofree char *standing = score(round);
  pen_write_right(&pen, INK_PLAIN, standing, 0);
  pen.right--;
  g_autofree char *title = round_title(round);
  pen_write(&pen, INK_PLAIN, title);
  if (round->tasks->len > 0 && round_task(round)->comes_back) {
    pen.x += 2;
    pen_write(&pen, INK_FAINT, message("quiz.comes_back"));
  }
}

struct hints {
  struct hint list[MAX_HINTS + 1];
  int count;
};

static void hint(struct hints *hints, bool applies, uint32_t key, const char *label) {
  if (applies) {
    hints->list[hints->count++] = (struct hint){key, label};
  }
}

static void hint_answering(struct hints *hints, const struct round *round,
                           const struct draft *draft) {
  const enum question_kind kind = draft->question->kind;
  const bool typed = kind == QUESTION_TYPE;
  const bool complete = typed ? draft->typed->len > 0 && draft->field.text->len == 0
                              : draft->pick_count == draft->question->offer_count;
  hint(hints, !typed && !complete, KEYS_DOWN, "keys.hint_select");
  hint(hints, true, KEYS_ENTER,
       complete                 ? "quiz.hint_check"
       : typed                  ? "quiz.hint_end_line"
       : kind == QUESTION_ORDER ? "quiz.hint_place"
                                : "quiz.hint_answer");
  hint(hints, draft->pick_count > 0, KEYS_LEFT, "quiz.hint_undo");
  hint(hints, kind == QUESTION_ORDER, KEYS_TAB, "quiz.hint_type");
  hint(hints, typed && question_count(round_outcome(round), QUESTION_ORDER) > 0, KEYS_TAB,
       "quiz.hint_order");
  hint(hints, !typed, '?', "quiz.hint_give_up");
  hint(hints, !typed && round_can_skip(round), KEYS_RIGHT, "quiz.hint_skip");
}

void round_draw_hints(const struct round *round, const struct question_view *view, bool revealed,
                      struct grid *grid, struct rect row) {
  struct hints hints = {};
  const bool judged = round->state == ROUND_JUDGED;
  if (judged || revealed) {
    hint(&hints, judged, KEYS_ENTER, "quiz.hint_next");
    hint(&hints, revealed, 'y', "quiz.hint_knew");
    hint(&hints, revealed, 'n', "quiz.hint_missed");
    hint(&hints, true, KEYS_DOWN, "term.scroll");
    hint(&hints, view->hides_rows, KEYS_PAGE_DOWN, "quiz.hint_more");
    hint(&hints, true, bindings[ACTION_REFERENCE].key, "quiz.hint_reference");
    hint(&hints, true, 'd', revealed ? "quiz.hint_demo" : "quiz.hint_dashboard");
  } else if (round->question == NULL) {
    hint(&hints, round->spoken != NULL, KEYS_ENTER, "quiz.hint_reveal");
    hint(&hints, round_can_skip(round), KEYS_RIGHT, "quiz.hint_skip");
  } else if (round->state == ROUND_ASKING) {
    hint(&hints, view->hides_rows, KEYS_PAGE_DOWN, "quiz.hint_more");
    hint_answering(&hints, round, view->draft);
  }
  hint(&hints, true, KEYS_ESCAPE, "quiz.hint_finish");
  keys_draw_hints(grid, rect_inset(row, 1, 0), hints.list);
}
