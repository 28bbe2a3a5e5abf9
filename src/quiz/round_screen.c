#include "quiz/round_screen.h"

#include "base/messages.h"
#include "learn/markdown.h"
#include "quiz/board.h"
#include "quiz/proof.h"
#include "quiz/question_view.h"
#include "quiz/reference.h"
#include "quiz/report.h"
#include "quiz/round_bars.h"
#include "term/alarm.h"

enum { US_PER_MS = 1000 };

struct round_screen {
  struct term *term;
  struct round *round;
  GError **failure;
  struct question_view view;
  bool revealed; /* a spoken question's answer */
  char *notice;  /* until the next key */

  /* An interview's clock runs only while a question is open. */
  struct alarm *ticker;
  int64_t left_us;
  int64_t counted_at_us; /* 0 while it stands still */
};

static void clear_view(struct round_screen *screen) {
  g_clear_pointer(&screen->view.draft, draft_free);
  g_clear_pointer(&screen->view.code, code_pane_free);
  screen->view = (struct question_view){0};
  screen->revealed = false;
}

static void keep_time(struct round_screen *screen) {
  const int64_t now_us = g_get_monotonic_time();
  screen->left_us -= screen->counted_at_us != 0 ? now_us - screen->counted_at_us : 0;
  const bool runs = screen->round->request.mode == QUIZ_INTERVIEW &&
                    screen->round->state == ROUND_ASKING && !screen->revealed;
  screen->counted_at_us = runs ? now_us : 0;
  if (runs) {
    alarm_set(screen->ticker, (uint64_t)(MAX(screen->left_us, 0) % G_USEC_PER_SEC / US_PER_MS + 1));
  } else {
    alarm_cancel(screen->ticker);
  }
}

/* Brings the screen into line with the round. */
static void follow(void *data) {
  struct round_screen *screen = data;
  struct round *round = screen->round;
  keep_time(screen);
  if (round->question != NULL && screen->view.draft == NULL) {
    screen->view.draft = draft_new(round->question);
  }
  if (round->question != NULL && screen->view.code == NULL) {
    screen->view.code = code_pane_new(round_outcome(round)->model);
  }
  if (round->state == ROUND_FAILED && screen->failure != NULL && round->tasks->len <= 1) {
    message_take_error(screen->failure, g_strdup(round->error));
    term_pop(screen->term);
  } else if (round->state == ROUND_OVER) {
    term_pop(screen->term);
    report_push(screen->term, round);
  }
  term_redraw(screen->term);
}

static void finish(struct round_screen *screen) {
  clear_view(screen);
  round_end(screen->round);
}

static void advance(struct round_screen *screen) {
  clear_view(screen);
  round_advance(screen->round);
}

static void on_tick(void *data) {
  struct round_screen *screen = data;
  keep_time(screen);
  if (screen->left_us <= 0) {
    round_score(screen->round, TASK_TIMED_OUT);
    finish(screen);
  }
  follow(screen);
}

static void draw_spoken(struct round_screen *screen, struct grid *grid, struct rect rect) {
  g_autoptr(GPtrArray) blocks = markdown_parse(screen->round->spoken);
  if (!screen->revealed) {
    g_ptr_array_set_size(blocks, 1);
  }
  const char *prompt = screen->revealed ? "quiz.grade_yourself" : "quiz.say_it";
  const int rows = pen_paragraph_rows(message(prompt), rect.cols - 2);
  pen_paragraph(grid, rect_inset(rect_take_bottom(&rect, rows), 1, 0), STYLE_BOLD, message(prompt));
  const struct pane_area area = pane_frame(grid, rect, message("quiz.title_spoken"));
  const int last_top = board_draw_prose(blocks, grid, area, screen->view.why_top);
  screen->view.why_top = MIN(screen->view.why_top, last_top);
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  struct round_screen *screen = self;
  const struct round *round = screen->round;
  round_draw_header(round, screen->left_us, grid, rect_take_top(&rect, 1));
  const struct rect hints = rect_take_bottom(&rect, 1);
  if (screen->notice != NULL) {
    const int rows = pen_paragraph_rows(screen->notice, rect.cols - 2);
    pen_paragraph(grid, rect_inset(rect_take_bottom(&rect, rows), 1, 0), INK_ERROR, screen->notice);
  }
  if (round->state == ROUND_FAILED) {
    pen_paragraph(grid, rect_inset(rect, 1, 1), INK_ERROR, round->error);
  } else if (round->spoken != NULL) {
    draw_spoken(screen, grid, rect);
  } else if (round->question != NULL) {
    question_view_draw(&screen->view, round, grid, rect);
  } else {
    pen_paragraph(grid, rect_inset(rect, 1, 1), INK_FAINT, message("quiz.running"));
  }
  round_draw_hints(round, &screen->view, screen->revealed, grid, hints);
}

