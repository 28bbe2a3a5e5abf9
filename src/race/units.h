/* Groups a run's callbacks into units. Private to this folder. */
#pragma once

#include "race/timeline.h"

/* Fills in the identities, units and ghosts of a timeline whose model is whole. */
void units_find(struct timeline *timeline);
