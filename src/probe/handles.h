/* Watches the loop's handles and requests, and ties them to Node's async ids. */
#pragma once

#include <stdint.h>
#include <uv.h>

void handles_open(void);

/* Call before any work of ours: a wake-up that is due already is Node's own, and plain Node gets it
 * too. The second says, once, whether there was one. */
void handles_note_early_wake_up(void);
bool handles_take_early_wake_up(void);

/* Node announces a resource just before it makes the handle or request behind it. */
void handles_announce(uint32_t id);
void handles_expect_child(void); /* the one just announced is a child process */
/* The announced resource, if nothing has turned out to be its handle or request yet; else 0. */
uint32_t handles_claim(void);

/* Writes what began, stopped, was closed or was fed to the pending queue since the last call. */
void handles_catch_up(void);

/* Also finds changes to unreferenced handles, which move none of the loop's counters. */
void handles_look_closely(void);

/* Something that libuv cannot see, such as a compilation in the background, may wake the loop. */
void handles_expect_wake_up(void);

/* Whether that, a request, or any handle other than a timer, referenced or not, could wake the
 * loop. */
bool handles_can_wake_loop(void);

/* Whether a handle was made since the program began. */
bool handles_is_new(const uv_handle_t *handle);
