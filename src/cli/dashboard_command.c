#include <stdlib.h>
#include <unistd.h>

#include "base/messages.h"
#include "cli/commands.h"
#include "cli/program.h"
#include "dashboard/dashboard.h"

int dashboard_command(const struct invocation *invocation, char **operands, GError **error) {
  struct record_options record;
  struct input *first = program_options(invocation, operands, &record, error)
                            ? program_input(invocation, operands, error)
                            : NULL;
  if (first == NULL) {
    return EXIT_FAILURE;
  }
  if (!isatty(STDOUT_FILENO)) {
    message_error(error, "cli.no_terminal");
    input_free(first);
    return EXIT_FAILURE;
  }
  const struct dashboard_options options = {
      .allow_side_effects = invocation_has(invocation, OPTION_ALLOW_SIDE_EFFECTS),
      .no_mouse = invocation_has(invocation, OPTION_NO_MOUSE),
      .simple = invocation_has(invocation, OPTION_SIMPLE),
      .present = invocation_has(invocation, OPTION_PRESENT),
  };
  char **more_paths = operands + !invocation_has(invocation, OPTION_EVAL);
  return dashboard_main(first, more_paths, &record, options, error);
}
