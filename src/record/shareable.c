#include "record/shareable.h"

#include <string.h>

#include "record/recording_home.h"

/* A shorter value, such as "true", is secret only beside its name. */
enum { MIN_SECRET_BYTES = 8 };

enum track { TRACK_STDOUT, TRACK_STDERR, TRACK_THROWN, TRACK_SOURCE, TRACK_NONE };

/* The texts of one track joined, since a secret may be written in pieces. */
struct joined {
  GString *text;
  guint8 *secret; /* a flag for each byte */
  size_t rewritten_bytes;
  bool any_secret;
};

static enum track track_of(const struct event *event) {
  if (event->kind == EVENT_OUTPUT) {
    return event->output_event.stream == STREAM_STDERR ? TRACK_STDERR : TRACK_STDOUT;
  }
  if (event->kind == EVENT_UNCAUGHT) {
    return TRACK_THROWN;
  }
  return event->kind == EVENT_FILE ? TRACK_SOURCE : TRACK_NONE;
}

static void join_tracks(const GByteArray *events, struct joined tracks[TRACK_NONE]) {
  for (enum track track = 0; track < TRACK_NONE; track++) {
    tracks[track] = (struct joined){.text = g_string_new(NULL)};
  }
  const uint8_t *cursor = events->data;
  for (struct event event;
       event_decode(&cursor, events->data + events->len, &event) == EVENT_DECODED;) {
    if (track_of(&event) != TRACK_NONE) {
      g_string_append_len(tracks[track_of(&event)].text, event.text, event.text_bytes);
    }
  }
  for (enum track track = 0; track < TRACK_NONE; track++) {
    tracks[track].secret = g_malloc0(tracks[track].text->len + 1);
  }
}

static const char *find(const GString *text, const char *from, const char *wanted) {
  return memmem(from, (size_t)(text->str + text->len - from), wanted, strlen(wanted));
}

static bool was_written(const struct joined tracks[TRACK_NONE], const char *text) {
  for (const struct joined *track = tracks; track < tracks + TRACK_SOURCE; track++) {
    if (find(track->text, track->text->str, text) != NULL) {
      return true;
    }
  }
  return false;
}

/* Marks `secret` wherever it follows `lead`. What the source spells out is on show anyway. */
static void mark(struct joined tracks[TRACK_NONE], const char *lead, const char *secret) {
  g_autofree char *wanted = g_strconcat(lead, secret, NULL);
  const GString *source = tracks[TRACK_SOURCE].text;
  if (*secret == '\0' || !was_written(tracks, wanted) ||
      find(source, source->str, wanted) != NULL) {
    return;
  }
  const bool is_home = g_str_equal(secret, g_get_home_dir());
  for (struct joined *track = tracks; track < tracks + TRACK_SOURCE; track++) {
    for (const char *at = track->text->str; (at = find(track->text, at, wanted)) != NULL;
         at += strlen(wanted)) {
      if (is_home && recording_home_is_other(at[strlen(wanted)])) {
        continue;
      }
      memset(track->secret + (at - track->text->str) + strlen(lead), true, strlen(secret));
      track->any_secret = true;
    }
  }
}

static void mark_value(struct joined tracks[TRACK_NONE], const char *name, const char *value) {
  /* As console.log, JSON and env(1) write a name before its value. */
  static const char *const links[] = {": '", "': '", "\":\"", "\": \"", "="};
  const bool is_named = was_written(tracks, name);
  for (size_t i = 0; is_named && i < G_N_ELEMENTS(links); i++) {
    g_autofree char *lead = g_strconcat(name, links[i], NULL);
    mark(tracks, lead, value);
  }
  /* The working folder is in every stack trace, which would be useless without it. */
  if (g_strv_contains((const char *[]){"PWD", "OLDPWD", NULL}, name)) {
    return;
  }
  /* Quoting changes these characters, and leaves what lies between them. */
  g_auto(GStrv) parts = g_strsplit_set(value, "\n\r\t\\\"'", -1);
  if (strlen(value) >= MIN_SECRET_BYTES) {
    mark(tracks, "", value);
  }
  for (char **part = parts; parts[0] != NULL && parts[1] != NULL && *part != NULL; part++) {
    if (strlen(*part) >= MIN_SECRET_BYTES) {
      mark(tracks, "", *part);
    }
  }
}

static void mark_environment(struct joined tracks[TRACK_NONE]) {
  const char *home = g_get_home_dir();
  g_auto(GStrv) names = g_listenv();
  for (char **name = names; *name != NULL; name++) {
    g_autoptr(GString) value = g_string_new(g_getenv(*name));
    mark_value(tracks, *name, value->str);
    /* The texts have lost the home path already. */
    if (strlen(home) > 1 && g_string_replace(value, home, "~", 0) > 0) {
      mark_value(tracks, *name, value->str);
    }
  }
}

static void rewrite(struct joined *track, struct event *event, GString *text) {
  const guint8 *secret = track->secret + track->rewritten_bytes;
  track->rewritten_bytes += event->text_bytes;
  if (memchr(secret, true, event->text_bytes) == NULL) {
    return;
  }
  g_string_truncate(text, 0);
  for (uint32_t i = 0; i < event->text_bytes; i++) {
    if (!secret[i]) {
      g_string_append_c(text, event->text[i]);
    } else if (i == 0 || !secret[i - 1]) {
      g_string_append(text, "<hidden>");
    }
  }
  event->text = text->str;
  event->text_bytes = (uint32_t)text->len;
}

static GByteArray *without_secrets(const GByteArray *events, struct joined tracks[TRACK_NONE]) {
  struct recording clean = {.events = g_byte_array_sized_new(events->len)};
  g_autoptr(GString) text = g_string_new(NULL);
  const uint8_t *cursor = events->data;
  for (struct event event;
       event_decode(&cursor, events->data + events->len, &event) == EVENT_DECODED;) {
    if (track_of(&event) != TRACK_NONE) {
      rewrite(&tracks[track_of(&event)], &event, text);
    }
    recording_append(&clean, &event);
  }
  return clean.events;
}

GByteArray *shareable_events(const struct recording *recording) {
  g_autoptr(GByteArray) events = recording_home_removed(recording);
  struct joined tracks[TRACK_NONE];
  join_tracks(events, tracks);
  mark_environment(tracks);
  const bool any_secret = tracks[TRACK_STDOUT].any_secret || tracks[TRACK_STDERR].any_secret ||
                          tracks[TRACK_THROWN].any_secret;
  GByteArray *clean = any_secret ? without_secrets(events, tracks) : g_byte_array_ref(events);
  for (enum track track = 0; track < TRACK_NONE; track++) {
    g_string_free(tracks[track].text, TRUE);
    g_free(tracks[track].secret);
  }
  return clean;
}

struct model *shareable_model(const struct recording *recording, GError **error) {
  g_autoptr(GByteArray) events = shareable_events(recording);
  return recording_model(&(struct recording){.events = events}, error);
}
