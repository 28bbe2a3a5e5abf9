/* For functions that stand in front of libc's. */
#pragma once

#include <dlfcn.h>
#include <stdatomic.h>
#include <stddef.h>

#define EXPORTED __attribute__((visibility("default")))

/* Looks the function up on first use: a wrapper can run before any constructor. */
static inline void *interpose_next(void *_Atomic *cache, const char *name) {
  void *function = atomic_load_explicit(cache, memory_order_relaxed);
  if (function == NULL) {
    function = dlsym(RTLD_NEXT, name);
    atomic_store_explicit(cache, function, memory_order_relaxed);
  }
  return function;
}

/* libc's own `name`. The file declares `static void *_Atomic next_name`. */
#define REAL(name) ((typeof(name) *)interpose_next(&next_##name, #name))
