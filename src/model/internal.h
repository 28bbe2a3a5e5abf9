/* What the model's files share. Events add steps and rows; publish.c lets readers see a step once
 * the facts that arrive late are in. */
#pragma once

#include "model/model.h"
#include "model/table.h"

#define JOB(id) ROW(model->jobs, job, id)
#define JOB_STATE(id) ROW(model->job_states, job_state, id)
#define PROMISE(id) ROW(model->promises, promise, id)
#define STEP(index) ROW(model->steps, step, index)
#define SITE(id) ROW(model->sites, site, id)

struct job_state {
  uint32_t lane_entry;
  uint8_t lane;        /* 1 + its index in `lanes` as published so far; 0 if in none */
  bool undecided;      /* whether it is housekeeping, or even which job it is, is not known yet */
  uint32_t next_alike; /* the next timer due at the same time, or reaction to the same promise */
};

struct promise_state {
  uint32_t job; /* the reaction that is to settle it */
  uint32_t first_reaction, last_reaction;
};

enum resource_kind {
  RESOURCE_OTHER,
  RESOURCE_TICK,
  RESOURCE_MICROTASK,
  RESOURCE_TIMER,
  RESOURCE_IMMEDIATE,
  RESOURCE_WORKER,
  RESOURCE_MESSAGE, /* from here on, a browser's */
  RESOURCE_FETCH,
  RESOURCE_EVENT,
  RESOURCE_FRAME,
  RESOURCE_IDLE,
};

/* One of Node's async resources: where it came from, and the jobs that stand for it now. */
struct resource {
  const char *type, *api;
  uint32_t site;
  uint32_t job, handle_job, fed_job, close_job;
  uint8_t kind, origin;
  bool unreferenced, clamped;
};

enum { LANE_LEVELS = 3 };

/* One queue's history. */
struct lane {
  GArray *entries;             /* struct lane_entry, as they entered */
  GArray *blocks[LANE_LEVELS]; /* struct lane_block; each level's are larger */
  GArray *exits;               /* uint32_t steps, ascending */
};

struct activation {
  uint32_t frame, site, statement;
};

struct open_callback {
  uint32_t job;
  uint32_t async_id; /* whose `after` ends it; 0 for a microtask or a direct entry */
  uint32_t reentries;
  uint32_t depth; /* of the stack beneath it */
};

struct alive_count {
  uint32_t step, count;
};

struct binding {
  const char *name;
  uint32_t owner;
  GArray *history; /* struct reading; NULL until the first */
};

struct watch {
  uint32_t binding, rest;
};

struct model {
  struct run run;
  GStringChunk *texts;
  GPtrArray *strings;
  GArray *files, *sites, *bindings, *watches;
  GArray *steps, *frames, *jobs, *job_states, *promises, *promise_states, *resources;
  GArray *outputs, *failures, *stalls, *pool_trips, *poll_waits, *alive_counts;
  GArray *byte_offsets;          /* of each UTF-16 unit of the newest file; empty if it is ASCII */
  GHashTable *resource_rows;     /* by async id */
  GHashTable *reference_toggles; /* by job: the steps at which it was unref'd and ref'd in turn */

  /* Where the run stands. */
  bool started;
  uint64_t time_us;
  enum phase phase;
  uint32_t turn;
  GArray *stack;     /* struct activation; row 0 is the empty stack */
  GArray *callbacks; /* struct open_callback; row 0 is none */
  const char *process_event;
  uint32_t process_event_depth;
  uint32_t open_failure_step; /* an uncaught error that a listener may yet handle; or NEVER */
  GString *partial_character[STREAM_COUNT];
  uint32_t output_lines;

  /* V8's queue. */
  GArray *microtasks; /* uint32_t jobs; those from microtask_head on are in the queue */
  uint32_t microtask_head;
  uint32_t unplaced;     /* a job just made, which is queued at once or else waits */
  uint32_t triggered;    /* the first reaction to the promise that just settled */
  uint32_t newly_queued; /* jobs that V8 has queued since the last other event */
  bool microtask_starting;
  uint32_t fresh_promise; /* made since the last step */

  /* The loop. */
  GTree *timers_by_due;
  GHashTable *newest_timer_by_delay;
  uint64_t next_due_ms;
  bool in_poll_wait;
  uint32_t open_wake_step; /* its ready jobs are still being found; or NEVER */
  uint32_t last_woken;
  uint32_t taken;  /* the job that libuv is about to call back */
  uint32_t orphan; /* a resource made outside any callback, such as an accepted socket */
  uint32_t active_requests;
  GArray *open_requests;

  uint32_t published;
  uint32_t first_undecided; /* among the jobs that the next step to publish made ready */
  GArray *callback_starts;
  struct lane lanes[QUEUE_COUNT * 2]; /* the program's, then housekeeping */
};

