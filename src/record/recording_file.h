/* The layout of a *.loop file; see docs/formats.md. */
#pragma once

#include <glib.h>

#include "record/recording.h"

enum { RECORDING_MAX_MEGABYTES = 1024 };

/* The bytes of the file that holds `recording`, without the home path. Free the result. */
GString *recording_file_encode(const struct recording *recording);
