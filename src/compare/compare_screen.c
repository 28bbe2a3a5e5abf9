#include "compare/compare_screen.h"

#include "base/messages.h"
#include "view/pen.h"
#include "view/view.h"

enum { KEY_DIFFERENCE = 'd', ALL_PANES_COLS = 64 };

struct compare_screen {
  struct term *term;
  const struct comparison *comparison;
  struct digest *digests[SIDE_COUNT];
  uint32_t row; /* comparison->rows is the end of both runs */
  uint32_t steps[SIDE_COUNT];
  bool shows_queues; /* where there is room for only half the panes */
  bool shows_reason;
};

/* A callback is shown as it prints, since that is where a difference can be seen. */
static uint32_t telling_step(const struct side *side, uint32_t row) {
  const struct compared_callback callback = side_callback(side, row);
  const uint32_t ended = MIN(model_job(side->model, callback.job)->ended, callback.until);
  const uint32_t output = model_output_count(side->model, ended);
  return MAX(callback.started, model_output(side->model, output)->step);
}

static void go_to_row(struct compare_screen *screen, int64_t row) {
  const struct comparison *comparison = screen->comparison;
  screen->row = (uint32_t)CLAMP(row, 0, comparison->rows);
  screen->shows_reason = screen->row == comparison->first_row;
  for (int i = 0; i < SIDE_COUNT; i++) {
    screen->steps[i] = telling_step(&comparison->sides[i], screen->row);
  }
}

/* The side that reaches the edge of its callback first waits there for the other. */
static void step_within_row(struct compare_screen *screen, enum stride stride, int direction) {
  const struct side *sides = screen->comparison->sides;
  bool moved = false;
  for (int i = 0; i < SIDE_COUNT; i++) {
    const struct compared_callback callback = side_callback(&sides[i], screen->row);
    const uint32_t step = model_seek(sides[i].model, screen->steps[i], stride, direction, false);
    if (step != screen->steps[i] && step >= callback.started && step <= callback.until) {
      screen->steps[i] = step;
      moved = true;
    }
  }
  const int64_t row = (int64_t)screen->row + direction;
  if (!moved && row >= 0 && row <= screen->comparison->rows) {
    screen->row = (uint32_t)row;
    for (int i = 0; i < SIDE_COUNT; i++) {
      const struct compared_callback callback = side_callback(&sides[i], screen->row);
      const uint32_t last =
          model_seek(sides[i].model, MIN(callback.until + 1, model_step_count(sides[i].model) - 1),
                     stride, -1, false);
      screen->steps[i] = direction > 0 ? callback.started : MAX(callback.started, last);
    }
  }
  screen->shows_reason = false;
}

static void draw_banner(const struct compare_screen *screen, struct grid *grid, struct rect row) {
  const struct comparison *comparison = screen->comparison;
  const bool at_end = screen->row == comparison->rows;
  const bool differs = at_end ? comparison->difference == DIFFERENCE_ENDING
                              : comparison_row_differs(comparison, screen->row);
  g_autofree char *position =
      message_format(at_end    ? "compare.at_end"
                     : differs ? "compare.here_differs"
                               : "compare.here_same",
                     "number", NUMBER(screen->row + 1), "count", NUMBER(comparison->rows));
  g_autofree char *verdict = comparison_verdict(comparison);
  struct pen pen = pen_at(grid, row, 0);
  pen_write(&pen, (differs ? INK_ERROR : INK_GOOD) | STYLE_CHANGED, position);
  pen_write(&pen, INK_PLAIN, " ");
  pen_write(&pen, STYLE_BOLD, verdict);
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  const struct compare_screen *screen = self;
  const bool narrow = rect.cols / 2 < ALL_PANES_COLS;
  const struct hint hints[] = {
      {KEYS_TAB, screen->shows_queues ? "compare.hint_code" : "compare.hint_queues"},
      {KEYS_RIGHT, "keys.hint_callback"},
      {KEYS_DOWN, "keys.hint_statement"},
      {KEYS_LEFT, "keys.hint_back"},
      {KEY_DIFFERENCE, "compare.hint_difference"},
      {'q', "keys.hint_quit"},
      {0}};
  draw_banner(screen, grid, rect_inset(rect_take_top(&rect, 1), 1, 0));
  keys_draw_hints(grid, rect_inset(rect_take_bottom(&rect, 1), 1, 0), hints + !narrow);

  const unsigned code = PANE_BIT(PANE_SOURCE) | PANE_BIT(PANE_CONSOLE);
  const unsigned queues = PANE_BIT(PANE_MICROTASKS) | PANE_BIT(PANE_LOOP) | PANE_BIT(PANE_WAITING);
  struct view_state states[SIDE_COUNT];
  int caption_rows = 0;
  for (int i = 0; i < SIDE_COUNT; i++) {
    const struct side *side = &screen->comparison->sides[i];
    states[i] = (struct view_state){.step = screen->steps[i],
                                    .sparse = true,
                                    .hidden = narrow ? ~(screen->shows_queues ? queues : code) : 0,
                                    .cursor = NEVER,
                                    .name = side->title,
                                    .note = screen->shows_reason ? side->reason : NULL};
    if (states[i].note != NULL) {
      caption_rows = MAX(caption_rows, pen_paragraph_rows(states[i].note, rect.cols / 2 - 2));
    }
  }
  for (int i = 0; i < SIDE_COUNT; i++) {
    states[i].caption_rows = MAX(caption_rows, narrow ? 4 : 3);
    const struct rect half = {rect.x + i * (rect.cols - rect.cols / 2), rect.y, rect.cols / 2,
                              rect.rows};
    view_draw(grid, half, screen->digests[i], &states[i]);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct compare_screen *screen = self;
  int direction = event->direction;
  const enum action action =
      event->kind == TERM_WHEEL ? ACTION_CALLBACK : keys_action(event->key, &direction);
  if (event->key == KEY_DIFFERENCE) {
    go_to_row(screen, screen->comparison->first_row);
  } else if (action == ACTION_CALLBACK) {
    go_to_row(screen, (int64_t)screen->row + direction);
  } else if (action == ACTION_END) {
    go_to_row(screen, direction > 0 ? screen->comparison->rows : 0);
  } else if (action == ACTION_STATEMENT || action == ACTION_STEP) {
    step_within_row(screen, action == ACTION_STEP ? STRIDE_STEP : STRIDE_STATEMENT, direction);
  } else if (action == ACTION_FOCUS) {
    screen->shows_queues = !screen->shows_queues;
  } else if (action == ACTION_QUIT) {
    term_pop(screen->term);
  } else {
    return false;
  }
  return true;
}

static void free_screen(void *self) {
  struct compare_screen *screen = self;
  for (int i = 0; i < SIDE_COUNT; i++) {
    digest_free(screen->digests[i]);
  }
  g_free(screen);
}

void compare_screen_push(struct term *term, const struct comparison *comparison) {
  static const struct screen operations = {.draw = draw, .handle = handle, .free = free_screen};
  struct compare_screen *screen = g_new(struct compare_screen, 1);
  *screen = (struct compare_screen){.term = term, .comparison = comparison};
  for (int i = 0; i < SIDE_COUNT; i++) {
    screen->digests[i] = digest_new(comparison->sides[i].model);
  }
  go_to_row(screen, comparison->first_row);
  term_push(term, &operations, screen);
}
