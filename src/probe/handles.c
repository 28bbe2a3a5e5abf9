#include "probe/handles.h"

#include <poll.h>
#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "probe/clock.h"
#include "probe/observer.h"
#include "probe/phases.h"
#include "probe/pool.h"
#include "probe/uv_internals.h"
#include "probe/writer.h"

/* With more handles than this, they are looked at only when the loop's count of them moves. */
enum { FEW_HANDLES = 64 };

struct watched {
  uv_handle_t *handle; /* first, since it is the key */
  uint32_t id;         /* 0 if no resource of Node's stands for it */
  bool predates_program, active, referenced, closing, fed;
  uv_close_cb close_callback;
  TAILQ_ENTRY(watched) all, pending;
};

static void *by_address;
TAILQ_HEAD(list, watched);
static struct list all = TAILQ_HEAD_INITIALIZER(all);
/* They predate the program. Nothing is reported of them, but the loop counts them too. */
static struct list elders = TAILQ_HEAD_INITIALIZER(elders);
static struct list pending = TAILQ_HEAD_INITIALIZER(pending);
static struct watched *in_turn; /* where the last search of `all` ended */
static unsigned watched_count, waker_count, alive_count;

static bool wake_up_expected, woken_early;
static uint32_t announced;
/* A child's resource is announced before those of its pipes, but its handle is made after theirs.
 */
static uint32_t announced_child;
static struct {
  const uv_handle_t *newest, *newest_closing;
  unsigned active_handles, requests, other_requests;
} seen;

static int compare_keys(const void *left, const void *right) {
  const uintptr_t a = (uintptr_t)*(const void *const *)left;
  const uintptr_t b = (uintptr_t)*(const void *const *)right;
  return (a > b) - (a < b);
}

static struct watched *find(const void *address) {
  struct watched **found = tfind(&address, &by_address, compare_keys);
  return found != NULL ? *found : NULL;
}

static struct list *list_of(const struct watched *each) {
  return each->predates_program ? &elders : &all;
}

bool handles_is_new(const uv_handle_t *handle) {
  const struct watched *each = find(handle);
  return each != NULL && !each->predates_program;
}

static bool can_wake_loop(const struct watched *each) {
  const uv_handle_type type = each->handle->type;
  return !each->predates_program && type != UV_TIMER && type != UV_IDLE && type != UV_PREPARE &&
         type != UV_CHECK;
}

static void update(struct watched *each) {
  const bool active = uv_is_active(each->handle);
  const bool referenced = uv_has_ref(each->handle);
  if (active == each->active && (!active || referenced == each->referenced)) {
    return;
  }
  const int change = (int)active - (int)each->active;
  waker_count += can_wake_loop(each) ? (unsigned)change : 0;
  alive_count += (unsigned)((active && referenced) - (each->active && each->referenced));
  if (each->handle->type == UV_PROCESS) {
    clock_follow_real_time(change);
  }
  each->active = active;
  each->referenced = referenced;
  if (each->id != 0) {
    WRITE(EVENT_HANDLE, each->id, active, referenced);
  }
}

static void update_all(struct list *list) {
  struct watched *each;
  TAILQ_FOREACH(each, list, all) { update(each); }
}

/* Among many handles, the search ends once the loop's count is explained. What has changed is
 * mostly new, or follows what changed last. Changes that cancel out are found by a whole look now
 * and then. */
static void explain_count(unsigned active_handles) {
  static unsigned short_looks;
  if (watched_count <= FEW_HANDLES || ++short_looks > watched_count / FEW_HANDLES) {
    short_looks = 0;
    update_all(&all);
    return;
  }
  update_all(&elders);
  for (struct watched *young = TAILQ_LAST(&all, list);
       young != NULL && alive_count != active_handles; young = TAILQ_PREV(young, list, all)) {
    update(young);
    in_turn = in_turn != NULL ? in_turn : TAILQ_FIRST(&all);
    update(in_turn);
    in_turn = alive_count != active_handles ? TAILQ_NEXT(in_turn, all) : in_turn;
  }
}

/* When the heap has grown, V8 sets a timer to shrink it seconds later. Tracing grows the heap, and
 * the timer would add a turn and shorten a wait that the program has no part in. */
static void stop_if_collector_timer(const struct watched *each) {
  if (each->handle->type == UV_TIMER && each->id == 0 && !each->predates_program &&
      !uv_has_ref(each->handle) && !wake_up_expected) {
    uv_timer_stop((uv_timer_t *)each->handle);
  }
}

static void watch_new_handles(bool predates_program) {
  seen.newest = uv_internals_older_handle(NULL);
  for (uv_handle_t *handle = uv_internals_older_handle(NULL);
       handle != NULL && find(handle) == NULL; handle = uv_internals_older_handle(handle)) {
    if (phases_owns(handle)) {
      continue;
    }
    struct watched *added = calloc(1, sizeof *added);
    added->handle = handle;
    added->id = handle->type == UV_PROCESS ? announced_child : handles_claim();
    added->predates_program = predates_program;
    tsearch(added, &by_address, compare_keys);
    TAILQ_INSERT_TAIL(list_of(added), added, all);
    watched_count++;
    stop_if_collector_timer(added);
    update(added);
  }
}

