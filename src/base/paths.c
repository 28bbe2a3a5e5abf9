#include "base/paths.h"

#include <glib.h>

static char *find_data_folder(void) {
  g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(executable);
  char *built = g_build_filename(folder, "data", NULL);
  if (g_file_test(built, G_FILE_TEST_IS_DIR)) {
    return built;
  }
  g_free(built);
  return g_canonicalize_filename("../lib/loopscope", folder);
}

char *paths_data(const char *relative) {
  static char *folder;
  if (folder == NULL) {
    folder = find_data_folder();
  }
  return g_build_filename(folder, relative, NULL);
}
