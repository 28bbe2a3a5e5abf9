/* Binary search over anything that can be counted. */
#pragma once

#include <stdint.h>

typedef uint64_t bisect_key(const void *context, uint32_t index);

/* How many of the indexes below `count` have a key of at most `limit`. Keys must never fall. */
static inline uint32_t bisect(uint32_t count, bisect_key *key, const void *context,
                              uint64_t limit) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (key(context, middle) <= limit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}
