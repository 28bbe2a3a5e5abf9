/* What happened in one run, as steps that can be read in any order.
 *
 * Every table is indexed by a uint32_t id. Id 0 is a blank row that means "none", so any id found
 * in the model can be looked up unchecked. Steps are the exception: they count from 0, and NEVER
 * means "did not happen". Rows move when more events are fed; keep ids, not pointers.
 *
 * "At step s" always means just after s happened. Text is valid UTF-8 and NUL-terminated, but it
 * is the user's: it may hold control characters. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "events/event.h"

#define NEVER UINT32_MAX

struct model;

/* The places where a job that is ready to run can stand, and the one for those that are not. */
enum queue {
  QUEUE_NEXT_TICK,
  QUEUE_PROMISE,
  QUEUE_TIMERS,
  QUEUE_PENDING,
  QUEUE_POLL,
  QUEUE_CHECK,
  QUEUE_CLOSE,
  QUEUE_TASK, /* a browser has these three, QUEUE_PROMISE and QUEUE_TIMERS */
  QUEUE_FRAME,
  QUEUE_IDLE,
  QUEUE_WAITING,
  QUEUE_COUNT,
  QUEUE_NONE = QUEUE_COUNT, /* the runtime calls it directly: the main script, an 'exit' listener */
};

enum step_kind {
  STEP_CALLBACK_START, /* subject: the job, which is also `running` */
  STEP_CALLBACK_END,   /* subject: the job; nothing is running any more */
  STEP_STATEMENT,      /* `site` is about to run */
  STEP_CALL,           /* subject: the function's site; its frame is on top */
  STEP_RETURN,         /* subject: the function's site; its frame is gone */
  STEP_THROW,          /* as STEP_RETURN, by an exception */
  STEP_SUSPEND,        /* as STEP_RETURN, by the await or yield at `site` */
  STEP_RESUME,         /* as STEP_CALL, going on from the await or yield at `site` */
  STEP_FOLD,           /* the repetitions of `site` that follow were run but not recorded */
  STEP_OUTPUT,         /* subject: the output */
  STEP_WAIT,           /* subject: a job that begins to wait */
  STEP_ENQUEUE,        /* subject: the first job that became ready; see job.next_ready */
  STEP_CANCEL,         /* subject: a job that stopped waiting or left its queue without running */
  STEP_PHASE,          /* the loop enters `phase` */
  STEP_POLL_WAIT,      /* subject: the poll_wait that begins */
  STEP_POLL_WOKE,      /* subject: the poll_wait that ends, with the jobs that it made ready */
  STEP_UNCAUGHT,       /* subject: the failure; the stack is as it was at the throw, if known */
  STEP_EXIT,           /* always the last step; see run.ending */
};

struct step {
  uint64_t time_us : 53; /* on the loop's clock, from the start of the program */
  uint64_t kind : 5;     /* enum step_kind */
  uint64_t repeats : 1;  /* one of many identical repetitions that lead into a fold */
  uint64_t phase : 4;    /* enum phase */
  uint64_t housekeeping : 1;
  uint32_t turn;      /* 0 before the loop */
  uint32_t running;   /* the job whose callback is running */
  uint32_t frame;     /* the innermost frame of the program */
  uint32_t site;      /* where that frame stands */
  uint32_t subject;   /* depends on `kind` */
  uint32_t statement; /* the step at which that frame began its current statement, or NEVER */
};

struct frame {
  uint32_t function;    /* a site */
  uint32_t caller;      /* a frame */
  uint32_t caller_site; /* where the caller stands */
  uint32_t depth;       /* 1 for the outermost */
};

struct source_file {
  const char *path; /* relative to the program's folder where it lies inside it */
  const char *text;
  uint32_t text_bytes;
  const uint32_t *line_starts; /* byte offsets; [0] is line 1, and [line_count] is text_bytes */
  uint32_t line_count;
  bool is_module;
};

/* A place in the program's source. Offsets count bytes of source_file.text. */
struct site {
  enum site_kind kind;
  uint32_t file;
  uint32_t line; /* the line V8 reports: for a call in a chain, that of the method's name */
  uint32_t start, end;
  /* A function: its own or inferred name, or "". A call: the callee, such as "console.log",
   * "new Promise" or, where the receiver is not a plain name, ".then". */
  const char *name;
  /* A function: its body. A call: the argument most likely to be a callback. Else empty. */
  uint32_t detail_start, detail_end;
  uint32_t watch;     /* private: see model_variables */
  bool makes_promise; /* `new Promise`, or a method of Promise itself */
};

