#include "record/recorder.h"

#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/messages.h"
#include "browser/browser.h"
#include "record/crash_report.h"
#include "record/launch.h"

enum { COLLECT_EVERY_MS = 8, MS_PER_SECOND = 1000 };

struct recorder {
  struct browser *browser; /* if set, it does all the work, and the rest is unused */
  struct launch launch;
  struct recording *recording;
  recorder_cb *on_progress;
  void *data;

  uv_process_t process;
  uv_timer_t collect_timer, limit_timer;
  uv_poll_t bell, outputs[2];
  int open_handles;

  bool running;
  uint32_t collected_bytes; /* of the channel's data */
  GString *held_stderr;     /* a crash report, kept until it is whole */
  enum ending ending;       /* why we killed the runtime, if we did */
  uint32_t limit;

  uint32_t timeout_seconds; /* 0 when the busy limit applies instead */
  unsigned sleeps_seen;
  uint64_t busy_since_seconds;
};

static void stop_for(struct recorder *recorder, enum ending ending, uint32_t limit) {
  if (recorder->running && recorder->ending == ENDING_EXITED) {
    recorder->ending = ending;
    recorder->limit = limit;
    killpg(recorder->process.pid, SIGKILL);
  }
}

/* Whole megabytes of the channel's data that were copied are given back to the system. */
static void release_collected(const struct channel *channel, uint32_t from, uint32_t to) {
  const size_t megabyte = 1 << 20;
  const size_t first = MAX(from / megabyte, 1); /* the one before holds the channel's own fields */
  if (to / megabyte > first) {
    (void)madvise((char *)channel + first * megabyte, (to / megabyte - first) * megabyte,
                  MADV_REMOVE);
  }
}

static bool collect_events(struct recorder *recorder) {
  const struct channel *channel = recorder->launch.channel;
  const uint32_t from = recorder->collected_bytes;
  const uint32_t to = channel->published_bytes;
  g_byte_array_append(recorder->recording->events, channel->data + from, to - from);
  release_collected(channel, from, to);
  recorder->collected_bytes = to;
  return to > from;
}

static void append_foreign_output(struct recorder *recorder, enum stream stream, GString *text) {
  if (text->len > 0) {
    recording_append(recorder->recording,
                     &(struct event){.kind = EVENT_OUTPUT,
                                     .output_event = {.stream = stream, .foreign = true},
                                     .text = text->str,
                                     .text_bytes = (uint32_t)text->len});
    g_string_truncate(text, 0);
  }
}

/* The probe lets these pipes drain before it writes output of its own, so the order is kept as long
 * as its events are collected first. Returns as read does. */
static ssize_t collect_foreign_output(struct recorder *recorder, enum stream stream) {
  collect_events(recorder);
  char bytes[1 << 16];
  const ssize_t len_bytes =
      read(recorder->launch.output_fds[stream - STREAM_STDOUT], bytes, sizeof bytes);
  if (len_bytes <= 0) {
    return len_bytes;
  }
  g_autoptr(GString) text = g_string_new_len(bytes, len_bytes);
  if (stream == STREAM_STDERR &&
      (recorder->held_stderr->len > 0 || crash_report_is_rewritten(text))) {
    g_string_append_len(recorder->held_stderr, bytes, len_bytes);
  } else {
    append_foreign_output(recorder, stream, text);
  }
  if (recorder->recording->events->len + recorder->held_stderr->len > CHANNEL_BYTES) {
    stop_for(recorder, ENDING_SIZE_LIMIT, CHANNEL_MEGABYTES);
  }
  return len_bytes;
}

static void on_output(uv_poll_t *watcher, int status, int events) {
  (void)status, (void)events;
  struct recorder *recorder = watcher->data;
  const enum stream stream = watcher == &recorder->outputs[0] ? STREAM_STDOUT : STREAM_STDERR;
  if (collect_foreign_output(recorder, stream) == 0) {
    uv_poll_stop(watcher);
  }
  recorder->on_progress(recorder->data, false);
}

