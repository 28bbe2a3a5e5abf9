/* Serves our clock to libuv and to Date through libc, and the real one to everything else. */
#pragma once

#include <stdint.h>
#include <time.h>

/* A real clock. */
uint64_t system_time_ns(clockid_t clock);

void system_time_take_over(void);

/* Whether the loop, uv_hrtime and Date have each read our clock by now. */
bool system_time_is_served(void);
