#include "race/report.h"

#include <jansson.h>
#include <string.h>

#include "base/messages.h"
#include "base/safe_text.h"

enum { MAX_LINES = 30, LINES_OF_CONTEXT = 2 };

static const char *const likelihoods[] = {[RACE_GUARANTEED] = "guaranteed",
                                          [RACE_USUAL] = "usual",
                                          [RACE_POSSIBLE] = "possible",
                                          [RACE_STALL] = "stall"};

/* In the order of enum race_gap. */
static const struct {
  const char *name, *key;
} gaps[] = {
    {"budget", "race.gap_budget"},
    {"stopped", "race.gap_stopped"},
    {"sideEffect", "race.gap_side_effect"},
    {"cutShort", "race.gap_cut_short"},
    {"outside", "race.gap_outside"},
    {"measured", "race.gap_measured"},
    {"random", "race.gap_random"},
    {"input", "race.gap_input"},
    {"times", "race.gap_times"},
    {"files", "race.gap_files"},
};

const char *race_likelihood_name(enum race_likelihood likelihood) {
  g_autofree char *key = g_strconcat("race.", likelihoods[likelihood], NULL);
  return message(key);
}

char *race_coverage(const struct race_result *result) {
  const char *key = !result->complete   ? "race.incomplete"
                    : result->runs == 1 ? "race.complete_at_once"
                                        : "race.complete";
  g_autofree char *verdict =
      message_format(key, "runs", NUMBER(result->runs), "window", NUMBER(result->window_ms));
  GString *text = g_string_new(verdict);
  for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
    if (result->gaps & 1U << i) {
      g_string_append_printf(text, "\n%s", message(gaps[i].key));
    }
  }
  return g_string_free(text, FALSE);
}

char *race_title(const struct race_result *result) {
  return message_format(!result->complete          ? "race.title_found"
                        : result->order_count == 1 ? "race.title_one"
                                                   : "race.title",
                        "program", result->program, "version", result->version, "count",
                        NUMBER(result->order_count));
}

GPtrArray *race_order_lines(const struct race_result *result, uint32_t index, uint32_t other_index,
                            uint32_t max_lines) {
  const GString *own = result->orders[index].console_text;
  const GString *other = result->orders[other_index].console_text;
  uint32_t count = own->len > 0 && own->str[own->len - 1] != '\n';
  uint32_t first_different = 0;
  bool same = own != other;
  for (size_t i = 0; i < own->len; i++) {
    same = same && i < other->len && own->str[i] == other->str[i];
    count += own->str[i] == '\n';
    first_different += same && own->str[i] == '\n';
  }
  const uint32_t context = MIN(first_different, MIN(LINES_OF_CONTEXT, max_lines / 2));
  const uint32_t from = MIN(first_different - context, count - MIN(count, max_lines));
  const uint32_t until = MIN(count, from + max_lines);
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  if (from > 0) {
    g_ptr_array_add(lines, message_format("race.lines_before", "count", NUMBER(from)));
  }
  const char *at = own->str;
  for (uint32_t i = 0; i < until; i++) {
    const char *newline = memchr(at, '\n', own->len - (size_t)(at - own->str));
    const char *end = newline != NULL ? newline : own->str + own->len;
    if (i >= from) {
      GString *line = g_string_new(NULL);
      safe_text_append(line, at, end - at);
      g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
    at = end + 1;
  }
  if (until < count || count == 0) {
    g_ptr_array_add(lines, message_format(count == 0 ? "race.no_output" : "race.lines_after",
                                          "count", NUMBER(count - until)));
  }
  return lines;
}

static uint32_t total_of(const struct race_result *result, const uint32_t *counts) {
  uint32_t total = 0;
  for (uint32_t i = 0; i <= result->order_count; i++) {
    total += counts[i];
  }
  return total;
}

static void add_order(GString *out, const struct race_result *result, uint32_t index,
                      const uint32_t *counts) {
  const struct race_order *order = &result->orders[index];
  g_string_append_c(out, '\n');
  safe_text_take_line(out, "",
                      message_format(counts != NULL ? "race.order_counted" : "race.order", "number",
                                     NUMBER(index + 1), "likelihood",
                                     race_likelihood_name(order->likelihood), "count",
                                     NUMBER(counts != NULL ? counts[index] : 0), "total",
                                     NUMBER(counts != NULL ? total_of(result, counts) : 0)));
  g_autoptr(GPtrArray) lines =
      race_order_lines(result, index, index == 0 && result->order_count > 1, MAX_LINES);
  for (guint i = 0; i < lines->len; i++) {
    g_string_append_printf(out, "  | %s\n", (const char *)lines->pdata[i]);
  }
  if (order->exit_code != 0 && !race_is_endless(result)) {
    safe_text_take_line(out, "  ",
                        message_format("race.exit_code", "code", NUMBER(order->exit_code)));
  }
  safe_text_take_line(out, "  ", g_strdup(order->reason));
  if (result->order_count > 1) {
    safe_text_take_line(out, "  ", message_format("race.replay", "token", order->schedule));
  }
}

void race_report_text(GString *out, const struct race_result *result, const uint32_t *counts) {
  safe_text_take_line(out, "", race_title(result));
  for (uint32_t i = 0; i < result->order_count; i++) {
    add_order(out, result, i, counts);
  }
  g_autofree char *coverage = race_coverage(result);
  g_string_append_printf(out, "\n%s\n", coverage);
  if (counts != NULL && counts[result->order_count] > 0) {
    safe_text_take_line(out, "",
                        message_format("race.plain_other", "count",
                                       NUMBER(counts[result->order_count]), "total",
                                       NUMBER(total_of(result, counts))));
  }
}

static json_t *order_json(const struct race_order *order, const uint32_t *count) {
  return json_pack("{s:s%, s:s%, s:i, s:s, s:s, s:s, s:o*, s:o*}", "stdout",
                   order->stdout_text->str, order->stdout_text->len, "console",
                   order->console_text->str, order->console_text->len, "exitCode", order->exit_code,
                   "schedule", order->schedule, "reason", order->reason, "likelihood",
                   likelihoods[order->likelihood], "step",
                   order->step != NEVER ? json_integer(order->step) : NULL, "plainRuns",
                   count != NULL ? json_integer(*count) : NULL);
}

void race_report_json(GString *out, const struct race_result *result, const uint32_t *counts) {
  json_t *orders = json_array();
  for (uint32_t i = 0; i < result->order_count; i++) {
    json_array_append_new(orders,
                          order_json(&result->orders[i], counts != NULL ? &counts[i] : NULL));
  }
  json_t *open = json_array();
  for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
    if (result->gaps & 1U << i) {
      json_array_append_new(open, json_string(gaps[i].name));
    }
  }
  json_t *report = json_pack("{s:o, s:b, s:o, s:i, s:i, s:s, s:o*}", "orders", orders, "complete",
                             result->complete, "gaps", open, "runs", result->runs, "windowMs",
                             result->window_ms, "version", result->version, "otherPlainRuns",
                             counts != NULL ? json_integer(counts[result->order_count]) : NULL);
  g_autofree char *text = json_dumps(report, JSON_COMPACT | JSON_ENSURE_ASCII);
  g_string_append_printf(out, "%s\n", text);
  json_decref(report);
}
