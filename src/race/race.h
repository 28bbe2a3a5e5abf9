/* Finds every order that timing allows a program, by running it under other schedules. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <uv.h>

#include "record/recorder.h"

enum {
  RACE_DEFAULT_WINDOW_MS = 5,
  RACE_DEFAULT_MAX_RUNS = 200,
  RACE_DEFAULT_MAX_SECONDS = 30,
};

/* Zero is the default for every field. */
struct race_options {
  uint32_t window_ms;   /* the most that a schedule may hold the program up */
  uint32_t max_runs;    /* given, it also lifts RACE_DEFAULT_MAX_SECONDS */
  uint32_t max_seconds; /* after which no more runs begin */
  bool allow_side_effects;
  /* Without this or allow_side_effects, every run is stopped before a side effect. With it the
   * first run goes ahead; if that had `effects` and more runs are needed, this decides. */
  bool (*may_repeat)(void *data, unsigned effects);
};

enum race_likelihood {
  RACE_GUARANTEED, /* the only order, however long the machine stalls */
  RACE_USUAL,      /* the usual timing gives it; it may be the only one within the window */
  RACE_POSSIBLE,   /* ordinary jitter gives it */
  RACE_STALL,      /* something must be held up for a millisecond or more */
};

/* Text is the user's, as it is. */
struct race_order {
  GString *stdout_text;
  GString *console_text; /* stdout and stderr, as they were written */
  int exit_code;
  char *schedule; /* the token that replays it */
  char *reason;
  enum race_likelihood likelihood;
  /* Where it parts from the first order: a callback's start, as a step of its own run and as one of
   * the first order's. For the first order, the earliest such step, or NEVER. */
  uint32_t step, usual_step;
};

/* What a search could not cover. */
enum race_gap {
  RACE_GAP_BUDGET = 1,      /* it ran out of runs or time */
  RACE_GAP_STOPPED = 2,     /* by race_search_stop */
  RACE_GAP_SIDE_EFFECT = 4, /* a run was stopped before one, or may_repeat said no */
  RACE_GAP_CUT_SHORT = 8,   /* a run reached a limit */
  /* These leave it complete, since it has no choices for them. */
  RACE_GAP_OUTSIDE = 16,  /* a worker, a child, V8's own threads, or a peer on the network */
  RACE_GAP_MEASURED = 32, /* long work was charged as measured */
  RACE_GAP_RANDOM = 64,   /* the program draws random numbers */
  RACE_GAP_INPUT = 128,   /* it reads stdin, and a pipe cannot be read twice: runs got nothing */
  RACE_GAP_TIMES = 256, /* runs that differ only in numbers that may be times count as one order */
  RACE_GAP_FILES = 512, /* a pool job meets a file when its thread really runs */
};

struct race_result {
  /* The usual timing's comes first. Once finished there is at least one, unless `error` is set or
   * the first run was stopped. */
  struct race_order *orders;
  uint32_t order_count;
  uint32_t runs;
  uint32_t window_ms;
  bool finished;
  bool complete;           /* every choice that the search models was covered */
  unsigned gaps;           /* enum race_gap bits */
  unsigned effects;        /* enum effect bits, of all its runs */
  bool prints_noise;       /* the output may hold times or other numbers that no order decides */
  char *program, *version; /* as in struct run; NULL until the first run is in */
  char *error;             /* why the program could not be run at all */
};

struct race_search;

/* Called after each run, never from race_search_start. The search may be freed from the call in
 * which `finished` is set. */
typedef void race_cb(void *data, const struct race_result *result);

/* Copies `record`, whose schedule is ignored. Runs two programs at a time, and reads their
 * recordings on libuv's pool. Once finished it keeps nothing active on the loop. */
struct race_search *race_search_start(uv_loop_t *loop, const struct record_options *record,
                                      struct race_options options, race_cb *on_progress,
                                      void *data);

/* Valid until the next callback, or for as long as a finished search lives. */
const struct race_result *race_search_result(const struct race_search *search);

/* Of a finished search, to outlive it; see race_result_free. */
struct race_result *race_search_take_result(struct race_search *search);

/* Ends it with what it has found; the last callback follows. */
void race_search_stop(struct race_search *search);

/* Kills its runs and makes no more callbacks. Run the loop to release it all. */
void race_search_free(struct race_search *search);

/* Searches to the end on a loop of its own; SIGINT and SIGTERM stop the search, not the caller.
 * `on_progress` may be NULL. Fails if the program cannot be run at all. */
struct race_result *race_run(const struct record_options *record, struct race_options options,
                             race_cb *on_progress, void *data, GError **error);
void race_result_free(struct race_result *result);

/* Whether the first run reached a limit, so that its one order is only a beginning. */
static inline bool race_is_endless(const struct race_result *result) {
  return result->runs == 1 && (result->gaps & RACE_GAP_CUT_SHORT) != 0;
}

/* "usual", "needs a stall"…, in the chosen language. */
const char *race_likelihood_name(enum race_likelihood likelihood);

/* Sentences on what the search covered and what it could not, one a line. Free the result. */
char *race_coverage(const struct race_result *result);

/* "a.js has 2 orders on Node 24.16.0". Free it. */
char *race_title(const struct race_result *result);

/* An order's console as lines that are safe to show: `max_lines` around where it differs from
 * another's, and notes for what is left out. Unref the result. */
GPtrArray *race_order_lines(const struct race_result *result, uint32_t index, uint32_t other_index,
                            uint32_t max_lines);
