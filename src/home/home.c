#include "home/home.h"

#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "home/part.h"
#include "quiz/board.h"
#include "quiz/menu.h"
#include "quiz/reference.h"
#include "term/pager.h"
#include "term/prompt.h"

/* The rows that can be selected: these, and after them the lessons. */
enum item { ITEM_CONTINUE = 1, ITEM_QUIZ, ITEM_OPEN, ITEM_WRITE, ITEM_FIRST_LESSON };

static const char item_keys[ITEM_FIRST_LESSON] = {
    [ITEM_QUIZ] = 'z', [ITEM_OPEN] = 'o', [ITEM_WRITE] = 'p'};

enum { MENU_ROWS = ITEM_FIRST_LESSON - 1, MENU_ASIDE_AT = 26 };

struct home {
  struct classroom classroom;
  struct desk desk;
  uint32_t cursor;
  int top;
  char *notice;       /* until the next key */
  char *scratch_path; /* while the editor has it */
};

static struct lesson_progress progress_of(const struct home *home, uint32_t index) {
  return progress_lesson(home->classroom.progress, course_at(home->classroom.course, index)->key);
}

/* The lesson last opened, or the next one that is not done. NEVER if all are. */
static uint32_t lesson_to_continue(const struct home *home) {
  const struct course *course = home->classroom.course;
  const int last = course_find(course, progress_last_lesson(home->classroom.progress));
  for (uint32_t offset = 0; offset < course->entries->len; offset++) {
    const uint32_t index = ((uint32_t)MAX(last, 0) + offset) % course->entries->len;
    if (!progress_of(home, index).done) {
      return index;
    }
  }
  return NEVER;
}

static void add_item(struct board *board, const struct home *home, enum item item, const char *key,
                     const char *aside) {
  const char lead[] = {item_keys[item], '\0'};
  board_add(board, (struct entry){.lead = item == ITEM_CONTINUE ? "▶" : lead,
                                  .lead_style = INK_KEYWORD | STYLE_BOLD,
                                  .text = message(key),
                                  .style = STYLE_BOLD,
                                  .aside = aside,
                                  .id = item,
                                  .selected = home->cursor == item});
}

static void draw_menu(const struct home *home, struct grid *grid, struct rect rect) {
  g_auto(board_t) board = board_new();
  board.aside_at = MENU_ASIDE_AT;
  const uint32_t next = lesson_to_continue(home);
  const uint32_t shown = next != NEVER ? next : 0;
  g_autofree char *title =
      g_strdup_printf("%u. %s", shown + 1, course_at(home->classroom.course, shown)->title);
  const bool is_new = next == 0 && !progress_of(home, 0).started;
  add_item(&board, home, ITEM_CONTINUE,
           next == NEVER ? "home.again"
           : is_new      ? "home.start"
                         : "home.continue",
           title);
  add_item(&board, home, ITEM_QUIZ, "home.quiz", message("home.about_quiz"));
  add_item(&board, home, ITEM_OPEN, "home.open", message("home.about_open"));
  add_item(&board, home, ITEM_WRITE, "home.write", message("home.about_write"));
  struct pane_area area = pane_frame(grid, rect, "loopscope");
  pane_note(&area, INK_PLAIN, message("cli.tagline"));
  board_draw(&board, grid, &area, 0);
}

