/* The quiz, as Home opens it. */
#pragma once

#include "learn/progress.h"
#include "record/recorder.h"

struct term;

/* Pushes the quiz's menu. `progress`, and what `record` points to, must outlive the screen. */
void quiz_push_menu(struct term *term, struct progress *progress,
                    const struct record_options *record);
