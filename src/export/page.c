#include "export/page.h"

#include "base/messages.h"
#include "base/paths.h"
#include "export/export.h"
#include "export/markup.h"

static char *read_asset(const char *relative, GError **error) {
  g_autofree char *path = paths_data(relative);
  char *text = NULL;
  g_file_get_contents(path, &text, NULL, error);
  return text;
}

/* Lets the browser run our script and no other, and fetch nothing. */
static void append_policy(GString *out, const char *script) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (const guchar *)script, -1);
  guint8 digest[32];
  gsize len_bytes = sizeof digest;
  g_checksum_get_digest(checksum, digest, &len_bytes);
  g_autofree char *hash = g_base64_encode(digest, len_bytes);
  g_string_append_printf(out,
                         "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
                         "'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'\">\n",
                         hash);
}

bool page_wrap(GString *out, const char *title, const GString *body, GError **error) {
  g_autofree char *style = read_asset("assets/export/page.css", error);
  g_autofree char *script = style != NULL ? read_asset("assets/export/page.js", error) : NULL;
  if (script == NULL) {
    return false;
  }
  g_string_append_printf(
      out,
      "<!doctype html>\n" EXPORT_MARK "\n<html lang=\"%s\">\n"
      "<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n",
      messages_language());
  append_policy(out, script);
  markup_element(out, "title", title);
  g_string_append_printf(out, "\n<style>%s</style>\n<body>\n%s<script>%s</script>\n</html>\n",
                         style, body->str, script);
  return true;
}

bool export_page(GString *out, const struct cut *cut, GError **error) {
  g_autoptr(GString) body = g_string_new("<main class=\"alone\">\n");
  if (!page_player(body, cut, error)) {
    return false;
  }
  g_string_append(body, "</main>\n");
  g_autofree char *title =
      message_format("export.title", "program", model_run(cut->model)->program);
  return page_wrap(out, title, body, error);
}
