#include "record/recording_home.h"

#include <stdlib.h>
#include <string.h>

#include "record/recording_texts.h"

static void add_spellings(GPtrArray *spellings, const char *folder) {
  g_autofree char *path = g_canonicalize_filename(folder, "/");
  if (strlen(path) > 1) {
    /* Stack traces of ES modules hold file: URLs. */
    g_autofree char *in_url =
        g_uri_escape_string(path, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH, FALSE);
    if (strcmp(in_url, path) != 0) {
      g_ptr_array_add(spellings, g_steal_pointer(&in_url));
    }
    g_ptr_array_add(spellings, g_steal_pointer(&path));
  }
}

static int longest_first(const void *a, const void *b) {
  return (int)strlen(*(char *const *)b) - (int)strlen(*(char *const *)a);
}

/* Node resolves links, so the real path counts too. */
static GPtrArray *find_spellings(void) {
  GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
  const char *home = g_get_home_dir();
  g_autofree char *real = realpath(home, NULL);
  add_spellings(spellings, home);
  if (real != NULL && strcmp(real, home) != 0) {
    add_spellings(spellings, real);
  }
  g_ptr_array_sort(spellings, longest_first);
  return spellings;
}

static size_t utf16_length(const char *text) {
  size_t units = 0;
  for (const uint8_t *byte = (const uint8_t *)text; *byte != 0; byte++) {
    units += (size_t)((*byte & 0xc0) != 0x80) + (size_t)(*byte >= 0xf0);
  }
  return units;
}

bool recording_home_is_other(char next) {
  return g_ascii_isalnum(next) || next == '_' || next == '-';
}

/* In place: the result is never longer. */
static void replace(GString *text, const char *home, size_t tildes) {
  const size_t home_bytes = strlen(home);
  const char *end = text->str + text->len;
  const char *in = text->str;
  char *out = text->str;
  for (const char *found; (found = memmem(in, (size_t)(end - in), home, home_bytes)) != NULL;) {
    const bool other_name = recording_home_is_other(found[home_bytes]);
    const size_t kept_bytes = (size_t)(found - in) + (other_name ? home_bytes : 0);
    out = (char *)memmove(out, in, kept_bytes) + kept_bytes;
    if (!other_name) {
      out = (char *)memset(out, '~', tildes) + tildes;
    }
    in = found + home_bytes;
  }
  memmove(out, in, (size_t)(end - in));
  g_string_truncate(text, text->len - (size_t)(in - out));
}

static bool rewrite(const struct event *event, GString *text, void *data) {
  const GPtrArray *spellings = data;
  bool found = false;
  for (guint i = 0; i < spellings->len; i++) {
    const char *home = spellings->pdata[i];
    if (!found && memmem(event->text, event->text_bytes, home, strlen(home)) != NULL) {
      found = true;
      g_string_append_len(g_string_truncate(text, 0), event->text, event->text_bytes);
    }
    if (found) {
      /* Sites are UTF-16 offsets into a file's source, so it keeps its length. */
      replace(text, home, event->kind == EVENT_FILE ? utf16_length(home) : 1);
    }
  }
  return found;
}

struct recording *recording_home_removed(const struct recording *recording) {
  g_autoptr(GPtrArray) spellings = find_spellings();
  return recording_texts_rewritten(recording, rewrite, spellings);
}