static void leave_pending_queue(struct watched *each) {
  each->fed = false;
  TAILQ_REMOVE(&pending, each, pending);
}

static void on_closed(uv_handle_t *handle) {
  struct watched *closed = find(handle);
  seen.newest = seen.newest_closing = NULL; /* their addresses may be used again */
  if (phases_watching()) {
    OBSERVE(EVENT_TAKEN, closed->id);
  }
  const uv_close_cb callback = closed->close_callback;
  tdelete(closed, &by_address, compare_keys);
  in_turn = in_turn == closed ? TAILQ_NEXT(closed, all) : in_turn;
  TAILQ_REMOVE(list_of(closed), closed, all);
  watched_count--;
  free(closed);
  if (callback != NULL) {
    callback(handle);
  }
}

static void watch_closing_handles(void) {
  seen.newest_closing = uv_internals_older_closing(NULL);
  for (uv_handle_t *handle = uv_internals_older_closing(NULL); handle != NULL;
       handle = uv_internals_older_closing(handle)) {
    struct watched *each = phases_owns(handle) ? NULL : find(handle);
    if (each == NULL) {
      continue;
    }
    if (each->closing) {
      break;
    }
    each->closing = true;
    each->close_callback = uv_internals_swap_close_callback(handle, on_closed);
    if (each->fed) {
      leave_pending_queue(each);
    }
    update(each);
    WRITE(EVENT_CLOSING, each->id);
  }
}

static struct watched *pending_owner(const void *entry) {
  struct watched *stream = find(uv_internals_pending_owner(entry, UV_TCP));
  return stream != NULL ? stream : find(uv_internals_pending_owner(entry, UV_UDP));
}

static void watch_pending_queue(void) {
  struct watched *each;
  while ((each = TAILQ_FIRST(&pending)) != NULL &&
         !uv_internals_is_pending(uv_internals_pending_entry(each->handle))) {
    leave_pending_queue(each);
    WRITE(EVENT_TAKEN, each->id);
  }
  struct watched *first_new = NULL;
  for (const void *entry = uv_internals_older_pending(NULL);
       entry != NULL && !phases_owns(entry) && (each = pending_owner(entry)) != NULL && !each->fed;
       entry = uv_internals_older_pending(entry)) {
    each->fed = true;
    if (first_new == NULL) {
      TAILQ_INSERT_TAIL(&pending, each, pending);
    } else {
      TAILQ_INSERT_BEFORE(first_new, each, pending);
    }
    first_new = each;
  }
  for (each = first_new; each != NULL; each = TAILQ_NEXT(each, pending)) {
    WRITE(EVENT_FED, each->id);
  }
}

static void watch_counts(void) {
  const unsigned active_handles = uv_internals_active_handles();
  const unsigned requests = uv_internals_active_requests();
  if (active_handles == seen.active_handles && requests == seen.requests) {
    return;
  }
  if (active_handles != seen.active_handles) {
    explain_count(active_handles);
  }
  const unsigned other_requests = requests - pool_job_count();
  if (other_requests > seen.other_requests && announced != 0) {
    WRITE(EVENT_REQUEST, handles_claim());
  }
  seen.active_handles = active_handles;
  seen.requests = requests;
  seen.other_requests = other_requests;
  WRITE(EVENT_ALIVE, active_handles, requests);
}

void handles_open(void) { watch_new_handles(true); }

void handles_note_early_wake_up(void) {
  woken_early = poll(&(struct pollfd){.fd = uv_internals_wakeup_fd(), .events = POLLIN}, 1, 0) > 0;
}

bool handles_take_early_wake_up(void) {
  const bool was_woken = woken_early;
  woken_early = false;
  return was_woken;
}

void handles_announce(uint32_t id) { announced = id; }

void handles_expect_child(void) { announced_child = handles_claim(); }

uint32_t handles_claim(void) {
  const uint32_t id = announced;
  announced = 0;
  return id;
}

void handles_catch_up(void) {
  if (uv_internals_older_handle(NULL) != seen.newest) {
    watch_new_handles(false);
  }
  if (uv_internals_older_closing(NULL) != seen.newest_closing) {
    watch_closing_handles();
  }
  watch_counts();
  watch_pending_queue();
}

void handles_look_closely(void) {
  if (watched_count <= FEW_HANDLES) {
    update_all(&all);
  }
}

void handles_expect_wake_up(void) {
  wake_up_expected = true;
  if (writer_channel->report_moments) {
    WRITE(EVENT_BACKGROUND, 0);
  }
}

bool handles_can_wake_loop(void) {
  return wake_up_expected || waker_count > 0 || watched_count > FEW_HANDLES ||
         seen.other_requests > 0;
}
