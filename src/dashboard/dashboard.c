#include "dashboard/dashboard.h"

#include <stdlib.h>

#include "dashboard/controller.h"

int dashboard_main(struct input *first, char *const *more_paths,
                   const struct record_options *record, struct dashboard_options options,
                   GError **error) {
  struct term *term = term_open(!options.no_mouse, error);
  if (term == NULL) {
    input_free(first);
    return EXIT_FAILURE;
  }
  struct dashboard *dashboard = dashboard_new(term, record, options);
  dashboard_add_input(dashboard, first);
  for (char *const *path = more_paths; path != NULL && *path != NULL; path++) {
    dashboard_add_path(dashboard, *path);
  }
  term_push(term, &dashboard_screen, dashboard);
  term_paint(term);
  const int status = dashboard_start(dashboard, error) ? term_run(term) : EXIT_FAILURE;
  term_close(term);
  return status;
}
