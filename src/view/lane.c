#include "view/lane.h"

#include "base/messages.h"
#include "explain/explain.h"

enum { MAX_CHIPS = 300, TIGHT_CHIP_COLS = 18, LEAST_CHIP_COLS = 9, MOST_WANTED_ROWS = 8 };

uint32_t lanes_measure(const struct scene *scene, struct lane *lanes, int count) {
  uint32_t total = 0;
  for (struct lane *lane = lanes; lane < lanes + count; lane++) {
    lane->first_item = total;
    for (enum queue queue = 0; queue < QUEUE_WAITING; queue++) {
      lane->length += lane->queues & (1U << queue) ? scene_queue_length(scene, queue) : 0;
    }
    total += lane->length;
  }
  return total;
}

uint32_t lanes_of_phases(const struct scene *scene, struct lane lanes[PHASE_LANES]) {
  static const struct {
    enum phase phase;
    enum queue queue;
  } order[PHASE_LANES] = {{PHASE_TIMERS, QUEUE_TIMERS}, {PHASE_PENDING, QUEUE_PENDING},
                          {PHASE_IDLE, QUEUE_NONE},     {PHASE_POLL, QUEUE_POLL},
                          {PHASE_CHECK, QUEUE_CHECK},   {PHASE_CLOSE, QUEUE_CLOSE}};
  if (scene_is_in_page(scene)) {
    return lanes_of_page(scene, lanes);
  }
  const enum phase now = scene->now->phase == PHASE_PREPARE ? PHASE_IDLE : scene->now->phase;
  for (int i = 0; i < PHASE_LANES; i++) {
    const int place = (i + scene->run->timers_last) % PHASE_LANES;
    const enum queue queue = order[place].queue;
    lanes[i] = (struct lane){.name = queue != QUEUE_NONE ? scene_queue_name(scene, queue)
                                                         : message("view.idle"),
                             .ink = queue != QUEUE_NONE ? view_queue_ink(queue) : INK_FAINT,
                             .queues = 1U << queue,
                             .active = now == order[place].phase && scene->now->kind != STEP_EXIT};
  }
  return lanes_measure(scene, lanes, PHASE_LANES);
}

void lanes_note(const struct scene *scene, struct pane_area *area, uint32_t queued, bool of_loop) {
  if (of_loop && !(scene->panes & PANE_BIT(PANE_POOL)) && scene->now->kind != STEP_EXIT) {
    pool_note(scene, area);
  }
  const uint32_t missed = of_loop ? model_frames_missed(scene->model, scene->step) : 0;
  if (missed > 0) {
    g_autofree char *note = message_format("browser.note_missed", "count", NUMBER(missed));
    pane_note(area, INK_ERROR | STYLE_BOLD, note);
  } else if (scene->now->kind == STEP_EXIT && queued > 0) {
    pane_note(area, INK_ERROR | STYLE_BOLD, message("view.never_ran"));
  } else if (of_loop && (scene->now->kind == STEP_EXIT || scene->now->phase == PHASE_EXIT)) {
    pane_note(area, INK_FAINT, message("view.loop_over"));
  } else if (of_loop && scene->now->phase == PHASE_MAIN && !scene_is_in_page(scene)) {
    pane_note(area, INK_FAINT, message("view.loop_not_started"));
  }
}

struct chip {
  char *label, *line;
  const char *opening;
};

static struct chip chip_new(const struct scene *scene, uint32_t job) {
  if (scene->state->guess && model_job(scene->model, job)->started != scene->step) {
    return (struct chip){g_strdup(" ? "), g_strdup(""), "["};
  }
  return (struct chip){explain_job(scene->model, job), scene_job_line(scene, job),
                       model_job(scene->model, job)->inferred ? "[≈" : "["};
}

static int chip_frame_cols(const struct chip *chip) {
  return text_width(chip->opening) + text_width(chip->line) + 1;
}

static void chip_done(struct chip *chip) {
  g_free(chip->label);
  g_free(chip->line);
}

static int chip_cols(const struct scene *scene, uint32_t job) {
  struct chip chip = chip_new(scene, job);
  const int cols = chip_frame_cols(&chip) + text_width(chip.label);
  chip_done(&chip);
  return cols;
}

void lane_draw_chip(const struct scene *scene, struct pen *pen, uint32_t job, unsigned style,
                    int max_cols) {
  struct chip chip = chip_new(scene, job);
  pen_write(pen, style, chip.opening);
  pen_write_within(pen, style, chip.label, max_cols - chip_frame_cols(&chip));
  pen_write(pen, style, chip.line);
  pen_write(pen, style, "]");
  chip_done(&chip);
}

static gint by_start(gconstpointer left, gconstpointer right, gpointer model) {
  const uint32_t left_step = model_job(model, *(const uint32_t *)left)->started;
  const uint32_t right_step = model_job(model, *(const uint32_t *)right)->started;
  return (left_step > right_step) - (left_step < right_step);
}

