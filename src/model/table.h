/* Adds rows to a GArray without a call into GLib for each: a long run adds millions. Room
 * is reserved a batch at a time, so NEW_ROW may follow g_array_append only at the start of a batch.
 */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A row of a table whose element is `struct TYPE`. */
#define ROW(table, type, id) (&g_array_index(table, struct type, id))

/* A new last row, not yet filled in. */
#define NEW_ROW(table, type) ((type *)table_add(table, sizeof(type)))

enum { TABLE_BATCH_ROWS = 256 };

void table_reserve_batch(GArray *table, size_t row_bytes);

static inline void *table_add(GArray *table, size_t row_bytes) {
  if (table->len % TABLE_BATCH_ROWS == 0) {
    table_reserve_batch(table, row_bytes);
  }
  return table->data + table->len++ * row_bytes;
}
