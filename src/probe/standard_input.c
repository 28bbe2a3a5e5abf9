/* A read that waits for input blocks the main thread without using the CPU. */
#include <poll.h>
#include <unistd.h>

#include "probe/clock.h"
#include "probe/interpose.h"
#include "probe/writer.h"

static void *_Atomic next_read;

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
