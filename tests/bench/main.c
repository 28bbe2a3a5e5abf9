#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

static const char figures_heading[] = "\n## Figures\n";

static const struct bench_case {
  const char *name, *title;
  void (*run)(void);
} cases[] = {
    {"record", "Recording", bench_record},
    {"trace", "Tracing", bench_trace},
    {"start", "First frame", bench_start},
    {"keys", "Key to painted screen", bench_keys},
    {"open", "A million steps", bench_open},
    {"scaling", "Ten times as much", bench_scaling},
    {"idle", "At rest", bench_idle},
    {"features", "Search, why and the timeline in the dashboard", bench_features},
    {"save", "Recording again on save", bench_save},
    {"why", "The why command", bench_why},
    {"races", "Races and compare", bench_races},
    {"quiz", "Quiz", bench_quiz},
    {"lesson", "Lessons", bench_lesson},
    {"export", "Exports", bench_export},
    {"browser", "Browser", bench_browser},
};

gboolean bench_cpu_time;

void bench_fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_printerr("bench: %s\n", g_strdup_vprintf(format, values));
  va_end(values);
  exit(EXIT_FAILURE);
}

const char *bench_text(const char *format, ...) {
  va_list values;
  va_start(values, format);
  g_autofree char *text = g_strdup_vprintf(format, values);
  va_end(values);
  return g_intern_string(text);
}

double bench_now_ms(void) { return (double)g_get_monotonic_time() / 1000; }

static const struct bench_case *find_case(const char *name) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    if (strcmp(name, cases[i].name) == 0) {
      return &cases[i];
    }
    g_string_append_printf(names, " %s", cases[i].name);
  }
  bench_fail("there is no case %s. The cases are:%s", name, names->str);
}

/* The user's progress and caches stay out of it, and so does whatever slows Node's start. */
static void enter_working_folder(void) {
  g_free(command_output(ARGS("rm", "-rf", WORK_DIR)));
  if (g_mkdir_with_parents(WORK_DIR, 0777) != 0 || g_chdir(WORK_DIR) != 0) {
    bench_fail("cannot make %s", WORK_DIR);
  }
  g_unsetenv("NODE_EXTRA_CA_CERTS");
  g_unsetenv("NODE_OPTIONS");
  g_unsetenv("NO_COLOR");
  g_unsetenv("LANGUAGE");
  g_setenv("XDG_STATE_HOME", WORK_DIR "/state", TRUE);
  g_setenv("XDG_CACHE_HOME", WORK_DIR "/cache", TRUE);
  g_setenv("LC_ALL", "C.UTF-8", TRUE);
  g_setenv("TERM", "xterm-256color", TRUE);
}

static const char *describe_machine(void) {
  g_autofree char *processor =
      command_output(ARGS("sed", "-n", "/^model name/{s/.*: //p;q}", "/proc/cpuinfo"));
  g_autofree char *load = command_output(ARGS("cut", "-d ", "-f1", "/proc/loadavg"));
  g_autofree char *node = command_output(ARGS("node", "--version"));
  g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
  return bench_text("%s, %u cores, load %s at the start; %s; Node %s.\n"
                    "Times are %s. `NODE_EXTRA_CA_CERTS` and `NODE_OPTIONS` were unset for all "
                    "sides.\n",
                    processor, g_get_num_processors(), load, system, node,
                    bench_cpu_time ? "CPU time" : "real time");
}

static void write_figures(const char *figures) {
  g_autofree char *page = NULL;
  char *heading =
      g_file_get_contents(DOCS_PAGE, &page, NULL, NULL) ? strstr(page, figures_heading) : NULL;
  if (heading == NULL) {
    bench_fail("%s has no section of figures", DOCS_PAGE);
  }
  *heading = '\0';
  input_write(DOCS_PAGE, bench_text("%s%s\n%s", page, figures_heading, figures));
}

static void run_case(const struct bench_case *chosen) {
  report_section(bench_text("%s (`%s`)", chosen->title, chosen->name));
  chosen->run();
}

int main(int argc, char **argv) {
  gboolean write = FALSE;
  const GOptionEntry options[] = {
      {"cpu", 0, 0, G_OPTION_ARG_NONE, &bench_cpu_time, "Measure CPU time, on a busy machine",
       NULL},
      {"write", 0, 0, G_OPTION_ARG_NONE, &write, "Put the figures into docs/speed.md", NULL},
      {0}};
  g_autoptr(GOptionContext) context = g_option_context_new("[CASE...]");
  g_option_context_add_main_entries(context, options, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse(context, &argc, &argv, &error)) {
    bench_fail("%s", error->message);
  }
  if (write && argc > 1) {
    bench_fail("--write replaces all the figures, so it takes no case");
  }
  for (int i = 1; i < argc; i++) {
    find_case(argv[i]);
  }
  enter_working_folder();
  const char *machine = describe_machine();
  (void)fputs(machine, stdout);
  for (int i = 1; i < argc; i++) {
    run_case(find_case(argv[i]));
  }
  for (size_t i = 0; argc == 1 && i < G_N_ELEMENTS(cases); i++) {
    run_case(&cases[i]);
  }
  const char *tables = report_finish();
  if (write) {
    write_figures(bench_text("%s%s", machine, tables));
  }
  return EXIT_SUCCESS;
}
