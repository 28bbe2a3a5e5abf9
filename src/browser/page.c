/* Opens the program's page in the browser, and answers what the page does. */
#include <string.h>

#include "base/messages.h"
#include "browser/session.h"

static void send_command(struct browser *browser, const char *method, json_t *params,
                         protocol_reply_cb *on_reply) {
  protocol_send(&browser->protocol, method, params, on_reply, NULL);
}

static bool succeeded(struct browser *browser, const json_t *result) {
  if (result == NULL) {
    browser_end(browser, ENDING_FAILED, 0, g_strdup(message("browser.no_agent")));
  }
  return result != NULL;
}

static void on_navigated(void *data, json_t *result, [[maybe_unused]] json_t *context) {
  struct browser *browser = data;
  browser->loaded = succeeded(browser, json_object_get(result, "errorText") ? NULL : result);
}

static void on_html(void *data, json_t *result, [[maybe_unused]] json_t *context) {
  struct browser *browser = data;
  browser->site.page = json_incref(protocol_string_result(result));
  if (succeeded(browser, browser->site.page)) {
    send_command(browser, "Page.navigate", json_pack("{s:s}", "url", browser->site.page_url),
                 on_navigated);
  }
}

static void on_attached(void *data, json_t *result, [[maybe_unused]] json_t *context) {
  struct browser *browser = data;
  if (!succeeded(browser, result)) {
    return;
  }
  browser->protocol.session = g_strdup(protocol_text(result, "sessionId"));
  send_command(browser, "Page.enable", NULL, NULL);
  send_command(browser, "Runtime.enable", NULL, NULL);
  send_command(browser, "Debugger.enable", NULL, NULL);
  send_command(browser, "Network.enable", NULL, NULL);
  send_command(browser, "Fetch.enable", NULL, NULL);
  send_command(browser, "Target.setAutoAttach",
               json_pack("{s:b, s:b, s:b, s:[{s:s}]}", "autoAttach", true, "waitForDebuggerOnStart",
                         false, "flatten", true, "filter", "type", "worker"),
               NULL);
  send_command(browser, "Page.setBypassCSP", json_pack("{s:b}", "enabled", true), NULL);
  send_command(browser, "Runtime.addBinding", json_pack("{s:s}", "name", "$ls$send"), NULL);
  send_command(browser, "Page.addScriptToEvaluateOnNewDocument",
               json_pack("{s:s}", "source", browser->agent), NULL);
  /* The page must be rewritten before it exists, so the blank one before it does that. */
  g_autofree char *code = g_strconcat(browser->agent, "$ls$.page.html()", NULL);
  protocol_evaluate(&browser->protocol, code, on_html, NULL);
}

static void on_target(void *data, json_t *result, [[maybe_unused]] json_t *context) {
  if (succeeded(data, result)) {
    send_command(
        data, "Target.attachToTarget",
        json_pack("{s:s, s:b}", "targetId", protocol_text(result, "targetId"), "flatten", true),
        on_attached);
  }
}

/* A page that really came from this machine could reach its servers. The names vary by version. */
static void allow_local_servers(struct browser *browser, const char *context_id) {
  const char *const names[] = {"local-network-access", "local-network", "loopback-network"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    send_command(browser, "Browser.setPermission",
                 json_pack("{s:{s:s}, s:s, s:s, s:s}", "permission", "name", names[i], "setting",
                           "granted", "origin", SITE_ORIGIN, "browserContextId", context_id),
                 NULL);
  }
}

static void on_context(void *data, json_t *result, [[maybe_unused]] json_t *context) {
  if (succeeded(data, result)) {
    const char *id = protocol_text(result, "browserContextId");
    allow_local_servers(data, id);
    send_command(data, "Browser.setDownloadBehavior",
                 json_pack("{s:s, s:s}", "behavior", "deny", "browserContextId", id), NULL);
    send_command(data, "Target.createTarget",
                 json_pack("{s:s, s:s}", "url", "about:blank", "browserContextId", id), on_target);
  }
}

static void on_version(void *data, json_t *result, [[maybe_unused]] json_t *context) {
  struct browser *browser = data;
  if (!succeeded(browser, result) || browser->killed) {
    return;
  }
  const char *product = protocol_text(result, "product"); /* "Chrome/156.0.8078.73" */
  const char *version = strchr(product, '/') != NULL ? strchr(product, '/') + 1 : product;
  recording_append(browser->recording, &(struct event){.kind = EVENT_RUNTIME,
                                                       .runtime_event.kind = RUNTIME_BROWSER,
                                                       .text = version,
                                                       .text_bytes = (uint32_t)strlen(version)});
  send_command(browser, "Target.createBrowserContext",
               json_pack("{s:s}", "proxyServer", "direct://"), on_context);
}

void page_open(struct browser *browser) {
  send_command(browser, "Browser.getVersion", NULL, on_version);
}

static void on_answer(void *data, json_t *result, json_t *context) {
  (void)result, (void)context;
  struct browser *browser = data;
  browser->awaited_replies--;
  browser->answered_ms = uv_now(browser->poll_timer.loop);
}

