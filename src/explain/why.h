/* Answers to "why", each a list of sentences with the moment and the code that they speak of.
 * Ask only about rows whose steps are final. Sentences hold the user's text as it is. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/model.h"

struct why_link {
  char *text;
  uint32_t step; /* to jump to; NEVER for a rule or a note on what was left out */
  uint32_t site; /* or 0 */
  uint32_t job;  /* the one it is about, for its colour; or 0 */
};

/* Each returns a GArray of struct why_link that is never empty; g_array_unref frees it all. */

/* In order of time: who scheduled the job, when it became ready, what was ahead of it, and the rule
 * that applied. Tells nothing that happened after step `until`; NEVER tells all. */
GArray *why_job(const struct model *model, uint32_t job, uint32_t until);

/* The same for the callback that wrote an output, ending with the write. */
GArray *why_output(const struct model *model, uint32_t output);

/* Why the earlier of two outputs came before the later; they may be given in either order. */
GArray *why_before(const struct model *model, uint32_t output, uint32_t other_output);

/* A few words on where an output came from: "timers phase, turn 1: setTimeout at line 3". */
char *why_output_briefly(const struct model *model, uint32_t output);

/* Why one callback ran before another, and whether timing rather than a rule decided that. Both
 * have started, `first` before `second`. */
GArray *why_job_before(const struct model *model, uint32_t first, uint32_t second);
bool why_is_by_timing(const struct model *model, uint32_t first, uint32_t second);
