/* A task: the student's program beside the wanted output and the real one. */
#include <string.h>

#include "base/messages.h"
#include "dashboard/controller.h"
#include "home/attempt.h"
#include "quiz/board.h"
#include "term/pager.h"
#include "term/prompt.h"

enum { MIN_SIDE_COLS = 20, FRAME_COLS = 4, MAX_SHOWN_LINES = 40, ROOMY_ROWS = 14 };

struct task_screen {
  struct seat *seat;
  struct attempt *attempt;
  uint32_t hints_shown;
  bool shows_solution;
  int solution_top;
  char *notice; /* until the next key */
};

static void *open_task(struct seat *seat) {
  const struct task_screen task = {.seat = seat, .attempt = attempt_new(seat)};
  return g_memdup2(&task, sizeof task);
}

static void add_wanted(struct board *board, const struct stated_output *wanted) {
  for (uint32_t index = 0; index < wanted->lines->len; index++) {
    const struct stated_line *line = stated_line_at(wanted, index);
    g_autofree char *aside = place_label(line->place);
    if (!line->place.never) {
      board_add(board, (struct entry){.text = line->text,
                                      .style = STYLE_BOLD,
                                      .aside = aside,
                                      .aside_style = INK_FAINT});
    }
  }
  board->aside_at = board_cols(board) + 2;
}

static void add_printed(struct board *board, const struct attempt *attempt) {
  g_autoptr(GArray) lines = printed_lines(attempt->take->model);
  for (uint32_t index = 0; index < MIN(lines->len, MAX_SHOWN_LINES); index++) {
    const struct printed_line *line = &g_array_index(lines, struct printed_line, index);
    const struct model *model = attempt->take->model;
    const bool good = index < attempt->grade.right_lines;
    const bool bad = index == attempt->grade.right_lines;
    const unsigned mark_ink = good ? INK_GOOD : bad ? INK_ERROR : INK_FAINT;
    board_add(board,
              (struct entry){.lead = good  ? "✓"
                                     : bad ? "×"
                                           : "·",
                             .lead_style = mark_ink | STYLE_BOLD,
                             .text = line->text,
                             .style = view_job_ink(model, model_step(model, line->step)->running)});
  }
}

static int wanted_cols(const struct board *wanted) {
  int aside_cols = 0;
  for (uint32_t index = 0; index < wanted->entries->len; index++) {
    const int cols = text_width(g_array_index(wanted->entries, struct entry, index).aside);
    aside_cols = MAX(aside_cols, cols);
  }
  return wanted->aside_at + aside_cols + FRAME_COLS;
}

static void draw_solution(struct task_screen *task, struct grid *grid, struct rect rect) {
  g_autofree char *fenced = g_strconcat("````js\n", task->seat->stage->solution.source, NULL);
  g_autoptr(GPtrArray) blocks = markdown_parse(fenced);
  const struct pane_area area = pane_frame(grid, rect, message("home.title_solution"));
  const int last_top = board_draw_prose(blocks, grid, area, MAX(task->solution_top, 0));
  task->solution_top = CLAMP(task->solution_top, 0, last_top);
}

static void draw_panes(struct task_screen *task, struct grid *grid, struct rect rect) {
  const struct attempt *attempt = task->attempt;
  g_auto(board_t) wanted = board_new();
  g_auto(board_t) printed = board_new();
  add_wanted(&wanted, task->seat->stage->outputs->pdata[0]);
  const int needed_cols = wanted_cols(&wanted);
  const int side_cols = CLAMP(needed_cols, MAX(MIN_SIDE_COLS, rect.cols / 4), rect.cols / 2);
  const struct rect left = {rect.x, rect.y, rect.cols - side_cols + 1, rect.rows};
  struct rect side = {rect.x + left.cols - 1, rect.y, side_cols, rect.rows};
  if (task->shows_solution) {
    draw_solution(task, grid, left);
  } else if (attempt->code != NULL) {
    const uint32_t steps = model_step_count(attempt->take->model);
    const bool points = !attempt->is_untouched && attempt->grade.step > 0 && steps > 0;
    code_pane_draw(attempt->code, grid, left,
                   points ? model_step(attempt->take->model, attempt->grade.step)->site : 0);
  } else {
    pane_frame(grid, left, "");
  }
  if (attempt->take != NULL) {
    add_printed(&printed, attempt);
  }
  grid_box(grid, side, INK_FAINT);
  struct rect upper = rect_take_top(&side, board_rows(&wanted, side_cols - FRAME_COLS) + 1);
  upper.rows++; /* the panes share an edge */
  struct pane_area wanted_area = pane_frame(grid, upper, message("home.title_wanted"));
  pane_note(&wanted_area, INK_FAINT, message("home.title_from"));
  board_draw(&wanted, grid, &wanted_area, 0);
  struct pane_area printed_area = pane_frame(grid, side, message("home.title_printed"));
  board_draw(&printed, grid, &printed_area, 0);
}

static char *invitation(const struct task_screen *task) {
  const char *path = task->attempt->path;
  const char *home = g_get_home_dir();
  const bool at_home = g_str_has_prefix(path, home) && path[strlen(home)] == '/';
  g_autofree char *shown = at_home ? g_strconcat("~", path + strlen(home), NULL) : g_strdup(path);
  const bool has_keep = strstr(task->seat->stage->program.source, KEEP_MARK) != NULL;
  return message_format(has_keep ? "home.invite_keep" : "home.invite", "path", shown);
}

