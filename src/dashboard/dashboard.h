/* The dashboard as a command. Screens that push or embed one use dashboard/controller.h. */
#pragma once

#include <glib.h>

#include "record/input.h"
#include "record/recorder.h"

struct dashboard_options {
  bool allow_side_effects; /* run a program again without asking */
  bool no_mouse;
  bool simple;  /* open in the beginners' view */
  bool present; /* open in the sparse layout */
};

/* Takes `first`. `more_paths` (NULL-terminated, or NULL) follow it in the running order, and each
 * is opened when the user gets to it. Returns loopscope's exit status; `error` is set, and the
 * terminal is as it was, if there is no terminal or the runtime cannot start. */
int dashboard_main(struct input *first, char *const *more_paths,
                   const struct record_options *record, struct dashboard_options options,
                   GError **error);
