/* The call stack, innermost first. */
#include "base/messages.h"
#include "explain/explain.h"
#include "view/pane.h"

enum { NAME_KEPT_COLS = 8 };

/* The call into Node that this step is the effect of, such as console.log; or NULL. */
static const char *native_call(const struct scene *scene) {
  const struct step *now = scene->now;
  const struct site *site = model_site(scene->model, now->site);
  if (now->frame == 0 || site->kind != SITE_CALL || *site->name == '\0') {
    return NULL;
  }
  if (now->kind == STEP_OUTPUT) {
    return model_output(scene->model, now->subject)->foreign ? NULL : site->name;
  }
  if (now->kind != STEP_WAIT && now->kind != STEP_ENQUEUE) {
    return NULL;
  }
  const struct job *job = model_job(scene->model, now->subject);
  return job->site == now->site && job->created == scene->step ? site->name : NULL;
}

/* A callback that is in no function of the program still fills a row. */
static uint32_t row_count(const struct scene *scene) {
  const uint32_t depth = model_frame(scene->model, scene->now->frame)->depth;
  return MAX(depth, scene->now->running != 0) + (native_call(scene) != NULL);
}

static int wanted_rows(const struct scene *scene, [[maybe_unused]] int cols) {
  return (int)row_count(scene);
}

static void draw_row(const struct scene *scene, const struct pane_area *area, struct rect rect,
                     uint32_t item, const char *name, uint32_t site) {
  const struct step *now = scene->now;
  const enum ink ink =
      now->kind == STEP_UNCAUGHT ? INK_ERROR : view_job_ink(scene->model, now->running);
  const bool arrived = now->kind == STEP_CALLBACK_START || now->kind == STEP_CALL ||
                       now->kind == STEP_RESUME || native_call(scene) != NULL;
  unsigned style = ink | (item > 0 ? 0 : arrived ? STYLE_CHANGED : STYLE_BOLD);
  style = pane_item(scene, area, (struct target){TARGET_JOB, now->running, item, rect}, style);
  grid_fill(scene->grid, (struct rect){rect.x - 1, rect.y, 1, 1}, ink, "▌");
  grid_fill(scene->grid, rect, style, " ");
  struct pen pen = pen_at(scene->grid, rect, 0);
  if (site != 0 && model_site(scene->model, site)->kind != SITE_SCRIPT) {
    g_autofree char *place = explain_place(scene->model, site);
    pen_write_right(&pen, style & STYLE_SOLID ? style : INK_FAINT, place, NAME_KEPT_COLS);
    pen.right--;
  }
  pen_write(&pen, style, name);
}

static void draw_frames(const struct scene *scene, const struct pane_area *area,
                        struct window window, uint32_t item) {
  uint32_t site = scene->now->site;
  for (uint32_t id = scene->now->frame; id != 0 && item < window.end; item++) {
    const struct frame *frame = model_frame(scene->model, id);
    if (item >= window.first) {
      g_autofree char *name = explain_function(scene->model, frame->function);
      draw_row(scene, area, rect_row(area->body, (int)(item - window.first)), item, name, site);
    }
    site = frame->caller_site;
    id = frame->caller;
  }
}

static void draw(const struct scene *scene, struct pane_area *area) {
  const struct step *now = scene->now;
  const struct window window = pane_list(scene, area, row_count(scene), 0);
  if (now->running != 0 && *scene_queue_name(scene, model_job(scene->model, now->running)->queue)) {
    g_autofree char *origin =
        message_format("view.from_queue", "queue",
                       scene_queue_name(scene, model_job(scene->model, now->running)->queue));
    pane_note(area, view_job_ink(scene->model, now->running), origin);
  }
  const char *call = native_call(scene);
  if (call != NULL && window.first == 0) {
    draw_row(scene, area, rect_row(area->body, 0), 0, call, 0);
  }
  if (now->frame != 0) {
    draw_frames(scene, area, window, call != NULL);
  } else if (now->running != 0) {
    g_autofree char *label = explain_job(scene->model, now->running);
    const bool entering = now->kind == STEP_CALLBACK_START && scene->state->answer.links == NULL;
    draw_row(scene, area, rect_row(area->body, 0), 0, label, entering ? scene->site : 0);
  } else {
    struct pen pen = pen_at(scene->grid, area->body, 0);
    pen_write(&pen, INK_FAINT, message("view.stack_empty"));
  }
}

const struct pane stack_pane = {.title = "view.stack",
                                .min_rows = 1,
                                .usual_rows = 3,
                                .growth = 1,
                                .wanted_rows = wanted_rows,
                                .draw = draw};
