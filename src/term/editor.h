/* Runs the user's editor. Screens use term_edit, which also hands over the terminal. */
#pragma once

#include <uv.h>

#include "term/term.h"

/* Calls `on_done` once: before returning, if the editor cannot start. */
void editor_start(uv_loop_t *loop, const char *path, int terminal_fd, term_edited_cb *on_done,
                  void *data);
