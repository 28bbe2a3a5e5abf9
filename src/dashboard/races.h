/* The race search behind the dashboard: it marks where timing decided, and switches orders. */
#pragma once

#include "dashboard/internal.h"
#include "race/race.h"

struct races *races_new(struct dashboard *dashboard);
void races_free(struct races *races);

/* Call whenever the model has grown or is replaced. */
void races_on_model(struct races *races, bool replaced);

/* Ends the search and drops its marks: each of its runs reads the program's files anew. */
void races_forget(struct races *races);

/* Adds the marks to a state about to be drawn. Free the result once it has been. */
char *races_mark(const struct races *races, struct view_state *state);

/* NULL until a search has begun. */
const struct race_result *races_result(const struct races *races);
bool races_has_alternatives(const struct races *races);

/* The order on screen, or NEVER if it is none of those found. */
uint32_t races_showing(const struct races *races);

/* Records the program again in that order, and goes to where it parts from the one showing. */
void races_switch(struct races *races, uint32_t index);

action_fn races_open;

/* orders_screen.c */
void orders_screen_push(struct term *term, struct races *races);