/* model.c */
/* Before the program starts, only output and errors become steps; for others it returns 0. */
uint32_t model_add_step(struct model *model, enum step_kind kind, uint32_t subject);
const char *model_keep_text(struct model *model, const struct event *event);
const char *model_string(const struct model *model, uint32_t id); /* "" if there is none */
/* How many rows of a table begin with a uint32_t step, ascending, that is at most `step`. */
uint32_t model_rows_until(const GArray *table, uint32_t step);

static inline struct activation *model_top(const struct model *model) {
  return ROW(model->stack, activation, model->stack->len - 1);
}

static inline struct open_callback *model_callback(const struct model *model) {
  return ROW(model->callbacks, open_callback, model->callbacks->len - 1);
}

/* Each part's events. False means that the event contradicts the earlier ones. */
bool sources_feed(struct model *model, const struct event *event);
bool stack_feed(struct model *model, const struct event *event);
bool variables_feed(struct model *model, const struct event *event);
bool console_feed(struct model *model, const struct event *event);
void console_finish(struct model *model);
bool resources_feed(struct model *model, const struct event *event);
bool process_feed(struct model *model, const struct event *event);
bool promises_feed(struct model *model, const struct event *event);
bool timers_feed(struct model *model, const struct event *event);
bool loop_feed(struct model *model, const struct event *event);
bool pool_feed(struct model *model, const struct event *event);

/* jobs.c: the life of a job */
/* The program's call that is being made, or else the one that led to the running job. */
uint32_t jobs_current_site(const struct model *model);
const char *jobs_current_api(const struct model *model);
uint32_t jobs_add(struct model *model, enum job_kind kind, enum queue queue, enum origin origin);
uint32_t jobs_add_for(struct model *model, enum job_kind kind, enum queue queue,
                      const struct resource *resource);
void jobs_show(struct model *model, uint32_t job);
void jobs_wait(struct model *model, uint32_t job);
void jobs_enqueue(struct model *model, uint32_t job);
void jobs_cancel(struct model *model, uint32_t job);
bool jobs_is_outstanding(const struct model *model, uint32_t job);
void jobs_discard(struct model *model, uint32_t job);
/* A place in a queue was held for a job not yet known; `job` turns out to be the one. */
void jobs_take_place(struct model *model, uint32_t job, uint32_t placeholder);
void jobs_set_referenced(struct model *model, uint32_t job, bool referenced);

/* callbacks.c */
void callbacks_start(struct model *model, uint32_t job, uint32_t async_id);
void callbacks_end(struct model *model);
void callbacks_end_all(struct model *model);
/* The program's code runs (`function`) or prints (0), so what runs it is no housekeeping. */
void callbacks_enter_program(struct model *model, uint32_t function);

/* microtasks.c */
bool microtasks_feed(struct model *model, const struct event *event);
void microtasks_place_newly_queued(struct model *model);
void microtasks_make_wait(struct model *model);
void microtasks_start_taken(struct model *model, uint32_t job, uint32_t promise);
void microtasks_infer_the_rest(struct model *model);

/* Nearly every event asks the next three, and as a rule there is nothing to do. */

/* The job just made, if any, was not queued, so it waits. */
static inline void microtasks_leave_waiting(struct model *model) {
  if (model->unplaced != 0) {
    microtasks_make_wait(model);
  }
}

/* The same, if something else happening already proves it. An await may still run a `then` getter,
 * and Node announces a microtask before it queues it. */
static inline void microtasks_move_on(struct model *model) {
  if (model->unplaced != 0 && JOB(model->unplaced)->kind == JOB_REACTION) {
    microtasks_make_wait(model);
  }
}

/* Starts the job that V8 has taken from its queue, if any; `job` is 0 unless a hook named it. */
static inline void microtasks_start(struct model *model, uint32_t job, uint32_t promise) {
  if (model->microtask_starting) {
    microtasks_start_taken(model, job, promise);
  }
}

/* process.c */
/* After a listener has handled an uncaught error, Node sets an immediate to get the loop going. */
void process_note_recovery(struct model *model, struct resource *immediate);

/* promises.c */
void promises_note_waiting(struct model *model, uint32_t job);
void promises_note_passing_on(struct model *model, uint32_t id);

/* resources.c */
struct resource *resources_find(const struct model *model, uint32_t async_id); /* or NULL */

/* timers.c */
GTree *timers_new_tree(void);
void timers_enqueue_due(struct model *model);

/* loop.c */
void loop_start_callback(struct model *model, struct resource *resource, uint32_t async_id);
/* Makes the job of a handle, request or pool trip; it shows if a call of the program led to it. */
uint32_t loop_wait_on(struct model *model, struct resource *resource, enum job_kind kind);
void loop_take(struct model *model, uint32_t job);

/* page.c */
void page_schedule(struct model *model, struct resource *resource);

/* publish.c */
void publish_final_steps(struct model *model);

/* queues.c */
void lane_init(struct lane *lane);
void lane_done(struct lane *lane);
void queues_enter(struct model *model, uint32_t job, enum queue queue, uint32_t step);
void queues_leave(struct model *model, uint32_t job, uint32_t step);
