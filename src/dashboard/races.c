#include "dashboard/races.h"

#include "base/messages.h"
#include "explain/effects.h"
#include "explain/explain.h"
#include "race/hints.h"
#include "record/schedule.h"
#include "term/prompt.h"

enum { SEARCH_SECONDS = 10 };

/* The frame that shows the finished run, and any keys typed ahead, come first. */
enum { START_AFTER_MS = 50 };

struct races {
  struct dashboard *dashboard;
  struct alarm *starter;
  struct race_search *search;
  bool considered; /* whether to search by itself has been decided for this run */
  /* While a switch is under way: to which token and step, what to say there, and of what. */
  char *wanted;
  uint32_t landing;
  char *arrival;
  const struct program *program;
  GArray *forks; /* steps of the run on screen */
};

const struct race_result *races_result(const struct races *races) {
  return races->search != NULL ? race_search_result(races->search) : NULL;
}

bool races_has_alternatives(const struct races *races) {
  return races->search != NULL && races_result(races)->order_count > 1;
}

uint32_t races_showing(const struct races *races) {
  const struct race_result *result = races_result(races);
  const char *token = races->dashboard->program->take->schedule;
  for (uint32_t i = 0; result != NULL && i < result->order_count; i++) {
    if (g_str_equal(result->orders[i].schedule, token != NULL ? token : SCHEDULE_USUAL)) {
      return i;
    }
  }
  return NEVER;
}

static void find_forks(struct races *races) {
  const struct race_result *result = races_result(races);
  const uint32_t showing = races_showing(races);
  g_array_set_size(races->forks, 0);
  for (uint32_t i = 1; showing != NEVER && i < result->order_count; i++) {
    if (showing == 0 || showing == i) {
      const struct race_order *order = &result->orders[i];
      g_array_append_vals(races->forks, showing == 0 ? &order->usual_step : &order->step, 1);
    }
  }
}

static void on_progress(void *data, [[maybe_unused]] const struct race_result *result) {
  struct races *races = data;
  find_forks(races);
  term_redraw_soon(races->dashboard->term);
}

static void start(struct races *races, bool with_effects) {
  struct dashboard *dashboard = races->dashboard;
  const struct record_options record =
      input_record_options(dashboard->program->input, dashboard->record);
  alarm_cancel(races->starter);
  race_search_free(races->search);
  races->search = race_search_start(
      term_loop(dashboard->term), &record,
      (struct race_options){.max_seconds = SEARCH_SECONDS, .allow_side_effects = with_effects},
      on_progress, races);
}

static void on_start_due(void *data) {
  struct races *races = data;
  start(races, races->dashboard->options.allow_side_effects);
}

struct races *races_new(struct dashboard *dashboard) {
  struct races *races = g_new(struct races, 1);
  *races = (struct races){.dashboard = dashboard,
                          .starter = alarm_new(term_loop(dashboard->term), on_start_due, races),
                          .forks = ids_new()};
  return races;
}

void races_free(struct races *races) {
  race_search_free(races->search);
  alarm_free(races->starter);
  g_array_unref(races->forks);
  g_free(races->wanted);
  g_free(races->arrival);
  g_free(races);
}

void races_forget(struct races *races) {
  alarm_cancel(races->starter);
  g_clear_pointer(&races->search, race_search_free);
  find_forks(races);
}

void races_on_model(struct races *races, bool replaced) {
  struct dashboard *dashboard = races->dashboard;
  const struct program *program = dashboard->program;
  const bool switched = replaced && races->wanted != NULL && program == races->program &&
                        g_strcmp0(races->wanted, program->take->schedule) == 0;
  if (switched) {
    dashboard_go_to(dashboard, races->landing);
    dashboard_tell(dashboard, races->arrival);
  } else if (replaced) {
    races_forget(races);
    races->considered = false;
  }
  if (replaced) {
    g_clear_pointer(&races->wanted, g_free);
    find_forks(races);
  }
  const struct model *model = program->take->model;
  if (!races->considered && take_is_complete(program->take)) {
    races->considered = true;
    if (!program->is_recording && !program->stale && model_run(model)->effects == 0 &&
        model_run(model)->ending == ENDING_EXITED && hints_may_race(model)) {
      alarm_set(races->starter, START_AFTER_MS);
    }
  }
}

