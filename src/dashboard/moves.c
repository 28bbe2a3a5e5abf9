/* Moves the cursor through the run. */
#include "base/messages.h"
#include "dashboard/internal.h"
#include "view/bisect.h"

static void show_step(struct dashboard *dashboard, uint32_t step) {
  struct view_state *view = &dashboard->view;
  view->step = MIN(step, MAX(model_step_count(model_of(dashboard)), 1) - 1);
  view->cursor = view->focus == PANE_TIMELINE ? view->cursor : NEVER;
  view->flight.job = 0;
}

void moves_jump(struct dashboard *dashboard, uint32_t step) {
  dashboard->has_goal = false;
  show_step(dashboard, step);
  term_redraw(dashboard->term);
}

/* To let a class guess, a move to the next callback first stops where this one ends. */
static uint32_t stop_to_ask(const struct model *model, uint32_t from, uint32_t to) {
  const uint32_t running = model_step(model, from)->running;
  const uint32_t ended = running != 0 ? model_job(model, running)->ended : NEVER;
  return ended > from && ended < to ? ended : to;
}

uint32_t moves_seek(const struct dashboard *dashboard, enum stride stride, int direction) {
  const struct model *model = model_of(dashboard);
  const uint32_t from = dashboard->view.step;
  uint32_t stop = model_seek(model, from, stride, direction, dashboard->view.housekeeping);
  if (stop == from && direction > 0) {
    stop = model_step_count(model) - 1; /* as far as a running program has got */
  }
  return stop;
}

void moves_stride(struct dashboard *dashboard, enum stride stride, int direction) {
  const struct model *model = model_of(dashboard);
  const struct view_state *view = &dashboard->view;
  if (model_step_count(model) == 0) {
    return;
  }
  uint32_t step = moves_seek(dashboard, stride, direction);
  if (view->guess && stride == STRIDE_CALLBACK && direction > 0) {
    step = stop_to_ask(model, view->step, step);
  }
  moves_jump(dashboard, step);
}

static uint64_t callback_number(const void *model, uint32_t step) {
  return model_callback_number(model, step);
}

/* The step count if it has not started. */
static uint32_t callback_start(const struct model *model, uint32_t number) {
  return number == 0 ? 0 : bisect(model_step_count(model), callback_number, model, number - 1);
}

struct place moves_place_of(const struct model *model, uint32_t step) {
  if (step == 0) {
    return (struct place){0};
  }
  if (model_step(model, step)->kind == STEP_EXIT) {
    return (struct place){.callback = NEVER};
  }
  const uint32_t number = model_callback_number(model, step);
  return (struct place){number, step - callback_start(model, number)};
}

static uint32_t step_of_place(const struct take *take, struct place place, bool *final) {
  const uint32_t count = model_step_count(take->model);
  uint64_t step = count;
  if (place.callback != NEVER) {
    step = (uint64_t)callback_start(take->model, place.callback) + place.steps;
  }
  if (place.callback != NEVER && place.callback != 0) {
    /* A callback that has become shorter ends the count. */
    const uint32_t next = callback_start(take->model, place.callback + 1);
    step = next < count ? MIN(step, next - 1) : step;
  }
  *final = step < count || take_is_complete(take);
  return (uint32_t)MIN(step, MAX(count, 1) - 1);
}

void moves_pursue_goal(struct dashboard *dashboard) {
  if (dashboard->has_goal) {
    bool final = false;
    show_step(dashboard, step_of_place(dashboard->program->take, dashboard->goal, &final));
    dashboard->has_goal = !final;
  }
}

void dashboard_go_to(struct dashboard *dashboard, uint32_t step) {
  dashboard->goal =
      step == NEVER ? (struct place){.callback = NEVER} : (struct place){.steps = step};
  dashboard->has_goal = true;
  moves_pursue_goal(dashboard);
  term_redraw(dashboard->term);
}

void moves_end(struct dashboard *dashboard, int argument) {
  dashboard_go_to(dashboard, argument > 0 ? NEVER : 0);
}

void moves_guess(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  dashboard->view.guess = !dashboard->view.guess;
  dashboard_say(dashboard, dashboard->view.guess ? "dashboard.guess_on" : "dashboard.guess_off");
}

static uint64_t bookmark_at(const void *bookmarks, uint32_t index) {
  return ids_get(bookmarks, index);
}

static uint32_t bookmarks_up_to(const GArray *bookmarks, uint32_t step) {
  return bisect(bookmarks->len, bookmark_at, bookmarks, step);
}

static bool has_bookmark(const GArray *bookmarks, uint32_t step) {
  const uint32_t count = bookmarks_up_to(bookmarks, step);
  return count > 0 && ids_get(bookmarks, count - 1) == step;
}

static void add_bookmark(GArray *bookmarks, uint32_t step) {
  if (!has_bookmark(bookmarks, step)) {
    g_array_insert_val(bookmarks, bookmarks_up_to(bookmarks, step), step);
  }
}

void moves_bookmark(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  GArray *bookmarks = dashboard->program->bookmarks;
  const uint32_t step = dashboard->view.step;
  const bool had = has_bookmark(bookmarks, step);
  if (had) {
    g_array_remove_index(bookmarks, bookmarks_up_to(bookmarks, step) - 1);
  } else {
    add_bookmark(bookmarks, step);
  }
  dashboard_say(dashboard, had ? "dashboard.bookmark_removed" : "dashboard.bookmark_set");
}

void moves_settle_bookmarks(struct program *program) {
  GArray *carried = program->carried_bookmarks;
  for (guint i = carried->len; i-- > 0;) {
    bool final = false;
    const uint32_t step =
        step_of_place(program->take, g_array_index(carried, struct place, i), &final);
    if (final) {
      add_bookmark(program->bookmarks, step);
      g_array_remove_index(carried, i);
    }
  }
}

void moves_carry_bookmarks(struct program *program, const struct model *old) {
  for (guint i = 0; i < program->bookmarks->len; i++) {
    const struct place place = moves_place_of(old, ids_get(program->bookmarks, i));
    g_array_append_val(program->carried_bookmarks, place);
  }
  g_array_set_size(program->bookmarks, 0);
  moves_settle_bookmarks(program);
}

/* The nearest bookmark in a direction, or NEVER. In another program, any will do. */
static uint32_t nearest_bookmark(const struct program *program, int direction) {
  const struct dashboard *dashboard = program->dashboard;
  const GArray *bookmarks = program->bookmarks;
  const uint32_t step = dashboard->view.step;
  uint32_t index = direction > 0 ? 0 : bookmarks->len - 1;
  if (program == dashboard->program && direction > 0) {
    index = bookmarks_up_to(bookmarks, step);
  } else if (program == dashboard->program) {
    index = (step > 0 ? bookmarks_up_to(bookmarks, step - 1) : 0) - 1;
  }
  return index < bookmarks->len ? ids_get(bookmarks, index) : NEVER;
}

void moves_next_bookmark(struct dashboard *dashboard, int argument) {
  for (guint index = programs_index(dashboard); index < dashboard->programs->len;
       index += (guint)argument) {
    const uint32_t step = nearest_bookmark(dashboard->programs->pdata[index], argument);
    if (step != NEVER) {
      programs_show(dashboard, index);
      moves_jump(dashboard, step);
      return;
    }
  }
  dashboard_say(dashboard, "dashboard.no_bookmark");
}
