/* Moves that make the units in the way come later. */
#include "race/move_parts.h"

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
         change_shorten(goal, attempt, timer, excess_us) &&
         (!(manner & REALIGN) || change_realign(goal, attempt, timer));
}

/* Where a tick makes the timer start later. One inside a timers phase also holds back the timers
 * that fall due by it, for Node then waits a millisecond more. One before the phase does not. */
static uint32_t moment_to_delay(const struct goal *goal, uint32_t timer, unsigned manner) {
  if (!(manner & OVERSLEEP)) {
    return timeline_start_moment(goal->run, timer);
  }
  const uint32_t set = job_of(goal, timer)->created;
  const bool in_timers_phase = model_step(goal->run->model, set)->phase == PHASE_TIMERS;
  return in_timers_phase ? timeline_check(goal->run, set)->moment : 0;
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
  /* Without a head start the tie stays, but who wins it can change. */
  const bool ties = may_tie && job_of(goal, goal->unit->job)->due_ms == job_of(goal, timer)->due_ms;
  return (ties || has_head_start(goal, timer)) &&
         (count <= 0 || change_ticks(attempt, moment_to_delay(goal, timer, manner), count));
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
         change_trip_cost(goal, attempt, job, until_us - trip->started_us);
}

/* With `timers_only`, the rest are left for the unit to overtake. */
bool delay_those_in_the_way(const struct goal *goal, struct attempt *attempt, unsigned manner,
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

bool delay_others(const struct goal *goal, struct attempt *attempt, unsigned manner) {
  return delay_those_in_the_way(goal, attempt, manner, false);
}

/* Long trips end as measured, in another order in each run. So the unit and those after it are set
 * far enough apart for that not to matter. They would have been close, so it counts as no delay. */
bool delay_long_trips(const struct goal *goal, struct attempt *attempt,
                      [[maybe_unused]] unsigned manner) {
  const struct unit *other = first_in_the_way(goal);
  if (job_of(goal, goal->unit->job)->kind != JOB_POOL ||
      job_of(goal, other->job)->kind != JOB_POOL) {
    return false;
  }
  const uint64_t own_us = usual_cost_us(goal, attempt, goal->unit->job);
  const uint64_t others_us = usual_cost_us(goal, attempt, other->job);
  bool possible = MIN(own_us, others_us) >= LONG_TRIP_US && own_us < 2 * others_us;
  const uint64_t from_us = started_us(goal, other);
  for (uint32_t place = goal->place; possible && place < goal->run->units->len;
       place++, ++*goal->work) {
    const uint32_t job = timeline_unit(goal->run, place)->job;
    if (job_of(goal, job)->kind == JOB_POOL && trip_of(goal, job)->started_us < from_us) {
      const uint64_t until_us = from_us + (job == goal->unit->job ? 1 : 2) * own_us;
      possible =
          schedule_set(&attempt->schedule,
                       (struct choice){CHOICE_POOL, job_of(goal, job)->pool_trip,
                                       MIN(until_us - trip_of(goal, job)->started_us, UINT32_MAX)});
    }
  }
  return possible;
}
