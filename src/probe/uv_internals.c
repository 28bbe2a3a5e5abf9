#include "probe/uv_internals.h"

/* libuv's circular list: an array of two pointers before 1.46, a struct of them since. */
struct __attribute__((may_alias)) link {
  struct link *next, *previous;
};

#define LINK(field) ((struct link *)&(field))
#define OWNER(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

uv_loop_t *node_loop;

static void link_after(struct link *place, struct link *entry) {
  *entry = (struct link){.next = place->next, .previous = place};
  place->next->previous = entry;
  place->next = entry;
}

bool uv_internals_open(uv_loop_t *loop) {
  node_loop = loop;
  return uv_loop_size() == sizeof(uv_loop_t) && uv_handle_size(UV_POLL) == sizeof(uv_poll_t) &&
         uv_handle_size(UV_STREAM) == sizeof(uv_stream_t) &&
         uv_req_size(UV_FS) == sizeof(uv_fs_t) && uv_req_size(UV_WORK) == sizeof(uv_work_t) &&
         loop->backend_fd == uv_backend_fd(loop) && loop->time == uv_now(loop) &&
         loop->wq_async.loop == loop && loop->wq_async.type == UV_ASYNC;
}

unsigned uv_internals_active_handles(void) { return node_loop->active_handles; }

unsigned uv_internals_active_requests(void) { return node_loop->active_reqs.count; }

int uv_internals_wakeup_fd(void) { return node_loop->async_io_watcher.fd; }

void uv_internals_start_first(uv_timer_t *timer, uv_timer_cb callback) {
  const uint64_t time = node_loop->time;
  node_loop->time = 0;
  uv_timer_start(timer, callback, 0, 0);
  node_loop->time = time;
}

uv_handle_t *uv_internals_older_handle(const uv_handle_t *handle) {
  const struct link *list = LINK(node_loop->handle_queue);
  const struct link *older = (handle != NULL ? LINK(handle->handle_queue) : list)->previous;
  return older == list ? NULL : OWNER(older, uv_handle_t, handle_queue);
}

uv_handle_t *uv_internals_older_closing(const uv_handle_t *handle) {
  return handle != NULL ? handle->next_closing : node_loop->closing_handles;
}

uv_close_cb uv_internals_swap_close_callback(uv_handle_t *handle, uv_close_cb callback) {
  const uv_close_cb original = handle->close_cb;
  handle->close_cb = callback;
  return original;
}

const void *uv_internals_older_pending(const void *entry) {
  const struct link *list = LINK(node_loop->pending_queue);
  const struct link *older = (entry != NULL ? (const struct link *)entry : list)->previous;
  return older == list ? NULL : older;
}

static size_t pending_entry_offset(uv_handle_type type) {
  switch (type) {
  case UV_TCP:
  case UV_NAMED_PIPE:
  case UV_TTY:
    return offsetof(uv_stream_t, io_watcher.pending_queue);
  case UV_UDP:
    return offsetof(uv_udp_t, io_watcher.pending_queue);
  case UV_POLL:
    return offsetof(uv_poll_t, io_watcher.pending_queue);
  default:
    return 0;
  }
}

const void *uv_internals_pending_entry(const uv_handle_t *handle) {
  const size_t offset = pending_entry_offset(handle->type);
  return offset != 0 ? (const char *)handle + offset : NULL;
}

bool uv_internals_is_pending(const void *entry) {
  return ((const struct link *)entry)->next != entry;
}

const void *uv_internals_pending_owner(const void *entry, uv_handle_type type) {
  return (const char *)entry - pending_entry_offset(type);
}

void uv_internals_link_marker(uv_poll_t *marker, uv_poll_cb callback) {
  struct link *entry = LINK(marker->io_watcher.pending_queue);
  if (!uv_internals_is_pending(entry)) {
    marker->poll_cb = callback;
    link_after(LINK(node_loop->pending_queue), entry);
  }
}

static void unlink_entry(struct link *entry) {
  entry->previous->next = entry->next;
  entry->next->previous = entry->previous;
  *entry = (struct link){.next = entry, .previous = entry};
}

void uv_internals_unlink_marker(uv_poll_t *marker) {
  unlink_entry(LINK(marker->io_watcher.pending_queue));
}

uv_async_t *uv_internals_next_async(const uv_async_t *handle) {
  const struct link *list = LINK(node_loop->async_handles);
  const struct link *next = (handle != NULL ? LINK(handle->queue) : list)->next;
  return next == list ? NULL : OWNER(next, uv_async_t, queue);
}

bool uv_internals_is_signalled(const uv_async_t *handle) {
  return __atomic_load_n(&handle->pending, __ATOMIC_RELAXED) != 0;
}

void uv_internals_serve_after(uv_async_t *marker, uv_async_t *handle) {
  unlink_entry(LINK(marker->queue));
  link_after(LINK(handle->queue), LINK(marker->queue));
}

const void *uv_internals_pool_queue(const pool_item *item) {
  const struct link *entry = LINK(item->wq);
  return entry->next != entry ? entry->next : NULL;
}

pool_item *uv_internals_newest_pool_item(const void *queue) {
  if (queue == NULL) {
    return NULL;
  }
  const struct link *newest = ((const struct link *)queue)->previous;
  /* The main queue can hold a bare link that stands for the look-ups; what lies before that is not
   * node_loop's address. */
  pool_item *item = OWNER(newest, pool_item, wq);
  return newest != queue && item->loop == node_loop ? item : NULL;
}

int uv_internals_fs_operation(const pool_item *item) {
  /* The smaller requests first, so that nothing before them is read. */
  const uv_work_t *work = OWNER(item, uv_work_t, work_req);
  const uv_random_t *random = OWNER(item, uv_random_t, work_req);
  if ((work->type == UV_WORK && work->loop == node_loop) ||
      (random->type == UV_RANDOM && random->loop == node_loop)) {
    return 0;
  }
  return OWNER(item, uv_fs_t, work_req)->fs_type;
}

void uv_internals_divert(pool_item *item, uv_loop_t *loop, pool_item_work **work,
                         pool_item_done **done) {
  const pool_item original = *item;
  item->loop = loop;
  item->work = *work;
  item->done = *done;
  *work = original.work;
  *done = original.done;
}

void uv_internals_hand_back(pool_item *item, pool_item_done *done) {
  item->loop = node_loop;
  item->done = done;
  uv_mutex_lock(&node_loop->wq_mutex);
  link_after(LINK(node_loop->wq)->previous, LINK(item->wq));
  uv_mutex_unlock(&node_loop->wq_mutex);
  uv_async_send(&node_loop->wq_async);
}
