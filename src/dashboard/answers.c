/* Asks "why" about what is selected, and walks the answer's links. */
#include "base/messages.h"
#include "dashboard/internal.h"
#include "explain/explain.h"
#include "explain/why.h"

enum { QUOTED_CHARACTERS = 20 };

void answers_close(struct dashboard *dashboard) {
  g_clear_pointer(&dashboard->view.answer.links, g_array_unref);
  g_clear_pointer(&dashboard->answer_title, g_free);
  dashboard->view.answer.title = NULL;
}

void answers_select(struct dashboard *dashboard, uint32_t link) {
  struct view_state *view = &dashboard->view;
  if (link < view->answer.links->len) {
    view->answer.link = link;
    const uint32_t step = g_array_index(view->answer.links, struct why_link, link).step;
    moves_jump(dashboard, step != NEVER ? step : view->step);
  }
}

void dashboard_show_answer(struct dashboard *dashboard, const char *title, GArray *links) {
  answers_close(dashboard);
  focus_drop(dashboard);
  dashboard->step_before_answer = dashboard->view.step;
  dashboard->view.answer.title = dashboard->answer_title = g_strdup(title);
  dashboard->view.answer.links = links;
  answers_select(dashboard, 0);
}

static char *quote(const struct model *model, uint32_t output) {
  const char *text = model_output(model, output)->text;
  const char *end = text;
  for (int count = 0; *end != '\0' && *end != '\n' && count < QUOTED_CHARACTERS; count++) {
    end = g_utf8_next_char(end);
  }
  return g_strdup_printf("%.*s%s", (int)(end - text), text,
                         *end != '\0' && *end != '\n' ? "…" : "");
}

void answers_ask(struct dashboard *dashboard, struct target about) {
  const struct model *model = model_of(dashboard);
  if (about.id == 0 || (about.kind != TARGET_JOB && about.kind != TARGET_OUTPUT)) {
    dashboard_say(dashboard, "dashboard.why_what");
    return;
  }
  const bool of_job = about.kind == TARGET_JOB;
  g_autofree char *label = of_job ? explain_job(model, about.id) : quote(model, about.id);
  g_autofree char *title =
      message_format(of_job ? "dashboard.why_job" : "dashboard.why_output", "label", label);
  const uint32_t until = dashboard->view.guess ? dashboard->view.step : NEVER;
  dashboard_show_answer(dashboard, title,
                        of_job ? why_job(model, about.id, until) : why_output(model, about.id));
}

/* What the step is about; between callbacks, the one that ran last. */
static struct target subject_of_step(const struct dashboard *dashboard) {
  const struct model *model = model_of(dashboard);
  const struct step *step = model_step(model, dashboard->view.step);
  if (step->kind == STEP_OUTPUT) {
    return (struct target){.kind = TARGET_OUTPUT, .id = step->subject};
  }
  if (step->kind == STEP_WAIT || step->kind == STEP_ENQUEUE || step->kind == STEP_CANCEL ||
      step->kind == STEP_CALLBACK_END) {
    return (struct target){.kind = TARGET_JOB, .id = step->subject};
  }
  if (step->running == 0) {
    step = model_step(model, model_seek(model, dashboard->view.step, STRIDE_CALLBACK, -1,
                                        dashboard->view.housekeeping));
  }
  return (struct target){.kind = TARGET_JOB, .id = step->running};
}

void answers_why(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  const struct target selected = dashboard_survey(dashboard, NULL).selected;
  const bool has_selection = selected.kind == TARGET_JOB || selected.kind == TARGET_OUTPUT;
  answers_ask(dashboard, has_selection ? selected : subject_of_step(dashboard));
}

static void compare(struct dashboard *dashboard, uint32_t output) {
  const struct model *model = model_of(dashboard);
  const uint32_t picked = dashboard->view.picked;
  if (picked == 0) {
    dashboard->view.picked = output;
    dashboard_say(dashboard, "dashboard.pick_second");
  } else if (picked == output) {
    answers_ask(dashboard, (struct target){.kind = TARGET_OUTPUT, .id = output});
  } else {
    g_autofree char *first = quote(model, MIN(picked, output));
    g_autofree char *second = quote(model, MAX(picked, output));
    g_autofree char *title =
        message_format("dashboard.why_before", "first", first, "second", second);
    dashboard_show_answer(dashboard, title, why_before(model, picked, output));
  }
}

void answers_choose(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  const struct target selected = dashboard_survey(dashboard, NULL).selected;
  if (selected.kind == TARGET_OUTPUT) {
    compare(dashboard, selected.id);
  } else if (selected.kind == TARGET_LINE) {
    find_line(dashboard, 1);
  } else if (selected.kind == TARGET_STEP) {
    moves_jump(dashboard, selected.id);
  } else if (selected.kind == TARGET_JOB) {
    answers_ask(dashboard, selected);
  }
}

bool answers_act(struct dashboard *dashboard, enum action action, int argument) {
  if (dashboard->view.answer.links == NULL || action == ACTION_HELP) {
    return false;
  }
  if (action == ACTION_STATEMENT || action == ACTION_CHANGE || action == ACTION_SELECT) {
    answers_select(dashboard, dashboard->view.answer.link + (uint32_t)argument);
    return true;
  }
  answers_close(dashboard);
  const bool returns = action == ACTION_BACK || action == ACTION_WHY;
  if (returns) {
    moves_jump(dashboard, dashboard->step_before_answer);
  }
  return returns || action == ACTION_CHOOSE;
}
