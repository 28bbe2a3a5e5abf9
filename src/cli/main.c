#include <locale.h>
#include <signal.h>

#include "base/safe_text.h"
#include "cli/commands.h"

int main([[maybe_unused]] int argc, char **argv) {
  (void)setlocale(LC_CTYPE, "");
  /* A closed pipe must be an error that we see, so that the runtime is stopped in good order. */
  (void)signal(SIGPIPE, SIG_IGN);

  g_autoptr(GError) error = NULL;
  struct invocation *invocation = invocation_parse(argv, &error);
  const int status = invocation != NULL ? commands_run(invocation, &error) : EXIT_USAGE;
  if (error != NULL) {
    safe_text_complain(error->message);
  }
  invocation_free(invocation);
  return status;
}
