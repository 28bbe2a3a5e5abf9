/* Plays the run by changes, and flies each job from where it was to where it goes. */
#include "base/messages.h"
#include "dashboard/internal.h"

enum { FRAME_MS = 30, MOST_FLIGHT_FRAMES = 14, LEAST_FLIGHT_FRAMES = 3 };

static const double speeds[] = {0.25, 0.5, 1, 2, 4, 8, 16, 32}; /* changes a second */

static int beat_ms(const struct dashboard *dashboard) {
  return (int)(1000 / speeds[dashboard->speed]);
}

/* A flight takes at most half a beat, so that the result can be read. */
static int flight_frames(const struct dashboard *dashboard) {
  return MIN(beat_ms(dashboard) / 2 / FRAME_MS, MOST_FLIGHT_FRAMES);
}

static uint32_t moving_job(const struct model *model, uint32_t step) {
  const struct step *row = model_step(model, step);
  if (row->kind == STEP_POLL_WOKE) {
    return model_poll_wait(model, row->subject)->first_ready;
  }
  const bool moves =
      row->kind == STEP_WAIT || row->kind == STEP_ENQUEUE || row->kind == STEP_CALLBACK_START;
  return moves ? row->subject : 0;
}

/* Where the job stands in the picture before its move, or else the line that schedules it. */
static struct rect take_off_point(const struct grid *grid, const struct model *model,
                                  uint32_t job) {
  const struct rect standing = grid_find_target(grid, TARGET_JOB, job).rect;
  const struct site *site = model_site(model, model_job(model, job)->site);
  for (guint i = 0; i < grid->targets->len && standing.cols == 0; i++) {
    const struct target *target = &g_array_index(grid->targets, struct target, i);
    if (target->kind == TARGET_LINE && target->id == site->file && target->item + 1 == site->line) {
      return rect_inset(target->rect, 4, 0);
    }
  }
  return standing;
}

static void fly_to(struct dashboard *dashboard, uint32_t step) {
  const struct model *model = model_of(dashboard);
  const uint32_t job = moving_job(model, step);
  struct rect from = {};
  if (job != 0 && flight_frames(dashboard) >= LEAST_FLIGHT_FRAMES) {
    struct grid *before = NULL;
    moves_jump(dashboard, step - 1);
    dashboard_survey(dashboard, &before);
    from = take_off_point(before, model, job);
    grid_free(before);
  }
  moves_jump(dashboard, step);
  dashboard->flight_frame = 0;
  dashboard->view.flight.job = from.cols > 0 ? job : 0;
  dashboard->view.flight.from_x = from.x;
  dashboard->view.flight.from_y = from.y;
  dashboard->view.flight.progress = 0;
}

static void advance(struct dashboard *dashboard) {
  const struct model *model = model_of(dashboard);
  struct view_state *view = &dashboard->view;
  if (view->step + 1 >= model_step_count(model)) {
    view->speed = take_is_complete(dashboard->program->take) ? 0 : view->speed;
    return; /* until play_resume */
  }
  const uint32_t step = moves_seek(dashboard, STRIDE_CHANGE, 1);
  const uint32_t breakpoint = find_breakpoint(dashboard, view->step, step);
  if (breakpoint != NEVER || model_step(model, step)->kind == STEP_EXIT) {
    play_pause(dashboard);
    moves_jump(dashboard, MIN(breakpoint, step));
    return;
  }
  fly_to(dashboard, step);
  alarm_set(dashboard->player, (uint64_t)(view->flight.job != 0 ? FRAME_MS : beat_ms(dashboard)));
}

void play_tick(void *data) {
  struct dashboard *dashboard = data;
  struct view_state *view = &dashboard->view;
  term_redraw(dashboard->term);
  if (view->flight.job == 0) {
    advance(dashboard);
    return;
  }
  const int frames = flight_frames(dashboard);
  if (++dashboard->flight_frame < frames) {
    view->flight.progress = (double)dashboard->flight_frame / frames;
    alarm_set(dashboard->player, FRAME_MS);
  } else {
    view->flight.job = 0;
    alarm_set(dashboard->player, (uint64_t)(beat_ms(dashboard) - frames * FRAME_MS));
  }
}

void play_resume(struct dashboard *dashboard) {
  if (dashboard->view.speed > 0 && !alarm_is_set(dashboard->player)) {
    play_tick(dashboard);
  }
}

void play_pause(struct dashboard *dashboard) {
  dashboard->view.speed = 0;
  dashboard->view.flight.job = 0;
  alarm_cancel(dashboard->player);
}

void play_toggle(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  if (dashboard->view.speed > 0) {
    play_pause(dashboard);
    return;
  }
  const struct model *model = model_of(dashboard);
  if (model_step_count(model) > 0 && model_step(model, dashboard->view.step)->kind == STEP_EXIT) {
    moves_jump(dashboard, 0);
  }
  dashboard->view.speed = speeds[dashboard->speed];
  play_tick(dashboard);
}

void play_change_speed(struct dashboard *dashboard, int argument) {
  dashboard->speed = CLAMP(dashboard->speed + argument, 0, (int)G_N_ELEMENTS(speeds) - 1);
  if (dashboard->view.speed > 0) {
    dashboard->view.speed = speeds[dashboard->speed];
  } else {
    g_autofree char *speed = g_strdup_printf("%g", speeds[dashboard->speed]);
    dashboard_say(dashboard, "dashboard.speed", "speed", speed);
  }
}
