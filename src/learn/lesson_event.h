/* How a lesson speaks of a run without step numbers: events, and the places where they happen. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/model.h"

enum place_callback { PLACE_ANY, PLACE_SCRIPT, PLACE_LATER, PLACE_NEXT_TICK, PLACE_PROMISE };

/* What follows an "@". All zero is anywhere. */
struct place {
  enum place_callback callback;
  bool has_phase;
  enum phase phase;
  bool never; /* of a line of output: it is not printed at all */
};

/* Cuts " @ WORDS" off the end of `text`, if it is there. False if a word is not known. */
bool place_take(char *text, struct place *place);
bool place_is_given(struct place place);
bool place_holds(struct place place, const struct model *model, uint32_t step);
struct place place_of_step(const struct model *model, uint32_t step);

/* "the timers phase", "the promise queue"; "" for anywhere. Free the result. */
char *place_describe(struct place place);

/* The same in the words of the format, for a narrow column: "promise, poll". Free the result. */
char *place_label(struct place place);

enum anchor_kind {
  ANCHOR_BEGIN,
  ANCHOR_END,
  ANCHOR_SLEEP,
  ANCHOR_WAKE,
  ANCHOR_UNCAUGHT,
  ANCHOR_OUTPUT,
  ANCHOR_PHASE,
  ANCHOR_LINE, /* from here on, they take a line */
  ANCHOR_WAIT,
  ANCHOR_QUEUE,
  ANCHOR_START,
  ANCHOR_DONE,
  ANCHOR_CANCEL,
  ANCHOR_COUNT,
};

struct anchor {
  enum anchor_kind kind;
  char *text; /* ANCHOR_OUTPUT: how the line begins */
  uint32_t line;
  enum phase phase;
  struct place place; /* a claim about the event; it takes no part in finding it */
};

/* Reads such as "output done @ check". Free `text` of the result, also after a failure. */
bool anchor_parse(const char *words, struct anchor *anchor);

/* The first step from `from` on at which the event happens, or NEVER. */
uint32_t anchor_find(const struct anchor *anchor, const struct model *model, uint32_t from);

struct printed_line {
  char *text;
  uint32_t step; /* of the write that ended it */
};

/* Standard output as struct printed_line; g_array_unref frees it all. */
GArray *printed_lines(const struct model *model);
