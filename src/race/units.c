#include "race/units.h"

#include "explain/why_links.h"
#include "explain/words.h"
#include "race/hints.h"

struct finder {
  struct timeline *timeline;
  const struct model *model;
  /* By callback of the loop. For a unit's: the place after it. For work of Node's: the same for its
   * cause, and the timer or pool trip that last decided its time. */
  uint32_t *place_after, *source;
  GHashTable *lane_ends; /* for each first-in-first-out lane, the place after its newest unit */
  uint32_t alive_until;  /* the place after the last unit that held the process open */
  uint64_t sequence;
  bool aborts;
};

/* Job ids differ between runs, so a job is known by who made it, where, and as the how-manyth. */
static void name_jobs(struct timeline *timeline) {
  const struct model *model = timeline->model;
  g_array_set_size(timeline->identities, model_job_count(model) + 1);
  uint64_t *identities = (uint64_t *)timeline->identities->data;
  g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
  for (uint32_t id = 1; id <= model_job_count(model); id++) {
    const struct job *job = model_job(model, id);
    const uint32_t request = why_request_of(model, id);
    const uint64_t maker = identities[request != id ? request : job->parent];
    const uint64_t family =
        hash_pair(hash_pair(maker, job->kind), model_site(model, job->site)->start);
    identities[id] = hash_next_twin(twins, family);
  }
}

/* Within a lane nothing overtakes. 0 for a job that is in none. */
static uint64_t lane_of(const struct job *job) {
  if (job_is_timer(job)) {
    return hash_pair(JOB_TIMEOUT, job->delay_ms);
  }
  if (job->kind == JOB_IO && job->source != 0) {
    return hash_pair(JOB_IO, job->source);
  }
  return job->kind == JOB_IMMEDIATE ? hash_pair(JOB_IMMEDIATE, 0) : 0;
}

static uint32_t lane_end(const struct finder *finder, uint64_t lane) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(finder->lane_ends, HASH_KEY(lane)));
}

static uint64_t thread_lane(const struct model *model, const struct job *job) {
  return hash_pair(JOB_POOL, model_pool_trip(model, job->pool_trip)->slot);
}

static struct unit describe(const struct finder *finder, uint32_t id) {
  const struct job *job = model_job(finder->model, id);
  const uint32_t parent = timeline_parent(finder->timeline, id);
  const bool timed = job_is_timer(job) || job->kind == JOB_POOL;
  struct unit unit = {.job = id,
                      .label = id,
                      .source = timed ? id : finder->source[parent],
                      .place = finder->timeline->units->len,
                      .earliest = MAX(finder->place_after[parent], lane_end(finder, lane_of(job))),
                      .started = job->started,
                      .identity = g_array_index(finder->timeline->identities, uint64_t, id),
                      .before = finder->sequence};
  /* A trip that had to wait for a thread comes after the one that had the thread. */
  if (job->kind == JOB_POOL &&
      model_pool_trip(finder->model, job->pool_trip)->started != job->created) {
    unit.earliest = MAX(unit.earliest, lane_end(finder, thread_lane(finder->model, job)));
  }
  if (job->queue == QUEUE_NONE) {
    unit.earliest = finder->alive_until;
  }
  unit.earliest = MAX(unit.earliest, MIN(unit.place, 1));
  return unit;
}

static void add_unit(struct finder *finder, const struct unit *unit) {
  const struct job *job = model_job(finder->model, unit->job);
  void *after = GUINT_TO_POINTER(unit->place + 1);
  if (job->kind == JOB_POOL) {
    g_hash_table_insert(finder->lane_ends, HASH_KEY(thread_lane(finder->model, job)), after);
  } else if (lane_of(job) != 0) {
    g_hash_table_insert(finder->lane_ends, HASH_KEY(lane_of(job)), after);
  }
  if (model_job_keeps_alive(finder->model, unit->started, unit->job)) {
    finder->alive_until = unit->place + 1;
  }
  finder->sequence = hash_pair(finder->sequence, unit->identity);
  g_array_append_vals(finder->timeline->units, unit, 1);
}

static void add_ghost(struct finder *finder, uint32_t id, uint32_t gone_from) {
  const struct job *job = model_job(finder->model, id);
  const bool could_run = job_is_timer(job) || job->kind == JOB_POOL || job->kind == JOB_IMMEDIATE;
  if (could_run && !job->housekeeping && job->started == NEVER) {
    struct unit ghost = describe(finder, id);
    ghost.place = gone_from;
    g_array_append_val(finder->timeline->ghosts, ghost);
  }
}

