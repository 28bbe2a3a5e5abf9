/* Prints steps while the program runs. A pool thread does the writing, so a slow reader holds up
 * neither the program nor Ctrl-C. */
#include <signal.h>
#include <stdlib.h>
#include <uv.h>

#include "cli/commands.h"
#include "cli/program.h"
#include "export/trace.h"

enum {
  BATCH_BYTES = 256 * 1024,
  /* Text names a queued callback best once it has run, so it trails the program a little. */
  TEXT_DELAY_MS = 300,
};

static const int stop_signals[] = {SIGINT, SIGTERM};

struct follower {
  uv_loop_t loop;
  uv_signal_t signals[G_N_ELEMENTS(stop_signals)];
  uv_timer_t delay;
  uv_work_t write;
  struct recorder *recorder; /* NULL once the run is over */
  struct recording *recording;
  size_t replayed_bytes;
  struct model *model;
  struct trace *trace;
  bool delayed;
  GString *writing; /* empty while no write is under way */
  GString *next;
  int write_problem;
  bool abandoned;
  GError **error;
};

static void print_more(struct follower *follower);

static void end_run(struct follower *follower) {
  if (follower->recorder == NULL) {
    return;
  }
  recorder_free(g_steal_pointer(&follower->recorder));
  for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
    uv_close((uv_handle_t *)&follower->signals[i], NULL);
  }
  uv_close((uv_handle_t *)&follower->delay, NULL);
}

static void abandon(struct follower *follower) {
  follower->abandoned = true;
  end_run(follower);
}

static void write_batch(uv_work_t *write) {
  struct follower *follower = write->loop->data;
  follower->write_problem = program_print(follower->writing);
}

static void on_written(uv_work_t *write, [[maybe_unused]] int status) {
  struct follower *follower = write->loop->data;
  g_string_truncate(follower->writing, 0);
  if (follower->write_problem != 0) {
    abandon(follower);
  }
  print_more(follower);
}

static void print_more(struct follower *follower) {
  if (follower->abandoned) {
    return;
  }
  trace_append(follower->trace, follower->next, BATCH_BYTES);
  if (follower->writing->len == 0 && follower->next->len > 0) {
    GString *spare = follower->writing;
    follower->writing = follower->next;
    follower->next = spare;
    uv_queue_work(&follower->loop, &follower->write, write_batch, on_written);
    trace_append(follower->trace, follower->next, BATCH_BYTES);
  }
}

static void on_delay(uv_timer_t *delay) { print_more(delay->loop->data); }

static void on_progress(void *data, bool finished) {
  struct follower *follower = data;
  if (!recording_replay(follower->recording, &follower->replayed_bytes,
                        follower->recording->events->len, follower->model, follower->error)) {
    abandon(follower);
  } else if (finished) {
    end_run(follower);
    print_more(follower);
  } else if (!follower->delayed) {
    print_more(follower);
  } else if (model_step_count(follower->model) > 0 &&
             !uv_is_active((uv_handle_t *)&follower->delay)) {
    uv_timer_start(&follower->delay, on_delay, TEXT_DELAY_MS, 0);
  }
}

static void on_signal(uv_signal_t *handle, [[maybe_unused]] int number) {
  const struct follower *follower = handle->loop->data;
  recorder_stop(follower->recorder);
}

static void start_run(struct follower *follower, const struct record_options *options) {
  follower->recorder = recorder_start(&follower->loop, options, follower->recording, on_progress,
                                      follower, follower->error);
  if (follower->recorder == NULL) {
    follower->abandoned = true;
    return;
  }
  uv_timer_init(&follower->loop, &follower->delay);
  for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++) {
    uv_signal_init(&follower->loop, &follower->signals[i]);
    uv_signal_start_oneshot(&follower->signals[i], on_signal, stop_signals[i]);
  }
}

static int follow(struct follower *follower, struct input *input,
                  const struct record_options *options) {
  uv_loop_init(&follower->loop);
  follower->loop.data = follower;
  if (input->recording != NULL) {
    follower->recording = g_steal_pointer(&input->recording);
    on_progress(follower, true);
  } else {
    follower->recording = recording_new();
    start_run(follower, options);
  }
  uv_run(&follower->loop, UV_RUN_DEFAULT);
  uv_loop_close(&follower->loop);
  recording_free(follower->recording);

  if (*follower->error != NULL) {
    return EXIT_FAILURE;
  }
  return follower->abandoned ? program_print_status(follower->write_problem, follower->error)
                             : program_report(follower->model);
}

int trace_command(const struct invocation *invocation, char **operands, GError **error) {
  struct record_options options;
  struct input *input = program_open(invocation, operands, &options, error);
  if (input == NULL) {
    return EXIT_FAILURE;
  }
  const bool json = g_strcmp0(invocation->values[OPTION_FORMAT], "json") == 0;
  g_autoptr(GString) writing = g_string_new(NULL);
  g_autoptr(GString) next = g_string_new(NULL);
  struct follower follower = {
      .model = model_new(), .delayed = !json, .writing = writing, .next = next, .error = error};
  follower.trace = trace_new(follower.model, json ? trace_json_step : trace_text_step,
                             invocation_has(invocation, OPTION_HOUSEKEEPING));
  const int status = follow(&follower, input, &options);
  trace_free(follower.trace);
  model_free(follower.model);
  input_free(input);
  return status;
}
