/* When Node dies of an error it prints the source line and a caret, from the rewritten text. */
#pragma once

#include <glib.h>

bool crash_report_is_rewritten(const GString *text);

/* Takes the agent's insertions out again, and moves the caret to match. */
void crash_report_restore(GString *text);
