#include "record/shareable.h"

#include <string.h>

#include "record/recording_home.h"
#include "record/recording_texts.h"

/* A shorter value, such as "true", is secret only beside its name. */
enum { MIN_SECRET_BYTES = 8 };

enum track { TRACK_STDOUT, TRACK_STDERR, TRACK_THROWN, TRACK_SOURCE, TRACK_NONE };

/* The texts of one track joined, since a secret may be written in pieces. */
struct joined {
  GString *text;
  guint8 *secret; /* a flag for each byte */
  size_t rewritten_bytes;
  bool any_secret;
  bool holds[256]; /* which bytes occur; that rules out most searches of a long text */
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

static void join_tracks(const struct recording *recording, struct joined tracks[TRACK_NONE]) {
  for (enum track track = 0; track < TRACK_NONE; track++) {
    tracks[track] = (struct joined){.text = g_string_new(NULL)};
  }
  static const enum event_kind kinds[] = {EVENT_OUTPUT, EVENT_UNCAUGHT, EVENT_FILE};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    struct event event;
    for (guint place = 0; recording_texts_next(recording, kinds[i], &place, &event);) {
      g_string_append_len(tracks[track_of(&event)].text, event.text, event.text_bytes);
    }
  }
  for (enum track track = 0; track < TRACK_NONE; track++) {
    const GString *text = tracks[track].text;
    tracks[track].secret = g_malloc0(text->len + 1);
    for (const char *at = text->str, *end = at + text->len; at < end; at++) {
      tracks[track].holds[(guint8)*at] = true;
    }
  }
}

static const char *find(const GString *text, const char *from, const char *wanted) {
  return memmem(from, (size_t)(text->str + text->len - from), wanted, strlen(wanted));
}

static bool contains(const struct joined *track, const char *wanted) {
  for (const char *at = wanted; *at != '\0'; at++) {
    if (!track->holds[(guint8)*at]) {
      return false;
    }
  }
  return find(track->text, track->text->str, wanted) != NULL;
}

static bool was_written(const struct joined tracks[TRACK_NONE], const char *text) {
  for (const struct joined *track = tracks; track < tracks + TRACK_SOURCE; track++) {
    if (contains(track, text)) {
      return true;
    }
  }
  return false;
}

/* Marks `secret` wherever it follows `lead`. What the source spells out is on show anyway. */
static void mark(struct joined tracks[TRACK_NONE], const char *lead, const char *secret) {
  g_autofree char *wanted = g_strconcat(lead, secret, NULL);
  if (*secret == '\0' || !was_written(tracks, wanted) || contains(&tracks[TRACK_SOURCE], wanted)) {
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

static bool hide_secrets(const struct event *event, GString *text, void *tracks) {
  if (track_of(event) == TRACK_NONE) {
    return false;
  }
  struct joined *track = (struct joined *)tracks + track_of(event);
  const guint8 *secret = track->secret + track->rewritten_bytes;
  track->rewritten_bytes += event->text_bytes;
  if (memchr(secret, true, event->text_bytes) == NULL) {
    return false;
  }
  g_string_truncate(text, 0);
  for (uint32_t i = 0; i < event->text_bytes; i++) {
    if (!secret[i]) {
      g_string_append_c(text, event->text[i]);
    } else if (i == 0 || !secret[i - 1]) {
      g_string_append(text, "<hidden>");
    }
  }
  return true;
}

/* NULL if it has none. */
static struct recording *without_secrets(const struct recording *recording) {
  struct joined tracks[TRACK_NONE];
  join_tracks(recording, tracks);
  mark_environment(tracks);
  const bool any_secret = tracks[TRACK_STDOUT].any_secret || tracks[TRACK_STDERR].any_secret ||
                          tracks[TRACK_THROWN].any_secret;
  struct recording *clean =
      any_secret ? recording_texts_rewritten(recording, hide_secrets, tracks) : NULL;
  for (enum track track = 0; track < TRACK_NONE; track++) {
    g_string_free(tracks[track].text, TRUE);
    g_free(tracks[track].secret);
  }
  return clean;
}

GByteArray *shareable_events(const struct recording *recording) {
  struct recording *without_home = recording_home_removed(recording);
  recording = without_home != NULL ? without_home : recording;
  struct recording *clean = without_secrets(recording);
  GByteArray *events = g_byte_array_ref((clean != NULL ? clean : recording)->events);
  recording_free(clean);
  recording_free(without_home);
  return events;
}

struct model *shareable_model(const struct recording *recording, GError **error) {
  g_autoptr(GByteArray) events = shareable_events(recording);
  return recording_model(&(struct recording){.events = events}, error);
}
