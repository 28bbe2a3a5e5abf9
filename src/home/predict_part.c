/* A prediction: one question of the quiz about the lesson's program, graded by its run. */
#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "home/part.h"
#include "quiz/board.h"
#include "quiz/question_view.h"
#include "term/pager.h"

struct predict {
  struct seat *seat;
  struct input *input; /* while `recorder` fills its recording */
  struct recorder *recorder;
  struct round *round;
  struct question_view view;
  uint32_t stop_offer; /* the one that says "nothing more is printed", or NEVER */
};

static void ask_where(struct round *round, const char *text) {
  const struct outcome *outcome = round_outcome(round);
  for (uint32_t index = 0; index < question_count(outcome, QUESTION_WHERE); index++) {
    struct question *question = question_new(outcome, QUESTION_WHERE, index);
    if (strcmp(outcome->lines[question->subject].text, text) == 0) {
      question_free(round->question);
      round->question = question;
      return;
    }
    question_free(question);
  }
}

static int compare_offers(const void *one, const void *other) {
  return strcmp(((const struct offer *)one)->text, ((const struct offer *)other)->text);
}

/* Offers the lines that are never printed too, in an order that does not give them away. */
static void add_decoys(struct predict *predict) {
  struct question *question = predict->round->question;
  const struct stated_output *stated = predict->seat->stage->outputs->pdata[0];
  const uint32_t printed_count = question->offer_count;
  for (uint32_t index = 0; index < stated->lines->len; index++) {
    const struct stated_line *line = stated_line_at(stated, index);
    if (line->place.never && question->offer_count + 1 < OUTCOME_MAX_LINES) {
      question->offers[question->offer_count++] = (struct offer){.text = g_strdup(line->text)};
    }
  }
  if (question->offer_count > printed_count) {
    qsort(question->offers, question->offer_count, sizeof *question->offers, compare_offers);
    predict->stop_offer = question->offer_count++;
    question->offers[predict->stop_offer] = (struct offer){.text = g_strdup(message("home.stop"))};
    g_free(question->prompt);
    question->prompt = g_strdup(message("home.ask_which"));
  }
}

static void on_round(void *data) {
  struct predict *predict = data;
  struct round *round = predict->round;
  const struct stage *stage = predict->seat->stage;
  if (round->state == ROUND_FAILED && predict->seat->error == NULL) {
    predict->seat->error = g_strdup(round->error);
  } else if (round->state == ROUND_ASKING && predict->view.draft == NULL) {
    part_check_version(predict->seat, round_outcome(round)->model);
    if (stage->ask_where) {
      ask_where(round, stage_asked_line(stage)->text);
    } else if (round->question->kind == QUESTION_ORDER) {
      add_decoys(predict);
    }
    predict->view.draft = draft_new(round->question);
    predict->view.code = code_pane_new(round_outcome(round)->model);
  }
  term_redraw(predict->seat->classroom->term);
}

/* Takes `input`. */
static void ask_about(struct predict *predict, struct input *input) {
  const struct seat *seat = predict->seat;
  const struct quiz_setting setting = {
      .progress = seat->classroom->progress,
      .record = desk_options(&seat->classroom->record, seat->stage, input->path),
      .allow_side_effects = seat->entry->is_ours};
  predict->round =
      round_new(term_loop(seat->classroom->term), &(struct quiz_request){.mode = QUIZ_PROGRAM},
                &setting, input, on_round, predict);
  on_round(predict);
}

static void on_recorded(void *data, bool finished) {
  struct predict *predict = data;
  if (finished) {
    g_clear_pointer(&predict->recorder, recorder_free);
    ask_about(predict, g_steal_pointer(&predict->input));
  }
}

static bool states_a_race(const struct stage *stage) {
  uint32_t unbounded = 0;
  for (uint32_t index = 0; index < stage->outputs->len; index++) {
    const struct stated_output *output = stage->outputs->pdata[index];
    unbounded += output->oldest_node == 0 && output->newest_node == 0;
  }
  return unbounded > 1;
}

/* Given a program, the quiz searches for other orders, which can take many seconds. --check has
 * done that for a lesson, so unless a race is stated the quiz gets one finished run instead. */
static void *open_predict(struct seat *seat) {
  struct predict *predict = g_new(struct predict, 1);
  *predict = (struct predict){.seat = seat, .stop_offer = NEVER};
  struct input *input = part_input(seat);
  if (input != NULL && (input->recording != NULL || states_a_race(seat->stage))) {
    ask_about(predict, input);
  } else if (input != NULL) {
    const struct record_options record =
        desk_options(&seat->classroom->record, seat->stage, input->path);
    GError *error = NULL;
    input->recording = recording_new();
    predict->input = input;
    predict->recorder = recorder_start(term_loop(seat->classroom->term), &record, input->recording,
                                       on_recorded, predict, &error);
    part_fail(seat, error);
  }
  return predict;
}

