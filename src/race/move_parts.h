/* What the moves are made of. Private to moves.c, delay.c and hasten.c. */
#pragma once

#include "explain/words.h"
#include "race/moves.h"

enum {
  MARGIN_US = 30, /* recorded times are a little coarser than the probe's */
  FIRST_WRITE_US = 2000,
  /* What a fast machine takes. */
  FAST_LOOP_START_US = 100,
  FAST_FIRST_WRITE_US = 300,
  FAST_TRIP_US = 20,
  MAX_CHAIN = 16,
};

enum manner {
  FURTHER = 1,    /* aim a millisecond beyond the estimate */
  REALIGN = 2,    /* a timer in the way starts just after a millisecond mark */
  HURRY = 4,      /* timers in the way lose because the loop is quick, not because they are late */
  FLAT_OUT = 8,   /* every pool trip on the way is as short as can be */
  NEARER = 16,    /* aim a millisecond short of the estimate */
  OVERSLEEP = 32, /* a timer in the way is set late because the loop woke late */
};

static inline const struct job *job_of(const struct goal *goal, uint32_t id) {
  return model_job(goal->run->model, id);
}

static inline const struct pool_trip *trip_of(const struct goal *goal, uint32_t id) {
  return model_pool_trip(goal->run->model, job_of(goal, id)->pool_trip);
}

static inline const struct unit *first_in_the_way(const struct goal *goal) {
  return timeline_unit(goal->run, goal->place);
}

static inline uint64_t started_us(const struct goal *goal, const struct unit *unit) {
  return timeline_step_us(goal->run, unit->started);
}

/* moves.c */
bool change_ticks(struct attempt *attempt, uint32_t moment, int64_t count);
uint64_t usual_cost_us(const struct goal *goal, const struct attempt *attempt, uint32_t job);
bool change_trip_cost(const struct goal *goal, struct attempt *attempt, uint32_t job,
                      uint64_t cost_us);
bool change_shorten(const struct goal *goal, struct attempt *attempt, uint32_t timer,
                    int64_t excess_us);
bool change_realign(const struct goal *goal, struct attempt *attempt, uint32_t timer);

typedef bool move_fn(const struct goal *goal, struct attempt *attempt, unsigned manner);

/* delay.c */
bool delay_those_in_the_way(const struct goal *goal, struct attempt *attempt, unsigned manner,
                            bool timers_only);
move_fn delay_others, delay_long_trips;

/* hasten.c */
move_fn hasten_timer, hasten_by_polls, hasten_by_time;
