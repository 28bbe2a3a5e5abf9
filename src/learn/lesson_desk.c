#include "learn/lesson_desk.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/messages.h"
#include "learn/progress.h"

/* Far above any lesson, and low enough that a program that never ends is told so quickly. */
enum { MAX_STEPS = 200000, TIMEOUT_SECONDS = 15, OPEN_FOLDERS = 8 };

static int remove_entry(const char *path, [[maybe_unused]] const struct stat *status,
                        [[maybe_unused]] int kind, [[maybe_unused]] struct FTW *walk) {
  (void)remove(path);
  return 0;
}

void desk_done(struct desk *desk) {
  if (desk->folder != NULL) {
    nftw(desk->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  }
  g_clear_pointer(&desk->folder, g_free);
}

static bool write_file(const char *path, const char *text, GError **error) {
  if (g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL)) {
    return true;
  }
  message_error(error, "lesson.cannot_write", "path", path, "cause", g_strerror(errno));
  return false;
}

static char *write_program(const char *folder, const char *stem, struct lesson_program program,
                           bool afresh, GError **error) {
  g_autofree char *path =
      g_strdup_printf("%s/%s.%s", folder, stem, program.is_module ? "mjs" : "js");
  if (!afresh && g_file_test(path, G_FILE_TEST_EXISTS)) {
    return g_steal_pointer(&path);
  }
  /* A package.json further up could turn every .js file into an ES module. */
  g_autofree char *package = g_build_filename(folder, "package.json", NULL);
  const bool written =
      (g_file_test(package, G_FILE_TEST_EXISTS) || write_file(package, "{}\n", error)) &&
      write_file(path, program.source, error);
  return written ? g_steal_pointer(&path) : NULL;
}

static const char *desk_folder(struct desk *desk, GError **error) {
  if (desk->folder == NULL) {
    desk->folder = g_dir_make_tmp("loopscope-XXXXXX", error);
  }
  return desk->folder;
}

char *desk_write(struct desk *desk, const char *stem, struct lesson_program program,
                 GError **error) {
  const char *folder = desk_folder(desk, error);
  return folder != NULL ? write_program(folder, stem, program, true, error) : NULL;
}

char *desk_copy(struct desk *desk, const char *lesson_key, uint32_t number,
                struct lesson_program starter, bool afresh, GError **error) {
  g_autofree char *stem =
      number == 1 ? g_strdup(lesson_key) : g_strdup_printf("%s.%u", lesson_key, number);
  g_autofree char *lasting = progress_path("tasks");
  if (g_mkdir_with_parents(lasting, 0700) == 0 && access(lasting, W_OK) == 0) {
    return write_program(lasting, stem, starter, afresh, error);
  }
  const char *folder = desk_folder(desk, error);
  return folder != NULL ? write_program(folder, stem, starter, afresh, error) : NULL;
}

struct record_options desk_options(const struct record_options *base, const struct stage *stage,
                                   const char *path) {
  const char *slash = strrchr(path, '/');
  return (struct record_options){.node = base->node,
                                 .browser = g_strcmp0(stage->runtime, "browser") == 0,
                                 .clicks = stage->clicks,
                                 .path = path,
                                 .name = slash != NULL ? slash + 1 : path,
                                 .stdin_fd = -1,
                                 .schedule = stage->schedule,
                                 .max_steps = MAX_STEPS,
                                 .timeout_seconds = TIMEOUT_SECONDS};
}
