/* What a program really does: its usual run, and a run for each other order that timing allows.
 * Every answer is judged against these. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <uv.h>

#include "quiz/outcome.h"
#include "record/input.h"

struct evidence;

/* Called when the usual run is in, and when all is settled. It may not free the evidence. */
typedef void evidence_cb(void *data);

/* Takes `input`. What `record` points to must outlive the evidence. A program is run only once if
 * it has side effects and they are not allowed. */
struct evidence *evidence_new(uv_loop_t *loop, struct input *input,
                              const struct record_options *record, bool allow_side_effects,
                              evidence_cb *on_news, void *data);
void evidence_free(struct evidence *evidence);

/* Whether nothing more will be learnt. That may hold from the start, after an error. */
bool evidence_is_settled(const struct evidence *evidence);

/* Why there is no run to ask about, or NULL. */
const char *evidence_error(const struct evidence *evidence);

/* Why other orders may be missing, or NULL. */
const char *evidence_caveat(const struct evidence *evidence);

/* The usual one is first. No two have the same lines. */
uint32_t evidence_count(const struct evidence *evidence);
const struct outcome *evidence_outcome(const struct evidence *evidence, uint32_t index);
