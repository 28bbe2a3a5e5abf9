/* Node's releases as numbers in order. The minor version counts, since one can change an order. */
#pragma once

#include <stdint.h>

/* From a run's version, such as "26.12.1"; 0 for NULL. */
uint32_t release_of(const char *version);

uint32_t release_major(uint32_t release);

/* Reads "26.12" or "26". The latter is that major's first release, or with `or_last` its last. */
bool release_parse(const char *text, bool or_last, uint32_t *release);

/* "26.12", or "26" for a major's first release. The caller frees it. */
char *release_name(uint32_t release);
