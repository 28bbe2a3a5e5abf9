#include "view/pane.h"

#include <string.h>

#include "base/messages.h"
#include "explain/explain.h"

static const struct pane *const panes[PANE_COUNT] = {
    [PANE_SOURCE] = &source_pane,     [PANE_CONSOLE] = &console_pane,
    [PANE_STACK] = &stack_pane,       [PANE_MICROTASKS] = &microtasks_pane,
    [PANE_LOOP] = &phases_pane,       [PANE_WAITING] = &waiting_pane,
    [PANE_PROMISES] = &promises_pane, [PANE_VARIABLES] = &variables_pane,
    [PANE_TIMELINE] = &timeline_pane, [PANE_POOL] = &pool_pane,
};

const struct pane *pane_for(const struct scene *scene, enum pane_id id) {
  if (id == PANE_LOOP && scene->state->simple) {
    return &macrotasks_pane;
  }
  return id == PANE_LOOP && (scene->large || scene->state->zoomed) ? &ring_pane : panes[id];
}

const char *view_pane_title(enum pane_id pane) { return message(panes[pane]->title); }

enum ink view_queue_ink(enum queue queue) {
  static const enum ink inks[QUEUE_COUNT + 1] = {
      [QUEUE_NEXT_TICK] = INK_TICK,  [QUEUE_PROMISE] = INK_PROMISE, [QUEUE_TIMERS] = INK_TIMER,
      [QUEUE_PENDING] = INK_PENDING, [QUEUE_POLL] = INK_IO,         [QUEUE_CHECK] = INK_CHECK,
      [QUEUE_CLOSE] = INK_CLOSE,     [QUEUE_WAITING] = INK_IO,      [QUEUE_TASK] = INK_IO,
      [QUEUE_FRAME] = INK_CHECK,     [QUEUE_IDLE] = INK_PENDING};
  return inks[queue];
}

enum ink view_job_ink(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, job);
  if (job == 0 || row->kind == JOB_SCRIPT) {
    return INK_PLAIN;
  }
  if (row->housekeeping) {
    return INK_FAINT;
  }
  return row->kind == JOB_HANDLE ? INK_IO : view_queue_ink(row->queue);
}

void pane_title(struct pane_area *area, const char *title) {
  const unsigned style = area->focused ? STYLE_CHANGED : STYLE_BOLD;
  pen_write(&area->title, style, " ");
  pen_write_within(&area->title, style, title, pen_room(&area->title) - 1);
  pen_write(&area->title, style, " ");
}

struct pane_area pane_frame(struct grid *grid, struct rect rect, const char *title) {
  grid_box(grid, rect, INK_FAINT);
  struct pane_area area = {.body = rect_inset(rect, 2, 1),
                           .title = pen_at(grid, rect_inset(rect, 1, 0), 0)};
  pane_title(&area, title);
  return area;
}

void pane_count(const struct scene *scene, struct pane_area *area, uint32_t count, uint32_t usual) {
  const uint32_t asked = scene->state->cursor != NEVER ? scene->state->cursor : usual;
  area->cursor = area->focused && count > 0 ? MIN(asked, count - 1) : NEVER;
  if (area->cursor != NEVER) {
    scene->report->item_count = count;
    scene->report->cursor = area->cursor;
  }
}

unsigned pane_item(const struct scene *scene, const struct pane_area *area, struct target target,
                   unsigned style) {
  grid_add_target(scene->grid, target);
  if (target.item != area->cursor) {
    return style;
  }
  scene->report->selected = target;
  return STYLE_SELECTED;
}

bool pane_note(struct pane_area *area, unsigned style, const char *text) {
  g_autofree char *spaced = g_strconcat(" ", text, " ", NULL);
  return *text != '\0' && pen_write_right(&area->title, style, spaced, 0);
}

void pane_note_hidden(struct pane_area *area, uint32_t above, uint32_t below) {
  if (below > 0) {
    g_autofree char *text = g_strdup_printf("↓ +%u", below);
    pane_note(area, STYLE_BOLD, text);
  }
  if (above > 0) {
    g_autofree char *text = g_strdup_printf("↑ +%u", above);
    pane_note(area, STYLE_BOLD, text);
  }
}

struct window pane_window(const struct pane_area *area, uint32_t count, uint32_t anchor) {
  const uint32_t rows = (uint32_t)area->body.rows;
  if (count <= rows) {
    return (struct window){0, count};
  }
  const uint32_t jump = MAX(rows / 2, 1);
  const uint32_t first = MIN((MAX(anchor, rows / 4) - rows / 4) / jump * jump, count - rows);
  return (struct window){first, first + rows};
}

struct window pane_list(const struct scene *scene, struct pane_area *area, uint32_t count,
                        uint32_t usual) {
  pane_count(scene, area, count, usual);
  const struct window window =
      pane_window(area, count, area->cursor != NEVER ? area->cursor : usual);
  pane_note_hidden(area, window.first, count - window.end);
  return window;
}

void pane_write_searched(const struct scene *scene, struct pen *pen, const char *text,
                         const char *end, const uint8_t *styles, unsigned style) {
  const char *search = scene->state->search;
  const size_t search_bytes = search != NULL ? strlen(search) : 0;
  const char *match_end = text;
  for (const char *at = text; at < end;) {
    if (search_bytes > 0 && g_ascii_strncasecmp(at, search, search_bytes) == 0) {
      match_end = at + search_bytes;
    }
    struct glyph glyph;
    const char *next = text_glyph(at, end, &glyph);
    const unsigned own = styles != NULL ? styles[at - text] : style;
    pen_write_bytes(pen, own | (at < match_end ? STYLE_UNDERLINE | STYLE_BOLD : 0), at, next);
    at = next;
  }
}

const char *scene_queue_name(const struct scene *scene, enum queue queue) {
  static const char *const names[] = {"view.next_tick",   "view.promise",      "view.timers",
                                      "view.pending",     "view.poll",         "view.check",
                                      "view.close",       "browser.lane_task", "browser.lane_frame",
                                      "browser.lane_idle"};
  if (queue >= G_N_ELEMENTS(names)) {
    return "";
  }
  if (scene->state->simple) {
    return message(queue < QUEUE_TIMERS ? "view.microtask" : "view.macrotask");
  }
  return message(explain_key(scene->model, names[queue]));
}

uint32_t scene_queue_length(const struct scene *scene, enum queue queue) {
  return model_queue_length(scene->model, scene->step, queue, scene->state->housekeeping);
}

bool scene_job_changed(const struct scene *scene, uint32_t job) {
  const struct job *row = model_job(scene->model, job);
  return row->created == scene->step || row->queued == scene->step || row->started == scene->step;
}

char *scene_job_line(const struct scene *scene, uint32_t job) {
  const uint32_t site = model_job(scene->model, job)->site;
  return site != 0 ? g_strdup_printf(" :%u", model_site(scene->model, site)->line) : g_strdup("");
}

char *scene_poll_wait(const struct scene *scene) {
  const uint32_t id = digest_last_wait(scene->digest, scene->step);
  const struct poll_wait *wait = model_poll_wait(scene->model, id);
  if (!digest_is_waiting(scene->digest, id, scene->step) || scene->now->kind == STEP_EXIT) {
    return NULL;
  }
  if (!wait->bounded || wait->timeout_ms == 0) {
    return g_strdup(message(wait->bounded ? "view.poll_passes" : "view.poll_unbounded"));
  }
  g_autofree char *time = explain_duration((uint64_t)wait->timeout_ms * 1000);
  return message_format("view.poll_bounded", "time", time);
}
