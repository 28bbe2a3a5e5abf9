/* The program behind scripts/bench. It works in a folder of its own, and any run that goes wrong
 * ends it, so that a failure is never timed as a success. Times are in milliseconds. */
#pragma once

#include <glib.h>
#include <stdint.h>

#define ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define LOOPSCOPE(...) ARGS(LOOPSCOPE_PATH, __VA_ARGS__)

enum { MILLION = 1000000, MEGABYTE = 1000 * 1000 };

/* main.c */
extern gboolean bench_cpu_time; /* instead of time on the wall */
G_NORETURN void bench_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
const char *bench_text(const char *format, ...) G_GNUC_PRINTF(1, 2); /* never freed */
double bench_now_ms(void);

/* report.c */
GArray *samples_new(void);
void samples_add(GArray *samples, double value);
double samples_rank(GArray *samples, double fraction); /* 0.5 is the median */

struct row {
  const char *name;
  double value;
  const char *unit;
  double base; /* what the value is divided by, in the same unit; or 0 */
  const char *base_name;
  double target; /* the most that the ratio may be, or without a base the value; or 0 */
  bool must_be_zero;
  const char *note;
};

void report_section(const char *title);
void report_row(struct row row);
const char *report_finish(void); /* all that was printed */

/* command.c */
struct cost {
  double ms;
  double megabytes; /* the peak of the largest process */
};

struct cost command_run(const char *const *argv, int expected_status);
struct cost command_median(const char *const *argv, int expected_status, int runs);
double command_node_start_ms(void); /* measured anew, since a machine's speed drifts */
char *command_output(const char *const *argv);

/* inputs.c: each returns the name of a file in the working folder, made on first use */
const char *input_sample(const char *name);
const char *input_program(const char *shape, uint32_t size);
const char *input_of_steps(const char *shape, uint32_t steps); /* just over that many */
const char *input_recording(const char *program);
void input_write(const char *name, const char *text);

/* screen.c: loopscope on a pseudo-terminal */
struct screen;
struct screen *screen_open(const char *const *argv);
void screen_close(struct screen *screen);
/* These three return the time since the screen was opened or last given something to do. */
double screen_await_text(struct screen *screen, const char *text);
double screen_await_rest(struct screen *screen);
double screen_press(struct screen *screen, const char *keys);
void screen_start_clock(struct screen *screen);
/* The number that follows `text` on the screen, or 0. Fails if the text is not there. */
uint32_t screen_expect(struct screen *screen, const char *text);
double screen_peak_megabytes(const struct screen *screen);
double screen_cpu_ms(const struct screen *screen);
size_t screen_watch(struct screen *screen, double ms); /* the bytes painted in that time */

/* command_cases.c */
void bench_record(void);
void bench_trace(void);
void bench_why(void);
void bench_races(void);
void bench_quiz(void);
void bench_lesson(void);
void bench_export(void);
void bench_browser(void);

/* screen_cases.c */
void bench_start(void);
void bench_keys(void);
void bench_open(void);
void bench_scaling(void);
void bench_idle(void);
void bench_features(void);
void bench_save(void);
