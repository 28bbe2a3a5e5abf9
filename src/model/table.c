#include "model/table.h"

#include <malloc.h>

#include "base/pages.h"

enum { STRIDE_BYTES = 128 << 10, HUGE_FROM_BYTES = 8 << 20 };

void table_reserve_batch(GArray *table, size_t row_bytes) {
  const guint len = table->len;
  const size_t had_bytes = malloc_usable_size(table->data);
  g_array_set_size(table, len + TABLE_BATCH_ROWS);
  table->len = len;
  const size_t room_bytes = malloc_usable_size(table->data);
  if (room_bytes > MAX(had_bytes, HUGE_FROM_BYTES)) {
    pages_prefer_huge(table->data);
  }
  const size_t used_bytes = len * row_bytes;
  const size_t batch_bytes = TABLE_BATCH_ROWS * row_bytes;
  if (used_bytes >= STRIDE_BYTES && used_bytes % STRIDE_BYTES < batch_bytes) {
    pages_expect_writes(table->data + used_bytes, MIN(STRIDE_BYTES, room_bytes - used_bytes));
  }
}
