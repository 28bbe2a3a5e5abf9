/* Runs loopscope on a pseudo-terminal. No terminal is imitated: a screen counts as painted once
 * loopscope has read all keys, has no child left, sleeps, and its last byte has arrived. */
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"

enum { COLS = 140, ROWS = 40, GLANCE_NS = 200 * 1000, PATIENCE_MS = 120 * 1000 };

struct screen {
  pid_t pid;
  int fd;
  GString *painted; /* since the clock started */
  double start_ms, start_cpu_ms, last_byte_ms;
  uint64_t bytes_to_read; /* loopscope's count of bytes read, once it has had all keys */
};

static char *read_proc(const struct screen *screen, const char *name) {
  g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/%s", screen->pid, screen->pid, name);
  char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL)) {
    bench_fail("cannot read %s", path);
  }
  return text;
}

static uint64_t number_after(const char *text, const char *label) {
  const char *found = strstr(text, label);
  if (found == NULL) {
    bench_fail("expected \"%s\" in %s", label, g_strescape(text, NULL));
  }
  return g_ascii_strtoull(found + strlen(label), NULL, 10);
}

static uint64_t proc_number(const struct screen *screen, const char *name, const char *label) {
  g_autofree char *text = read_proc(screen, name);
  return number_after(text, label);
}

double screen_peak_megabytes(const struct screen *screen) {
  return (double)proc_number(screen, "status", "VmHWM:") * 1024 / MEGABYTE;
}

double screen_cpu_ms(const struct screen *screen) {
  clockid_t clock = 0;
  struct timespec used = {};
  clock_getcpuclockid(screen->pid, &clock);
  clock_gettime(clock, &used);
  return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

struct screen *screen_open(const char *const *argv) {
  struct screen *screen = g_new(struct screen, 1);
  *screen = (struct screen){.painted = g_string_new(NULL), .start_ms = bench_now_ms()};
  screen->pid = forkpty(&screen->fd, NULL, NULL, &(struct winsize){.ws_row = ROWS, .ws_col = COLS});
  if (screen->pid == 0) {
    execv(argv[0], (char *const *)argv);
    _exit(127);
  }
  if (screen->pid < 0) {
    bench_fail("cannot open a pseudo-terminal");
  }
  return screen;
}

void screen_close(struct screen *screen) {
  close(screen->fd); /* which hangs up on it */
  waitpid(screen->pid, NULL, 0);
  g_string_free(screen->painted, TRUE);
  g_free(screen);
}

static bool take_bytes(struct screen *screen, long wait_ns) {
  if (bench_now_ms() > screen->start_ms + PATIENCE_MS) {
    bench_fail("loopscope is stuck after painting %s", g_strescape(screen->painted->str, NULL));
  }
  if (ppoll(&(struct pollfd){.fd = screen->fd, .events = POLLIN}, 1,
            &(struct timespec){.tv_nsec = wait_ns}, NULL) <= 0) {
    return false;
  }
  char bytes[1 << 16];
  const ssize_t count = read(screen->fd, bytes, sizeof bytes);
  if (count <= 0) {
    bench_fail("loopscope ended after painting %s", g_strescape(screen->painted->str, NULL));
  }
  g_string_append_len(screen->painted, bytes, count);
  screen->last_byte_ms = bench_now_ms();
  return true;
}

static double elapsed_ms(const struct screen *screen) {
  if (bench_cpu_time) {
    return screen_cpu_ms(screen) - screen->start_cpu_ms;
  }
  return (screen->painted->len > 0 ? screen->last_byte_ms : bench_now_ms()) - screen->start_ms;
}

double screen_await_text(struct screen *screen, const char *text) {
  while (strstr(screen->painted->str, text) == NULL) {
    take_bytes(screen, GLANCE_NS);
  }
  return elapsed_ms(screen);
}

static bool is_at_rest(const struct screen *screen) {
  if (proc_number(screen, "io", "rchar:") < screen->bytes_to_read) {
    return false;
  }
  g_autofree char *children = read_proc(screen, "children");
  g_autofree char *place = read_proc(screen, "wchan");
  g_autofree char *later_children = read_proc(screen, "children");
  const bool in_its_loop = strstr(place, "ep_poll") != NULL || strstr(place, "epoll") != NULL;
  return in_its_loop && *children == '\0' && *later_children == '\0';
}

double screen_await_rest(struct screen *screen) {
  while (take_bytes(screen, GLANCE_NS) || !is_at_rest(screen) || take_bytes(screen, 0)) {
  }
  return elapsed_ms(screen);
}

void screen_start_clock(struct screen *screen) {
  g_string_truncate(screen->painted, 0);
  screen->start_cpu_ms = screen_cpu_ms(screen);
  screen->start_ms = bench_now_ms();
}

double screen_press(struct screen *screen, const char *keys) {
  screen->bytes_to_read = proc_number(screen, "io", "rchar:") + strlen(keys);
  screen_start_clock(screen);
  if (write(screen->fd, keys, strlen(keys)) != (ssize_t)strlen(keys)) {
    bench_fail("cannot press a key");
  }
  return screen_await_rest(screen);
}

uint32_t screen_expect(struct screen *screen, const char *text) {
  screen_press(screen, "\f"); /* Ctrl-L paints it all again, so no word is in pieces */
  return (uint32_t)number_after(screen->painted->str, text);
}

size_t screen_watch(struct screen *screen, double ms) {
  screen_start_clock(screen);
  while (bench_now_ms() < screen->start_ms + ms) {
    take_bytes(screen, 100 * GLANCE_NS);
  }
  return screen->painted->len;
}
