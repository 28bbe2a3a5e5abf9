/* Who stood in which queue at any step, found without replaying. */
#include <string.h>

#include "model/internal.h"

enum { BITS_A_LEVEL = 5 };

struct lane_entry {
  uint32_t entered, left, job;
};

/* Lets a search pass over a stretch of entries. */
struct lane_block {
  uint32_t still_in, first_left, last_left;
};

void lane_init(struct lane *lane) {
  *lane = (struct lane){.entries = g_array_new(FALSE, FALSE, sizeof(struct lane_entry)),
                        .exits = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  for (int level = 0; level < LANE_LEVELS; level++) {
    lane->blocks[level] = g_array_new(FALSE, FALSE, sizeof(struct lane_block));
  }
}

void lane_done(struct lane *lane) {
  g_array_unref(lane->entries);
  g_array_unref(lane->exits);
  for (int level = 0; level < LANE_LEVELS; level++) {
    g_array_unref(lane->blocks[level]);
  }
}

static uint32_t block_entries(int level) { return 1U << (BITS_A_LEVEL * (level + 1)); }

static struct lane_block *block_of(const struct lane *lane, int level, uint32_t entry) {
  return ROW(lane->blocks[level], lane_block, entry / block_entries(level));
}

void queues_leave(struct model *model, uint32_t job, uint32_t step) {
  struct job_state *state = JOB_STATE(job);
  if (state->lane == 0) {
    return;
  }
  struct lane *lane = &model->lanes[state->lane - 1];
  ROW(lane->entries, lane_entry, state->lane_entry)->left = step;
  for (int level = 0; level < LANE_LEVELS; level++) {
    struct lane_block *block = block_of(lane, level, state->lane_entry);
    block->still_in--;
    block->first_left = MIN(block->first_left, step);
    block->last_left = step;
  }
  *NEW_ROW(lane->exits, uint32_t) = step;
  state->lane = 0;
}

void queues_enter(struct model *model, uint32_t job, enum queue queue, uint32_t step) {
  queues_leave(model, job, step);
  if (queue == QUEUE_NONE) {
    return;
  }
  const unsigned index = queue + (JOB(job)->housekeeping ? QUEUE_COUNT : 0);
  struct lane *lane = &model->lanes[index];
  for (int level = 0; level < LANE_LEVELS; level++) {
    if (lane->entries->len % block_entries(level) == 0) {
      *NEW_ROW(lane->blocks[level], struct lane_block) = (struct lane_block){.first_left = NEVER};
    }
    block_of(lane, level, lane->entries->len)->still_in++;
  }
  JOB_STATE(job)->lane = (uint8_t)(index + 1);
  JOB_STATE(job)->lane_entry = lane->entries->len;
  const struct lane_entry entry = {.entered = step, .left = NEVER, .job = job};
  *NEW_ROW(lane->entries, struct lane_entry) = entry;
}

static uint32_t lane_length(const struct lane *lane, uint32_t step) {
  return model_rows_until(lane->entries, step) - model_rows_until(lane->exits, step);
}

uint32_t model_queue_length(const struct model *model, uint32_t step, enum queue queue,
                            bool with_housekeeping) {
  return lane_length(&model->lanes[queue], step) +
         (with_housekeeping ? lane_length(&model->lanes[QUEUE_COUNT + queue], step) : 0);
}

/* The first few jobs in order of rank; those of equal rank stay in the order offered. */
struct selection {
  uint32_t *jobs, *ranks;
  uint32_t count, capacity;
};

static void offer(struct selection *best, uint32_t job, uint32_t rank) {
  uint32_t place = best->count;
  while (place > 0 && best->ranks[place - 1] > rank) {
    place--;
  }
  if (place == best->capacity) {
    return;
  }
  best->count = MIN(best->count + 1, best->capacity);
  const size_t moved_bytes = (best->count - place - 1) * sizeof job;
  memmove(best->jobs + place + 1, best->jobs + place, moved_bytes);
  memmove(best->ranks + place + 1, best->ranks + place, moved_bytes);
  best->jobs[place] = job;
  best->ranks[place] = rank;
}

/* Timers run list by list, so theirs is the order in which they did run; one that never did keeps
 * its place behind the one before. Close callbacks run newest first. */
static uint32_t rank_of(const struct job *job, enum queue queue, uint32_t entered,
                        uint32_t rank_before) {
  switch (queue) {
  case QUEUE_TIMERS:
  case QUEUE_POLL:
    return job->started != NEVER ? job->started : rank_before;
  case QUEUE_CLOSE:
    return NEVER - entered;
  default:
    return entered;
  }
}

/* How many entries from `entry` on need no look, since they had all left by `step`, or since none
 * of them left before `too_late`. */
static uint32_t entries_to_pass(const struct lane *lane, uint32_t entry, uint32_t step,
                                uint32_t too_late) {
  uint32_t count = 0;
  for (int level = 0; level < LANE_LEVELS && entry % block_entries(level) == 0; level++) {
    const struct lane_block *block = block_of(lane, level, entry);
    if ((block->still_in == 0 && block->last_left <= step) ||
        (too_late != NEVER && block->first_left >= too_late)) {
      count = block_entries(level);
    }
  }
  return count;
}

/* The step from which a timer that starts has no place in `best`, nor has one that follows the
 * timer of rank `rank_before` and never starts; or NEVER. Only published starts are in the lane. */
static uint32_t too_late_for(const struct model *model, const struct selection *best,
                             uint32_t rank_before) {
  const uint32_t worst = best->count == best->capacity ? best->ranks[best->count - 1] : NEVER;
  return worst <= MIN(rank_before, model->published) ? worst : NEVER;
}

static void select_from(const struct model *model, const struct lane *lane, enum queue queue,
                        uint32_t step, struct selection *best) {
  const bool first_in_first_out = queue != QUEUE_TIMERS && queue != QUEUE_CLOSE;
  const uint32_t entered = model_rows_until(lane->entries, step);
  uint32_t wanted = MIN(lane_length(lane, step), first_in_first_out ? best->capacity : NEVER);
  uint32_t rank = 0;
  for (uint32_t i = 0; wanted > 0 && i < entered;) {
    const uint32_t passed = entries_to_pass(
        lane, i, step, queue == QUEUE_TIMERS ? too_late_for(model, best, rank) : NEVER);
    const struct lane_entry *entry = ROW(lane->entries, lane_entry, i);
    if (passed == 0 && entry->left > step) {
      rank = rank_of(JOB(entry->job), queue, entry->entered, rank);
      offer(best, entry->job, rank);
      wanted--;
    }
    i += MAX(passed, 1);
  }
}

uint32_t model_queue_jobs(const struct model *model, uint32_t step, enum queue queue,
                          bool with_housekeeping, uint32_t *jobs, uint32_t capacity) {
  if (capacity == 0) {
    return 0;
  }
  g_autofree uint32_t *ranks = g_new(uint32_t, capacity);
  struct selection best = {.ranks = ranks, .capacity = capacity};
  best.jobs = jobs;
  select_from(model, &model->lanes[queue], queue, step, &best);
  if (with_housekeeping) {
    select_from(model, &model->lanes[QUEUE_COUNT + queue], queue, step, &best);
  }
  return best.count;
}
