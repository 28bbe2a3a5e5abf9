/* One part of a lesson as HTML. All but the stepping works without scripts. */
#pragma once

#include <glib.h>

#include "export/reel.h"
#include "learn/lesson.h"

/* `cut` is the whole run of a prediction's or a walk's program; others have no model. */
bool page_stage(GString *out, const struct lesson *lesson, const struct stage *stage,
                const struct cut *cut, GError **error);