static void draw_course(struct home *home, struct grid *grid, struct rect rect) {
  const struct course *course = home->classroom.course;
  const uint32_t next = lesson_to_continue(home);
  g_auto(board_t) board = board_new();
  const char *chapter = "";
  uint32_t done = 0;
  for (uint32_t index = 0; index < course->entries->len; index++) {
    const struct course_entry *entry = course_at(course, index);
    if (strcmp(entry->chapter, chapter) != 0) {
      chapter = entry->chapter;
      board_add(&board, (struct entry){.text = chapter, .style = STYLE_BOLD});
    }
    const struct lesson_progress progress = progress_of(home, index);
    g_autofree char *lead = g_strdup_printf("%s %2u",
                                            progress.done      ? "✓"
                                            : progress.started ? "·"
                                                               : " ",
                                            index + 1);
    const uint32_t item = ITEM_FIRST_LESSON + index;
    board_add(&board, (struct entry){.lead = lead,
                                     .lead_style = progress.done ? INK_GOOD : INK_FAINT,
                                     .text = entry->title,
                                     .id = item,
                                     .selected = home->cursor == item,
                                     .anchor = home->cursor < ITEM_FIRST_LESSON && index == next});
    done += progress.done;
  }
  struct pane_area area = pane_frame(grid, rect, message("home.course"));
  g_autofree char *count =
      message_format("home.done", "done", NUMBER(done), "count", NUMBER(course->entries->len));
  pane_note(&area, done > 0 ? INK_GOOD : INK_PLAIN, count);
  home->top = board_draw(&board, grid, &area, home->top - (home->cursor == ITEM_FIRST_LESSON));
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  static const struct hint hints[] = {
      {KEYS_ENTER, "home.hint_open"},    {KEYS_DOWN, "keys.hint_select"},
      {KEYS_RIGHT, "home.hint_chapter"}, {'c', "quiz.hint_reference"},
      {'q', "keys.hint_quit"},           {0}};
  struct home *home = self;
  keys_draw_hints(grid, rect_inset(rect_take_bottom(&rect, 1), 1, 0), hints);
  const char *notice =
      home->notice != NULL ? home->notice : progress_notice(home->classroom.progress);
  if (notice != NULL) {
    part_draw_words(notice, INK_ERROR, grid, &rect);
  }
  draw_menu(home, grid, rect_take_top(&rect, MENU_ROWS + 2));
  draw_course(home, grid, rect);
}

static void tell(struct home *home, GError *error) {
  if (error != NULL) {
    g_free(home->notice);
    home->notice = g_strdup(error->message);
    g_error_free(error);
  }
}

/* Takes `input`, or else `error`. */
static void show_program(struct home *home, struct input *input, GError *error) {
  const struct classroom *classroom = &home->classroom;
  if (input != NULL) {
    part_push_dashboard(classroom->term, input, &classroom->record, classroom->options, 0, &error);
  }
  tell(home, error);
}

static void open_path(struct home *home, const char *path) {
  GError *error = NULL;
  struct input *input = input_open(path, &error);
  show_program(home, input, error);
}

static void on_path(void *data, const char *answer) {
  if (answer != NULL && *answer != '\0') {
    /* Anchored, so that "-" names a file: standard input is the terminal. */
    const bool at_home = g_str_has_prefix(answer, "~/");
    g_autofree char *path =
        g_canonicalize_filename(answer + (at_home ? 2 : 0), at_home ? g_get_home_dir() : NULL);
    open_path(data, path);
  }
}

static void on_written(void *data, const GError *error) {
  struct home *home = data;
  g_autofree char *path = g_steal_pointer(&home->scratch_path);
  if (error != NULL) {
    tell(home, g_error_copy(error));
  } else {
    open_path(home, path);
  }
}

static void write_program(struct home *home) {
  GError *error = NULL;
  const struct lesson_program starter = {.source = message("home.scratch")};
  home->scratch_path = desk_copy(&home->desk, "scratch", 1, starter, false, &error);
  tell(home, error);
  if (home->scratch_path != NULL) {
    term_edit(home->classroom.term, home->scratch_path, on_written, home);
  }
}

static void on_paste_confirmed(void *data, const char *answer) {
  struct home *home = data;

  if (answer != NULL) {
    GError *error = NULL;
    struct input *input = input_from_code(message("dashboard.pasted_name"), answer, &error);
    show_program(home, input, error);
  }
}

