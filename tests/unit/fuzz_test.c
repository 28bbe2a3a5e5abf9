/* Damages a real recording behind its checksums. Whatever the model accepts must be safe to show.
 * `-m slow` runs for longer, and `--seed` repeats a run. */
#include <glib.h>
#include <string.h>

#include "explain/explain.h"
#include "export/trace.h"
#include "record/input.h"
#include "record/recording_file.h"

static void assert_text(char *text) {
  g_assert_true(g_utf8_validate(text, -1, NULL));
  g_free(text);
}

static void visit_queues(const struct model *model, uint32_t step) {
  for (enum queue queue = 0; queue < QUEUE_COUNT; queue++) {
    uint32_t jobs[16];
    const uint32_t count = model_queue_jobs(model, step, queue, true, jobs, G_N_ELEMENTS(jobs));
    g_assert_cmpuint(count, ==,
                     MIN(model_queue_length(model, step, queue, true), G_N_ELEMENTS(jobs)));
    for (uint32_t i = 0; i < count; i++) {
      (void)model_job_keeps_alive(model, step, jobs[i]);
      assert_text(queue == QUEUE_WAITING ? explain_waiting(model, step, jobs[i])
                                         : explain_job(model, jobs[i]));
    }
  }
}

static void visit_step(const struct model *model, uint32_t step) {
  assert_text(explain_step(model, step));
  visit_queues(model, step);
  struct variable variables[MODEL_MAX_VARIABLES];
  for (uint32_t i = model_variables(model, step, variables); i-- > 0;) {
    assert_text(g_strconcat(variables[i].name, variables[i].value, NULL));
  }
  const enum stride stride = step % (STRIDE_TURN + 1);
  g_assert_cmpuint(model_seek(model, step, stride, 1, false), <, model_step_count(model));
  g_assert_cmpuint(model_seek(model, step, stride, -1, true), <=, step);
}

static void visit_model(const struct model *model) {
  const uint32_t step_count = model_step_count(model);
  g_assert_cmpuint(model_step(model, step_count - 1)->kind, ==, STEP_EXIT);
  for (uint32_t step = 0; step < step_count; step++) {
    visit_step(model, step);
  }
  assert_text(explain_ending(model));
  g_free(explain_failure_to_start(model));
  trace_format *formats[] = {trace_text_step, trace_json_step};
  for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
    GString *out = g_string_new(NULL);
    struct trace *trace = trace_new(model, formats[i], true);
    trace_append(trace, out, SIZE_MAX);
    trace_free(trace);
    assert_text(g_string_free(out, FALSE));
  }
}

/* Whether it was accepted. */
static bool open_and_visit(const struct recording *recording) {
  g_autoptr(GString) file = recording_file_encode(recording);
  g_autoptr(GError) error = NULL;
  struct recording *opened = recording_parse(file->str, file->len, "a.loop", &error);
  struct model *model = opened != NULL ? recording_model(opened, &error) : NULL;
  g_assert_true((model == NULL) == (error != NULL));
  if (model != NULL) {
    visit_model(model);
    model_free(model);
  }
  recording_free(opened);
  return error == NULL;
}

static uint32_t below(GRand *random, uint32_t limit) { return g_rand_int(random) % limit; }

static void mutate_event(GRand *random, GArray *events) {
  const uint32_t index = below(random, events->len);
  struct event *event = &g_array_index(events, struct event, index);
  const struct event other = g_array_index(events, struct event, below(random, events->len));
  uint32_t *field = &event->field[below(random, MAX(event_shapes[event->kind].fields, 1))];
  const uint32_t extremes[] = {0, 1, 255, 65536, INT32_MAX, 1U << 31, UINT32_MAX};
  switch (below(random, 8)) {
  case 0:
    g_array_remove_index(events, index);
    break;
  case 1:
    g_array_insert_val(events, index, other);
    break;
  case 2:
    event->kind = other.kind;
    break;
  case 3:
    event->text_bytes = below(random, event->text_bytes + 1);
    break;
  case 4:
    *field = extremes[below(random, G_N_ELEMENTS(extremes))];
    break;
  case 5:
    *field = other.field[0];
    break;
  default:
    *field += below(random, 7) - 3;
  }
}

static struct recording *mutated(GRand *random, const GByteArray *original) {
  g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(struct event));
  const uint8_t *cursor = original->data;
  for (struct event event = {};
       event_decode(&cursor, original->data + original->len, &event) == EVENT_DECODED;) {
    g_array_append_val(events, event);
  }
  for (uint32_t count = 1 + below(random, 3); count > 0; count--) {
    mutate_event(random, events);
  }
  struct recording *recording = recording_new();
  for (guint i = 0; i < events->len; i++) {
    recording_append(recording, &g_array_index(events, struct event, i));
  }
  if (below(random, 4) == 0) {
    recording->events->data[below(random, recording->events->len)] = (uint8_t)g_rand_int(random);
  }
  if (below(random, 4) == 0) {
    g_byte_array_set_size(recording->events, below(random, recording->events->len));
    recording->finished = false;
  }
  return recording;
}

static void test_mutations(const void *path) {
  struct input *input = input_open(path, NULL);
  g_assert_nonnull(input);
  g_assert_true(open_and_visit(input->recording));

  g_autoptr(GRand) random = g_rand_new_with_seed(g_test_slow() ? g_test_rand_int() : 1);
  const unsigned rounds = g_test_slow() ? 20000 : 200;
  unsigned accepted = 0;
  for (unsigned round = 0; round < rounds; round++) {
    struct recording *recording = mutated(random, input->recording->events);
    accepted += open_and_visit(recording);
    recording_free(recording);
  }
  /* Either extreme would mean that the mutations test nothing. */
  g_assert_cmpuint(accepted, >, rounds / 20);
  g_assert_cmpuint(accepted, <, rounds);
  input_free(input);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autofree char *path =
      g_strdup_printf(TESTS_DIR "/recording/fixtures/format-%d.loop", FORMAT_VERSION);
  g_test_add_data_func("/fuzz/mutations", path, test_mutations);
  g_test_add_data_func("/fuzz/browser", TESTS_DIR "/../lessons/recordings/browser-timers.loop",
                       test_mutations);
  return g_test_run();
}
