/* Orders records for tsearch by the address that is their first member. */
#pragma once

#include <stdint.h>

static inline int address_key_compare(const void *left, const void *right) {
  const uintptr_t a = (uintptr_t) * (const void *const *)left;
  const uintptr_t b = (uintptr_t) * (const void *const *)right;
  return (a > b) - (a < b);
}
