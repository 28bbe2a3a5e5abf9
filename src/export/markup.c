#include "export/markup.h"

#include <string.h>

#include "base/safe_text.h"

void markup_text(GString *out, const char *text) {
  g_autoptr(GString) safe = g_string_new(NULL);
  while (*text != '\0') {
    const size_t shown_bytes = strcspn(text, "\n\t");
    const size_t blank_bytes = strspn(text + shown_bytes, "\n\t");
    safe_text_append(safe, text, (gssize)shown_bytes);
    g_string_append_len(safe, text + shown_bytes, (gssize)blank_bytes);
    text += shown_bytes + blank_bytes;
  }
  /* XML allows these two nowhere, and one of them would blank a whole picture. */
  g_string_replace(safe, "\xef\xbf\xbe", "\\ufffe", 0);
  g_string_replace(safe, "\xef\xbf\xbf", "\\uffff", 0);
  g_autofree char *escaped = g_markup_escape_text(safe->str, (gssize)safe->len);
  g_string_append(out, escaped);
}

void markup_element(GString *out, const char *element, const char *text) {
  g_string_append_printf(out, "<%s>", element);
  markup_text(out, text);
  g_string_append_printf(out, "</%.*s>", (int)strcspn(element, " "), element);
}
