/* The thread pool: what each thread is busy with, and how many jobs wait for one. */
#include "base/messages.h"
#include "explain/explain.h"
#include "view/bisect.h"
#include "view/pane.h"

enum { THREADS_A_ROW = 4 };

static uint64_t trip_created(const void *model, uint32_t index) {
  return model_job(model, model_pool_trip(model, index + 1)->job)->created;
}

static uint32_t backlog(const struct scene *scene) {
  uint32_t count =
      bisect(model_pool_trip_count(scene->model), trip_created, scene->model, scene->step);
  for (uint32_t slot = 0; slot < scene->digest->slots->len; slot++) {
    count -= MIN(count, digest_trips_started(scene->digest, slot, scene->step));
  }
  return count;
}

static uint32_t busy_threads(const struct scene *scene) {
  uint32_t count = 0;
  for (uint32_t slot = 0; slot < scene->digest->slots->len; slot++) {
    count += digest_busy_trip(scene->digest, slot, scene->step) != 0;
  }
  return count;
}

void pool_note(const struct scene *scene, struct pane_area *area) {
  const uint32_t busy = busy_threads(scene);
  if (scene->digest->uses_pool && busy > 0) {
    const uint32_t waiting = backlog(scene);
    g_autofree char *text =
        message_format(waiting > 0 ? "view.pool_full" : "view.pool_busy", "busy", NUMBER(busy),
                       "threads", NUMBER(scene->run->pool_threads), "waiting", NUMBER(waiting));
    pane_note(area, INK_IO | STYLE_BOLD, text);
  }
}

static int wanted_rows(const struct scene *scene, [[maybe_unused]] int cols) {
  return (int)(scene->run->pool_threads + THREADS_A_ROW - 1) / THREADS_A_ROW;
}

static void draw_thread(const struct scene *scene, const struct pane_area *area, uint32_t slot,
                        struct rect rect) {
  const uint32_t trip = digest_busy_trip(scene->digest, slot, scene->step);
  const uint32_t job = model_pool_trip(scene->model, trip)->job;
  g_autofree char *label =
      trip != 0 ? explain_job(scene->model, job) : g_strdup(message("view.thread_idle"));
  g_autofree char *text = g_strdup_printf("%s %u %s", trip != 0 ? "■" : "□", slot + 1, label);
  const unsigned style = trip != 0 ? view_job_ink(scene->model, job) | STYLE_BOLD : INK_FAINT;
  struct pen pen = pen_at(scene->grid, rect, 0);
  pen_write(&pen, pane_item(scene, area, (struct target){TARGET_JOB, job, slot, rect}, style),
            text);
}

static void draw(const struct scene *scene, struct pane_area *area) {
  const uint32_t threads = scene->run->pool_threads;
  const uint32_t shown = MIN(threads, (uint32_t)area->body.rows * THREADS_A_ROW);
  pane_count(scene, area, shown, 0);
  pane_note_hidden(area, 0, threads - shown);
  pool_note(scene, area);
  const int cols = area->body.cols / THREADS_A_ROW;
  for (uint32_t slot = 0; slot < shown; slot++) {
    draw_thread(scene, area, slot,
                (struct rect){area->body.x + (int)(slot % THREADS_A_ROW) * cols,
                              area->body.y + (int)(slot / THREADS_A_ROW), cols - 1, 1});
  }
}

const struct pane pool_pane = {
    .title = "view.pool", .min_rows = 1, .usual_rows = 1, .wanted_rows = wanted_rows, .draw = draw};
