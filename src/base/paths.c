#include "base/paths.h"

#include <glib.h>

static char *find_data_folder(void) {
  g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(executable);
  /* A folder of programs, such as ~/bin, may hold a "data" that is not ours. */
  g_autofree char *probe = g_build_filename(folder, "data/runtime/probe.node", NULL);
  const bool built = g_file_test(probe, G_FILE_TEST_EXISTS);
  return g_canonicalize_filename(built ? "data" : "../lib/loopscope", folder);
}

char *paths_data(const char *relative) {
  static char *folder;
  if (folder == NULL) {
    folder = find_data_folder();
  }
  return g_build_filename(folder, relative, NULL);
}
