/* Every use of V8's C++ interface and private fields. No hook fires when V8 queues a job, least of
 * all a thenable's, so the queue's own counters are read instead. */
#pragma once

#include <stdint.h>

struct microtask_counts {
  int64_t queued, started, finished; /* since the runtime began */
};

/* Call from JavaScript on the main thread. False if this V8 does not reveal its queue. */
bool v8_internals_open(void);

/* All zero unless v8_internals_open succeeded. */
struct microtask_counts v8_internals_microtasks(void);

/* These take and give V8's handles, which Node-API passes on as its values. */
void *v8_internals_fulfilled_value(void *promise); /* NULL while it is pending or rejected */
uintptr_t v8_internals_layout(const void *object); /* valid until JavaScript runs again */

/* The same only while the innermost frames stand at the same places; 0 if V8 does not tell. */
uint64_t v8_internals_stack_key(void);

void v8_internals_bracket_collections(void (*before)(void), void (*after)(void));
