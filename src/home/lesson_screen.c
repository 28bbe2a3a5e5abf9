#include "home/lesson_screen.h"

#include "base/messages.h"
#include "home/part.h"
#include "quiz/board.h"
#include "quiz/reference.h"
#include "view/pen.h"

enum { TARGET_STAGE = TARGET_CODE + 1, TITLE_COLS = 24 };

static const struct {
  const struct part *part;
  const char *name, *onward; /* message keys */
} kinds[STAGE_KIND_COUNT] = {
    [STAGE_IDEA] = {&idea_part, "home.stage_idea", "home.onward_idea"},
    [STAGE_PREDICT] = {&predict_part, "home.stage_predict", "home.onward_predict"},
    [STAGE_WALK] = {&walk_part, "home.stage_walk", "home.onward_walk"},
    [STAGE_TASK] = {&task_part, "home.stage_task", "home.onward_task"},
};

struct lesson_screen {
  struct classroom classroom;
  uint32_t index;
  struct lesson *lesson; /* NULL if it is malformed; the one seat then holds the error */
  struct seat *seats;
  void **parts; /* each is opened when it is first shown */
  uint32_t count, stage;
  bool told_of_progress;
};

static const struct part *part_of(const struct seat *seat) { return kinds[seat->stage->kind].part; }

static void show_stage(struct lesson_screen *screen, uint32_t stage) {
  struct seat *seat = &screen->seats[stage];
  screen->stage = stage;
  if (screen->parts[stage] == NULL) {
    screen->parts[stage] = part_of(seat)->open(seat);
  }
  progress_reach_stage(screen->classroom.progress, seat->entry->key, stage);
}

static void go_to_lesson(struct lesson_screen *screen, uint32_t index) {
  term_pop(screen->classroom.term);
  if (index < screen->classroom.course->entries->len) {
    lesson_screen_push(&screen->classroom, index);
  }
}

static void go_on(struct lesson_screen *screen) {
  if (screen->stage + 1 < screen->count) {
    show_stage(screen, screen->stage + 1);
  } else {
    go_to_lesson(screen, screen->index + 1);
  }
}

static void go_back(struct lesson_screen *screen) {
  if (screen->stage > 0) {
    show_stage(screen, screen->stage - 1);
  } else if (screen->index > 0) {
    go_to_lesson(screen, screen->index - 1);
  }
}

static void draw_header(const struct lesson_screen *screen, struct grid *grid, struct rect row) {
  struct pen pen = pen_at(grid, rect_inset(row, 1, 0), 0);
  const struct course_entry *entry = screen->seats[0].entry;
  const bool done = progress_lesson(screen->classroom.progress, entry->key).done;
  g_autofree char *title =
      g_strdup_printf("%u. %s%s ", screen->index + 1, entry->title, done ? " ✓" : "");
  for (uint32_t stage = screen->count; screen->lesson != NULL && stage-- > 0;) {
    g_autofree char *tab =
        g_strdup_printf(" %s ", message(kinds[screen->seats[stage].stage->kind].name));
    const int right = pen.right;
    pen_write_right(&pen, stage == screen->stage ? STYLE_CHANGED : INK_FAINT, tab, TITLE_COLS);
    grid_add_target(grid, (struct target){.kind = TARGET_STAGE,
                                          .id = stage,
                                          .rect = {pen.right, pen.y, right - pen.right, 1}});
  }
  pen_write(&pen, STYLE_BOLD, title);
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  const struct lesson_screen *screen = self;
  const struct seat *seat = &screen->seats[screen->stage];
  draw_header(screen, grid, rect_take_top(&rect, 1));
  const char *notice = progress_notice(screen->classroom.progress);
  if (notice != NULL && !screen->told_of_progress) {
    part_draw_words(notice, INK_ERROR, grid, &rect);
  }
  if (seat->error != NULL) {
    part_draw_hints(&(struct part_hints){0}, seat, grid, &rect);
    pen_paragraph(grid, rect_inset(rect, 1, 1), INK_ERROR, seat->error);
  } else {
    part_of(seat)->draw(screen->parts[screen->stage], grid, rect);
  }
}

