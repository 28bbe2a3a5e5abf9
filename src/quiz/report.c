#include "quiz/report.h"

#include "base/messages.h"
#include "home/lesson_screen.h"
#include "learn/course.h"
#include "quiz/board.h"

enum { COMMAND_AT = 47 };

struct report {
  struct term *term;
  struct quiz_setting setting;
  struct course *course; /* NULL if it cannot be read */
  struct board board;
  guint cursor; /* an entry: a lesson, or 0 before one is selected */
  int top;
};

static void add_lessons(struct report *report, const char *topic) {
  const char *const *ids =
      report->course != NULL ? course_topic_lessons(report->course, topic) : NULL;
  for (; ids != NULL && *ids != NULL; ids++) {
    const int index = course_find(report->course, *ids);
    g_autofree char *command = g_strconcat("lesson ", *ids, NULL);
    if (index >= 0) {
      board_add(&report->board,
                (struct entry){.lead = " ",
                               .text = course_at(report->course, (uint32_t)index)->title,
                               .aside = command,
                               .aside_style = INK_FAINT,
                               .id = (uint32_t)index + 1});
    }
  }
}

static int compare_misses(const void *one, const void *other, void *round) {
  const struct tally first = round_tally(round, *(const char *const *)one);
  const struct tally second = round_tally(round, *(const char *const *)other);
  return (int)(second.asked - second.right) - (int)(first.asked - first.right);
}

static void add_topics(struct report *report, const struct round *round) {
  struct board *board = &report->board;
  g_autoptr(GPtrArray) weak = g_ptr_array_new();
  g_autoptr(GString) solid = g_string_new(NULL);
  for (const char *const *topic = catalog_topics(); *topic != NULL; topic++) {
    const struct tally tally = round_tally(round, *topic);
    if (tally.right < tally.asked) {
      g_ptr_array_add(weak, (char *)*topic);
    } else if (tally.asked > 0) {
      g_string_append(solid, solid->len > 0 ? message("quiz.list_gap") : "");
      g_string_append(solid, catalog_topic_name(*topic));
    }
  }
  if (solid->len > 0) {
    board_say(board, INK_GOOD, message_format("quiz.report_solid", "topics", solid->str));
  }
  if (weak->len > 0) {
    board_say(board, INK_PLAIN, g_strdup(message("quiz.report_later")));
    board_add(board, (struct entry){0});
    board_say(board, STYLE_BOLD, g_strdup(message("quiz.report_weak")));
  }
  g_ptr_array_sort_with_data(weak, compare_misses, (void *)round);
  for (guint i = 0; i < weak->len; i++) {
    const struct tally tally = round_tally(round, weak->pdata[i]);
    board_say(board, INK_ERROR | STYLE_BOLD,
              message_format("quiz.report_topic", "topic", catalog_topic_name(weak->pdata[i]),
                             "wrong", NUMBER(tally.asked - tally.right), "count",
                             NUMBER(tally.asked)));
    add_lessons(report, weak->pdata[i]);
  }
}

static struct entry *entry_at(const struct report *report, guint index) {
  return &g_array_index(report->board.entries, struct entry, index);
}

/* The nearest lesson below or above the cursor; else 0. */
static guint next_lesson(const struct report *report, bool down) {
  for (guint index = report->cursor; down ? ++index < report->board.entries->len : index-- > 0;) {
    if (entry_at(report, index)->id != 0) {
      return index;
    }
  }
  return 0;
}

static void move_cursor(struct report *report, bool down) {
  const guint next = next_lesson(report, down);
  if (next != 0 || !down) {
    entry_at(report, report->cursor)->selected = false;
    entry_at(report, next)->selected = next != 0;
    report->cursor = next;
    report->top = next != 0 ? report->top : 0;
  }
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  static const struct hint hints[] = {{KEYS_ENTER, "quiz.hint_lesson"},
                                      {KEYS_DOWN, "quiz.hint_choose_lesson"},
                                      {KEYS_ESCAPE, "term.close"},
                                      {0}};
  struct report *report = self;
  const int unusable = report->cursor != 0 ? 0 : next_lesson(report, true) != 0 ? 1 : 2;
  keys_draw_hints(grid, rect_inset(rect_take_bottom(&rect, 1), 1, 0), hints + unusable);
  struct pane_area area = pane_frame(grid, rect, message("quiz.report_title"));
  report->top = board_draw(&report->board, grid, &area, report->top);
}

static void open_lesson(const struct report *report, uint32_t id) {
  const struct classroom classroom = {.term = report->term,
                                      .course = report->course,
                                      .progress = report->setting.progress,
                                      .record = report->setting.record};
  if (id != 0) {
    lesson_screen_push(&classroom, id - 1);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct report *report = self;
  if (event->kind == TERM_CLICK) {
    open_lesson(report,
                grid_target_at(term_frame(report->term), event->x, event->y, TARGET_ENTRY).id);
  } else if (event->key == KEYS_ENTER) {
    open_lesson(report, entry_at(report, report->cursor)->id);
  } else if (event->key == KEYS_DOWN || event->key == KEYS_UP || event->kind == TERM_WHEEL) {
    move_cursor(report, event->key == KEYS_DOWN || event->direction > 0);
  } else if (event->key == KEYS_ESCAPE || event->key == 'q') {
    term_pop(report->term);
  }
  return true;
}

static void free_report(void *self) {
  struct report *report = self;
  board_done(&report->board);
  course_free(report->course);
  g_free(report);
}

void report_push(struct term *term, const struct round *round) {
  static const struct screen screen = {.draw = draw, .handle = handle, .free = free_report};
  const struct tally tally = round_tally(round, NULL);
  if (tally.asked == 0) {
    return;
  }
  struct report *report = g_new(struct report, 1);
  *report = (struct report){.term = term,
                            .setting = round->setting,
                            .course = course_open(NULL, NULL),
                            .board = board_new()};
  report->board.aside_at = COMMAND_AT;
  board_say(&report->board, STYLE_BOLD,
            message_format("quiz.report_score", "right", NUMBER(tally.right), "count",
                           NUMBER(tally.asked)));
  if (round_task(round)->result == TASK_TIMED_OUT) {
    board_say(&report->board, INK_PLAIN,
              message_format("quiz.report_time", "number", NUMBER(round->tasks->len)));
  }
  add_topics(report, round);
  term_push(term, &screen, report);
}
