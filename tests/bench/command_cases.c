/* The cases that are one command each. */
#include <glib/gstdio.h>

#include "bench.h"

enum { CALLBACKS = 20000, ROUNDS = 100 * MILLION, FEW = 3, SOME = 9, MANY = 21, UNANSWERED = 3 };

/* Saving over a recording waits for the disk, which is no part of recording. */
static const char output[] = "out.loop";

static const char *time_peer(const char *program, double plain_ms) {
  const char *peer = g_getenv("LOOPSCOPE_BENCH_PEER");
  if (peer == NULL) {
    return NULL;
  }
  const double ms = command_median(ARGS(peer, program), 0, FEW).ms;
  return bench_text("the peer takes %.0f ms, %.1f×", ms, ms / plain_ms);
}

static void time_beside_node(const char *name, const char *const *argv, const char *program,
                             int runs, double target) {
  g_autoptr(GArray) ours = samples_new();
  g_autoptr(GArray) plain = samples_new();
  command_run(argv, 0);
  for (int i = 0; i < runs; i++) {
    (void)g_remove(output);
    samples_add(ours, command_run(argv, 0).ms);
    samples_add(plain, command_run(ARGS("node", program), 0).ms);
  }
  const double plain_ms = samples_rank(plain, 0.5);
  report_row((struct row){name, samples_rank(ours, 0.5), "ms", plain_ms, "plain `node`", target,
                          .note = target != 0 ? time_peer(program, plain_ms) : NULL});
}

/* For what has no target, and no plain run to stand beside. */
static void time_alone(const char *name, const char *const *argv, int status) {
  const struct cost cost = command_median(argv, status, FEW);
  report_row((struct row){name, cost.ms, "ms", command_node_start_ms(), "`node small.js`",
                          .note = bench_text("%.0f MB", cost.megabytes)});
}

static void time_record(const char *name, const char *program, int runs, double target) {
  time_beside_node(name, LOOPSCOPE("record", program, "-o", output), program, runs, target);
}

void bench_record(void) {
  time_record("small.js", input_sample("small.js"), MANY, 1.3);
  time_record("medium.js", input_sample("medium.js"), MANY, 1.4);
  time_record("large.js", input_sample("large.js"), MANY, 2.2);
  const char *const *shapes =
      ARGS("ticks", "immediates", "awaits", "logs", "chain", "timers", "stats", "objects",
           "results", "all", "adoptions", "appends", "streams");
  for (; *shapes != NULL; shapes++) {
    time_record(bench_text("20,000 callbacks, %s", *shapes), input_program(*shapes, CALLBACKS),
                SOME, 2.2);
  }
  for (shapes = ARGS("sum", "call", "calls"); *shapes != NULL; shapes++) {
    time_record(bench_text("A folded loop, %s", *shapes), input_program(*shapes, ROUNDS), FEW, 0);
  }
  time_record("200 lines of source", input_program("source", 200), SOME, 0);
  time_record("20,000 lines of source", input_program("source", 20000), FEW, 0);
}

static const char *million(void) { return input_recording(input_of_steps("mixed", MILLION)); }

void bench_trace(void) {
  const char *large = input_sample("large.js");
  time_beside_node("JSON, large.js", LOOPSCOPE("trace", "--format", "json", large), large, SOME, 5);
  time_beside_node("Text, large.js", LOOPSCOPE("trace", large), large, SOME, 0);
  const char *recording = million();
  time_alone("JSON, a recording of a million steps",
             LOOPSCOPE("trace", "--format", "json", recording), 0);
  time_alone("Text, a recording of a million steps", LOOPSCOPE("trace", recording), 0);
}

void bench_why(void) {
  time_alone("Two lines of small.js", LOOPSCOPE("why", input_sample("small.js"), "4", "7"), 0);
  const char *recording = million();
  time_alone("Overview of a million steps", LOOPSCOPE("why", recording), 0);
  time_alone("Two lines in a million steps", LOOPSCOPE("why", recording, "2", "100"), 0);
  const char *logs = input_recording(input_program("logs", 100000));
  time_alone("Overview of 100,000 lines", LOOPSCOPE("why", logs), 0);
  time_alone("The last of 100,000 lines", LOOPSCOPE("why", logs, "line 99999"), 0);
}

void bench_races(void) {
  time_alone("`races`, small.js", LOOPSCOPE("races", input_sample("small.js")), 0);
  time_alone("`races`, a timer, an immediate and a file",
             LOOPSCOPE("races", input_program("race", 1)), 0);
  time_alone("`races`, 1,000 promise jobs", LOOPSCOPE("races", input_sample("medium.js")), 0);
  time_alone("`compare`, small.js as a script and as a module",
             LOOPSCOPE("compare", input_sample("small.js")), 0);
  time_alone("`compare`, recordings of 50,000 and 100,000 lines",
             LOOPSCOPE("compare", input_recording(input_program("logs", 50000)),
                       input_recording(input_program("logs", 100000))),
             0);
}

void bench_quiz(void) {
  time_alone("A generated puzzle, level 1", LOOPSCOPE("quiz", "--seed", "7", "--level", "1"),
             UNANSWERED);
  time_alone("A generated puzzle, level 3", LOOPSCOPE("quiz", "--seed", "7", "--level", "3"),
             UNANSWERED);
  time_alone("A question about large.js", LOOPSCOPE("quiz", input_sample("large.js")), UNANSWERED);
}

void bench_lesson(void) {
  time_alone("`--list`", LOOPSCOPE("lesson", "--list"), 0);
  time_alone("`--check`, a plain lesson", LOOPSCOPE("lesson", "--check", "microtasks"), 0);
  time_alone("`--check`, a lesson on races", LOOPSCOPE("lesson", "--check", "io-races"), 0);
}

void bench_export(void) {
  const char *small = input_recording(input_sample("small.js"));
  const char *large = million();
  time_alone("Page, small.js", LOOPSCOPE("export", small, "-o", "a.html"), 0);
  time_alone("Page, 1,000 of a million steps",
             LOOPSCOPE("export", large, "--steps", "500001-501000", "-o", "a.html"), 0);
  time_alone("Page, one lesson", LOOPSCOPE("export", "--lesson", "microtasks", "-o", "a.html"), 0);
  time_alone("Animation, small.js", LOOPSCOPE("export", small, "-o", "a.svg"), 0);
  time_alone("Picture, one of a million steps",
             LOOPSCOPE("export", large, "--steps", "500000", "-o", "a.svg"), 0);
  time_alone("Worksheet, small.js", LOOPSCOPE("export", small, "-o", "a.md"), 0);
  time_alone("Worksheet, large.js",
             LOOPSCOPE("export", input_recording(input_sample("large.js")), "-o", "a.md"), 0);
}

void bench_browser(void) {
  for (const char *const *name = ARGS("small.js", "large.js"); *name != NULL; name++) {
    time_alone(bench_text("`record --browser`, %s", *name),
               LOOPSCOPE("record", "--browser", input_sample(*name), "-o", output), 0);
  }
}
