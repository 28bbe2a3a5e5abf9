/* Keeps the user's home path out of what is shared. */
#pragma once

#include <glib.h>

#include "record/recording.h"

/* Whether the home path followed by `next` is the path of someone else. */
bool recording_home_is_other(char next);

/* A copy with `~` for the home path in every text; NULL if none holds it. */
struct recording *recording_home_removed(const struct recording *recording);
