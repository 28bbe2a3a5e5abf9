/* What is not ready to run yet, and what keeps the process alive. */
#include "base/messages.h"
#include "explain/explain.h"
#include "view/pane.h"

enum { EXAMINED_JOBS = 256, LABEL_KEPT_COLS = 10 };

static int wanted_rows(const struct scene *scene, [[maybe_unused]] int cols) {
  return (int)scene_queue_length(scene, QUEUE_WAITING);
}

static bool queue_keeps_alive(const struct scene *scene, enum queue queue) {
  uint32_t jobs[EXAMINED_JOBS];
  /* As a rule the first one does. */
  for (uint32_t wanted = 1; wanted <= EXAMINED_JOBS; wanted *= EXAMINED_JOBS) {
    for (uint32_t count = model_queue_jobs(scene->model, scene->step, queue,
                                           scene->state->housekeeping, jobs, wanted);
         count-- > 0;) {
      if (model_job_keeps_alive(scene->model, scene->step, jobs[count])) {
        return true;
      }
    }
  }
  return false;
}

/* For when nothing in this pane does. */
static const char *alive_message(const struct scene *scene) {
  for (enum queue queue = 0; queue < QUEUE_WAITING; queue++) {
    if (queue < QUEUE_TIMERS ? scene_queue_length(scene, queue) > 0
                             : queue_keeps_alive(scene, queue)) {
      return "view.alive_queued";
    }
  }
  if (scene->now->running != 0) {
    return "view.alive_running";
  }
  return model_alive_count(scene->model, scene->step) > 0 ? "view.alive_handles"
                                                          : "view.alive_nothing";
}

static void draw_job(const struct scene *scene, const struct pane_area *area,
                     struct target target) {
  const uint32_t job = target.id;
  const unsigned ink = view_job_ink(scene->model, job);
  const bool holds = model_job_keeps_alive(scene->model, scene->step, job);
  /* Underlined where a queue's new entry is solid: it must not look like one. */
  const unsigned fresh = scene_job_changed(scene, job) ? STYLE_BOLD | STYLE_UNDERLINE : 0;
  const unsigned style = pane_item(scene, area, target, ink | fresh);
  g_autofree char *label = explain_job(scene->model, job);
  g_autofree char *line = scene_job_line(scene, job);
  g_autofree char *reason = explain_waiting(scene->model, scene->step, job);
  struct pen pen = pen_at(scene->grid, target.rect, 0);
  pen_write(&pen, ink, holds ? "◆ " : "◇ ");
  const int room_cols = pen_room(&pen) - text_width(line);
  if (text_width(label) + 1 + text_width(reason) > room_cols) {
    g_free(reason);
    reason = explain_waiting_briefly(scene->model, scene->step, job);
  }
  const int reason_cols =
      MIN(text_width(reason), room_cols - MIN(text_width(label), LABEL_KEPT_COLS) - 1);
  const bool tells_reason = reason_cols >= MIN(text_width(reason), LABEL_KEPT_COLS);
  pen_write_within(&pen, style, label, tells_reason ? room_cols - reason_cols - 1 : room_cols);
  pen_write(&pen, style, line);
  pen.x++;
  if (tells_reason && !pen_write_right(&pen, fresh & STYLE_BOLD, reason, 0)) {
    pen_write(&pen, fresh & STYLE_BOLD, reason);
  }
}

static void draw(const struct scene *scene, struct pane_area *area) {
  const uint32_t count = scene_queue_length(scene, QUEUE_WAITING);
  const bool grew = scene->now->kind == STEP_WAIT && count > 0 && count <= EXAMINED_JOBS;
  const struct window window = pane_list(scene, area, count, grew ? count - 1 : 0);
  g_autofree uint32_t *jobs = g_new0(uint32_t, window.end + 1);
  model_queue_jobs(scene->model, scene->step, QUEUE_WAITING, scene->state->housekeeping, jobs,
                   window.end);
  for (uint32_t item = window.first; item < window.end; item++) {
    const struct rect row = rect_row(area->body, (int)(item - window.first));
    draw_job(scene, area, (struct target){TARGET_JOB, jobs[item], item, row});
  }
  if (scene->now->kind == STEP_EXIT) {
    pane_note(area, INK_ERROR | STYLE_BOLD, count > 0 ? message("view.left_waiting") : "");
  } else if (!scene->state->simple && !scene_is_in_page(scene)) {
    const bool marked = queue_keeps_alive(scene, QUEUE_WAITING);
    if (!pane_note(area, INK_FAINT, message(marked ? "view.alive_marked" : alive_message(scene))) &&
        marked) {
      pane_note(area, INK_FAINT, message("view.alive_briefly"));
    }
  }
}

const struct pane waiting_pane = {.title = "view.waiting",
                                  .min_rows = 1,
                                  .usual_rows = 3,
                                  .growth = 1,
                                  .wanted_rows = wanted_rows,
                                  .draw = draw};