static bool begins_unit(const struct model *model, const struct step *step) {
  return step->kind == STEP_CALLBACK_START && step->frame == 0 &&
         !job_is_microtask(model_job(model, step->subject));
}

/* A reaction that runs none of the program's code may yet have lost a race to settle a promise.
 * But `allSettled` takes any order, and `all` and `catch` act only on a rejection. */
static bool may_have_lost(const struct model *model, const struct job *job) {
  const bool awaits_rejection = g_str_equal(job->api, "all") || g_str_equal(job->api, "catch");
  return job->kind == JOB_REACTION &&
         (job->origin == ORIGIN_PROGRAM || job->origin == ORIGIN_LIBRARY) &&
         !g_str_equal(job->api, "allSettled") &&
         (!awaits_rejection || model_promise(model, job->awaited)->rejected);
}

static bool step_matters(const struct model *model, const struct step *step) {
  switch (step->kind) {
  case STEP_OUTPUT:
    return step->frame != 0 || !model_output(model, step->subject)->foreign;
  case STEP_CALLBACK_START:
    return step->frame != 0 || may_have_lost(model, model_job(model, step->subject));
  default:
    return step->frame != 0 || step->kind == STEP_UNCAUGHT;
  }
}

/* Reads the callback that starts at `first`, and its microtasks. Returns the step after them. */
static uint32_t read_unit(struct finder *finder, uint32_t first) {
  const struct model *model = finder->model;
  struct unit unit = describe(finder, model_step(model, first)->running);
  unit.started = unit.ended = first;
  const bool asked_for = !model_job(model, unit.job)->housekeeping;
  /* What an abort does depends on the stage of Node's work that it meets. */
  bool matters = asked_for && finder->aborts;
  bool leads_on = false;
  uint32_t end = first;
  for (; end < model_step_count(model); end++) {
    const struct step *step = model_step(model, end);
    if (end > first && (step->kind == STEP_PHASE || begins_unit(model, step))) {
      break;
    }
    if (!matters && model_job(model, unit.label)->housekeeping) {
      unit.label = step->running != 0 ? step->running : unit.label;
    }
    matters |= step_matters(model, step);
    leads_on |= !step->housekeeping && (step->kind == STEP_WAIT || step->kind == STEP_ENQUEUE);
    unit.ended = step->running != 0 || step->kind == STEP_CALLBACK_END ? end : unit.ended;
  }
  /* A `resolve` that came too late does nothing at all. */
  matters |= asked_for && !leads_on;
  if (matters) {
    add_unit(finder, &unit);
  }
  finder->place_after[unit.job] = matters ? unit.place + 1 : unit.earliest;
  finder->source[unit.job] = matters ? 0 : unit.source;
  for (uint32_t i = first; i < end; i++) {
    const struct step *step = model_step(model, i);
    if (step->kind == STEP_CALLBACK_START) {
      g_array_index(finder->timeline->hosts, uint32_t, step->subject) = unit.job;
    } else if (step->kind == STEP_CANCEL) {
      add_ghost(finder, step->subject, unit.place + 1);
    }
  }
  return end;
}

void units_find(struct timeline *timeline) {
  const struct model *model = timeline->model;
  name_jobs(timeline);
  g_array_set_size(timeline->hosts, model_job_count(model) + 1);
  g_autofree uint32_t *place_after = g_new0(uint32_t, model_job_count(model) + 1);
  g_autofree uint32_t *source = g_new0(uint32_t, model_job_count(model) + 1);
  g_autoptr(GHashTable) lane_ends = g_hash_table_new(NULL, NULL);
  struct finder finder = {timeline,  model, place_after, source,
                          lane_ends, 0,     0,           hints_aborts(model)};
  for (uint32_t step = 0; step < model_step_count(model);) {
    const struct step *row = model_step(model, step);
    if (row->kind == STEP_CANCEL) {
      add_ghost(&finder, row->subject, timeline->units->len + 1);
    }
    step = row->kind == STEP_CALLBACK_START ? read_unit(&finder, step) : step + 1;
  }
  struct unit end = describe(&finder, 0);
  end.started = end.ended = model_step_count(model) - 1;
  for (uint32_t id = 1; id <= model_job_count(model); id++) {
    if (model_job(model, id)->ended == NEVER) {
      add_ghost(&finder, id, end.place + 1);
    }
  }
  g_array_append_val(timeline->units, end);
}
