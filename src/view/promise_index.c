#include "view/promise_index.h"

#include "view/bisect.h"
#include "view/ids.h"

void promise_index_init(struct promise_index *index, const struct model *model) {
  *index = (struct promise_index){
      .model = model,
      .shown = ids_new(),
      .first_waiters = ids_new(),
      .later_waiters = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
      .frame_results = ids_new(),
      .await_results = ids_new()};
}

void promise_index_done(struct promise_index *index) {
  g_array_unref(index->shown);
  g_array_unref(index->first_waiters);
  g_hash_table_unref(index->later_waiters);
  g_array_unref(index->frame_results);
  g_array_unref(index->await_results);
}

void promise_index_take_promises(struct promise_index *index, uint32_t step_count, uint32_t again) {
  index->promises -= MIN(index->promises, again);
  guint kept = index->shown->len;
  while (kept > 0 && ids_get(index->shown, kept - 1) > index->promises) {
    kept--;
  }
  g_array_set_size(index->shown, kept);
  index->passed = MIN(index->passed, kept);
  while (index->promises < model_promise_count(index->model) &&
         model_promise(index->model, index->promises + 1)->created < step_count) {
    const uint32_t id = ++index->promises;
    if (!model_promise(index->model, id)->housekeeping) {
      g_array_append_val(index->shown, id);
    }
  }
}

void promise_index_take_job(struct promise_index *index, uint32_t job) {
  const struct job *row = model_job(index->model, job);
  const bool cancelled = row->ended != NEVER && row->started == NEVER;
  if ((row->kind != JOB_REACTION && row->kind != JOB_AWAIT) || row->awaited == 0 || cancelled) {
    return;
  }
  if (ids_get(index->first_waiters, row->awaited) == 0) {
    ids_set(index->first_waiters, row->awaited, job);
    return;
  }
  GArray *later = g_hash_table_lookup(index->later_waiters, GUINT_TO_POINTER(row->awaited));
  if (later == NULL) {
    later = ids_new();
    g_hash_table_insert(index->later_waiters, GUINT_TO_POINTER(row->awaited), later);
  }
  g_array_append_val(later, job);
}

static uint64_t shown_created(const void *context, uint32_t place) {
  const struct promise_index *index = context;
  return model_promise(index->model, ids_get(index->shown, place))->created;
}

uint32_t promise_index_count(const struct promise_index *index, uint32_t step) {
  return bisect(index->shown->len, shown_created, index, step);
}

/* An async function's promise is made as it is called, and is handed on from each frame to its
 * await, and from there to the frame that resumes. */
void promise_index_take_step(struct promise_index *index, uint32_t step) {
  const struct step *row = model_step(index->model, step);
  if (row->kind == STEP_CALL &&
      model_site(index->model, row->subject)->kind == SITE_ASYNC_FUNCTION) {
    while (index->passed < index->shown->len && shown_created(index, index->passed) <= step) {
      index->passed++;
    }
    const uint32_t newest = ids_get(index->shown, index->passed - 1);
    if (model_promise(index->model, newest)->function == row->subject) {
      ids_set(index->frame_results, row->frame, newest);
    }
  } else if (row->kind == STEP_RESUME && model_frame(index->model, row->frame)->depth == 1) {
    ids_set(index->frame_results, row->frame, ids_get(index->await_results, row->running));
  } else if (row->kind == STEP_WAIT || row->kind == STEP_ENQUEUE) {
    const struct job *job = model_job(index->model, row->subject);
    if (job->kind == JOB_AWAIT && job->created == step) {
      ids_set(index->await_results, row->subject, ids_get(index->frame_results, row->frame));
    }
  }
}

uint32_t promise_index_result_of(const struct promise_index *index, uint32_t job) {
  return ids_get(index->await_results, job);
}

struct line_of_waiters {
  const struct model *model;
  uint32_t first;
  const GArray *later;
};

static uint32_t waiter_at(const struct line_of_waiters *line, uint32_t place) {
  return place == 0 || line->later == NULL ? line->first : ids_get(line->later, place - 1);
}

static uint64_t waiter_created(const void *context, uint32_t place) {
  const struct line_of_waiters *line = context;
  return model_job(line->model, waiter_at(line, place))->created;
}

static uint64_t waiter_started(const void *context, uint32_t place) {
  const struct line_of_waiters *line = context;
  return model_job(line->model, waiter_at(line, place))->started;
}

struct waiters promise_index_waiters(const struct promise_index *index, uint32_t promise,
                                     uint32_t step) {
  const struct line_of_waiters line = {
      index->model, ids_get(index->first_waiters, promise),
      g_hash_table_lookup(index->later_waiters, GUINT_TO_POINTER(promise))};
  const uint32_t all = (line.first != 0) + (line.later != NULL ? line.later->len : 0);
  const uint32_t created = bisect(all, waiter_created, &line, step);
  const uint32_t started = bisect(created, waiter_started, &line, step);
  return (struct waiters){.first = started < created ? waiter_at(&line, started) : 0,
                          .count = created - started,
                          .ever = created > 0};
}
