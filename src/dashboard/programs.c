/* The running order: opens each program when it is first shown, and follows its run. */
#include <unistd.h>

#include "base/messages.h"
#include "dashboard/internal.h"
#include "dashboard/races.h"

/* Until a run has this many steps, each frame is cheap and each bit of news matters. */
enum { SMALL_RUN_STEPS = 2000 };

static struct program *add_program(struct dashboard *dashboard, const char *path) {
  struct program *program = g_new(struct program, 1);
  uv_loop_t *loop = term_loop(dashboard->term);
  *program = (struct program){.dashboard = dashboard,
                              .path = g_strdup(path),
                              .take = take_new(loop, NULL, programs_on_growth, program),
                              .watch = watch_new(loop, retake_on_save, program),
                              .breakpoints = g_array_new(FALSE, FALSE, sizeof(struct source_line)),
                              .bookmarks = ids_new(),
                              .carried_bookmarks = g_array_new(FALSE, FALSE, sizeof(struct place))};
  g_ptr_array_add(dashboard->programs, program);
  dashboard->program = dashboard->program != NULL ? dashboard->program : program;
  return program;
}

void dashboard_add_input(struct dashboard *dashboard, struct input *input) {
  add_program(dashboard, input->path)->input = input;
}

void dashboard_add_path(struct dashboard *dashboard, const char *path) {
  add_program(dashboard, path);
}

void programs_free(void *data) {
  struct program *program = data;
  take_free(program->take);
  take_free(program->retake);
  watch_free(program->watch);
  g_clear_pointer(&program->input, input_free);
  g_array_unref(program->breakpoints);
  g_array_unref(program->bookmarks);
  g_array_unref(program->carried_bookmarks);
  g_strfreev(program->clicks);
  g_strfreev(program->tried_clicks);
  g_free(program->path);
  g_free(program);
}

guint programs_index(const struct dashboard *dashboard) {
  guint index = 0;
  g_ptr_array_find(dashboard->programs, dashboard->program, &index);
  return index;
}

bool programs_record(struct program *program, struct take *take, GError **error) {
  struct dashboard *dashboard = program->dashboard;
  struct record_options options = input_record_options(program->input, dashboard->record);
  options.clicks = clicks_of(program);
  if (dashboard->has_recorded && options.stdin_fd >= 0) {
    (void)lseek(options.stdin_fd, 0, SEEK_SET); /* a file can be read again; a pipe cannot */
  }
  dashboard->has_recorded = true;

  dashboard->record.schedule = NULL; /* it describes one run of one text */
  return take_record(take, &options, error);
}

static bool open_program(struct program *program, GError **error) {
  if (program->input == NULL) {
    program->input = input_open(program->path, error);
  }
  struct input *input = program->input;
  program->is_recording = input != NULL && input->recording != NULL;
  if (program->is_recording) {
    take_free(program->take);
    program->take = take_new(term_loop(program->dashboard->term),
                             g_steal_pointer(&input->recording), programs_on_growth, program);
  } else if (program->path != NULL) {
    watch_add(program->watch, program->path);
  }
  program->opened =
      program->is_recording || (input != NULL && programs_record(program, program->take, error));
  return program->opened;
}

bool dashboard_start(struct dashboard *dashboard, GError **error) {
  return open_program(dashboard->program, error);
}

void programs_notify(struct dashboard *dashboard, bool replaced) {
  races_on_model(dashboard->races, replaced);
  if (dashboard->on_model != NULL) {
    dashboard->on_model(dashboard->model_data, replaced);
  }
}

void programs_show(struct dashboard *dashboard, guint index) {
  struct program *leaving = dashboard->program;
  struct program *program = dashboard->programs->pdata[index];
  if (program == leaving) {
    return;
  }
  /* Nothing runs out of sight: it might hold a port that the next program needs. */
  take_stop(leaving->take);
  leaving->stale |= leaving->retake != NULL;
  g_clear_pointer(&leaving->retake, take_free);
  leaving->step = dashboard->view.step;
  experiment_remove_snippet(dashboard);
  answers_close(dashboard);
  focus_drop(dashboard);
  dashboard->program = program;
  g_autoptr(GError) error = NULL;
  if (!program->opened) {
    program->stale = false;
    open_program(program, &error);
  }
  dashboard_set_error(dashboard, error != NULL ? error->message : NULL);
  moves_jump(dashboard, program->step);
  programs_notify(dashboard, true);
  if (program->stale) {
    retake_request(dashboard, 1);
  }
}

void programs_next(struct dashboard *dashboard, int argument) {
  const guint index = programs_index(dashboard) + (guint)argument;
  if (index < dashboard->programs->len) {
    programs_show(dashboard, index);
  } else {
    dashboard_say(dashboard, argument > 0 ? "dashboard.last_file" : "dashboard.first_file");
  }
}

char *programs_file_path(const struct program *program, const struct model *model, uint32_t file) {
  char real[PATH_MAX];
  if (file <= 1 || realpath(program->path, real) == NULL) {
    return g_strdup(program->path);
  }
  g_autofree char *folder = g_path_get_dirname(real);
  return g_canonicalize_filename(model_file(model, file)->path, folder);
}

void programs_watch_files(struct program *program, struct take *take) {
  while (program->path != NULL && !program->is_recording &&
         take->watched_files < model_file_count(take->model)) {
    g_autofree char *path = programs_file_path(program, take->model, ++take->watched_files);
    watch_add(program->watch, path);
  }
}

void programs_on_growth(void *data) {
  struct program *program = data;
  struct dashboard *dashboard = program->dashboard;
  programs_watch_files(program, program->take);
  moves_settle_bookmarks(program);
  if (program != dashboard->program) {
    return;
  }
  moves_pursue_goal(dashboard);
  play_resume(dashboard);
  if (program->take->damage != NULL) {
    dashboard_set_error(dashboard, program->take->damage->message);
  }
  if (take_is_complete(program->take) || model_step_count(program->take->model) < SMALL_RUN_STEPS) {
    term_redraw(dashboard->term);
  } else {
    term_redraw_soon(dashboard->term);
  }
  programs_notify(dashboard, false);
}
