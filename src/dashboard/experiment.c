/* Editing, pasting, stopping and saving. */
#include <glib/gstdio.h>
#include <string.h>

#include "base/messages.h"
#include "dashboard/internal.h"
#include "term/prompt.h"

void experiment_remove_snippet(struct dashboard *dashboard) {
  if (dashboard->snippet_path != NULL) {
    g_unlink(dashboard->snippet_path);
    g_clear_pointer(&dashboard->snippet_path, g_free);
  }
}

static void on_file_edited(void *data, const GError *error) {
  struct dashboard *dashboard = data;
  if (watch_poll(dashboard->program->watch)) {
    retake_on_save(dashboard->program);
  } else if (error != NULL) {
    dashboard_tell(dashboard, error->message);
  }
}

static void on_snippet_edited(void *data, const GError *editor_error) {
  struct dashboard *dashboard = data;
  struct program *program = dashboard->program;
  g_autoptr(GError) error = NULL;
  g_autofree char *code = NULL;
  struct input *input = NULL;
  if (editor_error != NULL) {
    dashboard_tell(dashboard, editor_error->message);
  }
  if (g_file_get_contents(dashboard->snippet_path, &code, NULL, &error)) {
    input = input_from_code(program->input->name, code, &error);
  }
  if (input == NULL) {
    dashboard_set_error(dashboard, error->message); /* the file stays, to be mended */
    return;
  }
  experiment_remove_snippet(dashboard);
  const bool changed = strcmp(input->source, program->input->source) != 0;
  input_free(program->input);
  program->input = input;
  if (changed) {
    retake_on_save(program);
  }
}

static bool write_snippet(struct dashboard *dashboard, GError **error) {
  const int fd = g_file_open_tmp("loopscope-XXXXXX.js", &dashboard->snippet_path, error);
  return fd >= 0 && g_close(fd, error) &&
         g_file_set_contents_full(dashboard->snippet_path, dashboard->program->input->source, -1,
                                  G_FILE_SET_CONTENTS_NONE, 0600, error);
}

void experiment_edit(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  const struct program *program = dashboard->program;
  g_autoptr(GError) error = NULL;
  if (program->is_recording) {
    dashboard_say(dashboard, "dashboard.only_a_recording");
  } else if (program->path != NULL) {
    const uint32_t broken = model_run(model_of(dashboard))->syntax_error.file;
    g_autofree char *path =
        programs_file_path(program, model_of(dashboard),
                           broken != 0 ? broken : dashboard_survey(dashboard, NULL).line.file);
    term_edit(dashboard->term, path, on_file_edited, dashboard);
  } else if (dashboard->snippet_path != NULL || write_snippet(dashboard, &error)) {
    term_edit(dashboard->term, dashboard->snippet_path, on_snippet_edited, dashboard);
  } else {
    experiment_remove_snippet(dashboard);
    dashboard_tell(dashboard, error->message);
  }
}

static void on_paste_confirmed(void *data, const char *answer) {
  struct dashboard *dashboard = data;

  if (answer == NULL) {
    return;
  }
  g_autoptr(GError) error = NULL;
  struct input *input = input_from_code(message("dashboard.pasted_name"), answer, &error);
  if (input == NULL) {
    dashboard_tell(dashboard, error->message);
    return;
  }
  dashboard_add_input(dashboard, input);
  programs_show(dashboard, dashboard->programs->len - 1);
}

void experiment_paste(struct dashboard *dashboard, const char *text) {
  play_pause(dashboard);
  dashboard_tell_take(dashboard,
                      prompt_paste(dashboard->term, text, on_paste_confirmed, dashboard));
}

void experiment_stop(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  struct program *program = dashboard->program;
  struct take *take = program->retake != NULL ? program->retake : program->take;
  if (take_is_running(take)) {
    take_stop(take);
  } else {
    dashboard_say(dashboard, "dashboard.not_running");
  }
}

static void save(struct dashboard *dashboard, const char *path) {
  g_autoptr(GError) error = NULL;
  if (recording_save(dashboard->program->take->recording, path, &error)) {
    dashboard_say(dashboard, "dashboard.saved", "path", path);
  } else {
    dashboard_tell(dashboard, error->message);
  }
}

static void on_replace_confirmed(void *data, const char *path) {
  if (path != NULL) {
    save(data, path);
  }
}

static void on_save_path(void *data, const char *answer) {
  struct dashboard *dashboard = data;
  if (answer == NULL || *answer == '\0') {
    return;
  }
  g_autofree char *path = g_str_has_prefix(answer, "~/")
                              ? g_build_filename(g_get_home_dir(), answer + 2, NULL)
                              : g_strdup(answer);
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && recording_can_save(path, NULL)) {
    g_autofree char *question = message_format("dashboard.ask_replace", "path", answer);
    prompt_confirm_about(dashboard->term, question, path, on_replace_confirmed, dashboard);
  } else {
    save(dashboard, path);
  }
}

void experiment_save(struct dashboard *dashboard, [[maybe_unused]] int argument) {
  const char *path = dashboard->program->path;
  g_autofree char *stem = g_path_get_basename(path != NULL ? path : "snippet");
  char *dot = strrchr(stem, '.');
  if (dot != NULL && dot != stem) {
    *dot = '\0';
  }
  g_autofree char *suggestion = g_strconcat(stem, ".loop", NULL);
  prompt_line(dashboard->term, message("dashboard.ask_save"), suggestion, on_save_path, dashboard);
}
