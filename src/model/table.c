#include "model/table.h"

#include <malloc.h>
#include <stdbool.h>

#include "base/pages.h"

/* A long table takes address space far ahead, since moving it would break up its huge pages. */
enum { STRIDE_BYTES = 128 << 10, LONG_FROM_BYTES = 1 << 20, LONG_ROOM_BYTES = 32 << 20 };

void table_reserve_batch(GArray *table, size_t row_bytes) {
  const guint len = table->len;
  const size_t used_bytes = len * row_bytes;
  const bool is_long = used_bytes >= LONG_FROM_BYTES;
  const size_t had_bytes = malloc_usable_size(table->data);
  g_array_set_size(table, MAX(len + TABLE_BATCH_ROWS, is_long ? LONG_ROOM_BYTES / row_bytes : 0));
  table->len = len;
  const size_t room_bytes = malloc_usable_size(table->data);
  if (is_long && room_bytes > had_bytes) {
    pages_prefer_huge(table->data);
  }
  if (used_bytes >= STRIDE_BYTES && used_bytes % STRIDE_BYTES < TABLE_BATCH_ROWS * row_bytes) {
    pages_expect_writes(table->data + used_bytes, MIN(STRIDE_BYTES, room_bytes - used_bytes));
  }
}
