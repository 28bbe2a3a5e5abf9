/* The probe as the agent sees it; src/agent/host.js describes each function. */
#include <fcntl.h>
#include <malloc.h>
#include <node_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "probe/cleanup.h"
#include "probe/clock.h"
#include "probe/effects.h"
#include "probe/handles.h"
#include "probe/interpose.h"
#include "probe/observer.h"
#include "probe/phases.h"
#include "probe/pool.h"
#include "probe/system_time.h"
#include "probe/uv_internals.h"
#include "probe/v8_internals.h"
#include "probe/writer.h"

static bool sees_microtasks;

[[noreturn]] static void refuse(const char *why) {
  (void)snprintf(writer_channel->refusal, sizeof writer_channel->refusal, "%s", why);
  writer_stop(ENDING_FAILED, 0);
}

static napi_value first_argument(napi_env env, napi_callback_info info) {
  napi_value value = NULL;
  napi_get_cb_info(env, info, &(size_t){1}, &value, NULL, NULL);
  return value;
}

/* Valid until the next call. */
static const char *text_argument(napi_env env, napi_callback_info info, size_t *len_bytes) {
  enum { MAX_CHARACTER_BYTES = 4 };
  static char *buffer;
  static size_t capacity_bytes;
  napi_value value = first_argument(env, info);
  napi_get_value_string_utf8(env, value, buffer, capacity_bytes, len_bytes);
  /* The next character may not have fitted. */
  if (*len_bytes + MAX_CHARACTER_BYTES >= capacity_bytes) {
    napi_get_value_string_utf8(env, value, NULL, 0, len_bytes);
    free(buffer);
    capacity_bytes = 2 * (*len_bytes + MAX_CHARACTER_BYTES);
    buffer = malloc(capacity_bytes);
    napi_get_value_string_utf8(env, value, buffer, capacity_bytes, len_bytes);
  }
  return buffer;
}

static napi_value lend(napi_env env, void *memory, size_t len_bytes) {
  napi_value buffer = NULL;
  napi_create_external_arraybuffer(env, memory, len_bytes, NULL, NULL, &buffer);
  return buffer;
}

static void *memory_of(napi_env env, napi_value typed_array) {
  void *memory = NULL;
  napi_get_typedarray_info(env, typed_array, NULL, NULL, &memory, NULL, NULL);
  return memory;
}

static void report_registers(const char *text, size_t text_bytes) {
  struct event event = {.kind = (uint8_t)observer_registers[SHARED_KIND],
                        .text = text,
                        .text_bytes = (uint32_t)text_bytes};
  /* One by one, as they were just written: a wider read would stall. */
  for (unsigned i = 0; i < event_shapes[event.kind].fields; i++) {
    event.field[i] = (uint32_t)((volatile int32_t *)observer_registers)[SHARED_FIELDS + i];
  }
  if (event.kind == EVENT_TIMER) {
    event.timer_event.due_ms -= clock_origin_ms();
  }
  observer_report(&event);
  if (event.kind == EVENT_AFTER) {
    handles_claim();
    handles_look_closely();
  }
}

[[gnu::flatten]] static napi_value emit(napi_env env, napi_callback_info info) {
  (void)env, (void)info;
  report_registers(NULL, 0);
  return NULL;
}

static napi_value emit_text(napi_env env, napi_callback_info info) {
  size_t len_bytes = 0;
  const char *text = text_argument(env, info, &len_bytes);
  report_registers(text, len_bytes);
  return NULL;
}

static napi_value refuse_for_agent(napi_env env, napi_callback_info info) {
  refuse(text_argument(env, info, &(size_t){0}));
}

/* Node 18.18 and 20.4 on. V8 neither copies such a string nor counts it towards a collection. */
napi_status node_api_create_external_string_latin1(napi_env env, char *str, size_t length,
                                                   napi_finalize finalize, void *hint,
                                                   napi_value *result, bool *copied)
    __attribute__((weak));

static void *map_file(napi_env env, napi_callback_info info, int flags, size_t *len_bytes) {
  const int fd = open(text_argument(env, info, &(size_t){0}), O_RDONLY | O_CLOEXEC);
  if (fd < 0) {
    return MAP_FAILED;
  }
  *len_bytes = (size_t)lseek(fd, 0, SEEK_END);
  void *bytes = mmap(NULL, *len_bytes, PROT_READ, MAP_PRIVATE | flags, fd, 0);
  close(fd);
  return bytes;
}

