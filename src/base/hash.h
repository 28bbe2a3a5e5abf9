/* 64-bit fingerprints, which stand for a thing across runs. Not for anything adversarial. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Inline for the probe, which links nothing but libc. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
  static const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
  const uint64_t mixed = ((first + 1) * odd >> 7 ^ first * odd ^ second) * odd;
  return mixed ^ mixed >> 32;
}

uint64_t hash_text(const char *text, size_t len_bytes);

/* As the key of a table made with g_hash_table_new(NULL, NULL). */
#define HASH_KEY(hash) GSIZE_TO_POINTER(hash)

/* Another fingerprint for each member of a family, by the count that it keeps in `counts`. */
uint64_t hash_next_twin(GHashTable *counts, uint64_t family);
