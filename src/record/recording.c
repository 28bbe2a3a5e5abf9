#include "record/recording.h"

#include "base/messages.h"

struct recording *recording_new(void) {
  struct recording *recording = g_new0(struct recording, 1);
  recording->events = g_byte_array_new();
  recording->texts = g_new0(struct text_index, 1);
  recording->texts->offsets = g_array_new(FALSE, FALSE, sizeof(guint));
  return recording;
}

void recording_free(struct recording *recording) {
  if (recording != NULL) {
    g_byte_array_unref(recording->events);
    g_array_unref(recording->texts->offsets);
    g_free(recording->texts);
    g_free(recording);
  }
}

void recording_append(struct recording *recording, const struct event *event) {
  GByteArray *events = recording->events;
  const guint start = events->len;
  g_byte_array_set_size(events, start + EVENT_MAX_HEAD_BYTES + event->text_bytes);
  const uint8_t *end = event_encode(event, events->data + start);
  g_byte_array_set_size(events, (guint)(end - events->data));
  recording->finished = event->kind == EVENT_EXIT;
}

bool recording_replay(const struct recording *recording, size_t *offset, size_t budget_bytes,
                      struct model *model, GError **error) {
  const GByteArray *events = recording->events;
  const size_t stop = *offset + MIN(budget_bytes, events->len - *offset);
  struct event event = {};
  while (*offset < stop) {
    const uint8_t *cursor = events->data + *offset;
    if (event_decode(&cursor, events->data + events->len, &event) != EVENT_DECODED ||
        !model_feed(model, &event)) {
      message_error(error, "recording.contradicts", "offset", NUMBER(*offset));
      return false;
    }
    *offset = (size_t)(cursor - events->data);
  }
  return true;
}

struct model *recording_model(const struct recording *recording, GError **error) {
  struct model *model = model_new();
  size_t offset = 0;
  if (recording_replay(recording, &offset, SIZE_MAX, model, error)) {
    if (model_run(model)->finished) {
      return model;
    }
    message_error(error, "recording.contradicts", "offset", NUMBER(offset));
  }
  model_free(model);
  return NULL;
}
