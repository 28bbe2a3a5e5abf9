/* Prints each figure as a row of a Markdown table, as soon as it is known. */
#include <math.h>
#include <stdio.h>

#include "bench.h"

static GString *printed;
static int targets, misses;

GArray *samples_new(void) { return g_array_new(FALSE, FALSE, sizeof(double)); }

void samples_add(GArray *samples, double value) { g_array_append_val(samples, value); }

static int ascending(const void *left, const void *right) {
  const double a = *(const double *)left;
  const double b = *(const double *)right;
  return (a > b) - (a < b);
}

double samples_rank(GArray *samples, double fraction) {
  g_array_sort(samples, ascending);
  return g_array_index(samples, double, (guint)ceil(fraction * samples->len) - 1);
}

static void print(const char *text) {
  printed = g_string_append(printed != NULL ? printed : g_string_new(NULL), text);
  (void)fputs(text, stdout);
  (void)fflush(stdout);
}

static const char *amount(double value, const char *unit) {
  return bench_text("%.*f %s", value < 100 && value != 0 ? 1 : 0, value, unit);
}

void report_section(const char *title) {
  print(bench_text("\n### %s\n\n| Case | loopscope | Against | Ratio | Target | Note |\n"
                   "|---|--:|---|--:|---|---|\n",
                   title));
}

static const char *verdict(const struct row *row) {
  if (row->target == 0 && !row->must_be_zero) {
    return "";
  }
  const bool met = row->value <= row->target * (row->base != 0 ? row->base : 1);
  targets++;
  misses += !met;
  return bench_text(
      "%s: %s", row->base != 0 ? bench_text("%g×", row->target) : amount(row->target, row->unit),
      met ? "met" : "**missed**");
}

void report_row(struct row row) {
  const bool relative = row.base != 0;
  print(bench_text("| %s | %s | %s | %s | %s | %s |\n", row.name, amount(row.value, row.unit),
                   relative ? bench_text("%s, %s", row.base_name, amount(row.base, row.unit)) : "",
                   relative ? bench_text("%.2f×", row.value / row.base) : "", verdict(&row),
                   row.note != NULL ? row.note : ""));
}

const char *report_finish(void) {
  print(bench_text("\nTargets met: %d of %d.\n", targets - misses, targets));
  return printed->str;
}
