/* The words under the panes: the step's sentence, a caller's note, or an answer to "why". */
#pragma once

#include "view/pane.h"

/* Takes the rows it needs from the bottom of `rect`. */
void caption_draw(const struct scene *scene, struct rect *rect);
