#include "record/recorder.h"

#include <signal.h>

#include "record/recording_texts.h"

struct whole_run {
  struct recorder *recorder;
  struct recording *recording;
  uv_signal_t signals[2];
};

static void finish(struct whole_run *run) {
  recorder_free(run->recorder);
  for (size_t i = 0; i < G_N_ELEMENTS(run->signals); i++) {
    uv_close((uv_handle_t *)&run->signals[i], NULL);
  }
}

static void on_progress(void *data, bool finished) {
  struct whole_run *run = data;
  if (finished) {
    finish(run);
  } else {
    recording_texts_catch_up(run->recording);
  }
}

static void on_signal(uv_signal_t *watcher, [[maybe_unused]] int number) {
  const struct whole_run *run = watcher->data;
  recorder_stop(run->recorder);
}

struct recording *recorder_run(const struct record_options *options, GError **error) {
  uv_loop_t loop;
  uv_loop_init(&loop);
  struct whole_run run = {.recording = recording_new()};
  for (size_t i = 0; i < G_N_ELEMENTS(run.signals); i++) {
    uv_signal_init(&loop, &run.signals[i]);
    run.signals[i].data = &run;
    uv_signal_start(&run.signals[i], on_signal, i == 0 ? SIGINT : SIGTERM);
  }
  run.recorder = recorder_start(&loop, options, run.recording, on_progress, &run, error);
  if (run.recorder == NULL) {
    finish(&run);
    recording_free(g_steal_pointer(&run.recording));
  }
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  return run.recording;
}
