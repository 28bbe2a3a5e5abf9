/* The program's promises: each one's state and value, and who waits for it. */
#include "base/messages.h"
#include "explain/explain.h"
#include "view/pane.h"

enum { ROWS_EACH = 2, EXAMINED = 64, EXAMINED_JOBS = 256, INDENT_COLS = 2 };

static uint32_t promise_count(const struct scene *scene) {
  return promise_index_count(&scene->digest->promises, scene->step);
}

/* The await at which the async function that will settle `promise` is suspended, or 0. */
static uint32_t suspension_of(const struct scene *scene, uint32_t promise) {
  static const enum queue queues[] = {QUEUE_PROMISE, QUEUE_WAITING};
  if (model_promise(scene->model, promise)->function == 0) {
    return 0;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(queues); i++) {
    uint32_t jobs[EXAMINED_JOBS];
    for (uint32_t count =
             model_queue_jobs(scene->model, scene->step, queues[i], false, jobs, EXAMINED_JOBS);
         count-- > 0;) {
      if (promise_index_result_of(&scene->digest->promises, jobs[count]) == promise) {
        return jobs[count];
      }
    }
  }
  return 0;
}

static char *name_of(const struct scene *scene, const struct promise *promise) {
  if (promise->function != 0) {
    g_autofree char *function = explain_function(scene->model, promise->function);
    return g_strconcat("async ", function, NULL);
  }
  const struct site *site = model_site(scene->model, promise->site);
  const bool named = site->kind == SITE_CALL && *site->name != '\0';
  return promise->site != 0 ? g_strdup_printf("%s :%u", named ? site->name : "Promise", site->line)
                            : g_strdup("Promise");
}

static char *state_of(const struct scene *scene, uint32_t id, unsigned *style) {
  const struct promise *promise = model_promise(scene->model, id);
  if (promise->settled <= scene->step) {
    *style = promise->rejected ? INK_ERROR : INK_GOOD;
    return message_format(promise->rejected ? "view.rejected" : "view.fulfilled", "value",
                          promise->value != NULL ? promise->value : "");
  }
  *style = INK_PLAIN;
  const uint32_t suspension = suspension_of(scene, id);
  if (suspension == 0) {
    return g_strdup(message("view.promise_pending"));
  }
  g_autofree char *place = explain_place(scene->model, model_job(scene->model, suspension)->site);
  return message_format("view.suspended", "place", place);
}

/* Who waits for it, or that nobody handles its rejection; NULL if there is nothing to say. */
static char *remark_on(const struct scene *scene, uint32_t id, unsigned *style) {
  const struct promise *promise = model_promise(scene->model, id);
  const struct waiters waiters = promise_index_waiters(&scene->digest->promises, id, scene->step);
  if (promise->rejected && promise->settled <= scene->step && !waiters.ever) {
    *style = INK_ERROR | STYLE_BOLD;
    return g_strdup(
        message(promise->reported <= scene->step ? "view.unhandled" : "view.no_handler"));
  }
  if (waiters.count == 0) {
    return NULL;
  }
  *style = INK_PROMISE;
  g_autofree char *label = explain_job(scene->model, waiters.first);
  g_autofree char *line = scene_job_line(scene, waiters.first);
  return message_format(waiters.count > 1 ? "view.waiters" : "view.waiter", "label", label, "line",
                        line, "more", NUMBER(waiters.count - 1));
}

static int rows_of(const struct scene *scene, uint32_t item) {
  unsigned style = INK_PLAIN;
  g_autofree char *remark = remark_on(scene, ids_get(scene->digest->promises.shown, item), &style);
  return remark != NULL ? ROWS_EACH : 1;
}

static void draw_promise(const struct scene *scene, const struct pane_area *area, uint32_t item,
                         struct rect rect) {
  const uint32_t id = ids_get(scene->digest->promises.shown, item);
  const struct promise *promise = model_promise(scene->model, id);
  const bool changed = promise->created == scene->step || promise->settled == scene->step;
  unsigned style = INK_PLAIN;
  g_autofree char *name = name_of(scene, promise);
  g_autofree char *state = state_of(scene, id, &style);
  const struct target target = {TARGET_STEP, promise->created, item, rect};
  struct pen pen = pen_at(scene->grid, rect, 0);
  pen_write_within(&pen, pane_item(scene, area, target, changed ? STYLE_CHANGED : STYLE_BOLD), name,
                   MAX(rect.cols / 2, rect.cols - text_width(state) - 1));
  pen.x++;
  pen_write(&pen, style, state);
  g_autofree char *remark = remark_on(scene, id, &style);
  if (remark != NULL) {
    pen = pen_at(scene->grid, rect, 1);
    pen.x += INDENT_COLS;
    pen_write(&pen, style, remark);
  }
}

static int wanted_rows(const struct scene *scene, [[maybe_unused]] int cols) {
  const uint32_t count = promise_count(scene);
  int rows = 0;
  for (uint32_t item = count - MIN(count, EXAMINED); item < count; item++) {
    rows += rows_of(scene, item);
  }
  return rows;
}

/* Whether it is worth a row when rows are short. */
static bool is_live(const struct scene *scene, uint32_t item) {
  return model_promise(scene->model, ids_get(scene->digest->promises.shown, item))->settled >=
             scene->step ||
         rows_of(scene, item) > 1;
}

/* Of the newest, first those that are still in play, and then those that are done with. */
static void choose(const struct scene *scene, uint32_t end, bool in_order, int rows,
                   bool chosen[EXAMINED]) {
  for (int pass = in_order; pass < 2; pass++) {
    for (uint32_t back = 0; back < MIN(end, EXAMINED) && rows > 0; back++) {
      if (!chosen[back] && (pass == 1 || is_live(scene, end - 1 - back))) {
        chosen[back] = true;
        rows -= rows_of(scene, end - 1 - back);
        chosen[back] = rows >= 0 || back == 0;
      }
    }
  }
}

static void draw(const struct scene *scene, struct pane_area *area) {
  const uint32_t count = promise_count(scene);
  pane_count(scene, area, count, MAX(count, 1) - 1);
  const uint32_t half = (uint32_t)MAX(area->body.rows / ROWS_EACH, 1);
  const uint32_t end = area->cursor != NEVER ? MIN((area->cursor / half + 1) * half, count) : count;
  bool chosen[EXAMINED] = {false};
  choose(scene, end, area->cursor != NEVER, area->body.rows, chosen);
  struct rect body = area->body;
  uint32_t shown = 0;
  for (uint32_t back = MIN(end, EXAMINED); back-- > 0;) {
    if (chosen[back]) {
      draw_promise(scene, area, end - 1 - back,
                   rect_take_top(&body, rows_of(scene, end - 1 - back)));
      shown++;
    }
  }
  pane_note_hidden(area, end - shown, count - end);
}

const struct pane promises_pane = {.title = "view.promises",
                                   .min_rows = 2,
                                   .usual_rows = 4,
                                   .growth = 1,
                                   .wanted_rows = wanted_rows,
                                   .draw = draw};
