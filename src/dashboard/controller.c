#include "dashboard/controller.h"

#include "base/messages.h"
#include "dashboard/internal.h"
#include "dashboard/races.h"
#include "quiz/reference.h"
#include "term/pager.h"
#include "view/help.h"

struct dashboard *dashboard_new(struct term *term, const struct record_options *record,
                                struct dashboard_options options) {
  struct dashboard *dashboard = g_new(struct dashboard, 1);
  *dashboard = (struct dashboard){
      .term = term,
      .record = *record,
      .options = options,
      .programs = g_ptr_array_new_with_free_func(programs_free),
      .view = {.simple = options.simple, .sparse = options.present, .cursor = NEVER},
      .rect = {.cols = TERM_MIN_COLS, .rows = TERM_MIN_ROWS},
      .player = alarm_new(term_loop(term), play_tick, dashboard),
      .speed = PLAY_USUAL_SPEED,
      .retake_due = alarm_new(term_loop(term), retake_on_due, dashboard)};
  dashboard->races = races_new(dashboard);
  return dashboard;
}

static void free_dashboard(void *self) {
  struct dashboard *dashboard = self;
  answers_close(dashboard);
  experiment_remove_snippet(dashboard);
  g_ptr_array_unref(dashboard->programs);
  races_free(dashboard->races);
  alarm_free(dashboard->player);
  alarm_free(dashboard->retake_due);
  g_free(dashboard->notice);
  g_free(dashboard->error);
  g_free(dashboard->search);

  g_free(dashboard);
}

struct view_state *dashboard_view(struct dashboard *dashboard) { return &dashboard->view; }

const struct model *dashboard_model(const struct dashboard *dashboard) {
  return model_of(dashboard);
}

void dashboard_on_model(struct dashboard *dashboard, dashboard_cb *on_model, void *data) {
  dashboard->on_model = on_model;
  dashboard->model_data = data;
}

void dashboard_tell_take(struct dashboard *dashboard, char *notice) {
  g_free(dashboard->notice);
  dashboard->notice = notice;
  term_redraw(dashboard->term);
}

void dashboard_tell(struct dashboard *dashboard, const char *notice) {
  dashboard_tell_take(dashboard, g_strdup(notice));
}

void dashboard_set_error(struct dashboard *dashboard, const char *error) {
  g_free(dashboard->error);
  dashboard->error = g_strdup(error);
  term_redraw(dashboard->term);
}

static char *title(const struct dashboard *dashboard) {
  const struct program *program = dashboard->program;
  g_autofree char *name =
      program->input != NULL ? g_strdup(program->input->name) : g_path_get_basename(program->path);
  return dashboard->programs->len == 1 ? g_steal_pointer(&name)
                                       : g_strdup_printf("%u/%u %s", programs_index(dashboard) + 1,
                                                         dashboard->programs->len, name);
}

static struct view_report draw_state(const struct dashboard *dashboard, struct grid *grid) {
  struct hints hints = {};
  hints_choose(dashboard, &hints);
  g_autofree char *name = title(dashboard);
  struct view_state state = dashboard->view;
  if (state.hints == NULL || state.focus != PANE_NONE || state.answer.links != NULL ||
      dashboard->error != NULL) {
    state.hints = hints.list;
  }
  state.name = state.name != NULL ? state.name : name;
  state.notice = dashboard->notice;
  state.error = dashboard->error;
  state.search = dashboard->search;
  state.breakpoints = dashboard->program->breakpoints;
  state.bookmarks = dashboard->program->bookmarks;
  [[maybe_unused]] g_autofree char *fork_note = races_mark(dashboard->races, &state);
  return view_draw(grid, dashboard->rect, dashboard->program->take->digest, &state);
}

struct view_report dashboard_survey(struct dashboard *dashboard, struct grid **grid) {
  const struct rect rect = dashboard->rect;
  struct grid *scratch = grid_new(rect.x + rect.cols, rect.y + rect.rows);
  const struct view_report report = draw_state(dashboard, scratch);
  if (grid != NULL) {
    *grid = scratch;
  } else {
    grid_free(scratch);
  }
  return report;
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  struct dashboard *dashboard = self;
  dashboard->rect = rect;
  draw_state(dashboard, grid);
}

static void go_back(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  struct view_state *view = &dashboard->view;
  if (view->picked != 0) {
    view->picked = 0;
  } else if (view->focus != PANE_NONE) {
    focus_drop(dashboard);
  } else {
    g_clear_pointer(&dashboard->search, g_free);
  }
}

