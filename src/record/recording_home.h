/* Keeps the user's home path out of what is shared. */
#pragma once

#include <glib.h>

#include "record/recording.h"

/* The events with `~` for the home path in every text; unref the result. */
GByteArray *recording_home_removed(const struct recording *recording);
