/* A run without what its author would not want to hand out. */
#pragma once

#include <glib.h>

#include "model/model.h"
#include "record/recording.h"

/* The events without the home path, and without the values of this process's environment in what
 * the program printed or threw. The agent has kept those out of variables. Unref the result. */
GByteArray *shareable_events(const struct recording *recording);

struct model *shareable_model(const struct recording *recording, GError **error);
