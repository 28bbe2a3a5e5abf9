/* The end of a run that was not cut short, when no more JavaScript can run. */
#pragma once

#include <stdint.h>

/* Where Node keeps the code that it will exit with. */
void cleanup_watch_exit_code(const int32_t *code);

/* For Node to call as it begins to take the runtime apart. It may end the process. */
void cleanup_begin(void *unused);