/* The busy limit counts CPU time, so that a loaded machine does not cut a run short. */
static uint64_t runtime_cpu_seconds(const struct channel *channel) {
  clockid_t clock = 0;
  struct timespec used = {};
  if (channel->runtime_pid != 0 && clock_getcpuclockid(channel->runtime_pid, &clock) == 0) {
    clock_gettime(clock, &used);
  }
  return (uint64_t)used.tv_sec;
}

static void on_collect(uv_timer_t *timer) {
  struct recorder *recorder = timer->data;
  struct channel *channel = recorder->launch.channel;
  const unsigned sleeps = channel->sleeps;
  const bool asleep = sleeps % 2 == 1;
  if (asleep) {
    channel->wants_bell = true;
    if (channel->sleeps == sleeps) {
      uv_timer_stop(timer);
    }
  }
  const uint64_t cpu_seconds = runtime_cpu_seconds(channel);
  if (asleep || sleeps != recorder->sleeps_seen) {
    recorder->sleeps_seen = sleeps;
    recorder->busy_since_seconds = cpu_seconds;
  }
  if (recorder->timeout_seconds == 0 &&
      cpu_seconds >= recorder->busy_since_seconds + RECORDER_BUSY_SECONDS) {
    stop_for(recorder, ENDING_BUSY_LIMIT, RECORDER_BUSY_SECONDS);
  }
  if (collect_events(recorder)) {
    recorder->on_progress(recorder->data, false);
  }
}

static void start_collecting(struct recorder *recorder) {
  uv_timer_start(&recorder->collect_timer, on_collect, COLLECT_EVERY_MS, COLLECT_EVERY_MS);
}

static void on_bell(uv_poll_t *watcher, int status, int events) {
  (void)status, (void)events;
  struct recorder *recorder = watcher->data;
  eventfd_read(recorder->launch.bell_fd, &(eventfd_t){0});
  start_collecting(recorder);
}

static void on_timeout(uv_timer_t *timer) {
  struct recorder *recorder = timer->data;
  stop_for(recorder, ENDING_TIMEOUT, recorder->timeout_seconds);
}

static char *refusal_text(const struct channel *channel) {
  g_autofree char *refusal = g_strndup(channel->refusal, sizeof channel->refusal);
  g_auto(GStrv) parts = g_strsplit(refusal, " ", 2);
  return message_format(parts[0], "detail", parts[1] != NULL ? parts[1] : "");
}

static void append_exit(struct recorder *recorder, int64_t status, int signal_number) {
  const struct channel *channel = recorder->launch.channel;
  struct event exit = {.kind = EVENT_EXIT};
  exit.exit_event.code = (uint32_t)(signal_number != 0 ? 128 + signal_number : status);
  g_autofree char *detail = NULL;
  if (channel->ending != ENDING_EXITED) {
    exit.exit_event.ending = channel->ending;
    exit.exit_event.limit = channel->limit;
    detail = channel->ending == ENDING_FAILED ? refusal_text(channel) : NULL;
  } else if (recorder->ending != ENDING_EXITED && signal_number == SIGKILL) {
    exit.exit_event.ending = recorder->ending;
    exit.exit_event.limit = recorder->limit;
  } else if (recorder->collected_bytes == channel->settings_bytes) {
    exit.exit_event.ending = ENDING_FAILED;
    detail = message_format("runtime.no_agent", "code", NUMBER(exit.exit_event.code));
  } else if (signal_number != 0) {
    exit.exit_event.ending = ENDING_SIGNAL;
  }
  exit.text = detail;
  exit.text_bytes = detail != NULL ? (uint32_t)strlen(detail) : 0;
  recording_append(recorder->recording, &exit);
}

static void stop_watching(struct recorder *recorder) {
  recorder->running = false;
  killpg(recorder->process.pid, SIGKILL);
  uv_timer_stop(&recorder->collect_timer);
  uv_timer_stop(&recorder->limit_timer);
  uv_poll_stop(&recorder->bell);
  uv_poll_stop(&recorder->outputs[0]);
  uv_poll_stop(&recorder->outputs[1]);
}

