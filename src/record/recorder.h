/* Runs a program in a real runtime, on a libuv loop, and collects its events. */
#pragma once

#include <glib.h>
#include <uv.h>

#include "record/recording.h"

enum {
  RECORDER_DEFAULT_MAX_STEPS = 3000000,
  RECORDER_BUSY_SECONDS = 20, /* without --timeout, the longest the loop may go without a wait */
};

/* Everything is borrowed, and only for the call that takes it. */
struct record_options {
  const char *node;        /* a path, or a name on PATH; NULL means "node" */
  const char *path;        /* the program's file; NULL when `source` is all there is */
  const char *source;      /* cleaned text to run in place of the file's; NULL to run it as it is */
  const char *name;        /* what to call the program on screen */
  const char *module_type; /* "commonjs" or "module" overrides Node's choice; NULL leaves it */
  char *const *arguments;  /* NULL-terminated, or NULL */
  int stdin_fd;            /* what the program reads; -1 for nothing */
  const char *schedule;    /* a token from the race search; NULL for the usual timing */
  uint32_t max_steps;      /* 0 for the default */
  double timeout_seconds;  /* of real time for the whole run; 0 for RECORDER_BUSY_SECONDS */
  bool browser; /* run it in a browser, as a page always is; `node` and `schedule` are unused */
  char *const *clicks;      /* selectors to click in turn; NULL-terminated, or NULL */
  bool forbid_side_effects; /* stop before one happens, with ENDING_SIDE_EFFECT */
  bool report_moments;      /* add the events that the race search needs */
};

struct recorder;

/* Called whenever the recording has grown. `finished` is true in the last call, once the exit
 * event is in. The recorder may be freed from that call. */
typedef void recorder_cb(void *data, bool finished);

/* Appends to `recording`, which must outlive the recorder. Fails if the runtime cannot start. */
struct recorder *recorder_start(uv_loop_t *loop, const struct record_options *options,
                                struct recording *recording, recorder_cb *on_progress, void *data,
                                GError **error);

/* Ends the run with ENDING_INTERRUPTED; the last callback follows. */
void recorder_stop(struct recorder *recorder);

/* Kills a run that is still going and makes no more callbacks. Run the loop to release it all. */
void recorder_free(struct recorder *recorder);

/* Records to the end on a loop of its own. SIGINT and SIGTERM end the run, not the caller. */
struct recording *recorder_run(const struct record_options *options, GError **error);
