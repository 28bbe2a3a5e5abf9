/* The loop's clock. It moves by fixed costs, so that tracing cannot change an order and every run
 * is the same; only long work and the outside world are charged as measured. Main thread only. */
#pragma once

#include <stdint.h>

enum { NS_PER_US = 1000, NS_PER_MS = 1000000, NS_PER_SECOND = 1000000000 };

void clock_open(void);

/* The program's first statement is time 0, on a whole millisecond. */
void clock_start_program(void);
bool clock_program_started(void);

uint64_t clock_now_ns(void);
uint32_t clock_origin_ms(void);
void clock_charge(uint64_t cost_ns);
void clock_advance_to(uint64_t time_ns);

/* Node has loaded this many of its own modules at once. */
void clock_charge_modules(int count);

/* Call before each event: charges long work, and writes how far the clock has moved. */
void clock_report(void);

/* For the program's own look at the time, and for libuv's. */
uint64_t clock_read_for_program(void);
uint64_t clock_read_for_loop(void);

/* What other threads add to the system's monotonic clock. For any thread. */
int64_t clock_offset_ns(void);

/* Work between these is ours, the garbage collector's or Node's start-up, and is free. They nest.
 */
void clock_pause(void);
void clock_resume(void);
bool clock_paused(void);

/* Bracket a sleep of the main thread outside the loop's own wait. They keep errno. */
void clock_begin_sleep(void);
void clock_end_sleep(void);

/* The loop ran out of work, so what was too short to charge is forgotten. */
void clock_rest(void);

/* While a child or a worker is at work, the clock keeps real time. */
void clock_follow_real_time(int change);
bool clock_follows_real_time(void);
