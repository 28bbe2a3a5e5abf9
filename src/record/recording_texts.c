#include "record/recording_texts.h"

void recording_texts_catch_up(const struct recording *recording) {
  struct text_index *index = recording->texts;
  const uint8_t *first = recording->events->data;
  const uint8_t *end = first + recording->events->len;
  const uint8_t *start = first + index->read_bytes;
  struct event event;
  for (const uint8_t *cursor = start; event_decode(&cursor, end, &event) == EVENT_DECODED;
       start = cursor) {
    if (event_shapes[event.kind].text) {
      const guint offset = (guint)(start - first);
      g_array_append_val(index->offsets, offset);
    }
  }
  index->read_bytes = (guint)(start - first);
}

static const uint8_t *text_event(const struct recording *recording, guint place) {
  return recording->events->data + g_array_index(recording->texts->offsets, guint, place);
}

/* Returns its end. */
static const uint8_t *decode(const struct recording *recording, guint place, struct event *event) {
  const uint8_t *cursor = text_event(recording, place);
  const enum event_status status =
      event_decode(&cursor, recording->events->data + recording->events->len, event);
  g_assert(status == EVENT_DECODED);
  return cursor;
}

bool recording_texts_next(const struct recording *recording, enum event_kind kind, guint *place,
                          struct event *event) {
  recording_texts_catch_up(recording);
  for (guint at = *place; at < recording->texts->offsets->len; at++) {
    if (*text_event(recording, at) == kind) {
      decode(recording, at, event);
      *place = at + 1;
      return true;
    }
  }
  return false;
}

struct recording *recording_texts_rewritten(const struct recording *recording,
                                            recording_rewriter *rewrite, void *data) {
  recording_texts_catch_up(recording);
  g_autoptr(GString) text = g_string_new(NULL);
  struct recording *copy = NULL;
  const uint8_t *copied = recording->events->data;
  const uint8_t *end = copied + recording->events->len;
  for (guint place = 0; place < recording->texts->offsets->len; place++) {
    struct event event;
    const uint8_t *event_end = decode(recording, place, &event);
    if (rewrite(&event, text, data)) {
      copy = copy != NULL ? copy : recording_new();
      g_byte_array_append(copy->events, copied, (guint)(text_event(recording, place) - copied));
      event.text = text->str;
      event.text_bytes = (uint32_t)text->len;
      recording_append(copy, &event);
      copied = event_end;
    }
  }
  if (copy != NULL) {
    g_byte_array_append(copy->events, copied, (guint)(end - copied));
    copy->finished = recording->finished;
  }
  return copy;
}
