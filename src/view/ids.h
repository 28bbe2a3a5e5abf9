/* Arrays of ids, in which whatever was never set is 0. */
#pragma once

#include <glib.h>
#include <stdint.h>

static inline GArray *ids_new(void) { return g_array_new(FALSE, TRUE, sizeof(uint32_t)); }

static inline uint32_t ids_get(const GArray *ids, uint32_t index) {
  return index < ids->len ? g_array_index(ids, uint32_t, index) : 0;
}

static inline void ids_set(GArray *ids, uint32_t index, uint32_t id) {
  if (index >= ids->len) {
    g_array_set_size(ids, index + 1 + index / 8); /* ids mostly come one by one */
  }
  g_array_index(ids, uint32_t, index) = id;
}