static void press(struct lesson_screen *screen, uint32_t key) {
  if (key == '>') {
    go_on(screen);
  } else if (key == '<' || key == KEYS_LEFT) {
    go_back(screen);
  } else if (key == bindings[ACTION_REFERENCE].key) {
    reference_push(screen->classroom.term);
  } else if (key == 'q' || key == KEYS_ESCAPE) {
    term_pop(screen->classroom.term);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct lesson_screen *screen = self;
  const struct seat *seat = &screen->seats[screen->stage];
  screen->told_of_progress |= progress_notice(screen->classroom.progress) != NULL;
  const struct target tab =
      grid_target_at(term_frame(screen->classroom.term), event->x, event->y, TARGET_STAGE);
  if (event->kind == TERM_CLICK && tab.kind == TARGET_STAGE) {
    show_stage(screen, tab.id);
    return true;
  }
  const enum part_reply reply = seat->error == NULL
                                    ? part_of(seat)->handle(screen->parts[screen->stage], event)
                                    : PART_IGNORED;
  if (reply == PART_GO_ON) {
    if (seat->finishes) {
      progress_finish_lesson(screen->classroom.progress, seat->entry->key);
    }
    go_on(screen);
  } else if (reply == PART_IGNORED && event->kind == TERM_KEY) {
    press(screen, event->key);
  }
  return true;
}

static void free_screen(void *self) {
  struct lesson_screen *screen = self;
  for (uint32_t stage = 0; stage < screen->count; stage++) {
    struct seat *seat = &screen->seats[stage];
    if (screen->parts[stage] != NULL) {
      part_of(seat)->free(screen->parts[stage]);
    }
    desk_done(&seat->desk);
    g_free(seat->error);
  }
  lesson_free(screen->lesson);
  g_free(screen->seats);
  g_free((void *)screen->parts);
  g_free(screen);
}

/* A lesson is done with its last task, or, if it has none, with its last stage. */
static void arrange_seats(struct lesson_screen *screen) {
  const bool is_last = screen->index + 1 == screen->classroom.course->entries->len;
  uint32_t finishing = screen->count - 1;
  uint32_t tasks = 0;
  for (uint32_t index = 0; index < screen->count; index++) {
    struct seat *seat = &screen->seats[index];
    *seat = screen->seats[0];
    seat->stage = screen->lesson->stages->pdata[index];
    tasks += seat->stage->kind == STAGE_TASK;
    finishing = seat->stage->kind == STAGE_TASK ? index : finishing;
    seat->task_number = tasks;
    seat->onward = is_last ? "home.onward_end" : "home.onward_lesson";
    if (index > 0) {
      seat[-1].onward = kinds[seat->stage->kind].onward;
    }
  }
  screen->seats[finishing].finishes = true;
}

void lesson_screen_push(const struct classroom *classroom, uint32_t index) {
  static const struct screen operations = {.draw = draw, .handle = handle, .free = free_screen};
  const struct course_entry *entry = course_at(classroom->course, index);
  GError *error = NULL;
  struct lesson *lesson = lesson_open(entry->path, messages_language(), &error);
  const uint32_t count = lesson != NULL ? lesson->stages->len : 1;
  struct lesson_screen *screen = g_new(struct lesson_screen, 1);
  *screen = (struct lesson_screen){.classroom = *classroom,
                                   .index = index,
                                   .lesson = lesson,
                                   .seats = g_new0(struct seat, count),
                                   .parts = g_new0(void *, count),
                                   .count = count};
  screen->seats[0] = (struct seat){.classroom = &screen->classroom, .entry = entry};
  term_push(classroom->term, &operations, screen);
  part_fail(screen->seats, error);
  if (lesson != NULL) {
    arrange_seats(screen);
    const struct lesson_progress progress = progress_lesson(classroom->progress, entry->key);
    show_stage(screen, progress.done || progress.stage >= count ? 0 : progress.stage);
  }
}