char *races_mark(const struct races *races, struct view_state *state) {
  if (state->guess || races->forks->len == 0) {
    return NULL;
  }
  state->forks = races->forks;
  for (guint i = 0; state->note == NULL && i < races->forks->len; i++) {
    if (ids_get(races->forks, i) == state->step) {
      g_autofree char *sentence =
          explain_step_in_view(model_of(races->dashboard), state->step, state->housekeeping);
      char *note = message_format("race.at_fork", "sentence", sentence, "count",
                                  NUMBER(races_result(races)->order_count));
      state->note = note;
      return note;
    }
  }
  return NULL;
}

static unsigned effects_of(const struct races *races) {
  const struct program *program = races->dashboard->program;
  return program->effects | model_run(program->take->model)->effects |
         (races->search != NULL ? races_result(races)->effects : 0);
}

/* `go_on` gets an answer if the program may run again, at once if there is no need to ask. */
static void ask(struct races *races, const char *question_key, prompt_cb *go_on) {
  if (effects_of(races) == 0 || races->dashboard->options.allow_side_effects) {
    go_on(races, "");
    return;
  }
  g_autofree char *list = explain_effects(effects_of(races));
  g_autofree char *question = message_format(question_key, "effects", list);
  prompt_confirm(races->dashboard->term, question, go_on, races);
}

static void on_switch_answer(void *data, const char *answer) {
  struct races *races = data;
  struct dashboard *dashboard = races->dashboard;
  if (answer == NULL || races->wanted == NULL) {
    g_clear_pointer(&races->wanted, g_free);
    dashboard_say(dashboard, "dashboard.not_run_again");
    return;
  }
  dashboard->record.schedule = races->wanted;
  retake_start(dashboard->program);
  dashboard->record.schedule = NULL;
}

void races_switch(struct races *races, uint32_t index) {
  struct dashboard *dashboard = races->dashboard;
  const struct race_order *orders = races_result(races)->orders;
  const uint32_t showing = races_showing(races);
  const bool back = index == 0 && showing != 0 && showing != NEVER;
  races->landing = back ? orders[showing].usual_step : orders[index].step;
  if (index == showing) {
    dashboard_go_to(dashboard, races->landing != NEVER ? races->landing : dashboard->view.step);
    return;
  }
  races->program = dashboard->program;
  g_free(races->wanted);
  races->wanted = g_strdup(orders[index].schedule);
  g_free(races->arrival);
  races->arrival =
      message_format("race.switched", "number", NUMBER(index + 1), "reason", orders[index].reason);
  ask(races, "dashboard.ask_again", on_switch_answer);
}

static void on_search_answer(void *data, const char *answer) {
  struct races *races = data;
  if (answer == NULL) {
    dashboard_say(races->dashboard, "dashboard.not_run_again");
    return;
  }
  start(races, effects_of(races) != 0 || races->dashboard->options.allow_side_effects);
  orders_screen_push(races->dashboard->term, races);
}

void races_open(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  struct races *races = dashboard->races;
  const struct program *program = dashboard->program;
  if (program->is_recording) {
    dashboard_say(dashboard, "race.needs_program", "name", program->input->name);
  } else if (program->stale || program->retake != NULL) {
    dashboard_say(dashboard, "race.changed");
  } else if (!take_is_complete(program->take) ||
             model_run(program->take->model)->ending != ENDING_EXITED) {
    dashboard_say(dashboard, "race.needs_ending");
  } else if (races->search != NULL) {
    orders_screen_push(dashboard->term, races);
  } else {
    ask(races, "race.ask_search", on_search_answer);
  }
}