static void toggle_mouse(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  term_set_mouse(dashboard->term, !term_mouse(dashboard->term));
  dashboard_say(dashboard,
                term_mouse(dashboard->term) ? "dashboard.mouse_on" : "dashboard.mouse_off");
}

static void show_help(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  pager_push(dashboard->term, help_draw, bindings[ACTION_HELP].key);
}

static void show_reference(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  reference_push(dashboard->term);
}

static void quit(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  term_pop(dashboard->term);
}

static const struct {
  action_fn *run;
  bool without_steps; /* it makes sense before there is a step */
} handlers[ACTION_COUNT] = {
    [ACTION_END] = {moves_end, true},
    [ACTION_PLAY] = {play_toggle, true},
    [ACTION_SPEED] = {play_change_speed, true},
    [ACTION_WHY] = {.run = answers_why},
    [ACTION_CHOOSE] = {.run = answers_choose},
    [ACTION_ORDERS] = {.run = races_open},
    [ACTION_SEARCH] = {.run = find_search},
    [ACTION_MATCH] = {.run = find_match},
    [ACTION_GO_TO] = {.run = find_go_to},
    [ACTION_LINE] = {.run = find_line},
    [ACTION_BREAKPOINT] = {.run = find_set_breakpoint},
    [ACTION_CONTINUE] = {.run = find_continue},
    [ACTION_FOCUS] = {.run = focus_next},
    [ACTION_SELECT] = {.run = focus_select},
    [ACTION_ZOOM] = {.run = focus_zoom},
    [ACTION_PANE] = {focus_toggle_pane, true},
    [ACTION_ALL_PANES] = {focus_all_panes, true},
    [ACTION_MOUSE] = {toggle_mouse, true},
    [ACTION_GUESS] = {moves_guess, true},
    [ACTION_FILE] = {programs_next, true},
    [ACTION_BOOKMARK] = {.run = moves_bookmark},
    [ACTION_NEXT_BOOKMARK] = {moves_next_bookmark, true},
    [ACTION_EDIT] = {experiment_edit, true},
    [ACTION_RERUN] = {retake_request, true},
    [ACTION_CLICK] = {clicks_add, true},
    [ACTION_STOP] = {experiment_stop, true},
    [ACTION_SAVE] = {.run = experiment_save},
    [ACTION_BACK] = {go_back, true},
    [ACTION_REFERENCE] = {show_reference, true},
    [ACTION_HELP] = {show_help, true},
    [ACTION_QUIT] = {quit, true},
};

static bool *switch_of(struct view_state *view, enum action action) {
  return action == ACTION_SIMPLE         ? &view->simple
         : action == ACTION_PRESENT      ? &view->sparse
         : action == ACTION_HOUSEKEEPING ? &view->housekeeping
                                         : NULL;
}

void dashboard_act(struct dashboard *dashboard, enum action action, int argument) {
  static const enum stride strides[] = {
      [ACTION_CALLBACK] = STRIDE_CALLBACK,   [ACTION_CHANGE] = STRIDE_CHANGE,
      [ACTION_STATEMENT] = STRIDE_STATEMENT, [ACTION_STEP] = STRIDE_STEP,
      [ACTION_PHASE] = STRIDE_PHASE,         [ACTION_TURN] = STRIDE_TURN};
  const bool has_steps = model_step_count(model_of(dashboard)) > 0;
  dashboard_tell_take(dashboard, NULL);
  if (has_steps && action != ACTION_EDIT && action != ACTION_HELP) {
    dashboard_set_error(dashboard, NULL);
  }
  bool *setting = switch_of(&dashboard->view, action);
  if (setting == NULL && action != ACTION_PLAY && action != ACTION_SPEED) {
    play_pause(dashboard);
  }
  if (setting != NULL) {
    *setting = !*setting;
  } else if (answers_act(dashboard, action, argument)) {
    return;
  } else if (action == ACTION_STATEMENT && dashboard->view.focus != PANE_NONE) {
    focus_select(dashboard, argument);
  } else if (action < G_N_ELEMENTS(strides)) {
    moves_stride(dashboard, strides[action], argument);
  } else if (has_steps || handlers[action].without_steps) {
    handlers[action].run(dashboard, argument);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct dashboard *dashboard = self;
  if (event->kind == TERM_PASTE) {
    experiment_paste(dashboard, event->text);
    return true;
  }
  if (event->kind != TERM_KEY) {
    return focus_mouse(dashboard, event);
  }
  int argument = 0;
  const enum action action = keys_action(event->key, &argument);
  if (action != ACTION_NONE) {
    dashboard_act(dashboard, action, argument);
  }
  return action != ACTION_NONE;
}

const struct screen dashboard_screen = {.draw = draw, .handle = handle, .free = free_dashboard};
