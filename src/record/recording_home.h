/* Keeps the user's home path out of what is shared. */
#pragma once

#include <glib.h>

#include "record/recording.h"

/* Whether the home path followed by `next` is the path of someone else. */
bool recording_home_is_other(char next);

/* The events with `~` for the home path in every text; unref the result. */
GByteArray *recording_home_removed(const struct recording *recording);
