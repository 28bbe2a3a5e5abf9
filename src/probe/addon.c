/* The probe as the agent sees it; src/agent/host.js describes each function. */
#include <fcntl.h>
#include <node_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

static _Noreturn void refuse(const char *why) {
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
  static char *buffer;
  static size_t capacity_bytes;
  napi_value value = first_argument(env, info);
  napi_get_value_string_utf8(env, value, NULL, 0, len_bytes);
  if (*len_bytes >= capacity_bytes) {
    free(buffer);
    capacity_bytes = 2 * *len_bytes + 1;
    buffer = malloc(capacity_bytes);
  }
  napi_get_value_string_utf8(env, value, buffer, capacity_bytes, len_bytes);
  return buffer;
}

static void report_registers(const char *text, size_t text_bytes) {
  struct event event = {.kind = (uint8_t)observer_registers[SHARED_KIND],
                        .text = text,
                        .text_bytes = (uint32_t)text_bytes};
  memcpy(event.field, &observer_registers[SHARED_FIELDS], sizeof event.field);
  switch (event.kind) {
  case EVENT_CALL:
    clock_start_program();
    break;
  case EVENT_TIMER:
    event.timer_event.due_ms -= clock_origin_ms();
    break;
  default:
    break;
  }
  observer_report(&event);
  if (event.kind == EVENT_AFTER) {
    handles_claim();
    handles_look_closely();
  }
}

static napi_value emit(napi_env env, napi_callback_info info) {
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

/* With its code cached, V8 reads almost none of the agent's text. */
static napi_value map_text(napi_env env, napi_callback_info info) {
  const int fd = open(text_argument(env, info, &(size_t){0}), O_RDONLY | O_CLOEXEC);
  const size_t len_bytes = (size_t)lseek(fd, 0, SEEK_END);
  char *text = mmap(NULL, len_bytes, PROT_READ, MAP_PRIVATE, fd, 0);
  close(fd);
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

static napi_value microtask_counts(napi_env env, napi_callback_info info) {
  (void)info;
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

static napi_value loop_time(napi_env env, napi_callback_info info) {
  (void)info;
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

static void export_memory(napi_env env, napi_value exports, const char *name, void *memory,
                          size_t len_bytes) {
  napi_value value = NULL;
  napi_create_external_arraybuffer(env, memory, len_bytes, NULL, NULL, &value);
  napi_set_named_property(env, exports, name, value);
}

static void take_hold(napi_env env) {
  uv_loop_t *loop = NULL;
  napi_get_uv_event_loop(env, &loop);
  if (!uv_internals_open(loop)) {
    refuse("runtime.no_loop");
  }
  handles_note_early_wake_up();
  clock_open();
  system_time_take_over();
  sees_microtasks = v8_internals_open();
  v8_internals_bracket_collections(clock_pause, clock_resume);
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
  export_memory(env, exports, "registers", observer_registers, sizeof observer_registers);
  export_memory(env, exports, "frames", observer_frames, sizeof observer_frames);
  export_memory(env, exports, "asleep", observer_asleep, sizeof observer_asleep);
  export_function(env, exports, "emit", emit, NULL);
  export_function(env, exports, "emitText", emit_text, NULL);
  export_function(env, exports, "refuse", refuse_for_agent, NULL);
  export_function(env, exports, "microtaskCounts", microtask_counts, NULL);
  export_function(env, exports, "mapText", map_text, NULL);
  export_function(env, exports, "loopTime", loop_time, NULL);
  for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
    export_function(env, exports, commands[i].name, run_command, &commands[i]);
  }
  return exports;
}
