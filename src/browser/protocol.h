/* The browser's debugging protocol, over its pipe: JSON messages that end in NUL. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <uv.h>

/* `result` is NULL if the command failed. `context` is what was given with the command. */
typedef void protocol_reply_cb(void *data, json_t *result, json_t *context);

/* `method` is NULL when the browser has closed the pipe. */
typedef void protocol_event_cb(void *data, const char *method, json_t *params);

struct protocol {
  uv_pipe_t commands, replies; /* for the owner to close */
  protocol_event_cb *on_event;
  void *data;
  char *session; /* once set, commands go to that page */
  GString *unread;
  GHashTable *awaited; /* by the command's id */
  unsigned last_id;
};

/* Takes both descriptors. */
void protocol_open(struct protocol *protocol, uv_loop_t *loop, int commands_fd, int replies_fd,
                   protocol_event_cb *on_event, void *data);
void protocol_done(struct protocol *protocol);

/* Takes `params` and `context`. All but `method` may be NULL. */
void protocol_send(struct protocol *protocol, const char *method, json_t *params,
                   protocol_reply_cb *on_reply, json_t *context);

void protocol_evaluate(struct protocol *protocol, const char *code, protocol_reply_cb *on_reply,
                       json_t *context);

/* The string that an evaluation gave; NULL if it threw or gave none. */
json_t *protocol_string_result(json_t *result);

/* A member that is a string, or "". */
const char *protocol_text(const json_t *object, const char *name);
