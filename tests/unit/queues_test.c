/* Long queues, whose search passes over whole stretches, against a look at every job. */
#include "record/recorder.h"

enum { SEED = 9, TRIALS = 12, FRONT = 40, SLICES = 8 };

/* Timers that become due together, in lists that interleave, and some that never run. */
static const char program[] = "const timers = [];\n"
                              "for (let i = 0; i < 6000; i++) {\n"
                              "  timers.push(setTimeout(() => {\n"
                              "    if (i % 5 === 0) clearTimeout(timers[(i * 7 + 1100) % 6000]);\n"
                              "    if (i === 5500) process.exit();\n"
                              "  }, 1 + (i < 3000 ? i % 3 : 3)));\n"
                              "  Promise.resolve().then(() => {}).then(() => {});\n"
                              "}\n"
                              "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);\n";

static bool stands_in(const struct job *job, enum queue queue, uint32_t step) {
  return !job->housekeeping && job->queue == queue && job->queued <= step &&
         MIN(job->started, job->ended) > step;
}

static uint32_t check_queue(const struct model *model, uint32_t step, enum queue queue) {
  uint32_t length = 0;
  for (uint32_t id = 1; id <= model_job_count(model); id++) {
    length += stands_in(model_job(model, id), queue, step);
  }
  g_autofree uint32_t *all = g_new(uint32_t, length + 1);
  g_assert_cmpuint(model_queue_jobs(model, step, queue, false, all, length + 1), ==, length);
  uint32_t last_start = 0;
  for (uint32_t i = 0; i < length; i++) {
    const struct job *job = model_job(model, all[i]);
    g_assert_true(stands_in(job, queue, step));
    g_assert_cmpuint(job->started, >, last_start);
    last_start = job->started != NEVER ? job->started : last_start;
  }
  uint32_t front[FRONT];
  const uint32_t count = model_queue_jobs(model, step, queue, false, front, FRONT);
  g_assert_cmpmem(front, count * sizeof *front, all, MIN(length, FRONT) * sizeof *all);
  return length;
}

static void test_long_queues(void) {
  g_autoptr(GError) error = NULL;
  struct recording *recording = recorder_run(
      &(struct record_options){.source = program, .name = "queues.js", .stdin_fd = -1}, &error);
  g_assert_no_error(error);
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  struct model *model = model_new();
  uint32_t most_timers = 0;
  uint32_t most_promise_jobs = 0;
  for (size_t fed_bytes = 0; !model_run(model)->finished;) {
    g_assert_true(
        recording_replay(recording, &fed_bytes, recording->events->len / SLICES, model, NULL));
    for (int i = 0; i < TRIALS; i++) {
      const uint32_t step = (uint32_t)g_rand_int_range(random, 0, (int)model_step_count(model));
      const uint32_t timers = check_queue(model, step, QUEUE_TIMERS);
      const uint32_t promise_jobs = check_queue(model, step, QUEUE_PROMISE);
      most_timers = MAX(most_timers, timers);
      most_promise_jobs = MAX(most_promise_jobs, promise_jobs);
    }
  }
  g_assert_cmpuint(most_timers, >, 4000);
  g_assert_cmpuint(most_promise_jobs, >, 4000);
  model_free(model);
  recording_free(recording);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/queues/long", test_long_queues);
  return g_test_run();
}
