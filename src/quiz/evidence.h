/* What a program really does: its usual run, and a run for each other order that timing allows.
 * Every answer is judged against these. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#include "model/model.h"
#include "record/input.h"

/* Only so many lines are asked about: each has a letter, and all fit the screen. */
enum { EVIDENCE_MAX_LINES = 16 };

struct printed {
  char *text; /* on one line, without colours or extra spaces; never empty */
  uint32_t output;
};

struct outcome {
  const struct model *model;
  const struct recording *recording;
  struct printed lines[EVIDENCE_MAX_LINES];
  uint32_t line_count;
  bool partial;       /* more lines follow, or might have if the run had gone on */
  const char *reason; /* what timing it takes; NULL for the usual one */
  struct take *take;  /* private */
};

/* How many lines both begin with. */
uint32_t outcome_shared_lines(const struct outcome *one, const struct outcome *other);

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

/* `text` in the form of printed.text, but perhaps empty. Free it. */
char *evidence_tidy(const char *text);
