/* Turns what ncurses reads into keys, clicks and pastes. */
#pragma once

#include "term/term.h"

void decoder_start(void);
void decoder_stop(void);

/* False once there is no more input for now. The event's text lasts until the next call. */
bool decoder_read(struct term_event *event);
