/* Appends events to the channel, within the limits. Main thread only, except where noted. */
#pragma once

#include "events/event.h"
#include "probe/channel.h"

#define WRITE(name, ...) writer_append(&(struct event){.kind = name, .field = {__VA_ARGS__}})

/* True on the runtime's main thread from writer_open on. Every wrapper is inert elsewhere. */
extern thread_local bool writer_on_this_thread;

/* NULL until writer_open; then any thread may read it. */
extern struct channel *writer_channel;

bool writer_open(void);

/* An `at` event waits in the place register until something happens there: most calls need none. */
void writer_append(const struct event *event);

/* Brackets a real sleep, so that the recorder can sleep as well. */
void writer_sleep(void);
void writer_wake(void);

/* Kills the runtime with all that it started, and tells the recorder why. For any thread. */
[[noreturn]] void writer_stop(enum ending ending, uint32_t limit);

/* What the schedule asks for at this point, or NULL. */
const struct choice *writer_choice(enum choice_kind kind, uint32_t index);

/* The microseconds of that choice as nanoseconds, or `usual_ns` if the schedule does not make it.
 */
uint64_t writer_chosen_ns(enum choice_kind kind, uint32_t index, uint64_t usual_ns);
