/* Marks each phase of Node's loop with unreferenced handles that run first in it. */
#pragma once

#include <stdint.h>
#include <uv.h>

/* `loop_start_cost_ns` is what Node takes between the main script and the loop. */
void phases_open(uint64_t loop_start_cost_ns);

/* False once the process is exiting: what the loop does from then on is only clean-up. */
bool phases_watching(void);
void phases_stop_watching(void);

bool phases_owns(const void *address);

/* The loop's first act is to read its clock; the cost of getting there falls due just before. */
void phases_before_clock_read(void);

/* Notices the changes of phase that no marker can run ahead of. */
void phases_catch_up(void);

/* Call at each wait of the loop. True for the first of this turn. */
bool phases_enter_poll(void);

/* The loop has ended, though a 'beforeExit' listener may start it again. */
void phases_leave_loop(void);
