#include "base/pages.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static void advise(void *start, size_t len_bytes, int advice) {
  const uintptr_t lead_bytes = (uintptr_t)start % (uintptr_t)getpagesize();
  (void)madvise((char *)start - lead_bytes, lead_bytes + len_bytes, advice);
}

void pages_expect_writes(void *start, size_t len_bytes) {
  advise(start, len_bytes, MADV_POPULATE_WRITE);
}

void pages_prefer_huge(void *allocation) {
  advise(allocation, malloc_usable_size(allocation), MADV_HUGEPAGE);
}
