/* The cases that need a terminal. */
#include <glib/gstdio.h>

#include "bench.h"

enum { QUEUED = 100000, PLACES = 12, IDLE_MS = 2000, SOURCE_LINES = 20000, FEW = 3, MANY = 11 };

static const double frame_ms = 1000.0 / 60;

static const char *const million_shapes[] = {"mixed", "immediates", "awaits", "chain", "logs"};

#define END "\033OF"
#define HOME "\033OH"
#define ESCAPE "\033"

static const char *million(const char *shape) {
  return input_recording(input_of_steps(shape, MILLION));
}

struct opened {
  struct screen *screen;
  struct cost cost;
  uint32_t steps;
};

static struct opened open_dashboard(const char *file) {
  struct screen *screen = screen_open(LOOPSCOPE(file));
  screen_await_text(screen, "quit");
  const double ms = screen_await_rest(screen);
  screen_expect(screen, "run ended");
  return (struct opened){
      screen, {ms, screen_peak_megabytes(screen)}, screen_expect(screen, "step 0/") + 1};
}

/* The screen is closed by then. */
static struct opened median_opening(const char *file, int runs) {
  g_autoptr(GArray) times = samples_new();
  g_autoptr(GArray) peaks = samples_new();
  uint32_t steps = 0;
  for (int i = 0; i < runs; i++) {
    const struct opened opened = open_dashboard(file);
    samples_add(times, opened.cost.ms);
    samples_add(peaks, opened.cost.megabytes);
    steps = opened.steps;
    screen_close(opened.screen);
  }
  return (struct opened){NULL, {samples_rank(times, 0.5), samples_rank(peaks, 0.5)}, steps};
}

static void report_against_node(const char *name, double ms, double target, const char *note) {
  report_row((struct row){name, ms, "ms", command_node_start_ms(), "`node small.js`", target,
                          .note = note});
}

static void time_first_frame(const char *name, const char *const *argv, double target) {
  g_autoptr(GArray) times = samples_new();
  for (int i = 0; i < MANY; i++) {
    struct screen *screen = screen_open(argv);
    samples_add(times, screen_await_text(screen, "quit")); /* on the last row */
    screen_close(screen);
  }
  report_against_node(name, samples_rank(times, 0.5), target, NULL);
}

void bench_start(void) {
  const char *small = input_sample("small.js");
  time_first_frame("Home", ARGS(LOOPSCOPE_PATH), 0.5);
  time_first_frame("small.js", LOOPSCOPE(small), 0.5);
  time_first_frame("A recording of a million steps", LOOPSCOPE(million("mixed")), 0.5);
  report_against_node("small.js, recorded and ready to step", median_opening(small, MANY).cost.ms,
                      0, NULL);
}

static void report_frames(const char *name, GArray *times) {
  report_row((struct row){name, samples_rank(times, 0.99), "ms", .target = frame_ms,
                          .note = bench_text("99th percentile of %u; median %.1f, slowest %.1f",
                                             times->len, samples_rank(times, 0.5),
                                             samples_rank(times, 1))});
}

/* Times the last of `keys`, which are pressed one by one. */
static double press_all(struct screen *screen, const char *const *keys) {
  double ms = 0;
  for (; *keys != NULL; keys++) {
    ms = screen_press(screen, *keys);
  }
  return ms;
}

static double go_to_place(const struct opened *opened, int place) {
  const uint32_t step = (uint32_t)((uint64_t)(opened->steps - 1) * place / PLACES);
  return press_all(opened->screen, ARGS(bench_text("g%u", step), "\r"));
}

static void time_keys(const char *name, const char *file) {
  static const char *const keys[] = {
      "\033OC", "\033OD", "\033OB", "\033OA", "\033[6~", "\033[5~", ".", ",", "v", "v",
      "h",      "h",      "p",      "p",      "]",       "[",       "}", "{", END, HOME};
  const struct opened opened = open_dashboard(file);
  g_autoptr(GArray) times = samples_new();
  for (int place = 1; place <= PLACES; place++) {
    samples_add(times, go_to_place(&opened, place));
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
      samples_add(times, screen_press(opened.screen, keys[i]));
    }
  }
  screen_expect(opened.screen, "step 0/");
  screen_close(opened.screen);
  report_frames(name, times);
}

void bench_keys(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(million_shapes); i++) {
    time_keys(bench_text("A million steps, %s", million_shapes[i]), million(million_shapes[i]));
  }
  time_keys("100,000 timers queued", input_recording(input_program("timers", QUEUED)));
  time_keys("100,000 immediates queued", input_recording(input_program("logs", QUEUED)));
  time_keys("20,000 pool jobs", input_recording(input_program("stats", QUEUED / 5)));
  time_keys("20,000 lines of source", input_recording(input_program("source", SOURCE_LINES)));
}

static double file_bytes(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0) {
    bench_fail("%s is missing", path);
  }
  return (double)status.st_size;
}

