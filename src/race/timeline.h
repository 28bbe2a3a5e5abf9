/* One run as the search sees it: the callbacks that matter, and the moments at which the loop read
 * its clock. Private to this folder. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "base/hash.h"
#include "model/model.h"
#include "record/recording.h"

enum { US_PER_MS = 1000 };

/* A callback of the loop together with the microtasks drained after it, if any of them ran the
 * program's code, printed, or could have decided something. Timing can only reorder these as
 * wholes. */
struct unit {
  uint32_t job;    /* 0 for the end of the run */
  uint32_t label;  /* the job to name it by: the first that the program would recognise */
  uint32_t source; /* the timer or pool trip that sets its time: itself, or work of Node's; or 0 */
  uint32_t place;  /* among the units. For a job that never ran, the first it could not take */
  uint32_t earliest;       /* the first place that its cause and its queue leave open to it */
  uint32_t started, ended; /* steps */
  uint64_t identity;       /* the same in every run */
  uint64_t before;         /* stands for the sequence of units before it */
};

/* A timers phase, and the moment whose time it went by. */
struct check {
  uint32_t step, moment;
};

struct timeline {
  struct model *model;
  GArray *units;         /* in order; the last is the end of the run */
  GArray *ghosts;        /* units that were cancelled or left behind, but might have run */
  GArray *identities;    /* uint64_t by job */
  GArray *hosts;         /* uint32_t by job: the callback of the loop that it ran in or after */
  GArray *moments;       /* uint64_t times in microseconds, from index 1 */
  GArray *start_moments; /* uint32_t by job: where a timer's delay counts from, or 0 */
  GArray *checks;
  GArray *polls;         /* uint32_t steps at which a poll phase begins */
  bool paid_for_modules; /* the clock moved while Node loaded its own */
  bool awaited_v8; /* work on V8's threads, such as compiling WebAssembly, could wake the loop */
};

/* NULL if the recording is damaged. For any thread. */
struct timeline *timeline_new(const struct recording *recording);
void timeline_free(struct timeline *timeline);

const struct unit *timeline_unit(const struct timeline *timeline, uint32_t place);
uint64_t timeline_sequence(const struct timeline *timeline); /* stands for all its units */
uint64_t timeline_step_us(const struct timeline *timeline, uint32_t step);
uint64_t timeline_moment_us(const struct timeline *timeline, uint32_t moment);
uint32_t timeline_start_moment(const struct timeline *timeline, uint32_t job);

/* The last timers phase that began by `step`, or NULL. */
const struct check *timeline_check(const struct timeline *timeline, uint32_t step);
uint32_t timeline_polls_by(const struct timeline *timeline, uint32_t step);

/* The callback of the loop that asked for this job, itself or through a microtask that followed it.
 * When such a microtask was first waited for says nothing about when it ran. */
uint32_t timeline_parent(const struct timeline *timeline, uint32_t job);