static enum round_state state_of(const struct predict *predict) {
  return predict->round != NULL ? predict->round->state : ROUND_RUNNING;
}

/* That other orders were not looked for is no news in a lesson. */
static void hand_in(struct predict *predict, const char *lines, uint32_t chosen) {
  struct round *round = predict->round;
  round_answer(round, lines, chosen);
  const char *caveat = evidence_caveat(round->evidence);
  guint index = 0;
  if (round->verdict != NULL && caveat != NULL &&
      g_ptr_array_find_with_equal_func(round->verdict->notes, caveat, g_str_equal, &index)) {
    g_ptr_array_remove_index(round->verdict->notes, index);
  }
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  struct predict *predict = self;
  const struct draft *draft = predict->view.draft;
  const bool asking = state_of(predict) == ROUND_ASKING;
  const bool judged = state_of(predict) == ROUND_JUDGED;
  const bool complete = asking && draft->pick_count == draft->question->offer_count;
  struct part_hints hints = {};
  part_hint(&hints, judged, KEYS_ENTER, predict->seat->onward);
  part_hint(&hints, judged, KEYS_DOWN, "term.scroll");
  part_hint(&hints, asking && !complete, KEYS_DOWN, "keys.hint_select");
  part_hint(&hints, asking, KEYS_ENTER, complete ? "quiz.hint_check" : "home.hint_choose");
  part_hint(&hints, asking && draft->pick_count > 0, KEYS_LEFT, "quiz.hint_undo");
  part_hint(&hints, asking, '?', "home.hint_reveal");
  part_hint(&hints, true, '<', "home.hint_previous");
  part_draw_hints(&hints, predict->seat, grid, &rect);
  part_draw_prose(predict->seat->stage->prose, true, grid, &rect);
  if (draft != NULL) {
    question_view_draw(&predict->view, predict->round, grid, rect);
  } else {
    part_draw_words(message("quiz.running"), INK_FAINT, grid, &rect);
  }
}

static bool answer_with(struct predict *predict, uint32_t key) {
  struct draft *draft = predict->view.draft;
  const enum draft_effect effect = draft_press(draft, key);
  const bool stopped = draft_has_placed(draft, predict->stop_offer);
  draft->pick_count -= stopped;
  if (effect == DRAFT_HANDED_IN || stopped) {
    g_autofree char *text = draft_text(draft);
    hand_in(predict, text, draft->cursor);
  } else if (effect == DRAFT_IGNORED && key == '?') {
    hand_in(predict, "", NEVER);
  }
  return effect != DRAFT_IGNORED;
}

static enum part_reply handle(void *self, const struct term_event *event) {
  struct predict *predict = self;
  const enum round_state state = state_of(predict);
  const struct target target =
      grid_target_at(term_frame(predict->seat->classroom->term), event->x, event->y, TARGET_NONE);
  const bool clicked = event->kind == TERM_CLICK && target.kind == TARGET_ENTRY;
  if (state == ROUND_ASKING && (event->kind == TERM_KEY || clicked) &&
      answer_with(predict, clicked ? 'a' + target.id - 1 : event->key)) {
    return PART_HANDLED;
  }
  if (state == ROUND_JUDGED && (event->key == KEYS_ENTER || event->key == KEYS_RIGHT)) {
    return PART_GO_ON;
  }
  struct code_pane *code = predict->view.code;
  const bool over_code = event->kind == TERM_WHEEL
                             ? target.kind == TARGET_CODE
                             : event->key == KEYS_PAGE_DOWN || event->key == KEYS_PAGE_UP;
  if (code != NULL && over_code) {
    code->top += pager_scroll(event, code->page_rows);
  } else {
    predict->view.why_top = MAX(predict->view.why_top + pager_scroll(event, 1), 0);
  }
  return PART_IGNORED;
}

static void free_predict(void *self) {
  struct predict *predict = self;
  draft_free(predict->view.draft);
  code_pane_free(predict->view.code);
  g_clear_pointer(&predict->round, round_free);
  g_clear_pointer(&predict->recorder, recorder_free);
  input_free(predict->input);
  g_free(predict);
}

const struct part predict_part = {
    .open = open_predict, .draw = draw, .handle = handle, .free = free_predict};
