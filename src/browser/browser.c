/* The life of one browser run: its start, its limits and its end. */
#include "browser/browser.h"

#include <string.h>

#include "base/messages.h"
#include "base/paths.h"
#include "browser/session.h"
#include "probe/channel.h"

enum { POLL_EVERY_MS = 15, HALT_WITHIN_MS = 5000, MS_PER_SECOND = 1000 };

/* The comment has V8 compile it all at once, and not bit by bit on the program's clock. */
static const char agent_template[] = "//# allFunctionsCalledOnLoad\n"
                                     "const $ls$ = ((modules, loader) => {"
                                     "  modules['bundle-loader'](loader);"
                                     "  return loader.exports(modules)('boot')(%s);"
                                     "})(\n%s, {});";

static void decide(struct browser *browser, enum ending ending, uint32_t limit) {
  if (!browser->stopping) {
    browser->stopping = true;
    browser->ending = ending;
    browser->limit = limit;
  }
  uv_timer_stop(&browser->poll_timer);
  uv_timer_stop(&browser->limit_timer);
}

void browser_end(struct browser *browser, enum ending ending, uint32_t limit, char *detail) {
  if (browser->stopping) {
    g_free(detail);
  } else {
    browser->detail = detail;
  }
  decide(browser, ending, limit);
  browser->killed = true;
  browser_process_kill(&browser->process);
}

static void on_halt_overdue(uv_timer_t *timer) {
  browser_end(timer->data, ENDING_INTERRUPTED, 0, NULL);
}

static void stop_for(struct browser *browser, enum ending ending, uint32_t limit) {
  if (browser->stopping || !browser->loaded) {
    browser_end(browser, ending, limit, NULL);
    return;
  }
  decide(browser, ending, limit);
  page_halt(browser);
  uv_timer_start(&browser->limit_timer, on_halt_overdue, HALT_WITHIN_MS, 0);
}

void browser_stop(struct browser *browser) { stop_for(browser, ENDING_INTERRUPTED, 0); }

static void on_timeout(uv_timer_t *timer) {
  struct browser *browser = timer->data;
  stop_for(browser, ENDING_TIMEOUT,
           browser->timeout_seconds != 0 ? browser->timeout_seconds : BROWSER_DEFAULT_SECONDS);
}

static void on_poll(uv_timer_t *timer) {
  struct browser *browser = timer->data;
  if (!browser->loaded) {
    browser->answered_ms = uv_now(timer->loop);
  }
  const uint64_t busy_seconds = (uv_now(timer->loop) - browser->answered_ms) / MS_PER_SECOND;
  if (browser->timeout_seconds == 0 && busy_seconds >= RECORDER_BUSY_SECONDS) {
    stop_for(browser, ENDING_BUSY_LIMIT, RECORDER_BUSY_SECONDS);
  } else {
    page_poll(browser);
  }
}

static void on_gone(uv_process_t *keeper, int64_t status, int signal_number) {
  (void)status, (void)signal_number;
  struct browser *browser = keeper->data;
  browser_end(browser, ENDING_FAILED, 0, NULL);
  if (browser->ending == ENDING_FAILED && browser->detail == NULL) {
    g_autofree char *last_words = browser_process_last_words(&browser->process);
    browser->detail = message_format("browser.died", "detail", last_words);
  }
  const char *detail = browser->detail != NULL ? browser->detail : "";
  recording_append(browser->recording, &(struct event){.kind = EVENT_EXIT,
                                                       .exit_event = {.ending = browser->ending,
                                                                      .limit = browser->limit},
                                                       .text = detail,
                                                       .text_bytes = (uint32_t)strlen(detail)});
  browser->on_progress(browser->data, true);
}

