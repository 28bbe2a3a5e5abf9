#pragma once

#include <glib.h>

#include "compare/comparison.h"

/* The callbacks around the first difference in two columns, and then its reason. */
void compare_text(GString *out, const struct comparison *comparison);
