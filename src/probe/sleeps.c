/* Calls in which the main thread blocks without using the CPU. They make timers late too. */
#include <poll.h>
#include <time.h>
#include <unistd.h>

#include "probe/clock.h"
#include "probe/interpose.h"
#include "probe/writer.h"

static void *_Atomic next_read, *_Atomic next_nanosleep;

EXPORTED ssize_t read(int fd, void *buf, size_t nbytes) {
  if (!writer_on_this_thread || fd != STDIN_FILENO ||
      poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) != 0) {
    return REAL(read)(fd, buf, nbytes);
  }
  clock_begin_sleep();
  const ssize_t len_bytes = REAL(read)(fd, buf, nbytes);
  clock_end_sleep();
  return len_bytes;
}

EXPORTED int nanosleep(const struct timespec *requested_time, struct timespec *remaining) {
  /* V8's own locks nap for up to a millisecond when they are contended. */
  const bool is_nap = requested_time->tv_sec == 0 && requested_time->tv_nsec <= NS_PER_MS;
  if (!writer_on_this_thread || clock_paused() || is_nap) {
    return REAL(nanosleep)(requested_time, remaining);
  }
  clock_begin_sleep();
  const int status = REAL(nanosleep)(requested_time, remaining);
  clock_end_sleep();
  return status;
}