void bench_open(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(million_shapes); i++) {
    const char *shape = million_shapes[i];
    const char *program = input_of_steps(shape, MILLION);
    const char *recording = input_recording(program);
    const struct opened saved = median_opening(recording, FEW);
    const struct opened live = median_opening(program, 1);
    report_against_node(bench_text("Opening, %s", shape), saved.cost.ms, 3,
                        bench_text("%u steps", saved.steps));
    report_row((struct row){bench_text("Memory, %s", shape),
                            MAX(live.cost.megabytes, saved.cost.megabytes), "MB", .target = 100,
                            .note = bench_text("%.0f from the program, %.0f from its recording",
                                               live.cost.megabytes, saved.cost.megabytes)});
    report_row((struct row){bench_text("File, %s", shape), file_bytes(recording) / saved.steps,
                            "bytes a step", .target = 16});
  }
}

static void report_scaling(const char *name, const char *small, const char *large) {
  const struct cost tenth = median_opening(small, FEW).cost;
  const struct cost whole = median_opening(large, FEW).cost;
  report_row((struct row){bench_text("%s: time", name), whole.ms, "ms", tenth.ms, "a tenth",
                          .target = 12});
  report_row((struct row){bench_text("%s: memory", name), whole.megabytes, "MB", tenth.megabytes,
                          "a tenth", .target = 12});
}

void bench_scaling(void) {
  report_scaling("A million steps", input_of_steps("mixed", MILLION / 10),
                 input_of_steps("mixed", MILLION));
  report_scaling("100,000 queued", input_program("timers", QUEUED / 10),
                 input_program("timers", QUEUED));
  report_scaling("20,000 lines of source", input_program("source", SOURCE_LINES / 10),
                 input_program("source", SOURCE_LINES));
}

static void watch_idle(const char *name, struct screen *screen) {
  screen_watch(screen, IDLE_MS / 4.0);
  const double cpu_ms = screen_cpu_ms(screen);
  const size_t painted_bytes = screen_watch(screen, IDLE_MS);
  report_row((struct row){bench_text("%s: CPU in 2 s", name), screen_cpu_ms(screen) - cpu_ms, "ms",
                          .must_be_zero = true});
  report_row((struct row){bench_text("%s: painted in 2 s", name), (double)painted_bytes, "bytes",
                          .must_be_zero = true});
  screen_close(screen);
}

void bench_idle(void) {
  watch_idle("A run that has ended", open_dashboard(input_sample("small.js")).screen);
  input_write("waits.js", "process.on('SIGUSR2', () => {});\nsetTimeout(() => {}, 600000);\n");
  struct screen *screen = screen_open(LOOPSCOPE("waits.js"));
  screen_await_text(screen, "step 0/");
  watch_idle("A program that waits", screen);
}

static void time_features(const char *size, const char *file) {
  const struct {
    const char *name;
    const char *const *keys;
    const char *shows;
  } features[] = {
      {"Search that finds", ARGS("/o", "\r"), "step "},
      {"Search that finds nothing", ARGS("/absent", "\r"), "neither"},
      {"Why", ARGS("\033OD", "w"), "next link"},
      {"Timeline, zoomed", ARGS("\033[Z", "z"), "closer"},
  };
  const struct opened opened = open_dashboard(file);
  for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
    g_autoptr(GArray) times = samples_new();
    for (int place = 1; place <= PLACES; place++) {
      go_to_place(&opened, place);
      samples_add(times, press_all(opened.screen, features[i].keys));
      screen_expect(opened.screen, features[i].shows);
      screen_press(opened.screen, ESCAPE);
    }
    report_row((struct row){
        bench_text("%s, %s", features[i].name, size), samples_rank(times, 1), "ms",
        .target = frame_ms,
        .note = bench_text("slowest of %u; median %.1f", times->len, samples_rank(times, 0.5))});
  }
  screen_close(opened.screen);
}

void bench_features(void) {
  time_features("small.js", input_sample("small.js"));
  time_features("a million steps", million("mixed"));
  time_features("100,000 lines printed", input_recording(input_program("logs", QUEUED)));
}

static void time_saving(const char *sample) {
  g_autofree char *text = command_output(ARGS("cat", input_sample(sample)));
  input_write("edited.js", text);
  struct screen *screen = open_dashboard("edited.js").screen;
  g_autoptr(GArray) times = samples_new();
  for (int i = 0; i < FEW + 2; i++) {
    screen_press(screen, "."); /* which clears the last notice */
    screen_start_clock(screen);
    input_write("edited.js", bench_text("%s\n// %d\n", text, i));
    screen_await_text(screen, "again");
    samples_add(times, screen_await_rest(screen));
    screen_expect(screen, "Recorded again.");
  }
  screen_close(screen);
  report_against_node(sample, samples_rank(times, 0.5), 0, NULL);
}

void bench_save(void) {
  time_saving("small.js");
  time_saving("large.js");
}
