/* Moves that make a unit come sooner. */
#include "race/move_parts.h"

/* The clock reaches the timer's due time before the last timers phase that could run it. */
bool hasten_timer(const struct goal *goal, struct attempt *attempt, unsigned manner) {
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
  return count > 0 && (same_list || delay_those_in_the_way(goal, attempt, manner, true)) &&
         change_ticks(attempt, check->moment, count);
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
bool hasten_by_polls(const struct goal *goal, struct attempt *attempt,
                     [[maybe_unused]] unsigned manner) {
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
bool hasten_by_time(const struct goal *goal, struct attempt *attempt, unsigned manner) {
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
    if (!change_trip_cost(goal, attempt, chain[i], manner & FLAT_OUT ? FAST_TRIP_US : share_us)) {
      return false;
    }
  }
  if (by_timer && (manner & FLAT_OUT)) {
    const struct unit *cause = timeline_unit(goal->run, goal->unit->earliest - 1);
    const int64_t needed_us = (int64_t)MAX(timeline_step_us(goal->run, cause->ended),
                                           timeline_step_us(goal->run, settled));
    change_shorten(goal, attempt, rival, needed_us + US_PER_MS - until_us);
  }
  return !(manner & REALIGN) || change_realign(goal, attempt, rival);
}
