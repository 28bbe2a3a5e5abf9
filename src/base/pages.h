/* Advice to the kernel about large allocations: a page fault costs more than filling the page does.
 * It changes no contents, so a kernel that ignores it is only slower. */
#pragma once

#include <stddef.h>

/* These bytes are about to be written. */
void pages_expect_writes(void *start, size_t len_bytes);

/* For the whole of an allocation from malloc, or realloc could no longer move it without copying.
 */
void pages_prefer_huge(void *allocation);
