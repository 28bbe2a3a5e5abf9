/* Which panes show, which one has the keys, and the mouse. */
#include "base/messages.h"
#include "dashboard/internal.h"

enum { WHEEL_ITEMS = 3 };

static void focus_pane(struct dashboard *dashboard, enum pane_id pane) {
  if (pane != dashboard->view.focus) {
    dashboard->view.focus = pane;
    dashboard->view.cursor = NEVER;
    dashboard->view.picked = 0;
  }
}

void focus_drop(struct dashboard *dashboard) {
  focus_pane(dashboard, PANE_NONE);
  dashboard->view.zoomed = false;
}

void focus_next(struct dashboard *dashboard, int argument) {
  struct view_state *view = &dashboard->view;
  /* Zoomed, every pane can be reached, whatever the size. */
  const unsigned panes = view->zoomed
                             ? ~view->hidden & ~PANE_BIT(PANE_NONE)
                             : dashboard_survey(dashboard, NULL).panes | PANE_BIT(PANE_NONE);
  int pane = (int)view->focus;
  do {
    pane = (pane + PANE_COUNT + argument) % PANE_COUNT;
  } while (!(panes & PANE_BIT(pane)) && pane != (int)view->focus);
  focus_pane(dashboard, (enum pane_id)pane);
}

void focus_select(struct dashboard *dashboard, int argument) {
  if (dashboard->view.focus == PANE_NONE) {
    focus_pane(dashboard, PANE_SOURCE);
  }
  const struct view_report report = dashboard_survey(dashboard, NULL);
  if (report.item_count > 0) {
    dashboard->view.cursor =
        (uint32_t)CLAMP((int64_t)report.cursor + argument, 0, (int64_t)report.item_count - 1);
  }
}

void focus_zoom(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  struct view_state *view = &dashboard->view;
  if (view->focus == PANE_NONE) {
    focus_next(dashboard, 1);
  }
  view->zoomed = !view->zoomed && view->focus != PANE_NONE;
  if (!(dashboard_survey(dashboard, NULL).panes & PANE_BIT(view->focus))) {
    focus_drop(dashboard);
  }
}

void focus_toggle_pane(struct dashboard *dashboard, int argument) {
  struct view_state *view = &dashboard->view;
  const enum pane_id pane = (enum pane_id)(PANE_SOURCE + argument);
  if (view->zoomed || view->focus == pane) {
    focus_drop(dashboard);
  }
  const bool showing = dashboard_survey(dashboard, NULL).panes & PANE_BIT(pane);
  view->hidden = showing ? view->hidden | PANE_BIT(pane) : view->hidden & ~PANE_BIT(pane);
  view->shown = showing ? view->shown & ~PANE_BIT(pane) : view->shown | PANE_BIT(pane);
  if (showing) {
    dashboard_say(dashboard, "dashboard.pane_hidden", "pane", view_pane_title(pane), "key",
                  NUMBER(pane));
  }
}

void focus_all_panes(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  focus_drop(dashboard);
  dashboard->view.hidden = dashboard->view.shown = 0;
}

static void click(struct dashboard *dashboard, struct target target, enum pane_id pane, int x) {
  if (target.kind == TARGET_LINK) {
    answers_select(dashboard, target.item);
    return;
  }
  answers_close(dashboard);
  if (target.kind == TARGET_SCRUBBER) {
    const uint64_t along = (uint64_t)(x - target.rect.x) * target.id;
    moves_jump(dashboard, (uint32_t)(along / (uint64_t)MAX(target.rect.cols - 1, 1)));
  } else if (target.kind == TARGET_GUTTER) {
    find_toggle_breakpoint(dashboard, (struct source_line){target.id, target.item + 1});
  } else if (target.kind == TARGET_STEP && pane == PANE_TIMELINE) {
    moves_jump(dashboard, target.id);
  } else if (pane == PANE_NONE) {
    focus_drop(dashboard);
  } else {
    focus_pane(dashboard, pane);
    dashboard->view.cursor = target.kind != TARGET_PANE ? target.item : NEVER;
    if (dashboard->view.picked != 0) {
      answers_choose(dashboard, 1);
    } else if (target.kind == TARGET_JOB || target.kind == TARGET_OUTPUT) {
      answers_ask(dashboard, target);
    }
  }
}

bool focus_mouse(struct dashboard *dashboard, const struct term_event *event) {
  const struct grid *frame = term_frame(dashboard->term);
  const struct target target = grid_target_at(frame, event->x, event->y, TARGET_NONE);
  const enum pane_id pane = grid_target_at(frame, event->x, event->y, TARGET_PANE).id;
  if (target.kind >= TARGET_OWN || model_step_count(model_of(dashboard)) == 0) {
    return false;
  }
  dashboard_tell_take(dashboard, NULL);
  play_pause(dashboard);
  if (event->kind == TERM_CLICK) {
    click(dashboard, target, pane, event->x);
  } else if (pane == PANE_NONE || dashboard->view.answer.links != NULL) {
    dashboard_act(dashboard, ACTION_CHANGE, event->direction);
  } else {
    focus_pane(dashboard, pane);
    focus_select(dashboard, event->direction * (pane == PANE_TIMELINE ? 1 : WHEEL_ITEMS));
  }
  return true;
}
