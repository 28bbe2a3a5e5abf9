#include "browser/site.h"

#include <string.h>
#include <sys/stat.h>

#include "browser/browser.h"

enum { HTTP_OK = 200, HTTP_NOT_FOUND = 404, MAX_FILE_BYTES = 32 << 20 };

static const struct {
  const char *ending, *type;
} content_types[] = {
    {".js", "text/javascript"},    {".mjs", "text/javascript"}, {".cjs", "text/javascript"},
    {".html", "text/html"},        {".htm", "text/html"},       {".css", "text/css"},
    {".json", "application/json"}, {".svg", "image/svg+xml"},   {".wasm", "application/wasm"},
};

static const char *content_type(const char *name) {
  g_autofree char *lower = g_ascii_strdown(name, -1);
  for (size_t i = 0; i < G_N_ELEMENTS(content_types); i++) {
    if (g_str_has_suffix(lower, content_types[i].ending)) {
      return content_types[i].type;
    }
  }
  return "text/plain";
}

bool browser_is_page(const char *name) { return strcmp(content_type(name), "text/html") == 0; }

bool site_init(struct site_files *site, const struct record_options *options, GError **error) {
  g_autofree char *escaped = g_uri_escape_string(options->name, NULL, FALSE);
  const bool is_page = browser_is_page(options->name);
  *site = (struct site_files){
      .folder = options->path != NULL ? g_path_get_dirname(options->path) : g_strdup("."),
      .name = g_strdup(options->name),
      .source = g_strdup(options->source),
      .page_url = g_strconcat(SITE_ORIGIN, is_page ? escaped : "", NULL),
      .script_url = is_page ? g_strdup("") : g_strconcat(SITE_ORIGIN, escaped, NULL)};
  return site->source != NULL || g_file_get_contents(options->path, &site->source, NULL, error);
}

void site_done(struct site_files *site) {
  char *texts[] = {site->folder,   site->name,       site->source,
                   site->page_url, site->script_url, site->frame};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_free(texts[i]);
  }
  json_decref(site->page);
}

bool site_owns(const char *url) { return g_str_has_prefix(url, SITE_ORIGIN); }

static void fulfil(struct protocol *protocol, json_t *request, int status, const char *type,
                   const char *body, size_t len_bytes) {
  g_autofree char *encoded = g_base64_encode((const guchar *)body, len_bytes);
  g_autofree char *header =
      g_strconcat(type, g_str_has_prefix(type, "text/") ? "; charset=utf-8" : "", NULL);
  protocol_send(protocol, "Fetch.fulfillRequest",
                json_pack("{s:s, s:i, s:s, s:[{s:s, s:s}]}", "requestId",
                          protocol_text(request, "requestId"), "responseCode", status, "body",
                          encoded, "responseHeaders", "name", "Content-Type", "value", header),
                NULL, NULL);
}

void site_send_script(struct protocol *protocol, json_t *result, json_t *request) {
  const json_t *code = protocol_string_result(result);
  fulfil(protocol, request, code != NULL ? HTTP_OK : HTTP_NOT_FOUND, "text/javascript",
         json_string_value(code), json_string_length(code));
}

/* NULL for anything outside the folder, or hidden in it, such as .env. */
static char *read_file(const struct site_files *site, const char *name, size_t *len_bytes) {
  if (strcmp(name, site->name) == 0) {
    *len_bytes = strlen(site->source);
    return g_strdup(site->source);
  }
  g_autofree char *path = g_build_filename(site->folder, name, NULL);
  struct stat status;
  char *contents = NULL;
  if (*name != '.' && strstr(name, "/.") == NULL && stat(path, &status) == 0 &&
      S_ISREG(status.st_mode) && status.st_size <= MAX_FILE_BYTES) {
    g_file_get_contents(path, &contents, len_bytes, NULL);
  }
  return contents;
}

static void rewrite(struct protocol *protocol, json_t *request, const char *url, const char *name,
                    const char *contents, protocol_reply_cb *on_rewritten) {
  g_autofree char *source = g_utf8_make_valid(contents, -1);
  g_autofree char *path = g_utf8_make_valid(name, -1);
  json_t *arguments = json_pack("[s, s, s]", url, path, source);
  g_autofree char *list = json_dumps(arguments, JSON_COMPACT | JSON_EMBED);
  json_decref(arguments);
  g_autofree char *code = g_strdup_printf("$ls$.page.script(%s)", list);
  protocol_evaluate(protocol, code, on_rewritten, json_incref(request));
}

void site_answer(struct site_files *site, struct protocol *protocol, json_t *request,
                 protocol_reply_cb *on_rewritten) {
  if (!site->page_served) {
    site->page_served = true;
    site->frame = g_strdup(protocol_text(request, "frameId"));
    fulfil(protocol, request, HTTP_OK, "text/html", json_string_value(site->page),
           json_string_length(site->page));
    return;
  }
  const char *url = protocol_text(json_object_get(request, "request"), "url");
  const char *path = url + strlen(SITE_ORIGIN);
  g_autofree char *name = g_uri_unescape_segment(path, path + strcspn(path, "?#"), NULL);
  size_t len_bytes = 0;
  g_autofree char *contents = name != NULL ? read_file(site, name, &len_bytes) : NULL;
  if (contents == NULL) {
    fulfil(protocol, request, HTTP_NOT_FOUND, "text/plain", "", 0);
  } else if (strcmp(protocol_text(request, "resourceType"), "Script") == 0 &&
             strcmp(protocol_text(request, "frameId"), site->frame) == 0 &&
             (strcmp(content_type(name), "text/javascript") == 0 ||
              strcmp(name, site->name) == 0)) {
    rewrite(protocol, request, url, name, contents, on_rewritten);
  } else {
    fulfil(protocol, request, HTTP_OK, content_type(name), contents, len_bytes);
  }
}
