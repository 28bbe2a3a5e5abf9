/* Leave to run a program again when that may repeat its side effects. */
#pragma once

#include <glib.h>

/* Asks on the terminal; false without one. `effects` are enum effect bits; 0 means that some order
 * may have one. */
bool repeat_ask(unsigned effects);

/* The error for a no. */
void repeat_refuse(unsigned effects, GError **error);
