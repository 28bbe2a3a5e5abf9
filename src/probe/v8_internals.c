#include "probe/v8_internals.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

/* The head of v8::internal::MicrotaskQueue. The agent tests it against a real job at start-up. */
struct microtask_queue {
  const void *vtable;
  intptr_t size, capacity, start;
  const void *ring_buffer;
  intptr_t finished_count;
};

static void *isolate;
static const volatile struct microtask_queue *queue;
static bool (*is_running_microtasks)(void *isolate);
static int (*promise_state)(void *promise);
static void *(*promise_result)(void *promise);

static void *symbol(const char *mangled_name) { return dlsym(RTLD_DEFAULT, mangled_name); }

bool v8_internals_open(void) {
  void *(*current_isolate)(void) = symbol("_ZN2v87Isolate10GetCurrentEv");
  void *(*current_context)(void *) = symbol("_ZN2v87Isolate17GetCurrentContextEv");
  void *(*context_queue)(void *) = symbol("_ZN2v87Context17GetMicrotaskQueueEv");
  is_running_microtasks = symbol("_ZN2v815MicrotasksScope19IsRunningMicrotasksEPNS_7IsolateE");
  promise_state = symbol("_ZN2v87Promise5StateEv");
  promise_result = symbol("_ZN2v87Promise6ResultEv");
  isolate = current_isolate != NULL ? current_isolate() : NULL;
  if (isolate != NULL && current_context != NULL && context_queue != NULL &&
      is_running_microtasks != NULL && promise_state != NULL && promise_result != NULL) {
    queue = context_queue(current_context(isolate));
  }
  return queue != NULL;
}

struct microtask_counts v8_internals_microtasks(void) {
  if (queue == NULL) {
    return (struct microtask_counts){0};
  }
  const int64_t finished = queue->finished_count;
  const int64_t started = finished + is_running_microtasks(isolate);
  return (struct microtask_counts){
      .queued = started + queue->size, .started = started, .finished = finished};
}

void *v8_internals_fulfilled_value(void *promise) {
  enum { FULFILLED = 1 };
  return promise_state(promise) == FULFILLED ? promise_result(promise) : NULL;
}

/* A handle points to the object's address plus one, and the object begins with its hidden class. */
uintptr_t v8_internals_layout(const void *object) {
  uintptr_t layout = 0;
  memcpy(&layout, *(const char *const *)object - 1, sizeof layout);
  return layout;
}

void v8_internals_bracket_collections(void (*before)(void), void (*after)(void)) {
  typedef void add_callback(void *isolate, void (*callback)(void), int kinds_of_collection);
  add_callback *add_prologue =
      symbol("_ZN2v87Isolate21AddGCPrologueCallbackEPFvPS0_NS_6GCTypeENS_15GCCallbackFlagsEES2_");
  add_callback *add_epilogue =
      symbol("_ZN2v87Isolate21AddGCEpilogueCallbackEPFvPS0_NS_6GCTypeENS_15GCCallbackFlagsEES2_");
  /* Scavenges and full collections, under the old and new numbering. Other kinds lack one end. */
  const int paired_kinds = queue != NULL ? 1 | 2 | 4 : 1 | 2;
  if (isolate != NULL && add_prologue != NULL && add_epilogue != NULL) {
    add_prologue(isolate, before, paired_kinds);
    add_epilogue(isolate, after, paired_kinds);
  }
}
