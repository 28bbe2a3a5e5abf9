#include "base/release.h"

#include <glib.h>
#include <string.h>

enum { MINORS = 1000 };

uint32_t release_of(const char *version) {
  if (version == NULL) {
    return 0;
  }
  char *rest = NULL;
  const guint64 major = g_ascii_strtoull(version, &rest, 10);
  const guint64 minor = *rest == '.' ? g_ascii_strtoull(rest + 1, NULL, 10) : 0;
  return (uint32_t)((major * MINORS) + MIN(minor, MINORS - 1));
}

uint32_t release_major(uint32_t release) { return release / MINORS; }

bool release_parse(const char *text, bool or_last, uint32_t *release) {
  if (text == NULL || !g_regex_match_simple("^0*[0-9]{1,3}(\\.[0-9]{1,3})?$", text, 0, 0)) {
    return false;
  }
  *release = release_of(text);
  if (or_last && *release != 0 && strchr(text, '.') == NULL) {
    *release += MINORS - 1;
  }
  return true;
}

char *release_name(uint32_t release) {
  return release % MINORS == 0 ? g_strdup_printf("%u", release_major(release))
                               : g_strdup_printf("%u.%u", release_major(release), release % MINORS);
}
