/* What a run shows of timing that no schedule controls. */
#pragma once

#include "model/model.h"

/* The race_gap bits for it. `lacks_input`: the user's stdin could not be passed on. */
unsigned hints_gaps(const struct model *model, bool lacks_input);

bool hints_is_measured(const struct model *model);
bool hints_reads_clock(const struct model *model);
bool hints_has_worker(const struct model *model);

/* Whether a statement that calls `abort` ran, or the timer of an `AbortSignal.timeout`. */
bool hints_aborts(const struct model *model);

/* False if nothing in the run has a time that a schedule could change. */
bool hints_may_race(const struct model *model);
