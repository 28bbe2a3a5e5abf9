/* The queues as labelled rows: microtasks, the loop's phases, and the beginners' macrotasks. */
#include "base/messages.h"
#include "view/lane.h"

typedef int lanes_maker(const struct scene *scene, struct lane lanes[PHASE_LANES]);

static int microtask_lanes(const struct scene *scene, struct lane lanes[PHASE_LANES]) {
  const int count = scene->state->simple || scene_is_in_page(scene) ? 1 : 2;
  const struct job *running = model_job(scene->model, scene->now->running);
  for (enum queue queue = QUEUE_NEXT_TICK; queue <= QUEUE_PROMISE; queue++) {
    lanes[queue] = (struct lane){.name = scene_queue_name(scene, queue),
                                 .ink = view_queue_ink(queue),
                                 .queues = 1U << queue,
                                 .active = scene->now->running != 0 && running->queue == queue};
  }
  if (count == 1) {
    lanes[0] = (struct lane){.queues = lanes[0].queues | lanes[1].queues};
  }
  lanes_measure(scene, lanes, count);
  return count;
}

static int phase_lanes(const struct scene *scene, struct lane lanes[PHASE_LANES]) {
  lanes_of_phases(scene, lanes);
  return PHASE_LANES;
}

static int macrotask_lanes(const struct scene *scene, struct lane lanes[PHASE_LANES]) {
  lanes[0] = (struct lane){.queues = (1U << QUEUE_WAITING) - (1U << QUEUE_TIMERS)};
  lanes_measure(scene, lanes, 1);
  return 1;
}

static int label_cols(const struct scene *scene, const struct lane *lane) {
  const int name_cols = text_width(
      scene_queue_name(scene, scene_is_in_page(scene) ? QUEUE_PROMISE : QUEUE_NEXT_TICK));
  return lane->name != NULL ? name_cols + (scene->sparse ? 2 : 3) : 0;
}

static bool matters(const struct lane *lane) { return lane->length > 0 || lane->active; }

static int wanted_rows(const struct scene *scene, int cols, lanes_maker *make) {
  struct lane lanes[PHASE_LANES];
  int rows = 0;
  for (int i = make(scene, lanes); i-- > 0;) {
    if (matters(&lanes[i]) || !scene->tight) {
      rows += lane_wanted_rows(scene, &lanes[i], cols - label_cols(scene, &lanes[i]));
    }
  }
  return rows;
}

/* Where rows are short, lanes that are empty are left out, and after them the last ones. */
static void share_rows(const struct scene *scene, const struct lane *lanes, int count,
                       struct rect body, int rows[PHASE_LANES]) {
  const bool all = body.rows >= count && !(scene->tight && count == PHASE_LANES);
  int wanted[PHASE_LANES];
  int spare = body.rows;
  for (int i = 0; i < count; i++) {
    wanted[i] = all || matters(&lanes[i])
                    ? lane_wanted_rows(scene, &lanes[i], body.cols - label_cols(scene, &lanes[i]))
                    : 0;
    rows[i] = lanes[i].active && spare > 0;
    spare -= rows[i];
  }
  for (int round = 1; round <= body.rows; round++) {
    for (int i = 0; i < count && spare > 0; i++) {
      const bool grows = rows[i] < round && (rows[i] < wanted[i] ||
                                             (wanted[i] > 1 && scene->state->zoomed) || count == 1);
      rows[i] += grows;
      spare -= grows;
    }
  }
}

static void draw_label(const struct scene *scene, const struct lane *lane, struct rect *rect) {
  const int cols = label_cols(scene, lane);
  /* The mark hangs in the pane's margin. */
  struct pen pen = pen_at(scene->grid, (struct rect){rect->x - 1, rect->y, rect->cols, 1}, 0);
  const unsigned style = lane->ink | (lane->active ? STYLE_CHANGED : 0);
  pen_write(&pen, style, lane->active ? "▶" : " ");
  pen_write(&pen, style, " ");
  pen_write(&pen, style, lane->name);
  pen_pad(&pen, style, rect->x + cols - 1);
  rect->x += cols;
  rect->cols -= cols;
}

static void draw(const struct scene *scene, struct pane_area *area, lanes_maker *make) {
  struct lane lanes[PHASE_LANES];
  const int count = make(scene, lanes);
  const uint32_t total = lanes[count - 1].first_item + lanes[count - 1].length;
  pane_count(scene, area, total, 0);
  int rows[PHASE_LANES];
  share_rows(scene, lanes, count, area->body, rows);
  uint32_t hidden = 0;
  struct rect body = area->body;
  for (int i = 0; i < count; i++) {
    struct rect rect = rect_take_top(&body, rows[i]);
    if (rect.rows == 0) {
      hidden += lanes[i].length;
      continue;
    }
    if (lanes[i].name != NULL) {
      draw_label(scene, &lanes[i], &rect);
    }
    lane_draw(scene, area, &lanes[i], rect);
  }
  pane_note_hidden(area, 0, hidden);
  lanes_note(scene, area, total, make == phase_lanes);
}

static int microtask_rows(const struct scene *scene, int cols) {
  return wanted_rows(scene, cols, microtask_lanes);
}

static void draw_microtasks(const struct scene *scene, struct pane_area *area) {
  draw(scene, area, microtask_lanes);
}

static int phase_rows(const struct scene *scene, int cols) {
  return wanted_rows(scene, cols, phase_lanes);
}

static void draw_phases(const struct scene *scene, struct pane_area *area) {
  draw(scene, area, phase_lanes);
}

static int macrotask_rows(const struct scene *scene, int cols) {
  return wanted_rows(scene, cols, macrotask_lanes);
}

static void draw_macrotasks(const struct scene *scene, struct pane_area *area) {
  draw(scene, area, macrotask_lanes);
}

const struct pane microtasks_pane = {.title = "view.microtasks",
                                     .min_rows = 1,
                                     .usual_rows = 2,
                                     .growth = 1,
                                     .wanted_rows = microtask_rows,
                                     .draw = draw_microtasks};

const struct pane phases_pane = {.title = "view.loop",
                                 .min_rows = 1,
                                 .usual_rows = PHASE_LANES,
                                 .wanted_rows = phase_rows,
                                 .draw = draw_phases};

const struct pane macrotasks_pane = {.title = "view.macrotasks",
                                     .min_rows = 1,
                                     .usual_rows = 2,
                                     .growth = 1,
                                     .wanted_rows = macrotask_rows,
                                     .draw = draw_macrotasks};
