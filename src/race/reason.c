#include "race/reason.h"

#include <string.h>

#include "explain/words.h"

enum { MAX_CAUSES = 3, POOL_STALL_US = 2 * US_PER_MS };

static const char *placed(struct words *words, uint32_t job) {
  if (job == 0) {
    return message("race.the_end");
  }
  return model_job(words->model, job)->site != 0 ? say_of(words, job, "why.placed")
                                                 : words_job(words, job);
}

static const char *tick_cause(struct words *words, const struct timeline *run,
                              const struct choice *tick) {
  const char *what = tick->amount == 1 ? message("race.ticks")
                                       : say(words, "race.stalls", "count", NUMBER(tick->amount));
  for (uint32_t job = 1; job < run->start_moments->len; job++) {
    if (timeline_start_moment(run, job) == tick->index) {
      return say_of(words, job, "race.before_timer", "what", what);
    }
  }
  for (uint32_t i = 0; i < run->checks->len; i++) {
    const struct check *check = &g_array_index(run->checks, struct check, i);
    if (check->moment >= tick->index) {
      return say(words, i == 0 ? "race.before_first_check" : "race.before_check", "what", what,
                 "turn", NUMBER(model_step(run->model, check->step)->turn));
    }
  }
  return what;
}

static uint64_t trip_us(const struct model *model, uint32_t number) {
  const struct pool_trip *trip =
      model_pool_trip(model, number <= model_pool_trip_count(model) ? number : 0);
  return trip->finished_us - trip->started_us;
}

static const char *cause(struct words *words, const struct timeline *run,
                         const struct timeline *usual, const struct choice *choice) {
  switch (choice->kind) {
  case CHOICE_TICK:
    return tick_cause(words, run, choice);
  case CHOICE_COST:
    return message(choice->index == COST_LOOP_START ? "race.fast_start"
                   : choice->index == COST_MODULES  ? "race.fast_modules"
                                                    : "race.fast_write");
  case CHOICE_HOLD:
    return message("race.held");
  default:
    break;
  }
  if (choice->index > model_pool_trip_count(run->model)) {
    return "";
  }
  const bool later =
      choice->kind == CHOICE_POOL && choice->amount > trip_us(usual->model, choice->index);
  return say_of(words, model_pool_trip(run->model, choice->index)->job,
                later ? "race.pool_later" : "race.pool_sooner");
}

static const char *causes(struct words *words, const struct timeline *run,
                          const struct timeline *usual, const struct schedule *schedule) {
  const char *text = "";
  unsigned count = 0;
  for (uint32_t i = 0; i < schedule->count; i++) {
    const char *next = cause(words, run, usual, &schedule->choices[i]);
    if (strstr(text, next) != NULL) {
      continue;
    }
    if (++count > MAX_CAUSES) {
      return say(words, "race.and_more", "causes", text);
    }
    text = count == 1 ? next : say(words, "race.and", "first", text, "second", next);
  }
  return count > 0 ? text : message("race.by_chance");
}

/* A millisecond mark can fall anywhere. A second one right behind it takes a real stall. */
static bool needs_stall(const struct timeline *run, const struct attempt *attempt) {
  const struct choice *last = NULL;
  for (uint32_t i = 0; i < attempt->schedule.count; i++) {
    const struct choice *choice = &attempt->schedule.choices[i];
    if (choice->kind != CHOICE_TICK) {
      continue;
    }
    if (choice->amount > 1 || (last != NULL && timeline_moment_us(run, choice->index - 1) <
                                                   timeline_moment_us(run, last->index) + 500)) {
      return true;
    }
    last = choice;
  }
  return attempt->pool_delay_us >= POOL_STALL_US;
}

/* Twins from one line are told apart by what they print. */
static const char *named(struct words *words, const struct unit *unit, bool with_output) {
  const uint32_t first = model_output_count(words->model, unit->started) + 1;
  const char *name = placed(words, unit->label);
  return with_output && first <= model_output_count(words->model, unit->ended)
             ? say(words, "race.printing", "job", name, "text", words_quote(words, first))
             : name;
}

static const char *overtakes(struct words *words, const struct unit *first,
                             struct words *other_words, const struct unit *second) {
  const bool twins = g_str_equal(named(words, first, false), named(other_words, second, false));
  return say(words, "race.overtakes", "a", named(words, first, twins), "b",
             named(other_words, second, twins));
}

void reason_fill(struct race_order *order, char **usual_reason, const struct timeline *run,
                 const struct timeline *usual, const struct attempt *attempt) {
  uint32_t place = 0;
  while (place + 1 < MIN(run->units->len, usual->units->len) &&
         timeline_unit(run, place)->identity == timeline_unit(usual, place)->identity) {
    place++;
  }
  const struct unit *winner = timeline_unit(run, place);
  const struct unit *loser = timeline_unit(usual, place);
  WORDS(here, run->model);
  WORDS(there, usual->model);
  const char *outcome = overtakes(&here, winner, &there, loser);
  /* An order that was reached by way of another parts from that one later on. */
  for (uint32_t later = attempt->place + 1; attempt->place > place && later < run->units->len;
       later++) {
    if (timeline_unit(run, later)->identity == attempt->rival) {
      outcome = say(
          &here, "race.and", "first", outcome, "second",
          overtakes(&here, timeline_unit(run, attempt->place), &here, timeline_unit(run, later)));
    }
  }
  order->reason = message_format("race.reason", "causes",
                                 causes(&here, run, usual, &attempt->schedule), "outcome", outcome);
  order->likelihood = needs_stall(run, attempt) ? RACE_STALL : RACE_POSSIBLE;
  order->step = winner->started;
  order->usual_step = loser->started;
  *usual_reason =
      message_format("race.reason_usual", "outcome", overtakes(&there, loser, &here, winner));
}
