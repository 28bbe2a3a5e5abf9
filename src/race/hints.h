/* What a run shows of timing that no schedule controls. Private to this folder. */
#pragma once

#include <stdbool.h>

#include "model/model.h"

/* The race_gap bits for it. `lacks_input`: the user's stdin could not be passed on. */
unsigned hints_gaps(const struct model *model, bool lacks_input);

bool hints_reads_clock(const struct model *model);
bool hints_has_worker(const struct model *model);
