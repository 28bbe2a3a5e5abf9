/* Starts Node with the probe and the agent in it. */
#pragma once

#include <glib.h>
#include <uv.h>

#include "probe/channel.h"
#include "record/recorder.h"

/* Our ends of what connects us to the runtime. */
struct launch {
  struct channel *channel;
  int bell_fd;
  int lifeline_fd;   /* when it closes, for whatever reason, the kernel kills the runtime's group */
  int output_fds[2]; /* stdout and stderr, as written by anything but the main thread */
};

/* Fills `launch` even on failure. `process` must be closed if its type is no longer 0. */
bool launch_node(uv_loop_t *loop, const struct record_options *options, uv_process_t *process,
                 uv_exit_cb on_exit, struct launch *launch, GError **error);

/* As uv_spawn. The process gets `inherited[fd]` as each descriptor below options.stdio_count; -1 is
 * for none. */
int launch_detached(uv_loop_t *loop, uv_process_t *process, uv_process_options_t options,
                    const int *inherited);

/* Has the kernel kill a process group once the pipe's other end is closed. */
void launch_arm_lifeline(int read_end, int group);

void launch_done(struct launch *launch);
