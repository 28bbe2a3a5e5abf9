/* A search's result as text or JSON. `counts` are plain_count's, or NULL. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "race/race.h"

void race_report_text(GString *out, const struct race_result *result, const uint32_t *counts);
void race_report_json(GString *out, const struct race_result *result, const uint32_t *counts);