enum job_kind {
  JOB_SCRIPT,    /* the main script, or other program code entered directly */
  JOB_LISTENER,  /* listeners of the `process` event named by `api` */
  JOB_TICK,      /* process.nextTick */
  JOB_MICROTASK, /* queueMicrotask */
  JOB_REACTION,  /* then, catch, finally or a combinator; `api` says which */
  JOB_AWAIT,     /* goes on after the await, for await or async yield at `site` */
  JOB_ADOPT,     /* calls `then` on the thenable that `promise` was resolved with */
  JOB_ENGINE,    /* a job in V8's queue of which nothing more was seen */
  JOB_TIMEOUT,
  JOB_INTERVAL, /* one repetition; the next is another job */
  JOB_IMMEDIATE,
  JOB_POOL,    /* one trip to the thread pool; `detail` is "open", "read"… for fs */
  JOB_REQUEST, /* a connect, write, shutdown or look-up */
  JOB_HANDLE,  /* a server, socket, child, port or worker. It only waits; its events are JOB_IO */
  JOB_IO,      /* one event of the handle `source` */
  JOB_CLOSE,   /* the close callback of a handle */
  JOB_MESSAGE, /* from here on, a browser's: the delivery of a postMessage */
  JOB_FETCH,   /* the task that settles the promise of a fetch, or of reading a body */
  JOB_EVENT,   /* a listener of the event `api`; or, with no `function`, a task of the browser's */
  JOB_FRAME,   /* requestAnimationFrame */
  JOB_IDLE,    /* requestIdleCallback */
};
enum { JOB_KIND_COUNT = JOB_IDLE + 1 };

/* Something that waits, is queued, and runs as a callback. It may skip any of the three. */
struct job {
  uint8_t kind;   /* enum job_kind */
  uint8_t queue;  /* enum queue: where it stands once ready */
  uint8_t origin; /* enum origin: whose code made the very call that scheduled it */
  bool housekeeping : 1;
  bool inferred : 1;  /* it never ran, so which job held this place in V8's queue is deduced */
  bool passes_on : 1; /* a reaction that ran no handler: it only handed the outcome on */
  bool clamped : 1;   /* a timer nested so deep that, by the standard, a browser gives it 4 ms */
  uint32_t site;      /* the program's call that led to it, however indirectly */
  uint32_t function;  /* site of the first function of the program that it entered */
  uint32_t parent;    /* the job that was running when it was created */
  uint32_t created, queued, started, ended; /* steps. Ended but not started means cancelled */
  uint32_t next_ready;                      /* the next job that the same step made ready */
  uint32_t number;    /* its place, from 1, among the callbacks that are not housekeeping */
  const char *api;    /* what the program called: "setTimeout", "then", "readFile"; or "" */
  const char *detail; /* an fs operation, or else Node's resource type, such as "TCPWRAP"; or "" */
  union {
    struct { /* JOB_TIMEOUT, JOB_INTERVAL */
      uint64_t due_ms;
      uint32_t delay_ms;
      uint32_t ahead; /* the timer of the same delay that it was put behind in Node's list */
    };
    struct {                /* the jobs of QUEUE_PROMISE */
      uint32_t promise;     /* the one it settles */
      uint32_t awaited;     /* the one it waits for */
      uint32_t last_module; /* JOB_SCRIPT: if it ran further ES modules, the last one's site */
    };
    uint32_t pool_trip; /* JOB_POOL */
    uint32_t source;    /* JOB_IO, JOB_CLOSE: the handle's job */
  };
};

struct pool_trip {
  uint32_t job;
  uint32_t slot;              /* the pool thread, from 0 */
  uint32_t started, finished; /* the first steps at which that holds */
  uint64_t started_us, finished_us;
};

struct poll_wait {
  bool bounded; /* false: no timer is set, so only I/O ends it */
  bool skipped; /* the recorder moved the clock on instead of sleeping */
  uint32_t timeout_ms;
  uint32_t began, woke; /* steps */
  uint32_t first_ready; /* a job; see job.next_ready */
};

struct promise {
  uint32_t site;
  uint32_t function; /* the async function whose result it is */
  uint32_t parent;   /* the promise whose reaction settles it */
  uint32_t created, settled,
      reported;          /* first steps at which it exists, is settled, is unhandled */
  bool housekeeping : 1; /* Node's own, or one that only carries an await */
  bool rejected : 1;
  const char *value; /* a preview, once settled */
};

struct output {
  uint32_t step;
  enum stream stream;
  bool foreign;     /* written by a child process, or by Node itself as it died */
  const char *text; /* may hold NUL bytes */
  uint32_t text_bytes;
  uint32_t lines_before; /* newlines in all earlier outputs */
};

struct failure {
  const char *message; /* "TypeError: x is not a function" */
  bool from_promise;   /* an unhandled rejection */
  bool fatal;          /* no listener handled it */
};

struct variable {
  const char *name;
  char value[96]; /* a preview; "" before a let or const is initialised */
  bool closure;   /* declared outside the frame's function */
  bool changed;   /* differs from what the statement before it saw */
};

/* A stretch that was charged to the clock as measured, so it differs from run to run. */
struct stall {
  uint32_t step;
  uint32_t measured_us;
};

