#include "base/messages.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/paths.h"

static const char *current_language = "en";
static json_t *catalogs; /* "language/area" to its entries, loaded on first use */

bool messages_set_language(const char *language) {
  if (language == NULL) {
    language = g_str_has_prefix(g_get_language_names()[0], "zh") ? "zh" : "en";
  }
  if (!g_strv_contains((const char *[]){"en", "zh", NULL}, language)) {
    return false;
  }
  current_language = g_intern_string(language);
  return true;
}

const char *messages_language(void) { return current_language; }

static json_t *catalog(const char *area, int area_bytes) {
  char name[64];
  char *after_slash = g_stpcpy(g_stpcpy(name, current_language), "/");
  g_strlcpy(after_slash, area,
            MIN((size_t)area_bytes + 1, sizeof name - (size_t)(after_slash - name)));
  if (catalogs == NULL) {
    catalogs = json_object();
  }
  json_t *entries = json_object_get(catalogs, name);
  if (entries == NULL) {
    g_autofree char *relative = g_strconcat("assets/messages/", name, ".json", NULL);
    g_autofree char *path = paths_data(relative);
    json_error_t problem;
    entries = json_load_file(path, 0, &problem);
    if (json_object_set_new(catalogs, name, entries) != 0) {
      g_error("%s: %s", path, problem.text);
    }
  }
  return entries;
}

static const char *find_entry(const char *key) {
  const char *dot = strchr(key, '.');
  g_assert(dot != NULL);
  return json_string_value(json_object_get(catalog(key, (int)(dot - key)), dot + 1));
}

bool message_exists(const char *key) { return find_entry(key) != NULL; }

const char *message(const char *key) {
  const char *text = find_entry(key);
  if (text == NULL) {
    g_error("no message %s in language %s", key, current_language);
  }
  return text;
}

static const char *find_value(const char *name, size_t name_bytes, va_list pairs) {
  for (const char *candidate; (candidate = va_arg(pairs, const char *)) != NULL;) {
    const char *value = va_arg(pairs, const char *);
    if (strlen(candidate) == name_bytes && memcmp(candidate, name, name_bytes) == 0) {
      return value;
    }
  }
  return NULL;
}

char *message_format_pairs(const char *key, ...) {
  GString *out = g_string_sized_new(128);
  const char *rest = message(key);
  /* One pass, so that braces in a value are never taken for a placeholder. */
  for (const char *open; (open = strchr(rest, '{')) != NULL;) {
    const size_t name_bytes = strcspn(open + 1, "}");
    va_list pairs;
    va_start(pairs, key);
    const char *value = find_value(open + 1, name_bytes, pairs);
    va_end(pairs);
    g_string_append_len(out, rest, open - rest);
    g_string_append(out, value != NULL ? value : "{");
    rest = value != NULL ? open + name_bytes + 2 : open + 1;
  }
  return g_string_free(g_string_append(out, rest), FALSE);
}

void message_take_error(GError **error, char *text) {
  g_set_error_literal(error, g_quark_from_static_string("loopscope"), 0, text);
  g_free(text);
}

const char *message_number(char buffer[24], int64_t value) {
  (void)snprintf(buffer, 24, "%" PRId64, value);
  return buffer;
}
