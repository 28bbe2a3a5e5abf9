/* A page's workers. Their code is not followed, but what they print is kept, and a run goes on for
 * as long as one of them is busy. */
#include "browser/session.h"

/* The value of a worker in the table: whether it has yet to answer. */
#define BUSY GINT_TO_POINTER(1)

static void send_to(struct browser *browser, const char *worker, const char *method, json_t *params,
                    protocol_reply_cb *on_reply) {
  char *page = browser->protocol.session;
  browser->protocol.session = (char *)worker;
  protocol_send(&browser->protocol, method, params, on_reply,
                on_reply != NULL ? json_string(worker) : NULL);
  browser->protocol.session = page;
}

void workers_add(struct browser *browser, const char *worker) {
  g_hash_table_insert(browser->workers, g_strdup(worker), NULL);
  send_to(browser, worker, "Runtime.enable", NULL, NULL);
}

static void on_answer(void *data, [[maybe_unused]] json_t *result, json_t *worker) {
  const struct browser *browser = data;
  if (g_hash_table_contains(browser->workers, json_string_value(worker))) {
    g_hash_table_insert(browser->workers, g_strdup(json_string_value(worker)), NULL);
  }
}

bool workers_poll(struct browser *browser) {
  bool any_busy = false;
  GHashTableIter each;
  g_hash_table_iter_init(&each, browser->workers);
  for (void *worker, *state; g_hash_table_iter_next(&each, &worker, &state);) {
    any_busy |= state == BUSY;
    if (state != BUSY) {
      g_hash_table_iter_replace(&each, BUSY);
      send_to(browser, worker, "Runtime.evaluate", json_pack("{s:s}", "expression", "0"),
              on_answer);
    }
  }
  return any_busy;
}

static void append_argument(GString *line, const json_t *argument) {
  const json_t *value = json_object_get(argument, "value");
  g_autofree char *literal = json_dumps(value, JSON_ENCODE_ANY);
  const char *description = protocol_text(argument, "description");
  g_string_append(line, json_is_string(value)  ? json_string_value(value)
                        : *description != '\0' ? description
                        : literal != NULL      ? literal
                                               : "undefined");
}

void workers_print(struct browser *browser, const json_t *call) {
  const json_t *arguments = json_object_get(call, "args");
  g_autoptr(GString) line = g_string_new(NULL);
  for (size_t i = 0; i < json_array_size(arguments); i++) {
    append_argument(line, json_array_get(arguments, i));
    g_string_append_c(line, i + 1 < json_array_size(arguments) ? ' ' : '\n');
  }
  const char *type = protocol_text(call, "type");
  const bool is_error = g_str_equal(type, "error") || g_str_equal(type, "warning");
  json_t *event = json_pack("[i, i, i, s]", EVENT_OUTPUT, is_error ? STREAM_STDERR : STREAM_STDOUT,
                            1, line->str);
  if (line->len > 0) {
    reports_take(browser, event, 0);
  }
  json_decref(event);
}
