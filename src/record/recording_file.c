#include "record/recording_file.h"

#include <string.h>
#include <zlib.h>

#include "base/messages.h"
#include "base/pages.h"
#include "base/save.h"
#include "record/shareable.h"

/* The first byte is not text, and the last three show a transfer that changed line ends. */
static const char MAGIC[] = "\x89LOOP\r\n\x1a";

enum {
  MAGIC_BYTES = sizeof MAGIC - 1,
  MAGIC_NAME_BYTES = 5,
  HEADER_BYTES = MAGIC_BYTES + 4,
  CHUNK_BYTES = 64 * 1024,
};

/* Little-endian. The length has a check of its own, or damage to it would pass for a cut. */
struct chunk_head {
  uint32_t len_bytes, len_inverted, crc;
};

static uint32_t checksum(const void *bytes, size_t len_bytes) {
  return (uint32_t)crc32_z(0, bytes, len_bytes);
}

static void write_chunk(GString *file, const uint8_t *bytes, uint32_t len_bytes) {
  const struct chunk_head head = {
      .len_bytes = GUINT32_TO_LE(len_bytes),
      .len_inverted = GUINT32_TO_LE(~len_bytes),
      .crc = GUINT32_TO_LE(checksum(bytes, len_bytes)),
  };
  g_string_append_len(file, (const char *)&head, sizeof head);
  g_string_append_len(file, (const char *)bytes, len_bytes);
}

GString *recording_file_encode(const struct recording *recording) {
  g_autoptr(GByteArray) events = shareable_events(recording);
  GString *file = g_string_sized_new(events->len + events->len / 1024);
  pages_expect_writes(file->str, events->len);
  const uint32_t version = GUINT32_TO_LE(FORMAT_VERSION);
  g_string_append_len(file, MAGIC, MAGIC_BYTES);
  g_string_append_len(file, (const char *)&version, sizeof version);
  for (size_t at = 0; at < events->len; at += CHUNK_BYTES) {
    write_chunk(file, events->data + at, (uint32_t)MIN(CHUNK_BYTES, events->len - at));
  }
  if (recording->finished) {
    write_chunk(file, NULL, 0);
  }
  return file;
}

bool recording_recognise(const char *bytes, size_t len_bytes) {
  return len_bytes > 0 && memcmp(bytes, MAGIC, MIN(len_bytes, MAGIC_NAME_BYTES)) == 0;
}

static enum event_status read_chunks(const char *at, const char *end, GByteArray *events) {
  struct chunk_head head;
  while ((size_t)(end - at) >= sizeof head) {
    memcpy(&head, at, sizeof head);
    at += sizeof head;
    if (head.len_bytes != ~head.len_inverted) {
      return EVENT_DAMAGED;
    }
    const size_t len_bytes = GUINT32_FROM_LE(head.len_bytes);
    const size_t left_bytes = (size_t)(end - at);
    g_byte_array_append(events, (const uint8_t *)at, (guint)MIN(len_bytes, left_bytes));
    if (len_bytes > left_bytes) {
      return EVENT_INCOMPLETE;
    }
    if (checksum(at, len_bytes) != GUINT32_FROM_LE(head.crc)) {
      return EVENT_DAMAGED;
    }
    if (len_bytes == 0) {
      return at == end ? EVENT_DECODED : EVENT_DAMAGED;
    }
    at += len_bytes;
  }
  return EVENT_INCOMPLETE;
}

/* Drops the half event at the end, and says in its place that the rest is missing. */
static enum event_status close_after_cut(struct recording *recording) {
  GByteArray *events = recording->events;
  const uint8_t *cursor = events->data;
  struct event event;
  enum event_status status;
  bool finished = false;
  while ((status = event_decode(&cursor, events->data + events->len, &event)) == EVENT_DECODED) {
    finished = event.kind == EVENT_EXIT;
  }
  if (status == EVENT_DAMAGED || cursor == events->data) {
    return status;
  }
  g_byte_array_set_size(events, (guint)(cursor - events->data));
  if (!finished) {
    recording_append(recording,
                     &(struct event){.kind = EVENT_EXIT, .exit_event.ending = ENDING_CUT_OFF});
  }
  return EVENT_DECODED;
}

static bool check_header(const char *bytes, size_t len_bytes, const char *name, GError **error) {
  if (len_bytes < HEADER_BYTES) {
    message_error(error, "recording.nothing_left", "name", name);
    return false;
  }
  uint32_t version;
  memcpy(&version, bytes + MAGIC_BYTES, sizeof version);
  version = GUINT32_FROM_LE(version);
  if (memcmp(bytes, MAGIC, MAGIC_BYTES) != 0 || version == 0) {
    message_error(error, "recording.damaged", "name", name);
  } else if (version > FORMAT_VERSION) {
    message_error(error, "recording.newer", "name", name, "version", NUMBER(version), "known",
                  NUMBER(FORMAT_VERSION));
  } else if (len_bytes > (size_t)RECORDING_MAX_MEGABYTES << 20) {
    message_error(error, "recording.too_large", "name", name, "limit",
                  NUMBER(RECORDING_MAX_MEGABYTES));
  } else {
    return true;
  }
  return false;
}

struct recording *recording_parse(const char *bytes, size_t len_bytes, const char *name,
                                  GError **error) {
  if (!check_header(bytes, len_bytes, name, error)) {
    return NULL;
  }
  struct recording *recording = recording_new();
  recording->finished = true;
  g_byte_array_set_size(recording->events, (guint)len_bytes);
  pages_expect_writes(recording->events->data, len_bytes);
  g_byte_array_set_size(recording->events, 0);
  enum event_status status =
      read_chunks(bytes + HEADER_BYTES, bytes + len_bytes, recording->events);
  if (status == EVENT_INCOMPLETE) {
    status = close_after_cut(recording);
  }
  if (status == EVENT_DECODED) {
    return recording;
  }
  message_error(error, status == EVENT_DAMAGED ? "recording.damaged" : "recording.nothing_left",
                "name", name);
  recording_free(recording);
  return NULL;
}

static const struct save_kind recordings = {recording_recognise, "recording.would_replace"};

bool recording_can_save(const char *path, GError **error) {
  return save_is_possible(path, &recordings, error);
}

bool recording_save(const struct recording *recording, const char *path, GError **error) {
  g_autoptr(GString) file = recording_file_encode(recording);
  return save_file(path, &recordings, file, error);
}
