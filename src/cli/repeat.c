#include "cli/repeat.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/messages.h"
#include "explain/effects.h"

static char *cause(unsigned effects) {
  g_autofree char *list = explain_effects(effects);
  return message_format(effects != 0 ? "race.had_effects" : "race.may_have_effects", "effects",
                        list);
}

bool repeat_ask(unsigned effects) {
  if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO)) {
    return false;
  }
  g_autofree char *why = cause(effects);
  g_autofree char *question = message_format("race.ask", "cause", why);
  (void)fputs(question, stderr);
  /* No run is under way, so Ctrl-C may end us at once. */
  struct sigaction before;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = SIG_DFL}, &before);
  char answer[64];
  const bool yes = fgets(answer, sizeof answer, stdin) != NULL && g_ascii_tolower(*answer) == 'y';
  sigaction(SIGINT, &before, NULL);
  return yes;
}

void repeat_refuse(unsigned effects, GError **error) {
  g_autofree char *why = cause(effects);
  message_error(error, "race.refused", "cause", why);
}
