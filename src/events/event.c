#include "events/event.h"

#include <string.h>

const struct event_shape event_shapes[256] = {EVENT_SHAPES};

static uint8_t *put_varint(uint8_t *out, uint32_t value) {
  for (; value >= 0x80; value >>= 7) {
    *out++ = (uint8_t)(value | 0x80);
  }
  *out++ = (uint8_t)value;
  return out;
}

static inline enum event_status get_varint(const uint8_t **cursor, const uint8_t *end,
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

uint8_t *event_encode(const struct event *event, uint8_t *out) {
  const struct event_shape *shape = &event_shapes[event->kind];
  *out++ = (uint8_t)event->kind;
  for (unsigned i = 0; i < shape->fields; i++) {
    out = put_varint(out, event->field[i]);
  }
  if (shape->text) {
    out = put_varint(out, event->text_bytes);
    if (event->text_bytes > 0) {
      memcpy(out, event->text, event->text_bytes);
    }
    out += event->text_bytes;
  }
  return out;
}

enum event_status event_decode(const uint8_t **cursor, const uint8_t *end, struct event *event) {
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
    if ((status = get_varint(&in, end, &event->field[i])) != EVENT_DECODED) {
      return status;
    }
  }
  if (shape.text && (status = get_varint(&in, end, &event->text_bytes)) != EVENT_DECODED) {
    return status;
  }
  if (event->text_bytes > (size_t)(end - in)) {
    return EVENT_INCOMPLETE;
  }
  event->text = (const char *)in;
  *cursor = in + event->text_bytes;
  return EVENT_DECODED;
}
