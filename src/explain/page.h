/* The rules of a browser's loop, where they are not Node's. Private to this folder. Wording that
 * differs needs no code: see explain_key. */
#pragma once

#include "explain/order.h"
#include "explain/words.h"

static inline bool run_is_in_page(const struct model *model) {
  return model_run(model)->runtime == RUNTIME_BROWSER;
}

/* For the jobs that only a browser has. */
const char *page_start_key(const struct job *job);
const char *page_ready_key(const struct job *job);

const char *page_phase_key(enum phase phase);

/* What follows the callback that ends at `index`, given the next milestone; NULL to say nothing. */
const char *page_next_key(const struct model *model, uint32_t index, const struct step *next);

/* "" unless the callback that ends at `step` made the page miss frames. */
const char *page_missed_frames(struct words *words, uint32_t step);

/* Why a callback that is no microtask ran before its rival. */
void page_rule(const struct model *model, struct ruling *ruling);
