/* Carries out CHOICE_HOLD. The loop serves its message ports in a fixed order, so a later port can
 * overtake an earlier one only if the main thread loses the CPU between the two. */
#pragma once

#include <uv.h>

/* Uses the `spare` handle only if the schedule has such a choice. */
void hold_open(uv_async_t *spare);

/* Call as a wait of the loop ends. */
void hold_if_chosen(void);
