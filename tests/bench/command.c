/* Times commands from their start to their exit, with nothing to read. */
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

enum { NODE_START_RUNS = 7 };

static const char complaints[] = "stderr.txt";

static double ms_of(struct timeval time) {
  return (double)time.tv_sec * 1000 + (double)time.tv_usec / 1000;
}

struct cost command_run(const char *const *argv, int expected_status) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    bench_fail("cannot make a pipe for %s", argv[0]);
  }
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, complaints, O_WRONLY | O_CREAT | O_TRUNC,
                                   0666);
  const double start_ms = bench_now_ms();
  pid_t pid = 0;
  int status = 0;
  struct rusage usage;
  const int failure = posix_spawnp(&pid, argv[0], &files, NULL, (char *const *)argv, environ);
  close(ends[1]);
  for (char bytes[1 << 16]; read(ends[0], bytes, sizeof bytes) > 0;) {
  }
  close(ends[0]);
  if (failure != 0 || wait4(pid, &status, 0, &usage) != pid) {
    bench_fail("cannot run %s", argv[0]);
  }
  const double real_ms = bench_now_ms() - start_ms;
  posix_spawn_file_actions_destroy(&files);
  if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status) {
    bench_fail("%s failed: %s", g_strjoinv(" ", (char **)argv),
               command_output(ARGS("head", complaints)));
  }
  return (struct cost){.ms =
                           bench_cpu_time ? ms_of(usage.ru_utime) + ms_of(usage.ru_stime) : real_ms,
                       .megabytes = (double)usage.ru_maxrss * 1024 / MEGABYTE};
}

struct cost command_median(const char *const *argv, int expected_status, int runs) {
  g_autoptr(GArray) times = samples_new();
  g_autoptr(GArray) peaks = samples_new();
  for (int i = 0; i < runs; i++) {
    const struct cost cost = command_run(argv, expected_status);
    samples_add(times, cost.ms);
    samples_add(peaks, cost.megabytes);
  }
  return (struct cost){samples_rank(times, 0.5), samples_rank(peaks, 0.5)};
}

double command_node_start_ms(void) {
  return command_median(ARGS("node", input_sample("small.js")), 0, NODE_START_RUNS).ms;
}

char *command_output(const char *const *argv) {
  char *output = NULL;
  int status = 0;
  g_autoptr(GError) error = NULL;
  if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                    &status, &error) ||
      !g_spawn_check_wait_status(status, &error)) {
    bench_fail("%s: %s", argv[0], error->message);
  }
  return g_strchomp(output);
}
