/* A unit gets ahead if those in its way come later, or if it comes sooner. Each move only
 * estimates what that takes: the run that follows shows what really happens. */
#include "race/moves.h"

#include "explain/words.h"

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
  FURTHER = 1,  /* aim a millisecond beyond the estimate */
  REALIGN = 2,  /* a timer in the way starts just after a millisecond mark */
  HURRY = 4,    /* timers in the way lose because the loop is quick, not because they are late */
  FLAT_OUT = 8, /* every pool trip on the way is as short as can be */
  NEARER = 16,  /* aim a millisecond short of the estimate */
};

static const struct job *job_of(const struct goal *goal, uint32_t id) {
  return model_job(goal->run->model, id);
}

static const struct pool_trip *trip_of(const struct goal *goal, uint32_t id) {
  return model_pool_trip(goal->run->model, job_of(goal, id)->pool_trip);
}

static const struct unit *first_in_the_way(const struct goal *goal) {
  return timeline_unit(goal->run, goal->place);
}

static uint64_t started_us(const struct goal *goal, const struct unit *unit) {
  return timeline_step_us(goal->run, unit->started);
}

static bool add_ticks(struct attempt *attempt, uint32_t moment, int64_t count) {
  const int64_t amount = schedule_amount(&attempt->schedule, CHOICE_TICK, moment, 0) + count;
  return moment != 0 && schedule_set(&attempt->schedule,
                                     (struct choice){CHOICE_TICK, moment, MIN(amount, UINT32_MAX)});
}

static bool set_trip_cost(const struct goal *goal, struct attempt *attempt, uint32_t job,
                          uint64_t cost_us) {
  const uint32_t number = job_of(goal, job)->pool_trip;
  const bool chosen = schedule_amount(&attempt->schedule, CHOICE_POOL, number, NEVER) != NEVER;
  const struct pool_trip *usual = chosen && number <= model_pool_trip_count(goal->usual->model)
                                      ? model_pool_trip(goal->usual->model, number)
                                      : trip_of(goal, job);
  const uint64_t usual_us = usual->finished != NEVER ? usual->finished_us - usual->started_us : 0;
  /* A long job's time varies by a share of its length, in the next run too. */
  const uint64_t spread_us = usual_us >= LONG_TRIP_US ? usual_us / 2 : 0;
  const uint64_t delay_us = cost_us - MIN(cost_us, usual_us + spread_us);
  attempt->pool_delay_us = MIN(MAX(attempt->pool_delay_us, delay_us), UINT32_MAX);
  schedule_unset(&attempt->schedule, CHOICE_POLL, number);
  return schedule_set(
      &attempt->schedule,
      (struct choice){CHOICE_POOL, number, MIN(cost_us + 2 * spread_us, UINT32_MAX)});
}

/* When the loop settled on the first in the way. Timers go by the time at which their phase began.
 */
static uint64_t chosen_us(const struct goal *goal) {
  const struct unit *other = first_in_the_way(goal);
  const struct check *check = timeline_check(goal->run, other->started);
  const bool by_check = check != NULL && job_is_timer(job_of(goal, other->job));
  return timeline_step_us(goal->run, by_check ? check->step : other->started);
}

/* When the unit could run if nothing were in its way. */
static uint64_t ready_us(const struct goal *goal) {
  const struct job *job = job_of(goal, goal->unit->job);
  if (job_is_timer(job)) {
    return job->due_ms * US_PER_MS;
  }
  const uint64_t turn_us = chosen_us(goal);
  if (goal->unit->started == NEVER) {
    return turn_us + (job->kind == JOB_POOL ? 2 * US_PER_MS : 0);
  }
  if (job->kind == JOB_POOL && job->created < first_in_the_way(goal)->started) {
    return MAX(turn_us, trip_of(goal, goal->unit->job)->finished_us);
  }
  uint64_t time_us = started_us(goal, goal->unit);
  for (uint32_t place = goal->place; place < goal->unit->place; place++, ++*goal->work) {
    const struct unit *other = timeline_unit(goal->run, place);
    time_us -= timeline_step_us(goal->run, other->ended) - started_us(goal, other);
  }
  const uint64_t lead_us = started_us(goal, first_in_the_way(goal)) - turn_us;
  return time_us - lead_us;
}

