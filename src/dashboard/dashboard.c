#include "dashboard/dashboard.h"

int dashboard_main(struct input *first, char *const *more_paths,
                   const struct record_options *record, struct dashboard_options options,
                   GError **error) {
  (void)first, (void)more_paths, (void)record, (void)options;
  g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_NOSYS, "the dashboard is not built yet");
  return 1;
}
