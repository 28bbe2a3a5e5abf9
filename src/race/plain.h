/* Counts how often plain Node, with no probe, gives each order on this machine. Nothing stops such
 * a run before a side effect. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "race/race.h"

typedef void plain_cb(void *data, uint32_t runs_done);

/* A count for each order of `result`, and then one for any other output. Free it. Blocks;
 * after SIGINT it gives the counts so far. Any other output takes back a guarantee. */
uint32_t *plain_count(const struct record_options *record, struct race_result *result,
                      uint32_t runs, plain_cb *on_progress, void *data, GError **error);