static napi_value map_bytes(napi_env env, napi_callback_info info) {
  size_t len_bytes = 0;
  void *bytes = map_file(env, info, MAP_POPULATE, &len_bytes);
  napi_value array = NULL;
  if (bytes != MAP_FAILED) {
    napi_create_typedarray(env, napi_uint8_array, len_bytes, lend(env, bytes, len_bytes), 0,
                           &array);
  }
  return array;
}

/* With its code cached, V8 reads almost none of the agent's text. */
static napi_value map_text(napi_env env, napi_callback_info info) {
  size_t len_bytes = 0;
  char *text = map_file(env, info, 0, &len_bytes);
  napi_value string = NULL;
  if (text == MAP_FAILED) {
    napi_throw_error(env, NULL, "cannot read loopscope's agent");
  } else if (node_api_create_external_string_latin1 != NULL) {
    node_api_create_external_string_latin1(env, text, len_bytes, NULL, NULL, &string, &(bool){0});
  } else {
    napi_create_string_latin1(env, text, len_bytes, &string);
  }
  return string;
}

static napi_value share(napi_env env, napi_callback_info info) {
  napi_value arrays[2];
  napi_get_cb_info(env, info, &(size_t){2}, arrays, NULL, NULL);
  observer_frames = memory_of(env, arrays[0]);
  observer_asleep = memory_of(env, arrays[1]);
  return NULL;
}

static napi_value watch_exit_code(napi_env env, napi_callback_info info) {
  napi_value arguments[2];
  napi_get_cb_info(env, info, &(size_t){2}, arguments, NULL, NULL);
  uint32_t index = 0;
  napi_get_value_uint32(env, arguments[1], &index);
  const int32_t *fields = memory_of(env, arguments[0]);
  cleanup_watch_exit_code(fields != NULL ? fields + index : NULL);
  return NULL;
}

static napi_value microtask_counts(napi_env env, [[maybe_unused]] napi_callback_info info) {
  const struct microtask_counts counts = v8_internals_microtasks();
  const int64_t numbers[] = {counts.queued, counts.started, counts.finished};
  napi_value array = NULL;
  napi_create_array(env, &array);
  for (uint32_t i = 0; sees_microtasks && i < 3; i++) {
    napi_value number = NULL;
    napi_create_int64(env, numbers[i], &number);
    napi_set_element(env, array, i, number);
  }
  return array;
}

static napi_value fulfilled_value(napi_env env, napi_callback_info info) {
  napi_value arguments[2];
  napi_get_cb_info(env, info, &(size_t){2}, arguments, NULL, NULL);
  napi_value value = v8_internals_fulfilled_value(arguments[0]);
  return value != NULL ? value : arguments[1];
}

static napi_value has_layout_of(napi_env env, napi_callback_info info) {
  enum { MAX_OBJECTS = 7 };
  napi_value objects[MAX_OBJECTS];
  size_t count = MAX_OBJECTS;
  napi_get_cb_info(env, info, &count, objects, NULL, NULL);
  bool found = false;
  for (size_t i = 1; i < count && i < MAX_OBJECTS && !found; i++) {
    found = v8_internals_layout(objects[i]) == v8_internals_layout(objects[0]);
  }
  napi_value answer = NULL;
  napi_get_boolean(env, found, &answer);
  return answer;
}

static napi_value stack_key(napi_env env, [[maybe_unused]] napi_callback_info info) {
  napi_value key = NULL;
  napi_create_double(env, (double)v8_internals_stack_key(), &key);
  return key;
}

static napi_value loop_time(napi_env env, [[maybe_unused]] napi_callback_info info) {
  napi_value milliseconds = NULL;
  napi_create_int64(env, (int64_t)uv_now(node_loop), &milliseconds);
  return milliseconds;
}

static void start(int32_t loop_start_cost_us) {
  if (!system_time_is_served()) {
    refuse("runtime.no_clock");
  }
  observer_open();
  phases_open((uint64_t)loop_start_cost_us * NS_PER_US);
  handles_open();
}

