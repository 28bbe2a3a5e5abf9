/* Records the program again. The run on screen stays until the new one proves to be sound. */
#include "base/messages.h"
#include "dashboard/internal.h"
#include "dashboard/races.h"
#include "explain/effects.h"
#include "explain/explain.h"
#include "term/prompt.h"

/* A run that is still going after this long is shown as far as it has got. */
enum { PATIENCE_MS = 400 };

static void reject(struct program *program, const char *why) {
  struct dashboard *dashboard = program->dashboard;
  const bool keeps = model_step_count(program->take->model) > 0;
  g_autofree char *error = g_strjoin("\n\n", why, keeps ? message("dashboard.kept") : NULL, NULL);
  dashboard_tell_take(dashboard, NULL);
  dashboard_set_error(dashboard, error);
  program->stale |= program->tried_clicks == NULL; /* a click that missed changed no text */
  g_clear_pointer(&program->retake, take_free);
  g_clear_pointer(&program->tried_clicks, g_strfreev);
}

static void adopt(struct program *program) {
  struct dashboard *dashboard = program->dashboard;
  struct take *old = program->take;
  g_autofree char *old_failure = explain_failure_to_start(old->model);
  const uint32_t step =
      dashboard->view.answer.links != NULL ? dashboard->step_before_answer : dashboard->view.step;
  if (!dashboard->has_goal) {
    dashboard->goal = moves_place_of(old->model, old_failure == NULL ? step : 0);
  }
  dashboard->has_goal = true;
  program->take = g_steal_pointer(&program->retake);
  program->opened = true;
  if (program->tried_clicks != NULL) {
    g_strfreev(program->clicks);
    program->clicks = g_steal_pointer(&program->tried_clicks);
    dashboard->goal = (struct place){.callback = model_callback_count(old->model) + 1};
  }
  moves_carry_bookmarks(program, old->model);
  take_free(old);
  take_redirect(program->take, programs_on_growth);
  answers_close(dashboard);
  dashboard->view.picked = 0;
  moves_pursue_goal(dashboard);
  dashboard_set_error(dashboard, NULL);
  dashboard_say(dashboard, "dashboard.recorded_again");
  programs_notify(dashboard, true);
}

static void on_growth(void *data) {
  struct program *program = data;
  struct take *retake = program->retake;
  programs_watch_files(program, retake);
  program->effects |= model_run(retake->model)->effects;
  g_autofree char *failure = explain_failure_to_start(retake->model);
  g_autofree char *old_failure = explain_failure_to_start(program->take->model);
  const bool overdue = !alarm_is_set(program->dashboard->retake_due) &&
                       (program->tried_clicks == NULL ||
                        model_step_count(retake->model) > model_step_count(program->take->model));
  if (retake->damage != NULL) {
    reject(program, retake->damage->message);
  } else if (failure != NULL && old_failure == NULL) {
    reject(program, failure);
  } else if (take_is_complete(retake) || (overdue && model_step_count(retake->model) > 0)) {
    adopt(program);
  }
}

void retake_on_due(void *data) {
  struct program *program = ((struct dashboard *)data)->program;
  if (program->retake != NULL) {
    on_growth(program);
  }
}

static bool reopen(struct program *program, GError **error) {
  if (program->path == NULL) {
    return true;
  }
  struct input *input = input_open(program->path, error);
  if (input != NULL) {
    g_clear_pointer(&program->input, input_free);
    program->input = input;
  }
  return input != NULL;
}

void retake_start(struct program *program) {
  struct dashboard *dashboard = program->dashboard;
  program->stale = false;
  program->effects = 0;
  take_stop(program->take);
  take_free(program->retake);
  program->retake = take_new(term_loop(dashboard->term), NULL, on_growth, program);
  watch_poll(program->watch); /* this run has every save so far */
  g_autoptr(GError) error = NULL;
  if (!reopen(program, &error) || !programs_record(program, program->retake, &error)) {
    reject(program, error->message);
    return;
  }
  alarm_set(dashboard->retake_due, PATIENCE_MS);
  dashboard_say(dashboard, "dashboard.recording_again");
}

static void on_consent(void *data, const char *answer) {
  struct program *program = data;
  program->dashboard->asking = false;
  if (answer != NULL) {
    retake_start(program);
  } else {
    g_clear_pointer(&program->tried_clicks, g_strfreev);
    dashboard_say(program->dashboard, "dashboard.not_run_again");
  }
}

static unsigned effects_of(struct take *take) {
  if (take == NULL) {
    return 0;
  }
  take_catch_up(take); /* an effect may be among the events that the model has yet to see */
  return model_run(take->model)->effects;
}

void retake_request(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  struct program *program = dashboard->program;
  const unsigned effects =
      program->effects | effects_of(program->take) | effects_of(program->retake);
  if (program->is_recording) {
    dashboard_say(dashboard, "dashboard.only_a_recording");
  } else if (effects == 0 || dashboard->options.allow_side_effects) {
    retake_start(program);
  } else if (!dashboard->asking) {
    dashboard->asking = true;
    play_pause(dashboard);
    g_autofree char *list = explain_effects(effects);
    g_autofree char *question = message_format("dashboard.ask_again", "effects", list);
    prompt_confirm(dashboard->term, question, on_consent, program);
  }
}

void retake_on_save(void *data) {
  struct program *program = data;
  program->stale = true;
  if (program == program->dashboard->program) {
    races_forget(program->dashboard->races);
    retake_request(program->dashboard, 1);
  }
}