void page_poll(struct browser *browser) {
  if (browser->loaded && browser->awaited_replies == 0) {
    browser->awaited_replies++;
    protocol_evaluate(&browser->protocol,
                      workers_poll(browser) ? "$ls$.page.poll(true)" : "$ls$.page.poll(false)",
                      on_answer, NULL);
  }
}

static void on_flushed(void *data, json_t *result, json_t *context) {
  (void)result, (void)context;
  browser_end(data, ENDING_INTERRUPTED, 0, NULL);
}

void page_halt(struct browser *browser) {
  send_command(browser, "Debugger.pause", NULL, NULL);
  /* If the program is at rest, it is the next script that pauses. */
  protocol_evaluate(&browser->protocol, "(() => {})()", NULL, NULL);
}

static void on_paused(struct browser *browser) {
  if (browser->stopping) {
    protocol_evaluate(&browser->protocol, "$ls$.page.flush()", on_flushed, NULL);
  } else {
    send_command(browser, "Debugger.resume", NULL, NULL); /* a `debugger` statement */
  }
}

static void click(struct browser *browser, json_t *x, json_t *y) {
  const char *const types[] = {"mousePressed", "mouseReleased"};
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
    browser->awaited_replies++;
    send_command(browser, "Input.dispatchMouseEvent",
                 json_pack("{s:s, s:O, s:O, s:s, s:i}", "type", types[i], "x", x, "y", y, "button",
                           "left", "clickCount", 1),
                 on_answer);
  }
}

static void refuse(struct browser *browser, const json_t *report) {
  const char *key = json_string_value(json_array_get(report, 1));
  const char *detail = json_string_value(json_array_get(report, 2));
  const bool is_valid =
      key != NULL && detail != NULL && g_str_has_prefix(key, "browser.") && message_exists(key);
  browser_end(browser, ENDING_FAILED, 0,
              message_format(is_valid ? key : "browser.no_agent", "detail", detail));
}

static void on_report(struct browser *browser, json_t *params) {
  json_t *report = json_loads(protocol_text(params, "payload"), JSON_ALLOW_NUL, NULL);
  const char *what = json_string_value(json_array_get(report, 0));
  if (g_strcmp0(what, "events") == 0) {
    reports_take(browser, report, 1);
  } else if (g_strcmp0(what, "click") == 0) {
    click(browser, json_array_get(report, 1), json_array_get(report, 2));
  } else if (g_strcmp0(what, "done") == 0) {
    browser_end(browser, ENDING_EXITED, 0, NULL);
  } else {
    refuse(browser, report);
  }
  json_decref(report);
}

static void on_rewritten(void *data, json_t *result, json_t *request) {
  site_send_script(&((struct browser *)data)->protocol, result, request);
}

static void note_network(struct browser *browser) {
  if (browser->forbid_side_effects) {
    browser_end(browser, ENDING_SIDE_EFFECT, 0, NULL);
  } else if (!browser->used_network) {
    browser->used_network = true;
    recording_append(browser->recording,
                     &(struct event){.kind = EVENT_EFFECT, .effect_event.kind = EFFECT_NETWORK});
  }
}

static void on_request(struct browser *browser, json_t *request) {
  const char *id = protocol_text(request, "requestId");
  const bool leaves_page = browser->site.page_served &&
                           strcmp(protocol_text(request, "resourceType"), "Document") == 0 &&
                           strcmp(protocol_text(request, "frameId"), browser->site.frame) == 0;
  if (leaves_page) {
    send_command(browser, "Fetch.failRequest",
                 json_pack("{s:s, s:s}", "requestId", id, "errorReason", "Aborted"), NULL);
  } else if (site_owns(protocol_text(json_object_get(request, "request"), "url"))) {
    site_answer(&browser->site, &browser->protocol, request, on_rewritten);
  } else {
    note_network(browser);
    if (!browser->killed) {
      send_command(browser, "Fetch.continueRequest", json_pack("{s:s}", "requestId", id), NULL);
    }
  }
}

void page_on_event(void *data, const char *method, json_t *params) {
  struct browser *browser = data;
  if (browser->killed) {
    return;
  }
  if (method == NULL) {
    browser_end(browser, ENDING_FAILED, 0, NULL);
  } else if (strcmp(method, "Runtime.bindingCalled") == 0) {
    on_report(browser, params);
  } else if (strcmp(method, "Fetch.requestPaused") == 0) {
    on_request(browser, params);
  } else if (strcmp(method, "Network.webSocketCreated") == 0) {
    note_network(browser);
  } else if (strcmp(method, "Page.javascriptDialogOpening") == 0) {
    send_command(browser, "Page.handleJavaScriptDialog", json_pack("{s:b}", "accept", true), NULL);
  } else if (strcmp(method, "Debugger.paused") == 0) {
    on_paused(browser);
  } else if (strcmp(method, "Runtime.consoleAPICalled") == 0) {
    workers_print(browser, params);
  } else if (strcmp(method, "Target.attachedToTarget") == 0 && browser->site.page_served) {
    workers_add(browser, protocol_text(params, "sessionId"));
  } else if (strcmp(method, "Inspector.targetCrashed") == 0 ||
             (strcmp(method, "Target.detachedFromTarget") == 0 &&
              !g_hash_table_remove(browser->workers, protocol_text(params, "sessionId")))) {
    browser_end(browser, ENDING_CUT_OFF, 0, NULL);
  }
}