/* At least the first `capacity`. Several queues are merged in the order in which they ran. */
static GArray *lane_jobs(const struct scene *scene, const struct lane *lane, uint32_t capacity) {
  GArray *jobs = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  capacity = MIN(capacity, lane->length);
  for (enum queue queue = 0; queue < QUEUE_WAITING && capacity > 0; queue++) {
    if (lane->queues & (1U << queue)) {
      const guint had = jobs->len;
      g_array_set_size(jobs, had + capacity);
      g_array_set_size(jobs, had + model_queue_jobs(scene->model, scene->step, queue,
                                                    scene->state->housekeeping,
                                                    &g_array_index(jobs, uint32_t, had), capacity));
    }
  }
  if (lane->queues & (lane->queues - 1)) {
    g_array_sort_with_data(jobs, by_start, (gpointer)scene->model);
  }
  return g_array_set_size(jobs, MIN(jobs->len, capacity));
}

/* One way of laying a lane's chips out. */
struct flow {
  const struct scene *scene;
  const struct lane *lane;
  const GArray *jobs;
  struct rect rect;
  uint32_t first;
  int max_cols;
  uint32_t end; /* results */
  int rows;
};

static void write_count(struct pen *pen, uint32_t count) {
  g_autofree char *text = g_strdup_printf("+%u", count);
  pen_write(pen, STYLE_BOLD, text);
  pen->x++;
}

static void place_chip(const struct flow *flow, const struct pane_area *area, struct pen *pen,
                       int cols) {
  const struct scene *scene = flow->scene;
  const uint32_t job = ids_get(flow->jobs, flow->end);
  const struct target target = {TARGET_JOB, job, flow->lane->first_item + flow->end,
                                (struct rect){pen->x, pen->y, cols, 1}};
  const unsigned style = view_job_ink(scene->model, job) |
                         (scene_job_changed(scene, job) ? STYLE_CHANGED : STYLE_BOLD);
  lane_draw_chip(scene, pen, job, pane_item(scene, area, target, style), cols);
}

/* Without `area`, it only measures. */
static void run_flow(struct flow *flow, const struct pane_area *area) {
  const int count_cols = text_width(NUMBER(flow->lane->length)) + 2;
  int row = 0;
  struct pen pen = pen_at(flow->scene->grid, flow->rect, 0);
  if (flow->first > 0 && area != NULL) {
    struct pen start = pen;
    write_count(&start, flow->first);
  }
  pen.x += flow->first > 0 ? count_cols : 0;
  for (flow->end = flow->first; flow->end < flow->jobs->len; flow->end++) {
    int cols = MIN(chip_cols(flow->scene, ids_get(flow->jobs, flow->end)), flow->max_cols);
    if (cols > pen_room(&pen) && row + 1 < flow->rect.rows) {
      pen = pen_at(flow->scene->grid, flow->rect, ++row);
    }
    const bool must_count = row + 1 >= flow->rect.rows && flow->end + 1 < flow->lane->length;
    const int room_cols = pen_room(&pen) - (must_count ? count_cols : 0);
    const bool leads_row = flow->end == flow->first || pen.x == flow->rect.x;
    if (cols > room_cols && room_cols < (leads_row ? LEAST_CHIP_COLS : TIGHT_CHIP_COLS)) {
      break;
    }
    cols = MIN(cols, room_cols);
    if (area != NULL) {
      struct pen chip = pen;
      place_chip(flow, area, &chip, cols);
    }
    pen.x += cols + 1;
  }
  flow->rows = row + 1;
  if (area != NULL && flow->end < flow->lane->length) {
    write_count(&pen, flow->lane->length - flow->end);
  }
}

int lane_wanted_rows(const struct scene *scene, const struct lane *lane, int cols) {
  g_autoptr(GArray) jobs = lane_jobs(scene, lane, MAX_CHIPS);
  struct flow flow = {scene, lane, jobs, (struct rect){0, 0, cols, MOST_WANTED_ROWS},
                      .max_cols = MIN(LANE_CHIP_COLS, cols)};
  run_flow(&flow, NULL);
  return flow.rows;
}

static void draw_remark(const struct scene *scene, const struct lane *lane, struct rect rect) {
  g_autofree char *wait = lane->queues & (1U << QUEUE_POLL) ? scene_poll_wait(scene) : NULL;
  if (wait != NULL) {
    pen_paragraph(scene->grid, rect, INK_IO, wait);
  } else if ((lane->queues & (1U << QUEUE_PROMISE)) && scene->run->blind_to_promises) {
    const bool fits = text_width(message("view.blind")) <= rect.cols;
    pen_paragraph(scene->grid, rect, INK_FAINT,
                  message(fits ? "view.blind" : "view.blind_briefly"));
  }
}

void lane_draw(const struct scene *scene, const struct pane_area *area, const struct lane *lane,
               struct rect rect) {
  if (lane->length == 0) {
    draw_remark(scene, lane, rect);
    return;
  }
  const bool has_cursor =
      area->cursor >= lane->first_item && area->cursor - lane->first_item < lane->length;
  const uint32_t selected = has_cursor ? area->cursor - lane->first_item : 0;
  g_autoptr(GArray) jobs = lane_jobs(scene, lane, selected + MAX_CHIPS);
  struct flow flow = {scene, lane, jobs, rect, .max_cols = MIN(LANE_CHIP_COLS, rect.cols)};
  run_flow(&flow, NULL);
  if (flow.end < lane->length) {
    struct flow tight = flow;
    tight.max_cols = MIN(TIGHT_CHIP_COLS, rect.cols);
    run_flow(&tight, NULL);
    flow = tight.end > flow.end ? tight : flow;
  }
  flow.first = selected < flow.end ? 0 : selected;
  run_flow(&flow, area);
}
