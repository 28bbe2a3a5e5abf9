/* The browser's processes and its throwaway profile, neither of which outlives loopscope. */
#pragma once

#include <glib.h>
#include <uv.h>

/* A second process, the keeper, removes the profile once all the browser's processes are gone. */
struct browser_process {
  uv_process_t browser, keeper;
  int commands_fd, replies_fd; /* the debugging pipe; whoever takes one sets it to -1 */
  int lifeline_fd; /* when it closes, for whatever reason, the kernel kills the browser */
  int last_words_fd;
};

/* `on_gone` is called for the keeper, when nothing is left. Even after a failure, each handle must
 * be closed if its type is no longer 0, and browser_process_done called. */
bool browser_process_start(struct browser_process *process, uv_loop_t *loop, uv_exit_cb on_gone,
                           GError **error);
void browser_process_kill(struct browser_process *process);

/* The last line that the browser printed. For `on_gone`; free the result. */
char *browser_process_last_words(const struct browser_process *process);

/* Kills the browser, and waits until nothing is left. */
void browser_process_done(struct browser_process *process);