static char *agent_script(const struct browser *browser, const struct record_options *options,
                          GError **error) {
  g_autofree char *path = paths_data("runtime/page.js");
  g_autofree char *bundle = NULL;
  if (!g_file_get_contents(path, &bundle, NULL, error)) {
    return NULL;
  }
  json_t *clicks = json_array();
  for (char *const *click = options->clicks; click != NULL && *click != NULL; click++) {
    g_autofree char *selector = g_utf8_make_valid(*click, -1);
    json_array_append_new(clicks, json_string(selector));
  }
  const struct site_files *site = &browser->site;
  json_t *settings = json_pack(
      "{s:o, s:s, s:s, s:s, s:s, s:s*, s:I, s:i}", "clicks", clicks, "name", site->name, "source",
      site->source, "url", site->page_url, "script", site->script_url, "moduleType",
      options->module_type, "maxSteps", (json_int_t)browser->max_steps, "maxBytes", CHANNEL_BYTES);
  g_autofree char *text = json_dumps(settings, JSON_COMPACT);
  json_decref(settings);
  if (text == NULL) {
    message_error(error, "browser.not_text", "name", site->name);
    return NULL;
  }
  return g_strdup_printf(agent_template, text, bundle);
}

static void start_timers(struct browser *browser, uv_loop_t *loop, double timeout_seconds) {
  uv_update_time(loop);
  browser->answered_ms = uv_now(loop);
  uv_timer_init(loop, &browser->poll_timer);
  uv_timer_init(loop, &browser->limit_timer);
  browser->poll_timer.data = browser->limit_timer.data = browser;
  uv_timer_start(&browser->poll_timer, on_poll, POLL_EVERY_MS, POLL_EVERY_MS);
  const double seconds = timeout_seconds > 0 ? timeout_seconds : BROWSER_DEFAULT_SECONDS;
  uv_timer_start(&browser->limit_timer, on_timeout, (uint64_t)(seconds * MS_PER_SECOND), 0);
}

struct browser *browser_start(uv_loop_t *loop, const struct record_options *options,
                              struct recording *recording, recorder_cb *on_progress, void *data,
                              GError **error) {
  if (options->schedule != NULL && *options->schedule != '\0') {
    message_error(error, "browser.no_schedule");
    return NULL;
  }
  struct browser *browser = g_new(struct browser, 1);
  *browser = (struct browser){
      .process = {.commands_fd = -1, .replies_fd = -1, .lifeline_fd = -1, .last_words_fd = -1},
      .workers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
      .recording = recording,
      .on_progress = on_progress,
      .data = data,
      .max_steps = options->max_steps != 0 ? options->max_steps : RECORDER_DEFAULT_MAX_STEPS,
      .forbid_side_effects = options->forbid_side_effects,
      .timeout_seconds = (uint32_t)(options->timeout_seconds + 0.999)};
  struct browser_process *process = &browser->process;
  process->keeper.data = browser;
  if (!site_init(&browser->site, options, error) ||
      (browser->agent = agent_script(browser, options, error)) == NULL ||
      !browser_process_start(process, loop, on_gone, error)) {
    browser_free(browser);
    return NULL;
  }
  protocol_open(&browser->protocol, loop, process->commands_fd, process->replies_fd, page_on_event,
                browser);
  process->commands_fd = process->replies_fd = -1;
  recording_append(recording, &(struct event){.kind = EVENT_PROGRAM,
                                              .text = options->name,
                                              .text_bytes = (uint32_t)strlen(options->name)});
  start_timers(browser, loop, options->timeout_seconds);
  page_open(browser);
  return browser;
}

static void release(struct browser *browser) {
  if (--browser->open_handles == 0) {
    protocol_done(&browser->protocol);
    site_done(&browser->site);
    g_hash_table_unref(browser->workers);
    g_free(browser->agent);
    g_free(browser->detail);
    g_free(browser);
  }
}

static void on_closed(uv_handle_t *handle) { release(handle->data); }

void browser_free(struct browser *browser) {
  browser->killed = true;
  browser_process_done(&browser->process);
  void *handles[] = {&browser->process.browser,   &browser->process.keeper,
                     &browser->protocol.commands, &browser->protocol.replies,
                     &browser->poll_timer,        &browser->limit_timer};
  browser->open_handles = 1;
  for (size_t i = 0; i < G_N_ELEMENTS(handles); i++) {
    if (uv_handle_get_type(handles[i]) != UV_UNKNOWN_HANDLE) {
      browser->open_handles++;
      uv_handle_set_data(handles[i], browser);
      uv_close(handles[i], on_closed);
    }
  }
  release(browser);
}