static void draw_hint(const struct task_screen *task, struct grid *grid, struct rect *rect) {
  const GPtrArray *hints = task->seat->stage->hints;
  struct block hint = *(const struct block *)hints->pdata[task->hints_shown - 1];
  hint.kind = BLOCK_PARAGRAPH;
  hint.depth = 0;
  g_autoptr(GPtrArray) blocks = g_ptr_array_new();
  g_ptr_array_add(blocks, &hint);
  g_autofree char *label = message_format("home.hint_number", "number", NUMBER(task->hints_shown),
                                          "count", NUMBER(hints->len));
  const int label_cols = text_width(label) + 1;
  struct rect beside = {rect->x + label_cols, rect->y, rect->cols - label_cols, rect->rows};
  part_draw_prose(blocks, false, grid, &beside);
  struct pen pen = pen_at(grid, rect_inset(*rect, 1, 0), beside.rows);
  pen_write(&pen, STYLE_BOLD, label);
  rect->rows = beside.rows;
}

static void draw_status(const struct task_screen *task, struct grid *grid, struct rect *rect) {
  const struct attempt *attempt = task->attempt;
  const struct stage *stage = task->seat->stage;
  if (attempt->passed) {
    part_draw_prose(stage->takeaway, false, grid, rect);
  } else if (task->hints_shown > 0) {
    draw_hint(task, grid, rect);
  }
  if (task->notice != NULL) {
    part_draw_words(task->notice, INK_ERROR, grid, rect);
  } else if (attempt->is_checking) {
    part_draw_words(message("home.checking"), INK_FAINT, grid, rect);
  } else if (attempt->passed) {
    part_draw_words(message("home.solved"), INK_GOOD | STYLE_BOLD, grid, rect);
  } else if (!attempt->is_untouched || !attempt->grade.shows) {
    part_draw_words(attempt->grade.fault, INK_ERROR, grid, rect);
  }
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  struct task_screen *task = self;
  const struct attempt *attempt = task->attempt;
  const bool has_hint = !attempt->passed && task->hints_shown < task->seat->stage->hints->len;
  struct part_hints hints = {};
  part_hint(&hints, attempt->passed, KEYS_ENTER, task->seat->onward);
  part_hint(&hints, true, 'e', "keys.hint_edit");
  part_hint(&hints, !attempt->passed && !attempt->is_untouched, KEYS_ENTER, "quiz.hint_check");
  part_hint(&hints, has_hint, 'h', "home.hint_hint");
  part_hint(&hints, !has_hint, 's', task->shows_solution ? "home.hint_mine" : "home.hint_solution");
  part_hint(&hints, true, 'd', "home.hint_dashboard");
  part_hint(&hints, !attempt->is_untouched, 'r', "home.hint_reset");
  part_hint(&hints, true, '<', "home.hint_previous");
  part_draw_hints(&hints, task->seat, grid, &rect);
  part_draw_prose(task->seat->stage->prose, true, grid, &rect);
  if (attempt->is_untouched && !attempt->passed && task->hints_shown == 0 &&
      rect.rows >= ROOMY_ROWS) {
    g_autofree char *text = invitation(task);
    part_draw_words(text, INK_PLAIN, grid, &rect);
  }
  draw_status(task, grid, &rect);
  draw_panes(task, grid, rect);
}

static void on_edited(void *data, const GError *error) {
  struct task_screen *task = data;
  task->notice = error != NULL ? g_strdup(error->message) : NULL;
  task->shows_solution = false;
  attempt_check(task->attempt);
}

static void on_reset_confirmed(void *data, const char *answer) {
  if (answer != NULL) {
    attempt_reset(((struct task_screen *)data)->attempt);
  }
}

static void open_dashboard(struct task_screen *task) {
  const struct classroom *classroom = task->seat->classroom;
  const struct record_options record = attempt_options(task->attempt);
  struct dashboard_options options = classroom->options;
  options.simple = task->seat->stage->simple;
  g_autoptr(GError) error = NULL;
  struct input *input = input_open(task->attempt->path, &error);
  if (input == NULL || !part_push_dashboard(classroom->term, input, &record, options,
                                            task->attempt->grade.step, &error)) {
    task->notice = g_strdup(error->message);
  }
}

static enum part_reply handle(void *self, const struct term_event *event) {
  struct task_screen *task = self;
  struct attempt *attempt = task->attempt;
  struct term *term = task->seat->classroom->term;
  const uint32_t hint_count = task->seat->stage->hints->len;
  g_clear_pointer(&task->notice, g_free);
  if (event->key == KEYS_ENTER && attempt->passed) {
    return PART_GO_ON;
  }
  if (event->key == KEYS_ENTER) {
    attempt_check(attempt);
  } else if (event->key == 'e') {
    term_edit(term, attempt->path, on_edited, task);
  } else if (event->key == 'h' && hint_count > 0) {
    task->hints_shown = task->hints_shown % hint_count + 1;
  } else if (event->key == 's') {
    task->shows_solution = !task->shows_solution;
  } else if (event->key == 'd') {
    open_dashboard(task);
  } else if (event->key == 'r') {
    prompt_confirm(term, message("home.ask_reset"), on_reset_confirmed, task);
  } else if (attempt->code != NULL) {
    int *top = task->shows_solution ? &task->solution_top : &attempt->code->top;
    *top += pager_scroll(event, attempt->code->page_rows);
  }
  return PART_IGNORED;
}

static void free_task(void *self) {
  struct task_screen *task = self;
  attempt_free(task->attempt);
  g_free(task->notice);
  g_free(task);
}

const struct part task_part = {
    .open = open_task, .draw = draw, .handle = handle, .free = free_task};