static void open_dashboard(struct round_screen *screen) {
  g_autoptr(GError) error = NULL;
  if (!proof_push(screen->term, screen->round, &error)) {
    screen->notice = g_strdup(error->message);
  }
}

/* Once the answer shows, letters are free for other things. */
static void press_after_answer(struct round_screen *screen, uint32_t key) {
  const bool spoken = screen->round->spoken != NULL;
  if (key == 'd') {
    open_dashboard(screen);
  } else if (key == bindings[ACTION_REFERENCE].key) {
    reference_push(screen->term);
  } else if (key == KEYS_DOWN || key == KEYS_UP) {
    screen->view.why_top = MAX(screen->view.why_top + (key == KEYS_DOWN ? 1 : -1), 0);
  } else if (spoken && (key == 'y' || key == 'n')) {
    round_score(screen->round, key == 'y' ? TASK_RIGHT : TASK_WRONG);
    advance(screen);
  } else if (!spoken && (key == KEYS_ENTER || key == KEYS_RIGHT)) {
    advance(screen);
  }
}

/* Whether the key went into the answer. */
static bool press_to_answer(struct round_screen *screen, uint32_t key) {
  struct draft *draft = screen->view.draft;
  if (screen->round->spoken != NULL) {
    screen->revealed = key == KEYS_ENTER || key == ' ';
    return screen->revealed;
  }
  if (key == KEYS_TAB && question_wants_lines(draft->question->kind)) {
    if (round_switch_kind(screen->round)) {
      g_clear_pointer(&screen->view.draft, draft_free);
    }
    return true;
  }
  const enum draft_effect effect = draft_press(draft, key);
  if (effect == DRAFT_HANDED_IN) {
    g_autofree char *text = draft_text(draft);
    screen->view.scrolled = false;
    round_answer(screen->round, text, draft->cursor);
  } else if (effect == DRAFT_IGNORED && key == '?') {
    round_answer(screen->round, "", NEVER);
  }
  return effect != DRAFT_IGNORED;
}

static void press(struct round_screen *screen, uint32_t key) {
  const struct round *round = screen->round;
  const bool asking = round->state == ROUND_ASKING && !screen->revealed;
  struct code_pane *code = screen->view.code;
  if (asking && press_to_answer(screen, key)) {
    return;
  }
  if (key == KEYS_ESCAPE || key == 'q') {
    finish(screen);
  } else if (code != NULL && (key == KEYS_PAGE_DOWN || key == KEYS_PAGE_UP)) {
    question_view_scroll(&screen->view,
                         (key == KEYS_PAGE_DOWN ? 1 : -1) * MAX(code->page_rows - 1, 1));
  } else if (key == KEYS_RIGHT && round_can_skip(round) && !screen->revealed) {
    advance(screen);
  } else if (round->state == ROUND_JUDGED || screen->revealed) {
    press_after_answer(screen, key);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct round_screen *screen = self;
  const struct target target =
      grid_target_at(term_frame(screen->term), event->x, event->y, TARGET_NONE);
  struct draft *draft = screen->round->state == ROUND_ASKING ? screen->view.draft : NULL;
  g_clear_pointer(&screen->notice, g_free);
  if (event->kind == TERM_KEY) {
    press(screen, event->key);
  } else if (event->kind == TERM_CLICK && target.kind == TARGET_ENTRY && draft != NULL) {
    press(screen, 'a' + target.id - 1);
  } else if (event->kind == TERM_WHEEL && target.kind == TARGET_CODE && screen->view.code != NULL) {
    question_view_scroll(&screen->view, event->direction * TERM_WHEEL_ROWS);
  } else if (event->kind == TERM_WHEEL) {
    screen->view.why_top = MAX(screen->view.why_top + event->direction * TERM_WHEEL_ROWS, 0);
  } else if (event->kind == TERM_PASTE && event->text != NULL && draft != NULL) {
    draft_paste(draft, event->text);
  }
  follow(screen);
  return true;
}

static void free_screen(void *self) {
  struct round_screen *screen = self;
  clear_view(screen);
  round_free(screen->round);
  alarm_free(screen->ticker);
  g_free(screen->notice);
  g_free(screen);
}

void round_screen_push(struct term *term, const struct quiz_request *request,
                       const struct quiz_setting *setting, struct input *program,
                       GError **failure) {
  static const struct screen operations = {.draw = draw, .handle = handle, .free = free_screen};
  struct round_screen *screen = g_new(struct round_screen, 1);
  const double seconds = request->seconds > 0 ? request->seconds : INTERVIEW_SECONDS;
  *screen = (struct round_screen){.term = term,
                                  .failure = failure,
                                  .ticker = alarm_new(term_loop(term), on_tick, screen),
                                  .left_us = (int64_t)(seconds * G_USEC_PER_SEC)};
  screen->round = round_new(term_loop(term), request, setting, program, follow, screen);
  term_push(term, &operations, screen);
  follow(screen);
}
