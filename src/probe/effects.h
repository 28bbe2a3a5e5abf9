/* Notices, before it happens, that the program is about to touch the world outside it. */
#pragma once

#include "events/event.h"

/* Ends the run instead if side effects are forbidden. What the agent does while the clock is
 * paused, such as saving its code cache, does not count. For any thread. */
void effects_note(enum effect effect);

/* enum effect bits. */
unsigned effects_so_far(void);

/* Writes those that are new. Main thread only. */
void effects_report(void);
