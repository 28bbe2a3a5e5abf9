/* The model in words, in the chosen language. Every result is newly allocated, and holds the
 * user's text as it is: whoever shows it makes it safe. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/model.h"

/* "first", or for an anonymous function an excerpt of its code; the file's name for a script. */
char *explain_function(const struct model *model, uint32_t site);

/* The same, marked so that it stands out in a sentence: "first()", "[log('a')]". */
char *explain_function_in_prose(const struct model *model, uint32_t site);

/* A few words on one line, without a line number: "first", "log('a')", "main after await",
 * "adopt promise", "readFile: open". The telling part comes first, so it can be cut short. */
char *explain_job(const struct model *model, uint32_t job);

/* A fingerprint: jobs of one model that agree in it have the same label. */
uint64_t explain_job_key(const struct model *model, uint32_t job);

/* "line 3", or "lib.js:3" outside the first file; "" for no site. */
char *explain_place(const struct model *model, uint32_t site);

/* What a waiting job waits for at `step`: "in 499 ms", "pool thread 2", "promise from line 3". */
char *explain_waiting(const struct model *model, uint32_t step, uint32_t job);
/* The same for a narrow pane: "promise :3". */
char *explain_waiting_briefly(const struct model *model, uint32_t step, uint32_t job);

/* What the step did and why. Fits two lines of 78 columns when labels are of usual length. */
char *explain_step(const struct model *model, uint32_t step);
/* The same, for a reader who may see Node's housekeeping in the queues too. */
char *explain_step_in_view(const struct model *model, uint32_t step, bool with_housekeeping);

/* The same again, for many steps of one model in one language: the labels and places that they
 * share are kept in `phrasebook`, and made once. */
char *explain_step_among_many(const struct model *model, uint32_t step, bool with_housekeeping,
                              GHashTable *phrasebook);
GHashTable *explain_phrasebook_new(void);

/* How a finished run ended, naming the cause if a limit stopped it. */
char *explain_ending(const struct model *model);

/* For a run that could not start its program (a syntax error, ENDING_FAILED): a message of several
 * lines, with file, line and caret where there is one. NULL for any other run. */
char *explain_failure_to_start(const struct model *model);

/* A message's key; in a browser's run, that of its other wording in in_browser.json, if it has one.
 */
const char *explain_key(const struct model *model, const char *key);

/* "0.4 ms", "12 ms", "1.50 s". */
char *explain_duration(uint64_t duration_us);
