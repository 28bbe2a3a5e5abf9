#include "probe/cleanup.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "probe/effects.h"
#include "probe/pool.h"
#include "probe/writer.h"

static const int32_t *exit_code;

void cleanup_watch_exit_code(const int32_t *code) { exit_code = code; }

/* On its way out, Node undoes what it did to a shared pipe or terminal. */
static bool input_needs_restoring(void) {
  return (fcntl(STDIN_FILENO, F_GETFL) & O_NONBLOCK) != 0 || isatty(STDIN_FILENO);
}

void cleanup_begin([[maybe_unused]] void *unused) {
  if (pool_job_count() > 0) {
    return;
  }
  /* What the observer reads in V8 is about to be freed. */
  writer_on_this_thread = false;
  /* If nothing outside the process needs tidying, the rest only frees memory, and takes long. */
  if (exit_code != NULL && *exit_code == 0 && effects_so_far() == 0 && !input_needs_restoring()) {
    (void)fflush(NULL);
    _exit(0);
  }
}
