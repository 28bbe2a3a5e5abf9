#include "probe/v8_internals.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

#include "base/hash.h"

/* The head of v8::internal::MicrotaskQueue. The agent tests it against a real job at start-up. */
struct microtask_queue {
  const void *vtable;
  intptr_t size, capacity, start;
  const void *ring_buffer;
  intptr_t finished_count;
};

/* v8::RegisterState and v8::SampleInfo, the second with room for what newer versions add. */
struct register_state {
  void *pc, *sp, *fp, *lr, *callee_saved;
};
struct sample_info {
  size_t frame_count;
  void *rest[15];
};

/* Under the old and new numbering. Other kinds of collection lack a prologue or an epilogue. */
enum { SCAVENGE = 1, FULL_COLLECTIONS = 2 | 4, OLD_FULL_COLLECTION = 2 };

static void *isolate;
static const volatile struct microtask_queue *queue;
static bool (*is_running_microtasks)(void *isolate);
static int (*promise_state)(void *promise);
static void *(*promise_result)(void *promise);

static void (*sample_stack)(void *isolate, const struct register_state *state, void **frames,
                            size_t limit, struct sample_info *info);
static uint64_t full_collections;

static void *symbol(const char *mangled_name) { return dlsym(RTLD_DEFAULT, mangled_name); }

bool v8_internals_open(void) {
  void *(*current_isolate)(void) = symbol("_ZN2v87Isolate10GetCurrentEv");
  void *(*current_context)(void *) = symbol("_ZN2v87Isolate17GetCurrentContextEv");
  void *(*context_queue)(void *) = symbol("_ZN2v87Context17GetMicrotaskQueueEv");
  is_running_microtasks = symbol("_ZN2v815MicrotasksScope19IsRunningMicrotasksEPNS_7IsolateE");
  promise_state = symbol("_ZN2v87Promise5StateEv");
  promise_result = symbol("_ZN2v87Promise6ResultEv");
  sample_stack =
      symbol("_ZN2v87Isolate14GetStackSampleERKNS_13RegisterStateEPPvmPNS_10SampleInfoE");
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

uint64_t v8_internals_stack_key(void) {
  enum { MAX_FRAMES = 64 };
  void *frames[MAX_FRAMES];
  struct sample_info info = {};
  if (queue != NULL && sample_stack != NULL) {
    /* V8 knows where JavaScript called out, and needs only a bound for the stack. */
    sample_stack(isolate, &(struct register_state){.sp = frames}, frames, MAX_FRAMES, &info);
  }
  /* Only a full collection moves code, or frees its place for other code. */
  uint64_t key = full_collections;
  for (size_t i = 0; i < info.frame_count; i++) {
    key = hash_pair(key, (uintptr_t)frames[i]);
  }
  return info.frame_count > 0 ? key : 0;
}

static void count_full_collection(void) { full_collections++; }

void v8_internals_bracket_collections(void (*before)(void), void (*after)(void)) {
  typedef void add_callback(void *isolate, void (*callback)(void), int kinds_of_collection);
  add_callback *add_prologue =
      symbol("_ZN2v87Isolate21AddGCPrologueCallbackEPFvPS0_NS_6GCTypeENS_15GCCallbackFlagsEES2_");
  add_callback *add_epilogue =
      symbol("_ZN2v87Isolate21AddGCEpilogueCallbackEPFvPS0_NS_6GCTypeENS_15GCCallbackFlagsEES2_");
  const int full_kinds = queue != NULL ? FULL_COLLECTIONS : OLD_FULL_COLLECTION;
  if (isolate != NULL && add_prologue != NULL && add_epilogue != NULL) {
    add_prologue(isolate, before, SCAVENGE | full_kinds);
    add_epilogue(isolate, after, SCAVENGE | full_kinds);
    add_epilogue(isolate, count_full_collection, full_kinds);
  }
}