/* Whether the unit's time hangs on something that was under way before `timer` was set. If not, a
 * later start of the timer delays the unit just as much. */
static bool has_head_start(const struct goal *goal, uint32_t timer) {
  const uint32_t set = job_of(goal, timer)->created;
  for (uint32_t id = goal->unit->job; id != 0 && job_of(goal, id)->started > set;
       id = timeline_parent(goal->run, id), ++*goal->work) {
    const struct job *job = job_of(goal, id);
    if (job->created < set) {
      return job_is_timer(job) || job->kind == JOB_POOL;
    }
  }
  return false;
}

/* Takes the ticks and fixed costs out of a stretch of the run, until `excess_us` is gone. */
static bool shorten(const struct goal *goal, struct attempt *attempt, uint32_t timer,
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
static bool realign(const struct goal *goal, struct attempt *attempt, uint32_t timer) {
  const uint32_t moment = timeline_start_moment(goal->run, timer);
  for (uint32_t i = 0; i < attempt->schedule.count; i++) {
    struct choice *later = &attempt->schedule.choices[i];
    if (later->kind == CHOICE_TICK && later->index > moment) {
      if (--later->amount == 0) {
        schedule_unset(&attempt->schedule, CHOICE_TICK, later->index);
      }
      return add_ticks(attempt, moment, 1);
    }
  }
  return schedule_amount(&attempt->schedule, CHOICE_TICK, moment, 0) > 0 ||
         add_ticks(attempt, moment, 1);
}

/* The loop gets to the unit before the timer's delay is over. */
static bool outrun_timer(const struct goal *goal, struct attempt *attempt, uint32_t timer,
                         unsigned manner) {
  const struct job *job = job_of(goal, timer);
  const struct job *own = job_of(goal, goal->unit->job);
  uint64_t from_us = (job->due_ms - job->delay_ms) * US_PER_MS;
  if (manner & REALIGN) {
    from_us = timeline_moment_us(goal->run, timeline_start_moment(goal->run, timer));
  }
  uint64_t until_us = ready_us(goal);
  if (job_is_timer(own)) {
    const uint32_t moment = timeline_start_moment(goal->run, goal->unit->job);
    until_us = timeline_moment_us(goal->run, moment) + (uint64_t)own->delay_ms * US_PER_MS;
  }
  const int64_t excess_us = (int64_t)(until_us - from_us) - (int64_t)job->delay_ms * US_PER_MS;
  return (!job_is_timer(own) || own->delay_ms < job->delay_ms) &&
         shorten(goal, attempt, timer, excess_us) &&
         (!(manner & REALIGN) || realign(goal, attempt, timer));
}

/* `added` counts the ticks that have put earlier timers off, and this one with them. */
static bool put_timer_off(const struct goal *goal, struct attempt *attempt, uint32_t timer,
                          unsigned manner, int64_t *added) {
  /* Of two timers that are due together either may be first. */
  const bool may_tie = job_is_timer(job_of(goal, goal->unit->job));
  const int64_t count = (int64_t)(ready_us(goal) / US_PER_MS - job_of(goal, timer)->due_ms) +
                        !may_tie + ((manner & FURTHER) != 0) - ((manner & NEARER) != 0) - *added;
  if ((manner & NEARER) && count <= 0 && *added == 0) {
    return false;
  }
  *added += MAX(count, 0);
  return has_head_start(goal, timer) &&
         (count <= 0 || add_ticks(attempt, timeline_start_moment(goal->run, timer), count));
}

static bool put_trip_off(const struct goal *goal, struct attempt *attempt, uint32_t job,
                         unsigned manner) {
  /* Poll wakes for a timer anywhere in the millisecond in which it is due. */
  const unsigned extra_ms = job_is_timer(job_of(goal, goal->unit->job)) + ((manner & FURTHER) != 0);
  uint64_t until_us = ready_us(goal) + (uint64_t)extra_ms * US_PER_MS;
  if (goal->unit->started != NEVER) {
    const uint64_t actual_us = started_us(goal, goal->unit);
    until_us = manner & FURTHER ? MAX(until_us, actual_us) : MIN(until_us, actual_us);
  }
  until_us = MAX(until_us, started_us(goal, first_in_the_way(goal))) + MARGIN_US;
  /* Trips are called back in the order in which they finish, however late the poll is. */
  const struct job *own = job_of(goal, goal->unit->job);
  if (own->kind == JOB_POOL && own->started != NEVER && !(manner & FURTHER)) {
    until_us = trip_of(goal, goal->unit->job)->finished_us + MARGIN_US;
  }
  const struct pool_trip *trip = trip_of(goal, job);
  return until_us <= trip->finished_us ||
         set_trip_cost(goal, attempt, job, until_us - trip->started_us);
}

/* With `timers_only`, the rest are left for the unit to overtake. */
static bool clear_the_way(const struct goal *goal, struct attempt *attempt, unsigned manner,
                          bool timers_only) {
  int64_t added = 0;
  const uint32_t end = MIN(goal->unit->place, goal->run->units->len);
  for (uint32_t place = goal->place; place < end; place++, ++*goal->work) {
    const struct unit *other = timeline_unit(goal->run, place);
    const bool by_timer = job_is_timer(job_of(goal, other->source));
    const bool ends_run = job_of(goal, other->job)->queue == QUEUE_NONE && place > goal->place;
    if (other->earliest > goal->place || ends_run || (timers_only && !by_timer)) {
      continue;
    }
    const bool cleared = other->source == 0 ? false
                         : !by_timer        ? put_trip_off(goal, attempt, other->source, manner)
                         : manner & HURRY
                             ? outrun_timer(goal, attempt, other->source, manner)
                             : put_timer_off(goal, attempt, other->source, manner, &added);
    if (!cleared) {
      return false;
    }
  }
  return true;
}

static bool delay_others(const struct goal *goal, struct attempt *attempt, unsigned manner) {
  return clear_the_way(goal, attempt, manner, false);
}

/* The clock reaches the timer's due time before the last timers phase that could run it. */
static bool hasten_timer(const struct goal *goal, struct attempt *attempt, unsigned manner) {
  const struct job *timer = job_of(goal, goal->unit->source);
  const struct unit *previous = timeline_unit(goal->run, goal->place - 1);
  const struct job *last = job_of(goal, previous->job);
  /* Node runs all that are due in the list of one delay before it looks at another. */
  const bool same_list = job_is_timer(last) && last->delay_ms == timer->delay_ms &&
                         job_is_timer(job_of(goal, first_in_the_way(goal)->job));
  const struct check *check =
      timeline_check(goal->run, (same_list ? previous : first_in_the_way(goal))->started);
  if (!job_is_timer(timer) || check == NULL || check->step < timer->created ||
      (check->step < previous->started && !job_is_timer(last))) {
    return false;
  }
  const int64_t count =
      (int64_t)(timer->due_ms - timeline_moment_us(goal->run, check->moment) / US_PER_MS);
  return count > 0 && (same_list || clear_the_way(goal, attempt, manner, true)) &&
         add_ticks(attempt, check->moment, count);
}

/* The pool trips that lead to the unit and began after its cause, newest first. */
static uint32_t find_chain(const struct goal *goal, uint32_t chain[MAX_CHAIN]) {
  const uint32_t since = timeline_unit(goal->run, goal->unit->earliest - 1)->ended;
  uint32_t count = 0;
  for (uint32_t id = goal->unit->source; count < MAX_CHAIN && id != 0;
       id = timeline_parent(goal->run, id), ++*goal->work) {
    const struct job *job = job_of(goal, id);
    if (job->started <= since || job_is_timer(job)) {
      break;
    }
    if (job->kind == JOB_POOL && trip_of(goal, id)->started != NEVER) {
      chain[count++] = id;
    }
  }
  return count;
}

/* Each trip needs a poll of its own, and the last is done for the last poll that comes in time. */
static bool hasten_by_polls(const struct goal *goal, struct attempt *attempt,
                            G_GNUC_UNUSED unsigned manner) {
  uint32_t chain[MAX_CHAIN];
  const uint32_t count = find_chain(goal, chain);
  const int64_t last_poll = timeline_polls_by(goal->run, first_in_the_way(goal)->started);
  const struct unit *previous = timeline_unit(goal->run, goal->place - 1);
  if (count == 0 || job_of(goal, first_in_the_way(goal)->job)->kind == JOB_POOL ||
      (last_poll == timeline_polls_by(goal->run, previous->started) &&
       job_of(goal, previous->job)->queue != QUEUE_POLL)) {
    return false;
  }
  int64_t poll = timeline_polls_by(goal->run, job_of(goal, chain[count - 1])->created);
  for (uint32_t i = count; i-- > 0;) {
    const struct job *job = job_of(goal, chain[i]);
    const int64_t actual = timeline_polls_by(goal->run, job->started);
    const int64_t wanted = last_poll - i;
    const bool in_time = job->started != NEVER && actual <= wanted;
    if (!in_time && (wanted <= poll ||
                     !schedule_set(&attempt->schedule,
                                   (struct choice){CHOICE_POLL, job->pool_trip, wanted - poll}))) {
      return false;
    }
    poll = in_time ? actual : wanted;
  }
  return true;
}

/* While the loop waits for a timer or another trip, the trips share the time that is left. */
static bool hasten_by_time(const struct goal *goal, struct attempt *attempt, unsigned manner) {
  uint32_t chain[MAX_CHAIN];
  uint32_t count = find_chain(goal, chain);
  const uint32_t rival = first_in_the_way(goal)->source;
  const bool by_timer = job_is_timer(job_of(goal, rival));
  if (count == 0 || rival == 0 || (!by_timer && (manner & REALIGN))) {
    return false;
  }
  const uint32_t settled = timeline_unit(goal->run, goal->place - 1)->started;
  while (!(manner & FLAT_OUT) && count > 1 && job_of(goal, chain[count - 1])->started < settled) {
    count--;
  }
  const int64_t until_us = (int64_t)(by_timer ? job_of(goal, rival)->due_ms * US_PER_MS
                                              : trip_of(goal, rival)->finished_us);
  const int64_t left_us = until_us - (int64_t)trip_of(goal, chain[count - 1])->started_us;
  const int64_t share_us = left_us / count - 2 * MARGIN_US;
  if (share_us < FAST_TRIP_US && !(manner & FLAT_OUT)) {
    return false;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (!set_trip_cost(goal, attempt, chain[i], manner & FLAT_OUT ? FAST_TRIP_US : share_us)) {
      return false;
    }
  }
  if (by_timer && (manner & FLAT_OUT)) {
    const struct unit *cause = timeline_unit(goal->run, goal->unit->earliest - 1);
    const int64_t needed_us = (int64_t)MAX(timeline_step_us(goal->run, cause->ended),
                                           timeline_step_us(goal->run, settled));
    shorten(goal, attempt, rival, needed_us + US_PER_MS - until_us);
  }
  return !(manner & REALIGN) || realign(goal, attempt, rival);
}

static const struct move {
  bool (*make)(const struct goal *goal, struct attempt *attempt, unsigned manner);
  unsigned manner;
} moves[MOVE_COUNT] = {
    {hasten_timer, FURTHER},    {hasten_by_polls, 0},    {delay_others, NEARER},
    {delay_others, 0},          {delay_others, HURRY},   {delay_others, HURRY | REALIGN},
    {hasten_by_time, 0},        {delay_others, FURTHER}, {hasten_by_time, REALIGN},
    {hasten_by_time, FLAT_OUT},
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
