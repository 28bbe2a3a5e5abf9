#include "view/digest.h"

#include "view/bisect.h"
#include "view/view.h"

enum { TIMING_STRIDE_STEPS = 4096, IDLE_KEPT_US = 500, UNSETTLED_ROWS = 1024 };

struct digest *digest_new(const struct model *model) {
  struct digest *digest = g_new(struct digest, 1);
  *digest = (struct digest){
      .model = model,
      .timers = ids_new(),
      .slots = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
      .squeezed_us = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(uint64_t)), 1),
      .listings = g_ptr_array_new_with_free_func((GDestroyNotify)listing_free),
      .site_ranks = g_byte_array_new(),
      .axis_steps = ids_new(),
      .unstarted_trips = ids_new(),
      .timings = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(struct timing)), 1),
  };
  console_lines_init(&digest->console, model);
  promise_index_init(&digest->promises, model);
  return digest;
}

void digest_free(struct digest *digest) {
  if (digest == NULL) {
    return;
  }
  GArray *arrays[] = {digest->timers, digest->squeezed_us, digest->timings, digest->unstarted_trips,
                      digest->axis_steps};
  for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
    g_array_unref(arrays[i]);
  }
  g_ptr_array_unref(digest->slots);
  g_ptr_array_unref(digest->listings);
  g_byte_array_unref(digest->site_ranks);
  console_lines_done(&digest->console);
  promise_index_done(&digest->promises);
  g_free(digest);
}

struct listing *digest_listing(struct digest *digest, uint32_t file) {
  g_ptr_array_set_size(digest->listings, (gint)MAX(digest->listings->len, file + 1));
  if (digest->listings->pdata[file] == NULL) {
    digest->listings->pdata[file] = listing_new(model_file(digest->model, file));
  }
  return digest->listings->pdata[file];
}

/* One call can lead to jobs of several kinds. It takes the colour of the one it most plainly asks
 * for: a job it made itself, or else one for the loop rather than a microtask on the way there. */
static void colour_call(struct digest *digest, uint32_t id) {
  const struct job *job = model_job(digest->model, id);
  const guint8 rank = job->origin == ORIGIN_PROGRAM ? 3 : job->queue >= QUEUE_TIMERS ? 2 : 1;
  while (digest->site_ranks->len <= job->site) {
    g_byte_array_append(digest->site_ranks, &(guint8){0}, 1);
  }
  if (rank > digest->site_ranks->data[job->site]) {
    digest->site_ranks->data[job->site] = rank;
    const struct site *site = model_site(digest->model, job->site);
    listing_colour_call(digest_listing(digest, site->file), site, view_job_ink(digest->model, id));
  }
}

/* Not the timers and ticks that Node sets up for itself while it serves a call. */
static bool is_asked_for(const struct job *job) {
  return job->site != 0 && !job->housekeeping &&
         (job->origin == ORIGIN_PROGRAM || job->function != 0 || job->kind == JOB_ADOPT ||
          job->kind == JOB_POOL || job->kind == JOB_HANDLE);
}

static void take_jobs(struct digest *digest, uint32_t step_count, uint32_t again) {
  for (uint32_t id = digest->jobs - MIN(digest->jobs, again) + 1;
       id <= model_job_count(digest->model); id++) {
    const struct job *job = model_job(digest->model, id);
    if (job->created >= step_count && job->created != NEVER) {
      break;
    }
    if (is_asked_for(job) && view_job_ink(digest->model, id) != INK_PLAIN) {
      colour_call(digest, id);
    }
    digest->uses_pool |= job->kind == JOB_POOL && !job->housekeeping;
    if (id > digest->jobs) {
      promise_index_take_job(&digest->promises, id);
      digest->jobs = id;
    }
  }
}

static void place_trip(struct digest *digest, uint32_t id) {
  const struct pool_trip *trip = model_pool_trip(digest->model, id);
  while (digest->slots->len <= trip->slot) {
    g_ptr_array_add(digest->slots, ids_new());
  }
  GArray *trips = digest->slots->pdata[trip->slot];
  guint place = trips->len;
  while (place > 0 &&
         model_pool_trip(digest->model, ids_get(trips, place - 1))->started_us > trip->started_us) {
    place--;
  }
  g_array_insert_val(trips, place, id);
}

static void take_trips(struct digest *digest) {
  GArray *unstarted = digest->unstarted_trips;
  while (digest->trips < model_pool_trip_count(digest->model)) {
    const uint32_t id = ++digest->trips;
    g_array_append_val(unstarted, id);
  }
  guint kept = 0;
  for (guint i = 0; i < unstarted->len; i++) {
    const uint32_t id = ids_get(unstarted, i);
    if (model_pool_trip(digest->model, id)->started == NEVER) {
      ids_set(unstarted, kept++, id);
    } else {
      place_trip(digest, id);
    }
  }
  g_array_set_size(unstarted, kept);
}

