/* Which keys the hint bar names, most useful first. */
#include "dashboard/internal.h"
#include "dashboard/races.h"

static void hint(struct hints *hints, enum action action, const char *label) {
  hints->list[hints->count++] = (struct hint){bindings[action].key, label};
}

static void hint_focus(const struct view_state *view, struct hints *hints) {
  hint(hints, ACTION_STATEMENT,
       view->focus == PANE_TIMELINE ? "keys.hint_closer" : "keys.hint_select");
  if (view->focus == PANE_SOURCE) {
    hint(hints, ACTION_BREAKPOINT, "keys.hint_breakpoint");
    hint(hints, ACTION_LINE, "keys.hint_run_to");
  } else if (view->focus == PANE_PROMISES) {
    hint(hints, ACTION_CHOOSE, "keys.hint_go_there");
  } else if (view->focus != PANE_TIMELINE) {
    hint(hints, ACTION_WHY, "keys.hint_why");
  }
  if (view->focus == PANE_CONSOLE) {
    hint(hints, ACTION_CHOOSE, view->picked != 0 ? "keys.hint_second" : "keys.hint_first");
  }
  hint(hints, ACTION_ZOOM, "keys.hint_zoom");
  hint(hints, ACTION_FOCUS, "keys.hint_next_pane");
  hint(hints, ACTION_BACK, "keys.hint_done");
}

static void hint_stepping(const struct dashboard *dashboard, struct hints *hints) {
  hint(hints, ACTION_CALLBACK, dashboard->view.guess ? "keys.hint_reveal" : "keys.hint_callback");
  if (take_is_running(dashboard->program->take)) {
    hint(hints, ACTION_STOP, "keys.hint_stop");
  }
  if (races_has_alternatives(dashboard->races) && !dashboard->view.guess) {
    hint(hints, ACTION_ORDERS, "race.hint_orders");
  }
  hint(hints, ACTION_STATEMENT, "keys.hint_statement");
  hints->list[hints->count++] =
      (struct hint){bindings[ACTION_CALLBACK].reverse_key, "keys.hint_back"};
  hint(hints, ACTION_PLAY, dashboard->view.speed > 0 ? "keys.hint_pause" : "keys.hint_play");
  if (dashboard->programs->len > 1) {
    hint(hints, ACTION_FILE, "keys.hint_file");
  }
  hint(hints, ACTION_WHY, "keys.hint_why");
  hint(hints, ACTION_EDIT, "keys.hint_edit");
  hint(hints, ACTION_CHANGE, "keys.hint_change");
  hint(hints, ACTION_SIMPLE, dashboard->view.simple ? "keys.hint_phases" : "keys.hint_simple");
  hint(hints, ACTION_FOCUS, "keys.hint_panes");
  hint(hints, ACTION_SEARCH, "keys.hint_search");
}

void hints_choose(const struct dashboard *dashboard, struct hints *hints) {
  const struct run *run = model_run(model_of(dashboard));
  if (dashboard->error != NULL || run->syntax_error.file != 0) {
    hint(hints, ACTION_EDIT, "keys.hint_edit");
    if (dashboard->error != NULL && model_step_count(model_of(dashboard)) > 0) {
      hint(hints, ACTION_BACK, "keys.hint_last_good");
    }
  } else if (dashboard->view.answer.links != NULL) {
    hint(hints, ACTION_STATEMENT, "keys.hint_link");
    hint(hints, ACTION_CHOOSE, "keys.hint_stay");
    hint(hints, ACTION_BACK, "keys.hint_return");
  } else if (dashboard->view.focus != PANE_NONE) {
    hint_focus(&dashboard->view, hints);
  } else {
    hint_stepping(dashboard, hints);
  }
  hint(hints, ACTION_HELP, "keys.hint_help");
  hint(hints, ACTION_QUIT, "keys.hint_quit");
}
