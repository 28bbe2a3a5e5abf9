/* Keeps the user's home path out of what is shared. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "record/recording.h"

/* The events with `~` for the home path in every text; unref the result. Since it reads them all,
 * it also tells whether the last is the exit event. */
GByteArray *recording_home_removed(const struct recording *recording, bool *finished);
