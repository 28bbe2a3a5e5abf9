/* A unit gets ahead if those in its way come later, or if it comes sooner. Each move only
 * estimates what that takes: the run that follows shows what really happens. */
#include "race/moves.h"

#include "race/move_parts.h"

bool change_ticks(struct attempt *attempt, uint32_t moment, int64_t count) {
  const int64_t amount = schedule_amount(&attempt->schedule, CHOICE_TICK, moment, 0) + count;
  return moment != 0 && schedule_set(&attempt->schedule,
                                     (struct choice){CHOICE_TICK, moment, MIN(amount, UINT32_MAX)});
}

uint64_t usual_cost_us(const struct goal *goal, const struct attempt *attempt, uint32_t job) {
  const uint32_t number = job_of(goal, job)->pool_trip;
  const bool chosen = schedule_amount(&attempt->schedule, CHOICE_POOL, number, NEVER) != NEVER;
  const struct pool_trip *usual = chosen && number <= model_pool_trip_count(goal->usual->model)
                                      ? model_pool_trip(goal->usual->model, number)
                                      : trip_of(goal, job);
  return usual->finished != NEVER ? usual->finished_us - usual->started_us : 0;
}

bool change_trip_cost(const struct goal *goal, struct attempt *attempt, uint32_t job,
                      uint64_t cost_us) {
  const uint32_t number = job_of(goal, job)->pool_trip;
  const uint64_t usual_us = usual_cost_us(goal, attempt, job);
  /* A long job's time varies by a share of its length, in the next run too. */
  const uint64_t spread_us = usual_us >= LONG_TRIP_US ? usual_us / 2 : 0;
  const uint64_t delay_us = cost_us - MIN(cost_us, usual_us + spread_us);
  attempt->pool_delay_us = MIN(MAX(attempt->pool_delay_us, delay_us), UINT32_MAX);
  schedule_unset(&attempt->schedule, CHOICE_POLL, number);
  return schedule_set(
      &attempt->schedule,
      (struct choice){CHOICE_POOL, number, MIN(cost_us + 2 * spread_us, UINT32_MAX)});
}

/* Takes the ticks and fixed costs out of a stretch of the run, until `excess_us` is gone. */
bool change_shorten(const struct goal *goal, struct attempt *attempt, uint32_t timer,
                    int64_t excess_us) {
  const struct model *model = goal->run->model;
  const uint32_t from = job_of(goal, timer)->created;
  const uint32_t until = first_in_the_way(goal)->started;
  for (uint32_t i = attempt->schedule.count; i-- > 0 && excess_us >= 0;) {
    const struct choice choice = attempt->schedule.choices[i];
    if (choice.kind == CHOICE_TICK && choice.index > timeline_start_moment(goal->run, timer)) {
      excess_us -= (int64_t)(timeline_moment_us(goal->run, choice.index) -
                             timeline_moment_us(goal->run, choice.index - 1));
      schedule_unset(&attempt->schedule, CHOICE_TICK, choice.index);
    }
  }
  const struct unit *script = timeline_unit(goal->run, 0);
  const struct check *check = timeline_check(goal->run, timeline_unit(goal->run, 1)->started);
  if (excess_us >= 0 && from <= script->ended && check != NULL &&
      model_step(model, script->ended)->phase == PHASE_MAIN) {
    const struct check *first = &g_array_index(goal->run->checks, struct check, 0);
    excess_us -= (int64_t)(timeline_step_us(goal->run, first->step) -
                           timeline_step_us(goal->run, script->ended)) -
                 FAST_LOOP_START_US;
    schedule_set(&attempt->schedule,
                 (struct choice){CHOICE_COST, COST_LOOP_START, FAST_LOOP_START_US});
  }
  if (excess_us >= 0 && model_output_count(model, from) == 0 &&
      model_output_count(model, until) > 0) {
    excess_us -= FIRST_WRITE_US - FAST_FIRST_WRITE_US;
    schedule_set(&attempt->schedule,
                 (struct choice){CHOICE_COST, COST_FIRST_WRITE, FAST_FIRST_WRITE_US});
  }
  return excess_us < 0;
}

/* Starts the timer just after a millisecond mark. If the schedule has a later tick, that one is
 * moved here, so that the time stays the same from there on. */
bool change_realign(const struct goal *goal, struct attempt *attempt, uint32_t timer) {
  const uint32_t moment = timeline_start_moment(goal->run, timer);
  for (uint32_t i = 0; i < attempt->schedule.count; i++) {
    struct choice *later = &attempt->schedule.choices[i];
    if (later->kind == CHOICE_TICK && later->index > moment) {
      if (--later->amount == 0) {
        schedule_unset(&attempt->schedule, CHOICE_TICK, later->index);
      }
      return change_ticks(attempt, moment, 1);
    }
  }
  return schedule_amount(&attempt->schedule, CHOICE_TICK, moment, 0) > 0 ||
         change_ticks(attempt, moment, 1);
}

static const struct move {
  move_fn *make;
  unsigned manner;
} moves[MOVE_COUNT] = {
    {delay_long_trips, 0},
    {hasten_timer, FURTHER},
    {hasten_by_polls, 0},
    {delay_others, NEARER},
    {delay_others, 0},
    {delay_others, HURRY},
    {delay_others, HURRY | REALIGN},
    {hasten_by_time, 0},
    {delay_others, FURTHER},
    {hasten_by_time, REALIGN},
    {hasten_by_time, FLAT_OUT},
    {delay_others, OVERSLEEP},
    {delay_others, OVERSLEEP | FURTHER},
};

bool move_make(unsigned move, const struct goal *goal, struct attempt *attempt) {
  attempt->place = goal->place;
  attempt->rival = first_in_the_way(goal)->identity;
  return moves[move].make(goal, attempt, moves[move].manner);
}

uint64_t attempt_delay_us(const struct attempt *attempt) {
  uint64_t delay_us = 0;
  for (uint32_t i = 0; i < attempt->schedule.count; i++) {
    const struct choice *choice = &attempt->schedule.choices[i];
    delay_us += choice->kind == CHOICE_TICK ? (uint64_t)choice->amount * US_PER_MS : 0;
  }
  return MAX(delay_us, attempt->pool_delay_us);
}
