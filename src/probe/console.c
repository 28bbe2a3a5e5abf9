/* Turns the main thread's writes to stdout and stderr into events, however the program made them.
 */
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

#include "probe/clock.h"
#include "probe/effects.h"
#include "probe/interpose.h"
#include "probe/observer.h"
#include "probe/writer.h"

/* Setting up the stream takes plain Node this long, which decides the commonest race. */
enum { FIRST_WRITE_NS = 2 * NS_PER_MS };

static void *_Atomic next_write, *_Atomic next_writev;

static bool is_console(int fd) {
  return writer_on_this_thread && (fd == STDOUT_FILENO || fd == STDERR_FILENO);
}

/* What a child wrote to the real pipes comes first, so let the recorder read it. */
static void wait_for_pipes_to_drain(void) {
  for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
    for (int unread = 0; ioctl(fd, FIONREAD, &unread) == 0 && unread > 0;) {
      sched_yield();
    }
  }
}

static ssize_t record(int fd, const void *bytes, size_t len_bytes) {
  static bool written_before;
  if (len_bytes == 0) {
    return 0;
  }
  if (!written_before) {
    written_before = true;
    clock_charge(writer_chosen_ns(CHOICE_COST, COST_FIRST_WRITE, FIRST_WRITE_NS));
  }
  if ((effects_so_far() & EFFECT_PROCESS) != 0) {
    wait_for_pipes_to_drain();
  }
  observer_find_tight_loop();
  observer_report(&(struct event){.kind = EVENT_OUTPUT,
                                  .output_event = {.stream = (uint32_t)fd},
                                  .text = bytes,
                                  .text_bytes = len_bytes < CHANNEL_BYTES ? (uint32_t)len_bytes
                                                                          : CHANNEL_BYTES});
  return (ssize_t)len_bytes;
}

EXPORTED ssize_t write(int fd, const void *buf, size_t n) {
  return is_console(fd) ? record(fd, buf, n) : REAL(write)(fd, buf, n);
}

EXPORTED ssize_t writev(int fd, const struct iovec *iovec, int count) {
  if (!is_console(fd)) {
    return REAL(writev)(fd, iovec, count);
  }
  ssize_t total_bytes = 0;
  for (int i = 0; i < count; i++) {
    total_bytes += record(fd, iovec[i].iov_base, iovec[i].iov_len);
  }
  return total_bytes;
}
