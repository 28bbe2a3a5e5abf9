#include "base/hash.h"

#include <zlib.h>

uint64_t hash_text(const char *text, size_t len_bytes) {
  return hash_pair(crc32_z(0, (const Bytef *)text, len_bytes), len_bytes);
}

uint64_t hash_next_twin(GHashTable *counts, uint64_t family) {
  const size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, HASH_KEY(family))) + 1;
  g_hash_table_insert(counts, HASH_KEY(family), GSIZE_TO_POINTER(count));
  return hash_pair(family, count);
}
