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
