/* The events that carry a text: few of all, and the only ones that can give anything away. */
#pragma once

#include <glib.h>

#include "record/recording.h"

/* Notes where the new ones are. The others here do that too; calling this while a program runs
 * leaves them little to decode once it has ended. */
void recording_texts_catch_up(const struct recording *recording);

/* The next one of `kind`. *place is 0 at first. */
bool recording_texts_next(const struct recording *recording, enum event_kind kind, guint *place,
                          struct event *event);

/* Returns whether the event is to have another text, which it has then put in `text`. */
typedef bool recording_rewriter(const struct event *event, GString *text, void *data);

/* A copy with the texts rewritten, in order; NULL if none was. */
struct recording *recording_texts_rewritten(const struct recording *recording,
                                            recording_rewriter *rewrite, void *data);
