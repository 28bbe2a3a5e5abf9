#include "dashboard/take.h"

enum { SLICE_BYTES = 64 * 1024 };

/* Returns whether there is more. */
static bool feed(struct take *take) {
  if (take->damage == NULL && !recording_replay(take->recording, &take->fed_bytes, SLICE_BYTES,
                                                take->model, &take->damage)) {
    g_clear_pointer(&take->recorder, recorder_free);
  }
  return take->damage == NULL && take->fed_bytes < take->recording->events->len;
}

static void feed_slice(uv_idle_t *feeder) {
  struct take *take = feeder->data;
  if (!feed(take)) {
    uv_idle_stop(feeder);
  }
  digest_update(take->digest);
  take->on_growth(take->data);
}

void take_catch_up(struct take *take) {
  while (feed(take)) {
  }
}

struct take *take_new(uv_loop_t *loop, struct recording *recording, take_cb *on_growth,
                      void *data) {
  struct take *take = g_new(struct take, 1);
  *take = (struct take){.recording = recording != NULL ? recording : recording_new(),
                        .model = model_new(),
                        .feeder.data = take,
                        .on_growth = on_growth,
                        .data = data};
  take->digest = digest_new(take->model);
  uv_idle_init(loop, &take->feeder);
  if (recording != NULL) {
    uv_idle_start(&take->feeder, feed_slice);
  }
  return take;
}

static void on_closed(uv_handle_t *feeder) { g_free(feeder->data); }

void take_free(struct take *take) {
  if (take == NULL) {
    return;
  }
  g_clear_pointer(&take->recorder, recorder_free);
  digest_free(take->digest);
  model_free(take->model);
  recording_free(take->recording);
  g_clear_error(&take->damage);
  g_free(take->schedule);
  uv_close((uv_handle_t *)&take->feeder, on_closed);
}

static void on_progress(void *data, bool finished) {
  struct take *take = data;
  if (finished) {
    g_clear_pointer(&take->recorder, recorder_free);
  }
  uv_idle_start(&take->feeder, feed_slice);
}

bool take_record(struct take *take, const struct record_options *options, GError **error) {
  take->schedule = g_strdup(options->schedule);
  take->recorder =
      recorder_start(take->feeder.loop, options, take->recording, on_progress, take, error);
  return take->recorder != NULL;
}

bool take_is_running(const struct take *take) { return take->recorder != NULL; }

void take_stop(struct take *take) {
  if (take->recorder != NULL) {
    recorder_stop(take->recorder);
  }
}

bool take_is_complete(const struct take *take) {
  return model_run(take->model)->finished || take->damage != NULL;
}

void take_redirect(struct take *take, take_cb *on_growth) { take->on_growth = on_growth; }
