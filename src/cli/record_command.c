#include <stdlib.h>

#include "cli/commands.h"
#include "cli/program.h"
#include "record/recording_texts.h"

/* Most runs leave nothing to report, and finding that out needs no model. */
static bool is_uneventful(const struct recording *recording) {
  struct event event;
  return !recording_texts_next(recording, EVENT_SYNTAX_ERROR, &(guint){0}, &event) &&
         recording_texts_next(recording, EVENT_EXIT, &(guint){0}, &event) &&
         event.exit_event.ending == ENDING_EXITED && event.exit_event.code == 0;
}

static int report(const struct recording *recording, GError **error) {
  if (is_uneventful(recording)) {
    return EXIT_SUCCESS;
  }
  struct model *model = recording_model(recording, error);
  const int status = model != NULL ? program_report(model) : EXIT_FAILURE;
  model_free(model);
  return status;
}

int record_command(const struct invocation *invocation, char **operands, GError **error) {
  const char *path = invocation->values[OPTION_OUTPUT];
  /* Asked first, since a run may be long or have effects that must not be repeated. */
  struct recording *recording =
      recording_can_save(path, error) ? program_record(invocation, operands, error) : NULL;
  if (recording == NULL) {
    return EXIT_FAILURE;
  }
  /* A program that never started must not replace a good recording. */
  const bool saved =
      report(recording, error) == EXIT_SUCCESS && recording_save(recording, path, error);
  recording_free(recording);
  return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
