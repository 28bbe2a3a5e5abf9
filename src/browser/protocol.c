#include "browser/protocol.h"

#include <signal.h>
#include <string.h>

enum { READ_BYTES = 1 << 16 };

struct awaited {
  protocol_reply_cb *on_reply;
  json_t *context;
};

static void awaited_free(void *awaited) {
  json_decref(((struct awaited *)awaited)->context);
  g_free(awaited);
}

const char *protocol_text(const json_t *object, const char *name) {
  const char *text = json_string_value(json_object_get(object, name));
  return text != NULL ? text : "";
}

/* A JavaScript string may hold half of a surrogate pair, which Jansson refuses. */
static json_t *parse(const char *text) {
  json_t *message = json_loads(text, JSON_ALLOW_NUL, NULL);
  if (message != NULL) {
    return message;
  }
  g_autoptr(GRegex) lone_half =
      g_regex_new("(?:\\\\\\\\|\\\\ud[89ab]..\\\\ud[c-f]..)(*SKIP)(*FAIL)|\\\\ud[89a-f]..",
                  G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autofree char *mended = g_regex_replace_literal(lone_half, text, -1, 0, "\\ufffd", 0, NULL);
  return json_loads(mended, JSON_ALLOW_NUL, NULL);
}

static void dispatch(struct protocol *protocol, const char *text) {
  json_t *message = parse(text);
  const void *id = GUINT_TO_POINTER(json_integer_value(json_object_get(message, "id")));
  const struct awaited *awaited = g_hash_table_lookup(protocol->awaited, id);
  if (awaited != NULL) {
    awaited->on_reply(protocol->data, json_object_get(message, "result"), awaited->context);
    g_hash_table_remove(protocol->awaited, id);
  } else if (id == NULL) {
    protocol->on_event(protocol->data, protocol_text(message, "method"),
                       json_object_get(message, "params"));
  }
  json_decref(message);
}

static void on_allocate(uv_handle_t *handle, size_t suggested_bytes, uv_buf_t *buffer) {
  (void)handle, (void)suggested_bytes;
  *buffer = uv_buf_init(g_malloc(READ_BYTES), READ_BYTES);
}

static void on_read(uv_stream_t *stream, ssize_t len_bytes, const uv_buf_t *buffer) {
  struct protocol *protocol = (void *)((char *)stream - offsetof(struct protocol, replies));
  g_autofree char *bytes = buffer->base;
  if (len_bytes < 0) {
    uv_read_stop(stream);
    protocol->on_event(protocol->data, NULL, NULL);
    return;
  }
  for (size_t at = 0; at < (size_t)len_bytes && !uv_is_closing((uv_handle_t *)stream); at++) {
    const size_t part_bytes = strnlen(bytes + at, (size_t)len_bytes - at);
    g_string_append_len(protocol->unread, bytes + at, (gssize)part_bytes);
    at += part_bytes;
    if (at < (size_t)len_bytes) {
      dispatch(protocol, protocol->unread->str);
      g_string_truncate(protocol->unread, 0);
    }
  }
}

void protocol_open(struct protocol *protocol, uv_loop_t *loop, int commands_fd, int replies_fd,
                   protocol_event_cb *on_event, void *data) {
  *protocol = (struct protocol){.on_event = on_event,
                                .data = data,
                                .unread = g_string_new(""),
                                .awaited = g_hash_table_new_full(NULL, NULL, NULL, awaited_free)};
  (void)signal(SIGPIPE, SIG_IGN); /* the browser may die at any moment */
  uv_pipe_init(loop, &protocol->commands, 0);
  uv_pipe_open(&protocol->commands, commands_fd);
  uv_pipe_init(loop, &protocol->replies, 0);
  uv_pipe_open(&protocol->replies, replies_fd);
  uv_read_start((uv_stream_t *)&protocol->replies, on_allocate, on_read);
}

void protocol_done(struct protocol *protocol) {
  if (protocol->unread != NULL) {
    g_string_free(protocol->unread, TRUE);
    g_hash_table_unref(protocol->awaited);
    g_free(protocol->session);
  }
}

static void on_written(uv_write_t *request, [[maybe_unused]] int status) {
  free(request->data);
  g_free(request);
}

void protocol_send(struct protocol *protocol, const char *method, json_t *params,
                   protocol_reply_cb *on_reply, json_t *context) {
  json_t *message = json_pack("{s:I, s:s, s:o*, s:s*}", "id", (json_int_t)++protocol->last_id,
                              "method", method, "params", params, "sessionId", protocol->session);
  if (on_reply != NULL) {
    const struct awaited awaited = {.on_reply = on_reply, .context = context};
    g_hash_table_insert(protocol->awaited, GUINT_TO_POINTER(protocol->last_id),
                        g_memdup2(&awaited, sizeof awaited));
  }
  uv_write_t *request = g_new(uv_write_t, 1);
  request->data = json_dumps(message, JSON_COMPACT);
  json_decref(message);
  const uv_buf_t buffer = uv_buf_init(request->data, (unsigned)strlen(request->data) + 1);
  if (uv_write(request, (uv_stream_t *)&protocol->commands, &buffer, 1, on_written) != 0) {
    on_written(request, 0);
  }
}

void protocol_evaluate(struct protocol *protocol, const char *code, protocol_reply_cb *on_reply,
                       json_t *context) {
  protocol_send(protocol, "Runtime.evaluate", json_pack("{s:s}", "expression", code), on_reply,
                context);
}

json_t *protocol_string_result(json_t *result) {
  json_t *value = json_object_get(json_object_get(result, "result"), "value");
  return json_is_string(value) ? value : NULL;
}
