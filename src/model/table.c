#include "model/table.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_FROM_BYTES = 8 << 20 };

/* Page faults cost more than filling the pages does. The advice covers the whole allocation, or
 * realloc could no longer move it without copying. */
static void ask_for_huge_pages(void *allocation) {
  const uintptr_t lead_bytes = (uintptr_t)allocation % (uintptr_t)getpagesize();
  (void)madvise((char *)allocation - lead_bytes, lead_bytes + malloc_usable_size(allocation),
                MADV_HUGEPAGE);
}

void table_reserve_batch(GArray *table) {
  const guint len = table->len;
  const size_t had_bytes = malloc_usable_size(table->data);
  g_array_set_size(table, len + TABLE_BATCH_ROWS);
  table->len = len;
  if (malloc_usable_size(table->data) > MAX(had_bytes, HUGE_FROM_BYTES)) {
    ask_for_huge_pages(table->data);
  }
}
