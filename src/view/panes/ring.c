/* The loop as a ring: three phases along the top, and three back along the bottom. */
#include "base/messages.h"
#include "view/lane.h"

enum { ACROSS = PHASE_LANES / 2, GAP_COLS = 2, BEND_COLS = 3, FRAME_ROWS = 5, LEAST_COLS = 60 };

static int station_cols(int cols) {
  return (cols - 2 * BEND_COLS - (ACROSS - 1) * GAP_COLS) / ACROSS;
}

static int half_rows(const struct scene *scene, const struct lane *lanes, int cols) {
  int rows = 1;
  for (int i = 0; i < ACROSS; i++) {
    rows = MAX(rows, lane_wanted_rows(scene, &lanes[i], station_cols(cols) - 2));
  }
  return rows;
}

static int wanted_rows(const struct scene *scene, int cols) {
  struct lane lanes[PHASE_LANES];
  lanes_of_phases(scene, lanes);
  return FRAME_ROWS + half_rows(scene, lanes, cols) + half_rows(scene, lanes + ACROSS, cols);
}

static void draw_station(const struct scene *scene, const struct pane_area *area,
                         const struct lane *lane, struct rect rect) {
  grid_fill(scene->grid, rect, INK_PLAIN, " ");
  (lane->active ? grid_heavy_box : grid_box)(scene->grid, rect, lane->ink);
  struct pen pen = pen_at(scene->grid, rect_inset(rect, 1, 0), 0);
  g_autofree char *title = g_strconcat(lane->active ? " ▶ " : " ", lane->name, " ", NULL);
  pen_write(&pen, lane->ink | (lane->active ? STYLE_CHANGED : STYLE_BOLD), title);
  lane_draw(scene, area, lane, rect_inset(rect, 1, 1));
}

static void draw_centre(const struct scene *scene, struct rect row) {
  g_autofree char *turn = message_format("view.turn", "number", NUMBER(scene->now->turn));
  g_autofree char *wait = scene_poll_wait(scene);
  const struct job *running = model_job(scene->model, scene->now->running);
  const bool draining = scene->now->running != 0 && running->queue <= QUEUE_PROMISE;
  const char *doing = draining ? message("view.draining") : wait;
  g_autofree char *text = g_strjoin(" · ", turn, doing, NULL);
  if (scene->now->phase != PHASE_MAIN && scene->now->phase != PHASE_EXIT &&
      scene->now->kind != STEP_EXIT) {
    struct pen pen = pen_at(scene->grid, row, 0);
    pen_write_centred(&pen, STYLE_BOLD, text);
  }
}

static void draw(const struct scene *scene, struct pane_area *area) {
  const struct rect body = area->body;
  if (body.cols < LEAST_COLS || body.rows < ring_pane.min_rows) {
    phases_pane.draw(scene, area);
    return;
  }
  struct lane lanes[PHASE_LANES];
  const uint32_t total = lanes_of_phases(scene, lanes);
  pane_count(scene, area, total, 0);
  lanes_note(scene, area, total, true);

  /* Halves are equal, unless one needs rows that the other does not. */
  const int inner_rows = body.rows - FRAME_ROWS;
  const int top_wants = half_rows(scene, lanes, body.cols);
  const int bottom_wants = half_rows(scene, lanes + ACROSS, body.cols);
  const int fair = inner_rows / 2;
  const int top_rows = top_wants > fair ? MAX(fair, MIN(top_wants, inner_rows - bottom_wants))
                                        : MAX(top_wants, MIN(fair, inner_rows - bottom_wants));
  struct rect rest = body;
  const struct rect top = rect_take_top(&rest, top_rows + 2);
  const struct rect middle = rect_take_top(&rest, 1);
  const struct rect track = {body.x, top.y + 1, body.cols, rest.y - top.y + 1};
  grid_box(scene->grid, track, INK_PLAIN);
  grid_fill(scene->grid, (struct rect){body.x, middle.y, 1, 1}, INK_PLAIN, "▲");
  grid_fill(scene->grid, (struct rect){body.x + body.cols - 1, middle.y, 1, 1}, INK_PLAIN, "▼");
  draw_centre(scene, rect_inset(middle, 2, 0));

  const int cols = station_cols(body.cols);
  for (int i = 0; i < PHASE_LANES; i++) {
    const bool on_top = i < ACROSS;
    struct rect rect = on_top ? top : rest;
    rect.x += BEND_COLS + (on_top ? i : PHASE_LANES - 1 - i) * (cols + GAP_COLS);
    rect.cols = cols;
    draw_station(scene, area, &lanes[i], rect);
    const struct rect arrow = {on_top ? rect.x - 1 : rect.x + cols, rect.y + 1, 1, 1};
    grid_fill(scene->grid, arrow, INK_PLAIN, on_top ? "▶" : "◀");
  }
}

const struct pane ring_pane = {.title = "view.loop",
                               .min_rows = FRAME_ROWS + 2,
                               .usual_rows = FRAME_ROWS + 4,
                               .growth = 1,
                               .wanted_rows = wanted_rows,
                               .draw = draw};
