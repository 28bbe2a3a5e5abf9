/* The parts of an offline page. Its style and script are in assets/export/. */
#pragma once

#include <glib.h>

#include "export/reel.h"

/* Appends a whole page around `body`. */
bool page_wrap(GString *out, const char *title, const GString *body, GError **error);

/* Appends a screen with the buttons that step through `cut`. Fails if that is too long. */
bool page_player(GString *out, const struct cut *cut, GError **error);
