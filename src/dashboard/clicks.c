/* Sends a real click to a page, by recording it again with one click more. */
#include "base/messages.h"
#include "dashboard/internal.h"
#include "term/prompt.h"

static char *const *kept_clicks(const struct program *program) {
  return program->clicks != NULL ? program->clicks : program->dashboard->record.clicks;
}

char *const *clicks_of(const struct program *program) {
  return program->tried_clicks != NULL ? program->tried_clicks : kept_clicks(program);
}

static void on_selector(void *data, const char *answer) {
  struct dashboard *dashboard = data;
  struct program *program = dashboard->program;
  if (answer == NULL || *answer == '\0') {
    return;
  }
  g_autoptr(GStrvBuilder) clicks = g_strv_builder_new();
  if (kept_clicks(program) != NULL) {
    g_strv_builder_addv(clicks, (const char **)kept_clicks(program));
  }
  g_strv_builder_add(clicks, answer);
  g_strfreev(program->tried_clicks);
  program->tried_clicks = g_strv_builder_end(clicks);
  retake_request(dashboard, 1);
}

void clicks_add(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  if (dashboard->program->is_recording) {
    dashboard_say(dashboard, "dashboard.only_a_recording");
  } else if (model_run(model_of(dashboard))->runtime != RUNTIME_BROWSER) {
    dashboard_say(dashboard, "browser.nothing_to_click");
  } else {
    prompt_line(dashboard->term, message("browser.ask_click"), "button", on_selector, dashboard);
  }
}
