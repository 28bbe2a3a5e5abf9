/* The clock, and the timers that become due as it moves. */
#include <string.h>

#include "model/internal.h"

enum { US_PER_MS = 1000 };

/* The timers due at one time, in the order in which they were set, through next_alike. */
struct due_list {
  uint64_t due_ms;
  uint32_t first, last;
};

static int compare_due(const void *left, const void *right, [[maybe_unused]] void *unused) {
  const uint64_t a = ((const struct due_list *)left)->due_ms;
  const uint64_t b = ((const struct due_list *)right)->due_ms;
  return (a > b) - (a < b);
}

GTree *timers_new_tree(void) { return g_tree_new_full(compare_due, NULL, g_free, NULL); }

static void add_to_due_list(struct model *model, uint32_t job) {
  const struct due_list alone = {.due_ms = JOB(job)->due_ms, .first = job, .last = job};
  struct due_list *list = g_tree_lookup(model->timers_by_due, &alone);
  if (list == NULL) {
    list = g_memdup2(&alone, sizeof alone);
    g_tree_insert(model->timers_by_due, list, list);
    model->next_due_ms = MIN(model->next_due_ms, alone.due_ms);
  } else {
    list->last = JOB_STATE(list->last)->next_alike = job;
  }
}

static void add_to_delay_list(struct model *model, uint32_t job) {
  void *delay = GUINT_TO_POINTER(JOB(job)->delay_ms);
  uint32_t ahead = GPOINTER_TO_UINT(g_hash_table_lookup(model->newest_timer_by_delay, delay));
  while (ahead != 0 && !jobs_is_outstanding(model, ahead)) {
    ahead = JOB(ahead)->ahead;
  }
  JOB(job)->ahead = ahead;
  g_hash_table_insert(model->newest_timer_by_delay, delay, GUINT_TO_POINTER(job));
}

void timers_enqueue_due(struct model *model) {
  uint32_t last_ready = 0;
  while (!model->in_poll_wait && model->next_due_ms <= model->time_us / US_PER_MS) {
    const struct due_list *list = g_tree_node_key(g_tree_node_first(model->timers_by_due));
    for (uint32_t job = list->first; job != 0; job = JOB_STATE(job)->next_alike) {
      if (!jobs_is_outstanding(model, job)) {
        continue;
      }
      if (last_ready == 0) {
        jobs_enqueue(model, job);
      } else {
        JOB(job)->queued = JOB(last_ready)->queued;
        JOB(last_ready)->next_ready = job;
      }
      last_ready = job;
    }
    g_tree_remove(model->timers_by_due, list);
    GTreeNode *next = g_tree_node_first(model->timers_by_due);
    model->next_due_ms =
        next != NULL ? ((const struct due_list *)g_tree_node_key(next))->due_ms : UINT64_MAX;
  }
}

/* A timer of Node's shows if it holds the process open for the program, or was asked for by name,
 * as with socket.setTimeout and AbortSignal.timeout. */
static bool serves_program(const struct resource *timer) {
  return timer->site != 0 && (!timer->unreferenced || g_str_has_suffix(timer->api, "imeout"));
}

static void arm(struct model *model, struct resource *timer, const struct event *event) {
  /* The event holds the low bits of a time that is less than 25 days from now. */
  const int64_t now_ms = (int64_t)(model->time_us / US_PER_MS);
  const int64_t due_ms = now_ms + (int32_t)(event->timer_event.due_ms - (uint32_t)now_ms);
  if (jobs_is_outstanding(model, timer->job) && (int64_t)JOB(timer->job)->due_ms == due_ms) {
    return;
  }
  jobs_cancel(model, timer->job);
  const enum job_kind kind = event->timer_event.repeats ? JOB_INTERVAL : JOB_TIMEOUT;
  const uint32_t job = timer->job = jobs_add_for(model, kind, QUEUE_TIMERS, timer);
  JOB(job)->due_ms = (uint64_t)MAX(due_ms, 0);
  JOB(job)->delay_ms = event->timer_event.delay_ms;
  JOB(job)->clamped = timer->clamped;
  if (serves_program(timer)) {
    jobs_show(model, job);
  }
  jobs_set_referenced(model, job, !timer->unreferenced);
  jobs_wait(model, job);
  add_to_due_list(model, job);
  add_to_delay_list(model, job);
}

bool timers_feed(struct model *model, const struct event *event) {
  if (event->kind == EVENT_STALL) {
    const struct stall stall = {.step = model->steps->len,
                                .measured_us = event->stall_event.measured_us};
    *NEW_ROW(model->stalls, struct stall) = stall;
  } else if (event->kind == EVENT_CLOCK) {
    microtasks_move_on(model);
    model->time_us += event->clock_event.elapsed_us;
  } else {
    struct resource *timer = resources_find(model, event->timer_event.id);
    if (timer == NULL || timer->kind != RESOURCE_TIMER) {
      return false;
    }
    arm(model, timer, event);
  }
  timers_enqueue_due(model);
  return true;
}