static void announce(int32_t id) {
  if (!pool_open()) {
    refuse("runtime.no_pool");
  }
  handles_announce((uint32_t)id);
  pool_expect_slow_job(false);
}

static void expect_slow_job(void) { pool_expect_slow_job(true); }

static void note_effect(int32_t effect) { effects_note((enum effect)effect); }

static const struct command {
  const char *name;
  void (*plain)(void);
  void (*with_number)(int32_t);
} commands[] = {
    {"start", .with_number = start},
    {"announce", .with_number = announce},
    {"beginSleep", .plain = clock_begin_sleep},
    {"endSleep", .plain = clock_end_sleep},
    {"followRealTime", .with_number = clock_follow_real_time},
    {"chargeModules", .with_number = clock_charge_modules},
    {"effect", .with_number = note_effect},
    {"expectSlowJob", .plain = expect_slow_job},
    {"expectLookUp", .plain = pool_expect_look_up},
    {"expectChild", .plain = handles_expect_child},
    {"pause", .plain = clock_pause},
    {"resume", .plain = clock_resume},
    {"expectWakeUp", .plain = handles_expect_wake_up},
    {"leaveLoop", .plain = phases_leave_loop},
    {"exiting", .plain = phases_stop_watching},
};

static napi_value run_command(napi_env env, napi_callback_info info) {
  void *data = NULL;
  napi_get_cb_info(env, info, NULL, NULL, NULL, &data);
  const struct command *command = data;
  if (command->plain != NULL) {
    command->plain();
  } else {
    int32_t number = 0;
    napi_get_value_int32(env, first_argument(env, info), &number);
    command->with_number(number);
  }
  return NULL;
}

static void export_function(napi_env env, napi_value exports, const char *name,
                            napi_callback function, const void *data) {
  napi_value value = NULL;
  napi_create_function(env, name, NAPI_AUTO_LENGTH, function, (void *)data, &value);
  napi_set_named_property(env, exports, name, value);
}

static void take_hold(napi_env env) {
  enum { KEPT_FREE_BYTES = 16 << 20 };
  uv_loop_t *loop = NULL;
  napi_get_uv_event_loop(env, &loop);
  if (!uv_internals_open(loop)) {
    refuse("runtime.no_loop");
  }
  /* Else each of V8's compilations gives its memory back, and the next must fault it in again. */
  mallopt(M_TRIM_THRESHOLD, KEPT_FREE_BYTES);
  handles_note_early_wake_up();
  clock_open();
  system_time_take_over();
  sees_microtasks = v8_internals_open();
  v8_internals_bracket_collections(clock_pause, clock_resume);
  napi_add_env_cleanup_hook(env, cleanup_begin, NULL);
}

EXPORTED napi_value napi_register_module_v1(napi_env env, napi_value exports);

napi_value napi_register_module_v1(napi_env env, napi_value exports) {
  if (!writer_open()) {
    napi_throw_error(env, NULL, "loopscope's channel did not reach this process");
    return NULL;
  }
  take_hold(env);

  napi_value settings = NULL;
  napi_create_string_utf8(env, (const char *)writer_channel->data, writer_channel->settings_bytes,
                          &settings);
  napi_set_named_property(env, exports, "settings", settings);
  napi_set_named_property(env, exports, "registers",
                          lend(env, observer_registers, sizeof observer_registers));
  export_function(env, exports, "share", share, NULL);
  export_function(env, exports, "emit", emit, NULL);
  export_function(env, exports, "emitText", emit_text, NULL);
  export_function(env, exports, "refuse", refuse_for_agent, NULL);
  export_function(env, exports, "microtaskCounts", microtask_counts, NULL);
  export_function(env, exports, "fulfilledValue", fulfilled_value, NULL);
  export_function(env, exports, "hasLayoutOf", has_layout_of, NULL);
  export_function(env, exports, "stackKey", stack_key, NULL);
  export_function(env, exports, "mapText", map_text, NULL);
  export_function(env, exports, "mapBytes", map_bytes, NULL);
  export_function(env, exports, "watchExitCode", watch_exit_code, NULL);
  export_function(env, exports, "loopTime", loop_time, NULL);
  for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
    export_function(env, exports, commands[i].name, run_command, &commands[i]);
  }
  return exports;
}
