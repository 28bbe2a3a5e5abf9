/* Every use of libuv's private fields. They have kept their places from 1.34 to 1.52, and
 * uv_internals_open checks what it can. */
#pragma once

#include <stddef.h>
#include <uv.h>

typedef struct uv__work pool_item;
typedef void pool_item_work(pool_item *item);
typedef void pool_item_done(pool_item *item, int status);

/* The loop that the rest refer to. False if its layout is not the one compiled in. */
bool uv_internals_open(uv_loop_t *loop);
extern uv_loop_t *node_loop;

unsigned uv_internals_active_handles(void);
unsigned uv_internals_active_requests(void);
int uv_internals_wakeup_fd(void);

/* Starts `timer` so that it sorts before every other. */
void uv_internals_start_first(uv_timer_t *timer, uv_timer_cb callback);

/* Handles, newest first; NULL gives the newest, and NULL ends. */
uv_handle_t *uv_internals_older_handle(const uv_handle_t *handle);

/* Handles that wait for the close phase, newest first, in the same way. */
uv_handle_t *uv_internals_older_closing(const uv_handle_t *handle);
uv_close_cb uv_internals_swap_close_callback(uv_handle_t *handle, uv_close_cb callback);

/* Entries of the pending queue, newest first, in the same way. */
const void *uv_internals_older_pending(const void *entry);
const void *uv_internals_pending_entry(const uv_handle_t *handle); /* NULL if it can have none */
bool uv_internals_is_pending(const void *entry);
/* Where the handle that owns `entry` would be, if it is of `type`. */
const void *uv_internals_pending_owner(const void *entry, uv_handle_type type);

/* Puts a never-started poll handle at the head of the pending queue, or takes it out. */
void uv_internals_link_marker(uv_poll_t *marker, uv_poll_cb callback);
void uv_internals_unlink_marker(uv_poll_t *marker);

/* Async handles, in the order in which the loop serves them; NULL gives the first, and NULL ends.
 * Not while it is serving them. */
uv_async_t *uv_internals_next_async(const uv_async_t *handle);
bool uv_internals_is_signalled(const uv_async_t *handle);
void uv_internals_serve_after(uv_async_t *marker, uv_async_t *handle);

/* Call with the pool's mutex held. The pool's queue, if `item` was just put in it. */
const void *uv_internals_pool_queue(const pool_item *item);
/* The newest item in that queue, if it is node_loop's. */
pool_item *uv_internals_newest_pool_item(const void *queue);

/* The uv_fs_type of an item, or 0 if it is other work. */
int uv_internals_fs_operation(const pool_item *item);

/* Gives an item our functions and a loop of ours to report to; returns its own in the same places.
 */
void uv_internals_divert(pool_item *item, uv_loop_t *loop, pool_item_work **work,
                         pool_item_done **done);
/* Reports a diverted, finished item to node_loop, as its pool thread would have. */
void uv_internals_hand_back(pool_item *item, pool_item_done *done);