/* A wait in which the pool works is kept to scale, so that its threads can be compared. */
static uint64_t idle_to_squeeze_us(const struct digest *digest, const struct poll_wait *wait) {
  if (wait->woke == NEVER) {
    return 0;
  }
  const uint64_t began_us = model_step(digest->model, wait->began)->time_us;
  const uint64_t waited_us = model_step(digest->model, wait->woke)->time_us - began_us;
  for (uint32_t slot = 0; slot < digest->slots->len; slot++) {
    if (digest_busy_trip(digest, slot, wait->began) != 0) {
      return 0;
    }
  }
  return waited_us > IDLE_KEPT_US ? waited_us - IDLE_KEPT_US : 0;
}

static void take_waits(struct digest *digest, uint32_t step_count) {
  GArray *squeezed = digest->squeezed_us;
  while (squeezed->len <= model_poll_wait_count(digest->model) &&
         model_poll_wait(digest->model, squeezed->len)->began < step_count &&
         !digest_is_waiting(digest, squeezed->len, step_count - 1)) {
    const uint64_t total_us =
        g_array_index(squeezed, uint64_t, squeezed->len - 1) +
        idle_to_squeeze_us(digest, model_poll_wait(digest->model, squeezed->len));
    g_array_append_val(squeezed, total_us);
  }
}

static void take_steps(struct digest *digest, uint32_t step_count) {
  for (; digest->steps < step_count; digest->steps++) {
    const struct step *step = model_step(digest->model, digest->steps);
    promise_index_take_step(&digest->promises, digest->steps);
    if (step->kind == STEP_CALLBACK_START && !step->housekeeping &&
        model_job(digest->model, step->subject)->queue == QUEUE_TIMERS) {
      g_array_append_val(digest->timers, step->subject);
    }
  }
  while (digest->timings->len * TIMING_STRIDE_STEPS <= step_count) {
    const struct timing timing =
        digest_timing(digest, digest->timings->len * TIMING_STRIDE_STEPS - 1);
    g_array_append_val(digest->timings, timing);
  }
}

void digest_update(struct digest *digest) {
  const uint32_t step_count = model_step_count(digest->model);
  if (step_count == digest->steps) {
    return;
  }
  console_lines_update(&digest->console, step_count - 1);
  /* What seemed to be housekeeping can prove to be the program's: soon as a rule, but at any time.
   */
  const uint32_t again = model_run(digest->model)->finished ? NEVER : UNSETTLED_ROWS;
  take_jobs(digest, step_count, again);
  promise_index_take_promises(&digest->promises, step_count, again);
  take_trips(digest);
  take_waits(digest, step_count);
  take_steps(digest, step_count);
}

struct timing digest_timing(const struct digest *digest, uint32_t step) {
  struct timing timing = g_array_index(digest->timings, struct timing, step / TIMING_STRIDE_STEPS);
  timing_advance(&timing, digest->model, step + 1);
  return timing;
}

static uint64_t wait_began(const void *model, uint32_t index) {
  return model_poll_wait(model, index + 1)->began;
}

uint32_t digest_last_wait(const struct digest *digest, uint32_t step) {
  return bisect(model_poll_wait_count(digest->model), wait_began, digest->model, step);
}

bool digest_is_waiting(const struct digest *digest, uint32_t wait, uint32_t step) {
  const struct poll_wait *row = model_poll_wait(digest->model, wait);
  const struct step *now = model_step(digest->model, step);
  return wait != 0 && row->woke > step && now->phase == PHASE_POLL &&
         now->turn == model_step(digest->model, row->began)->turn;
}

struct slot {
  const struct model *model;
  const GArray *trips;
};

static uint64_t trip_started(const void *context, uint32_t index) {
  const struct slot *slot = context;
  return model_pool_trip(slot->model, ids_get(slot->trips, index))->started;
}

uint32_t digest_trips_started(const struct digest *digest, uint32_t slot, uint32_t step) {
  if (slot >= digest->slots->len) {
    return 0;
  }
  const struct slot context = {digest->model, digest->slots->pdata[slot]};
  return bisect(context.trips->len, trip_started, &context, step);
}

uint32_t digest_busy_trip(const struct digest *digest, uint32_t slot, uint32_t step) {
  const uint32_t started = digest_trips_started(digest, slot, step);
  const uint32_t id = started > 0 ? ids_get(digest->slots->pdata[slot], started - 1) : 0;
  return id != 0 && model_pool_trip(digest->model, id)->finished > step ? id : 0;
}
