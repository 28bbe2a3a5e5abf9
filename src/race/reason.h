/* Says what made a run differ from the usual one. Private to this folder. */
#pragma once

#include "race/moves.h"
#include "race/race.h"

/* Sets the order's reason, likelihood and steps. `usual_reason` gets the other side of the story.
 */
void reason_fill(struct race_order *order, char **usual_reason, const struct timeline *run,
                 const struct timeline *usual, const struct attempt *attempt);