struct run {
  const char *program; /* "order.js" */
  enum runtime runtime;
  const char *version;    /* "20.20.2" */
  uint32_t uv_version;    /* 0x012e00 for 1.46.0 */
  bool timers_last;       /* libuv 1.45 on: a turn ends with timers; before, it begins with them */
  bool blind_to_promises; /* this runtime does not reveal its promise queue */
  uint32_t pool_threads;  /* 0 until the pool is used */
  unsigned effects;       /* enum effect bits */

  bool finished; /* the exit step is there, and the fields below hold */
  enum ending ending;
  int exit_code;      /* as a shell reports it: 128 + the number for a signal */
  uint32_t limit;     /* the steps, megabytes or seconds of the limit that ended it */
  const char *detail; /* ENDING_FAILED: why nothing could be recorded */

  struct {
    uint32_t file, line, offset; /* `file` is 0 unless a file failed to parse */
    const char *message;
  } syntax_error;
};

struct model *model_new(void);
void model_free(struct model *model);

/* Takes the next event. False means that it contradicts the earlier ones: a damaged recording. */
bool model_feed(struct model *model, const struct event *event);

const struct run *model_run(const struct model *model);

/* Counts only steps that are final; it never shrinks. Step 0 is just before the first statement. */
uint32_t model_step_count(const struct model *model);
uint32_t model_callback_count(const struct model *model); /* in those steps, without housekeeping */
/* The number of the callback that runs at `step`, or else of the last one that ran. */
uint32_t model_callback_number(const struct model *model, uint32_t step);

/* Promise.all and its kin chain to each input, and nobody gets the promises that this makes. */
bool model_is_combinator(const char *api);

/* Ids run from 1 to the count, in order of creation. Check a row's steps against the cursor. */
uint32_t model_file_count(const struct model *model);
uint32_t model_site_count(const struct model *model);
uint32_t model_job_count(const struct model *model);
uint32_t model_promise_count(const struct model *model);
uint32_t model_pool_trip_count(const struct model *model);
uint32_t model_poll_wait_count(const struct model *model);
uint32_t model_stall_count(const struct model *model);
uint32_t model_output_count(const struct model *model, uint32_t step); /* written by `step` */

const struct step *model_step(const struct model *model, uint32_t step);
const struct frame *model_frame(const struct model *model, uint32_t id);
const struct source_file *model_file(const struct model *model, uint32_t id);
const struct site *model_site(const struct model *model, uint32_t id);
const struct job *model_job(const struct model *model, uint32_t id);
const struct promise *model_promise(const struct model *model, uint32_t id);
const struct pool_trip *model_pool_trip(const struct model *model, uint32_t id);
const struct poll_wait *model_poll_wait(const struct model *model, uint32_t id);
const struct stall *model_stall(const struct model *model, uint32_t id);
const struct output *model_output(const struct model *model, uint32_t id);
const struct failure *model_failure(const struct model *model, uint32_t id);

/* The line, from 1, that holds a byte offset. */
uint32_t source_file_line(const struct source_file *file, uint32_t offset);

/* How many jobs stand in `queue` at `step`, without the one running. */
uint32_t model_queue_length(const struct model *model, uint32_t step, enum queue queue,
                            bool with_housekeeping);

/* Stores the first `capacity` of them, next to run first, and returns how many it stored.
 * QUEUE_WAITING is in order of creation. */
uint32_t model_queue_jobs(const struct model *model, uint32_t step, enum queue queue,
                          bool with_housekeeping, uint32_t *jobs, uint32_t capacity);

/* Whether a job that waits or is queued at `step` holds the process open: not if it was unref'd,
 * nor if it only waits for a promise, nor in a page, which stays open anyway. */
bool model_job_keeps_alive(const struct model *model, uint32_t step, uint32_t job);

/* libuv's own count of referenced handles and requests; all timers share one handle. */
uint32_t model_alive_count(const struct model *model, uint32_t step);

/* How many frames a browser could not draw, at 60 a second, because the task whose last callback
 * ends at `step` took too long; else 0. It is inferred from the task's length. */
uint32_t model_frames_missed(const struct model *model, uint32_t step);

enum { MODEL_MAX_VARIABLES = 8 };

/* The variables of the innermost frame as its current statement began. Returns how many. */
uint32_t model_variables(const struct model *model, uint32_t step,
                         struct variable variables[MODEL_MAX_VARIABLES]);

enum stride {
  STRIDE_STEP,
  STRIDE_STATEMENT, /* statements but for `repeats`, and every change and callback between */
  STRIDE_CHANGE,    /* a queue or the console changed, a callback starts, or poll sleeps */
  STRIDE_CALLBACK,  /* the start of a callback */
  STRIDE_PHASE,
  STRIDE_TURN,
};

/* The nearest stop after `from` (direction 1) or before it (-1). The first step, uncaught errors
 * and the exit step are stops for every stride. Returns `from` if there is none yet. */
uint32_t model_seek(const struct model *model, uint32_t from, enum stride stride, int direction,
                    bool with_housekeeping);
