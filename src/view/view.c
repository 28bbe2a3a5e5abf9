#include "view/view.h"

#include <math.h>

#include "base/messages.h"
#include "explain/explain.h"
#include "explain/why.h"
#include "view/bars.h"
#include "view/caption.h"
#include "view/lane.h"
#include "view/layout.h"

enum { LARGE_COLS = 116, LARGE_ROWS = 30, SPARSE_BELOW_COLS = 72, SPARSE_BELOW_ROWS = 21 };

static uint32_t site_of_step(const struct scene *scene) {
  const struct view_state *state = scene->state;
  if (state->answer.links != NULL) {
    const uint32_t site =
        g_array_index(state->answer.links, struct why_link, state->answer.link).site;
    if (site != 0) {
      return site;
    }
  }
  if (scene->now->kind == STEP_ENQUEUE && scene->now->site == 0 && !state->guess) {
    return model_job(scene->model, scene->now->subject)->site;
  }
  if (scene->now->kind != STEP_CALLBACK_START) {
    return scene->now->site;
  }
  /* Its frame is not there yet, but a class wants to see which code is about to run. */
  const struct job *job = model_job(scene->model, scene->now->running);
  const uint32_t site = job->kind == JOB_AWAIT || job->function == 0 ? job->site : job->function;
  return model_site(scene->model, site)->kind != SITE_SCRIPT ? site : 0;
}

static struct scene set_scene(struct grid *grid, struct rect rect, struct digest *digest,
                              const struct view_state *state) {
  static const struct step before_any = {.kind = STEP_PHASE};
  const uint32_t step_count = model_step_count(digest->model);
  struct scene scene = {.grid = grid,
                        .digest = digest,
                        .model = digest->model,
                        .state = state,
                        .run = model_run(digest->model),
                        .empty = step_count == 0,
                        .now = &before_any};
  scene.sparse = state->sparse || rect.cols < SPARSE_BELOW_COLS || rect.rows < SPARSE_BELOW_ROWS;
  scene.large = !scene.sparse && rect.cols >= LARGE_COLS && rect.rows >= LARGE_ROWS;
  if (!scene.empty) {
    scene.step = MIN(state->step, step_count - 1);
    scene.now = model_step(scene.model, scene.step);
    scene.site = site_of_step(&scene);
  }
  return scene;
}

static void draw_pane(const struct scene *scene, enum pane_id id, struct rect rect) {
  const struct pane *pane = pane_for(scene, id);
  struct pane_area area = {.body = layout_inside(rect),
                           .title = pen_at(scene->grid, rect_inset(rect, 1, 0), 0),
                           .focused = id == scene->state->focus,
                           .cursor = NEVER};
  grid_add_target(scene->grid, (struct target){.kind = TARGET_PANE, .id = id, .rect = rect});
  /* The source pane names itself, after the file that it shows. */
  if (id != PANE_SOURCE || scene->empty) {
    pane_title(&area, message(pane->title));
  }
  if (!scene->empty && area.body.rows > 0) {
    pane->draw(scene, &area);
  }
}

static void draw_panes(struct scene *scene, struct rect body) {
  struct rect rects[PANE_COUNT];
  scene->report->panes = scene->panes = layout_panes(scene, body, rects);
  for (enum pane_id id = PANE_SOURCE; id < PANE_COUNT; id++) {
    if (scene->panes & PANE_BIT(id)) {
      grid_box(scene->grid, rects[id], INK_FAINT);
    }
  }
  if (scene->panes & PANE_BIT(scene->state->focus)) {
    grid_heavy_box(scene->grid, rects[scene->state->focus], STYLE_BOLD);
  }
  for (enum pane_id id = PANE_SOURCE; id < PANE_COUNT; id++) {
    if (scene->panes & PANE_BIT(id)) {
      draw_pane(scene, id, rects[id]);
    }
  }
}

static void draw_error(const struct scene *scene, struct rect body, const char *error) {
  grid_heavy_box(scene->grid, body, INK_ERROR);
  struct pane_area area = {.title = pen_at(scene->grid, rect_inset(body, 1, 0), 0)};
  pane_title(&area, message("view.cannot_run"));
  pen_paragraph(scene->grid, rect_inset(body, 2, MIN(body.rows / 4, 2)), INK_PLAIN, error);
}

static void draw_flight(const struct scene *scene) {
  const struct view_state *state = scene->state;
  const struct rect to = grid_find_target(scene->grid, TARGET_JOB, state->flight.job).rect;
  if (state->flight.job == 0 || to.cols == 0) {
    return;
  }
  grid_fill(scene->grid, to, INK_PLAIN, " ");
  const double eased = (1 - cos(state->flight.progress * G_PI)) / 2;
  const int x = state->flight.from_x + (int)lround((to.x - state->flight.from_x) * eased);
  const int y = state->flight.from_y + (int)lround((to.y - state->flight.from_y) * eased);
  struct pen pen = {.grid = scene->grid, .x = x, .y = y, .right = scene->grid->cols};
  lane_draw_chip(scene, &pen, state->flight.job,
                 view_job_ink(scene->model, state->flight.job) | STYLE_CHANGED, LANE_CHIP_COLS);
}

struct view_report view_draw(struct grid *grid, struct rect rect, struct digest *digest,
                             const struct view_state *state) {
  digest_update(digest);
  struct view_report report = {};
  struct scene scene = set_scene(grid, rect, digest, state);
  scene.report = &report;

  bars_draw_header(&scene, rect_inset(rect_take_top(&rect, 1), 1, 0));
  if (state->hints != NULL) {
    keys_draw_hints(grid, rect_inset(rect_take_bottom(&rect, 1), 1, 0), state->hints);
  }
  g_autofree char *failure = explain_failure_to_start(scene.model);
  if (failure != NULL || state->error != NULL) {
    if (state->notice != NULL) {
      caption_draw(&scene, &rect);
    }
    draw_error(&scene, rect, state->error != NULL ? state->error : failure);
    return report;
  }
  if (!scene.sparse && state->answer.links == NULL) {
    bars_draw_scrubber(&scene, rect_inset(rect_take_bottom(&rect, 1), 1, 0));
  }
  caption_draw(&scene, &rect);
  if (scene.sparse && rect.cols == grid->cols) {
    rect = rect_inset(rect, -1, 0); /* the side edges fall off the screen, and free two columns */
  }
  draw_panes(&scene, rect);
  draw_flight(&scene);
  return report;
}
