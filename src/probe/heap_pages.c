/* V8 makes each page of its heap writable just before it fills it. Having the kernel supply the
 * page at once is far cheaper than a fault for each of its 64 parts. */
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probe/interpose.h"

enum { V8_PAGE_BYTES = 256 << 10 };

EXPORTED int mprotect(void *addr, size_t len, int prot) {
  const int status = (int)syscall(SYS_mprotect, addr, len, prot);
  if (status == 0 && len == V8_PAGE_BYTES && prot == (PROT_READ | PROT_WRITE)) {
    (void)madvise(addr, len, MADV_POPULATE_WRITE);
  }
  return status;
}
