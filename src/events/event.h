/* One observed fact, and its encoding: a kind byte, a varint for each field, then for some kinds
 * a varint length and that many bytes. Uses libc only, because the probe links it too. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "events.gen.h"

enum {
  EVENT_MAX_FIELDS = 8,
  EVENT_MAX_HEAD_BYTES = 1 + (EVENT_MAX_FIELDS + 1) * 5, /* everything but the text */
};

struct event {
  enum event_kind kind;
  union {
    uint32_t field[EVENT_MAX_FIELDS];
    EVENT_VIEWS /* the same fields by name, such as `timer_event.due_ms` */
  };
  const char *text; /* borrowed; neither NUL-terminated nor always UTF-8 */
  uint32_t text_bytes;
};

struct event_shape {
  bool known;
  uint8_t fields;
  bool text;
  bool step;  /* counts towards the step limit */
  bool plain; /* changes no queue and prints nothing, so it may be folded away */
};

extern const struct event_shape event_shapes[256];

enum event_status { EVENT_DECODED, EVENT_INCOMPLETE, EVENT_DAMAGED };

/* Writes at most EVENT_MAX_HEAD_BYTES + text_bytes, and returns the end. */
uint8_t *event_encode(const struct event *event, uint8_t *out);

static inline enum event_status event_get_varint(const uint8_t **cursor, const uint8_t *end,
                                                 uint32_t *value) {
  if (*cursor != end && **cursor < 0x80) { /* most numbers are one byte */
    *value = *(*cursor)++;
    return EVENT_DECODED;
  }
  uint32_t sum = 0;
  for (unsigned shift = 0; shift < 35; shift += 7) {
    if (*cursor == end) {
      return EVENT_INCOMPLETE;
    }
    const uint8_t byte = *(*cursor)++;
    sum |= (uint32_t)(byte & 0x7f) << shift;
    if (byte < 0x80) {
      *value = sum;
      return EVENT_DECODED;
    }
  }
  return EVENT_DAMAGED;
}

/* Advances *cursor only when an event was decoded. Inline, since a call costs as much again. */
static inline enum event_status event_decode(const uint8_t **cursor, const uint8_t *end,
                                             struct event *event) {
  const uint8_t *in = *cursor;
  if (in == end) {
    return EVENT_INCOMPLETE;
  }
  const struct event_shape shape = event_shapes[*in];
  if (!shape.known) {
    return EVENT_DAMAGED;
  }
  event->kind = *in++;
  event->text_bytes = 0;
  enum event_status status = EVENT_DECODED;
  for (unsigned i = 0; i < shape.fields; i++) {
    if ((status = event_get_varint(&in, end, &event->field[i])) != EVENT_DECODED) {
      return status;
    }
  }
  if (shape.text && (status = event_get_varint(&in, end, &event->text_bytes)) != EVENT_DECODED) {
    return status;
  }
  if (event->text_bytes > (size_t)(end - in)) {
    return EVENT_INCOMPLETE;
  }
  event->text = (const char *)in;
  *cursor = in + event->text_bytes;
  return EVENT_DECODED;
}
