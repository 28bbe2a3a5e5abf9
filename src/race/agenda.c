#include "race/agenda.h"

#include "race/hints.h"

enum {
  ENTRIES_PER_RUN = 16,
  /* Where times are measured, a schedule does not give the same run twice, and may miss. */
  PLANS_IF_MEASURED = 3,
  MAX_WORK = 1000000, /* for the planning from one run */
  /* No move shifts a unit by more than the window and this, which covers the fixed costs. */
  REACH_BEYOND_WINDOW_US = 4 * US_PER_MS,
};

struct entry {
  uint64_t goal;
  uint64_t rank; /* the lowest goes first, so an order is found by its likeliest schedule */
  struct attempt attempt;
};

struct agenda {
  uint64_t window_us;
  uint64_t capacity, added;
  unsigned plans_a_goal;
  GSequence *entries;
  GHashTable *reached; /* goals, each the hash of a sequence's beginning */
  GHashTable *planned; /* from a goal to the number of runs that it was planned from */
  GHashTable *tried;   /* tokens */
  bool overflowed, beyond_window;
};

struct agenda *agenda_new(uint32_t window_ms, uint32_t max_runs) {
  struct agenda *agenda = g_new(struct agenda, 1);
  *agenda = (struct agenda){.window_us = (uint64_t)window_ms * US_PER_MS,
                            .capacity = (uint64_t)max_runs * ENTRIES_PER_RUN,
                            .entries = g_sequence_new(g_free),
                            .reached = g_hash_table_new(NULL, NULL),
                            .planned = g_hash_table_new(NULL, NULL),
                            .tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  g_hash_table_add(agenda->tried, g_strdup(SCHEDULE_USUAL));
  return agenda;
}

void agenda_free(struct agenda *agenda) {
  g_sequence_free(agenda->entries);
  g_hash_table_unref(agenda->reached);
  g_hash_table_unref(agenda->planned);
  g_hash_table_unref(agenda->tried);
  g_free(agenda);
}

static int compare_rank(const void *left, const void *right, [[maybe_unused]] void *data) {
  const uint64_t a = ((const struct entry *)left)->rank;
  const uint64_t b = ((const struct entry *)right)->rank;
  return (a > b) - (a < b);
}

static void insert(struct agenda *agenda, uint64_t goal, uint64_t cost,
                   const struct attempt *attempt) {
  const struct entry entry = {goal, cost << 32 | ++agenda->added, *attempt};
  g_sequence_insert_sorted(agenda->entries, g_memdup2(&entry, sizeof entry), compare_rank, NULL);
  if ((uint64_t)g_sequence_get_length(agenda->entries) > agenda->capacity) {
    g_sequence_remove(g_sequence_iter_prev(g_sequence_get_end_iter(agenda->entries)));
    agenda->overflowed = true;
  }
}

/* No sequence has this hash. */
static const uint64_t no_goal = 1;

void agenda_add(struct agenda *agenda, const struct attempt *attempt) {
  insert(agenda, no_goal, 0, attempt);
}

static void plan_goal(struct agenda *agenda, const struct goal *goal, const struct attempt *base) {
  const uint64_t key =
      hash_pair(timeline_unit(goal->run, goal->place)->before, goal->unit->identity);
  const unsigned plans = GPOINTER_TO_UINT(g_hash_table_lookup(agenda->planned, HASH_KEY(key)));
  if (g_hash_table_contains(agenda->reached, HASH_KEY(key)) || plans >= agenda->plans_a_goal) {
    return;
  }
  /* No move makes modules load any quicker, but no rule of the loop says how long they take. */
  agenda->beyond_window |= goal->run->paid_for_modules;
  for (unsigned move = 0; move < MOVE_COUNT; move++) {
    struct attempt attempt = *base;
    if (!move_make(move, goal, &attempt)) {
      continue;
    }
    const uint64_t delay_us = attempt_delay_us(&attempt);
    if (delay_us > agenda->window_us) {
      agenda->beyond_window = true;
    } else {
      g_hash_table_insert(agenda->planned, HASH_KEY(key), GUINT_TO_POINTER(plans + 1));
      insert(agenda, key, (delay_us + US_PER_MS - 1) / US_PER_MS + move / 4, &attempt);
    }
  }
}

/* Tries the unit at each earlier place, until those are too far back in time. */
static void plan_unit(struct agenda *agenda, struct goal goal, const struct attempt *base) {
  const struct timeline *run = goal.run;
  const uint32_t end = MIN(goal.unit->place, run->units->len);
  for (goal.place = end; goal.place-- > MAX(goal.unit->earliest, 1) && *goal.work < MAX_WORK;) {
    ++*goal.work;
    plan_goal(agenda, &goal, base);
    const uint64_t nearest_us = timeline_step_us(run, timeline_unit(run, end - 1)->started);
    const uint64_t here_us = timeline_step_us(run, timeline_unit(run, goal.place)->started);
    const bool measured = model_job(run->model, goal.unit->job)->kind == JOB_POOL;
    if (!measured && nearest_us - here_us > agenda->window_us + REACH_BEYOND_WINDOW_US) {
      break;
    }
  }
}

void agenda_learn(struct agenda *agenda, const struct timeline *run, const struct timeline *usual,
                  const struct attempt *attempt) {
  /* With modules quick to load, moves can reach what they could not from the same sequence. */
  bool is_new = hints_is_measured(run->model) ||
                schedule_amount(&attempt->schedule, CHOICE_COST, COST_MODULES, NEVER) != NEVER;
  agenda->plans_a_goal = is_new ? PLANS_IF_MEASURED : 1;
  for (uint32_t place = 0; place < run->units->len; place++) {
    const struct unit *unit = timeline_unit(run, place);
    is_new |= g_hash_table_add(agenda->reached, HASH_KEY(hash_pair(unit->before, unit->identity)));
  }
  uint64_t work = 0;
  const GArray *lists[] = {run->units, run->ghosts};
  for (size_t list = 0; is_new && list < G_N_ELEMENTS(lists); list++) {
    for (uint32_t i = 0; i < lists[list]->len; i++) {
      const struct unit *unit = &g_array_index(lists[list], struct unit, i);
      plan_unit(agenda, (struct goal){.run = run, .usual = usual, .unit = unit, .work = &work},
                attempt);
    }
  }
  agenda->overflowed |= work >= MAX_WORK;
}

static struct entry *first_entry(const struct agenda *agenda) {
  return g_sequence_get(g_sequence_get_begin_iter(agenda->entries));
}

static void drop_first(struct agenda *agenda) {
  g_sequence_remove(g_sequence_get_begin_iter(agenda->entries));
}

uint64_t agenda_next_goal(struct agenda *agenda) {
  for (; !g_sequence_is_empty(agenda->entries); drop_first(agenda)) {
    const struct entry *entry = first_entry(agenda);
    g_autofree char *token = schedule_token(&entry->attempt.schedule);
    if (entry->goal == no_goal ||
        (!g_hash_table_contains(agenda->tried, token) &&
         !g_hash_table_contains(agenda->reached, HASH_KEY(entry->goal)))) {
      return entry->goal;
    }
  }
  return 0;
}

struct attempt agenda_take(struct agenda *agenda) {
  const struct attempt attempt = first_entry(agenda)->attempt;
  drop_first(agenda);
  g_hash_table_add(agenda->tried, schedule_token(&attempt.schedule));
  return attempt;
}

bool agenda_overflowed(const struct agenda *agenda) { return agenda->overflowed; }

bool agenda_saw_beyond_window(const struct agenda *agenda) { return agenda->beyond_window; }
