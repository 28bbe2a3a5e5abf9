/* What it takes to run a program many times: options that own their text, and stdin from its start.
 */
#pragma once

#include "record/recorder.h"

struct rerun {
  struct record_options options; /* stdin_fd is -1 unless it is a file */
  bool lacks_input;              /* stdin was a pipe, which only one run could read */
  GStringChunk *texts;
  GStrv arguments;
};

void rerun_init(struct rerun *rerun, const struct record_options *options);
void rerun_done(struct rerun *rerun);

/* A descriptor for one run to read, or -1. The caller closes it. */
int rerun_open_stdin(const struct rerun *rerun);

/* As recorder_start, with `options` made from the rerun's own and stdin opened afresh. */
struct recorder *rerun_start(uv_loop_t *loop, const struct rerun *rerun,
                             struct record_options options, struct recording *recording,
                             recorder_cb *on_progress, void *data, GError **error);