static void choose(struct home *home, uint32_t item) {
  const struct classroom *classroom = &home->classroom;
  const uint32_t next = lesson_to_continue(home);
  if (item == ITEM_QUIZ) {
    quiz_push_menu(classroom->term, classroom->progress, &classroom->record);
  } else if (item == ITEM_OPEN) {
    prompt_line(classroom->term, message("home.ask_path"), "", on_path, home);
  } else if (item == ITEM_WRITE) {
    write_program(home);
  } else {
    home->cursor = ITEM_CONTINUE; /* it will name wherever the student gets to */
    lesson_screen_push(classroom, item != ITEM_CONTINUE ? item - ITEM_FIRST_LESSON
                                  : next != NEVER       ? next
                                                        : 0);
  }
}

/* The first lesson of the next chapter, or of this or the last one; the menu lies before all. */
static uint32_t chapter_item(const struct home *home, int direction) {
  const struct course *course = home->classroom.course;
  const int from = MAX((int)home->cursor - ITEM_FIRST_LESSON, -1);
  for (int index = from + direction; index >= 0 && index < (int)course->entries->len;
       index += direction) {
    if (index == 0 || strcmp(course_at(course, (uint32_t)index)->chapter,
                             course_at(course, (uint32_t)index - 1)->chapter) != 0) {
      return ITEM_FIRST_LESSON + (uint32_t)index;
    }
  }
  return direction > 0 ? home->cursor : ITEM_CONTINUE;
}

static void move(struct home *home, const struct term_event *event) {
  const int last = ITEM_FIRST_LESSON + (int)home->classroom.course->entries->len - 1;
  const int page_rows = term_frame(home->classroom.term)->rows / 2;
  const int to = event->key == KEYS_HOME    ? ITEM_CONTINUE
                 : event->key == KEYS_END   ? last
                 : event->key == KEYS_RIGHT ? (int)chapter_item(home, 1)
                 : event->key == KEYS_LEFT  ? (int)chapter_item(home, -1)
                                            : (int)home->cursor + pager_scroll(event, page_rows);
  home->cursor = (uint32_t)CLAMP(to, ITEM_CONTINUE, last);
}

static bool handle(void *self, const struct term_event *event) {
  struct home *home = self;
  struct term *term = home->classroom.term;
  const uint32_t key = event->key;
  const char *item_key =
      key > 0 && key < 0x80 ? memchr(item_keys, (int)key, sizeof item_keys) : NULL;
  const struct target target = grid_target_at(term_frame(term), event->x, event->y, TARGET_ENTRY);
  g_clear_pointer(&home->notice, g_free);
  if (event->kind == TERM_PASTE) {
    home->notice = prompt_paste(term, event->text, on_paste_confirmed, home);
  } else if (event->kind == TERM_CLICK && target.id != 0) {
    choose(home, target.id);
  } else if (key == KEYS_ENTER || key == ' ' || item_key != NULL) {
    choose(home, item_key != NULL ? (uint32_t)(item_key - item_keys) : home->cursor);
  } else if (key == bindings[ACTION_REFERENCE].key) {
    reference_push(term);
  } else if (key == 'q') {
    term_pop(term);
  } else {
    move(home, event);
  }
  return true;
}

int home_main(const struct course *course, int first_lesson, const struct record_options *record,
              struct dashboard_options options, GError **error) {
  static const struct screen operations = {.draw = draw, .handle = handle};
  struct term *term = term_open(!options.no_mouse, error);
  if (term == NULL) {
    return EXIT_FAILURE;
  }
  struct home home = {.classroom = {.term = term,
                                    .course = course,
                                    .progress = progress_open(),
                                    .record = *record,
                                    .options = options,
                                    .is_alone = first_lesson >= 0},
                      .cursor = ITEM_CONTINUE};
  if (first_lesson >= 0) {
    lesson_screen_push(&home.classroom, (uint32_t)first_lesson);
  } else {
    term_push(term, &operations, &home);
  }
  term_paint(term);
  const int status = term_run(term);
  term_close(term);
  progress_free(home.classroom.progress);
  desk_done(&home.desk);
  g_free(home.notice);
  g_free(home.scratch_path);
  return status;
}