static void on_runtime_exit(uv_process_t *process, int64_t status, int signal_number) {
  struct recorder *recorder = process->data;
  stop_watching(recorder);
  collect_foreign_output(recorder, STREAM_STDOUT);
  collect_foreign_output(recorder, STREAM_STDERR);
  crash_report_restore(recorder->held_stderr);
  append_foreign_output(recorder, STREAM_STDERR, recorder->held_stderr);
  append_exit(recorder, status, signal_number);
  recorder->on_progress(recorder->data, true);
}

static void watch_fd(struct recorder *recorder, uv_poll_t *watcher, int fd, uv_poll_cb callback) {
  uv_poll_init(recorder->process.loop, watcher, fd);
  watcher->data = recorder;
  uv_poll_start(watcher, UV_READABLE, callback);
}

struct recorder *recorder_start(uv_loop_t *loop, const struct record_options *options,
                                struct recording *recording, recorder_cb *on_progress, void *data,
                                GError **error) {
  if (options->browser) {
    struct browser *browser = browser_start(loop, options, recording, on_progress, data, error);
    return browser != NULL
               ? g_memdup2(&(struct recorder){.browser = browser}, sizeof(struct recorder))
               : NULL;
  }
  struct recorder *recorder = g_new(struct recorder, 1);
  *recorder = (struct recorder){.recording = recording,
                                .on_progress = on_progress,
                                .data = data,
                                .held_stderr = g_string_new(""),
                                .timeout_seconds = (uint32_t)(options->timeout_seconds + 0.999)};
  recorder->process.data = recorder->collect_timer.data = recorder->limit_timer.data = recorder;
  if (!launch_node(loop, options, &recorder->process, on_runtime_exit, &recorder->launch, error)) {
    recorder_free(recorder);
    return NULL;
  }
  recorder->running = true;
  recorder->collected_bytes = recorder->launch.channel->settings_bytes;
  recording_append(recording, &(struct event){.kind = EVENT_PROGRAM,
                                              .text = options->name,
                                              .text_bytes = (uint32_t)strlen(options->name)});
  uv_update_time(loop);
  uv_timer_init(loop, &recorder->collect_timer);
  start_collecting(recorder);
  uv_timer_init(loop, &recorder->limit_timer);
  if (options->timeout_seconds > 0) {
    uv_timer_start(&recorder->limit_timer, on_timeout,
                   (uint64_t)(options->timeout_seconds * MS_PER_SECOND), 0);
  }
  watch_fd(recorder, &recorder->bell, recorder->launch.bell_fd, on_bell);
  watch_fd(recorder, &recorder->outputs[0], recorder->launch.output_fds[0], on_output);
  watch_fd(recorder, &recorder->outputs[1], recorder->launch.output_fds[1], on_output);
  return recorder;
}

void recorder_stop(struct recorder *recorder) {
  if (recorder->browser != NULL) {
    browser_stop(recorder->browser);
  } else {
    stop_for(recorder, ENDING_INTERRUPTED, 0);
  }
}

static void release(struct recorder *recorder) {
  if (--recorder->open_handles == 0) {
    launch_done(&recorder->launch);
    g_string_free(recorder->held_stderr, TRUE);
    g_free(recorder);
  }
}

static void on_closed(uv_handle_t *handle) { release(handle->data); }

void recorder_free(struct recorder *recorder) {
  if (recorder == NULL) {
    return;
  }
  if (recorder->browser != NULL) {
    browser_free(recorder->browser);
    g_free(recorder);
    return;
  }
  if (recorder->running) {
    stop_watching(recorder);
    waitpid(recorder->process.pid, NULL, 0);
  }
  void *handles[] = {&recorder->process, &recorder->collect_timer, &recorder->limit_timer,
                     &recorder->bell,    &recorder->outputs[0],    &recorder->outputs[1]};
  recorder->open_handles = 1;
  for (size_t i = 0; i < G_N_ELEMENTS(handles); i++) {
    if (uv_handle_get_type(handles[i]) != UV_UNKNOWN_HANDLE) {
      recorder->open_handles++;
      uv_close(handles[i], on_closed);
    }
  }
  release(recorder);
}
