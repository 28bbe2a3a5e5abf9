#include "race/race.h"

#include <signal.h>

#include "base/messages.h"

struct whole_search {
  struct race_search *search;
  uv_signal_t signals[2];
  struct race_options options;
  race_cb *on_progress;
  void *data;
  struct race_result *result;
};

static bool may_repeat(void *data, unsigned effects) {
  const struct whole_search *whole = data;
  return whole->options.may_repeat(whole->data, effects);
}

static void on_search_progress(void *data, const struct race_result *result) {
  struct whole_search *whole = data;
  if (whole->on_progress != NULL) {
    whole->on_progress(whole->data, result);
  }
  if (result->finished) {
    whole->result = race_search_take_result(whole->search);
    race_search_free(whole->search);
    for (size_t i = 0; i < G_N_ELEMENTS(whole->signals); i++) {
      uv_close((uv_handle_t *)&whole->signals[i], NULL);
    }
  }
}

static void on_signal(uv_signal_t *watcher, [[maybe_unused]] int number) {
  const struct whole_search *whole = watcher->data;
  race_search_stop(whole->search);
}

struct race_result *race_run(const struct record_options *record, struct race_options options,
                             race_cb *on_progress, void *data, GError **error) {
  uv_loop_t loop;
  uv_loop_init(&loop);
  struct whole_search whole = {.options = options, .on_progress = on_progress, .data = data};
  for (size_t i = 0; i < G_N_ELEMENTS(whole.signals); i++) {
    uv_signal_init(&loop, &whole.signals[i]);
    whole.signals[i].data = &whole;
    uv_signal_start(&whole.signals[i], on_signal, i == 0 ? SIGINT : SIGTERM);
  }
  options.may_repeat = options.may_repeat != NULL ? may_repeat : NULL;
  whole.search = race_search_start(&loop, record, options, on_search_progress, &whole);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  if (whole.result->error != NULL) {
    message_take_error(error, g_steal_pointer(&whole.result->error));
    g_clear_pointer(&whole.result, race_result_free);
  }
  return whole.result;
}
