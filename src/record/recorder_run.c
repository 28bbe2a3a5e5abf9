#include "record/recorder.h"

#include <signal.h>

struct whole_run {
  struct recorder *recorder;
  uv_signal_t signals[2];
};

static void finish(struct whole_run *run) {
  recorder_free(run->recorder);
  for (size_t i = 0; i < G_N_ELEMENTS(run->signals); i++) {
    uv_close((uv_handle_t *)&run->signals[i], NULL);
  }
}

static void on_progress(void *data, bool finished) {
  if (finished) {
    finish(data);
  }
}

static void on_signal(uv_signal_t *watcher, int number) {
  (void)number;
  const struct whole_run *run = watcher->data;
  recorder_stop(run->recorder);
}

struct recording *recorder_run(const struct record_options *options, GError **error) {
  uv_loop_t loop;
  uv_loop_init(&loop);
  struct whole_run run = {0};
  for (size_t i = 0; i < G_N_ELEMENTS(run.signals); i++) {
    uv_signal_init(&loop, &run.signals[i]);
    run.signals[i].data = &run;
    uv_signal_start(&run.signals[i], on_signal, i == 0 ? SIGINT : SIGTERM);
  }
  struct recording *recording = recording_new();
  run.recorder = recorder_start(&loop, options, recording, on_progress, &run, error);
  if (run.recorder == NULL) {
    finish(&run);
    recording_free(g_steal_pointer(&recording));
  }
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  return recording;
}
