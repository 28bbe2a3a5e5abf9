/* Two dashboards side by side, stepping together. */
#pragma once

#include "compare/comparison.h"
#include "term/term.h"

/* Opens at the first difference. `comparison` must outlive the screen. */
void compare_screen_push(struct term *term, const struct comparison *comparison);
