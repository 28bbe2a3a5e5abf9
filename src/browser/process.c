#include "browser/process.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/messages.h"
#include "browser/browser.h"
#include "record/launch.h"

static const char *const browser_names[] = {"chromium", "chromium-browser", "google-chrome",
                                            "google-chrome-stable", "chrome"};

static const char *const flags[] = {
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--disable-gpu",
    "--disable-extensions",
    "--disable-breakpad",
    "--password-store=basic",
    "--mute-audio",
    "--allow-pre-commit-input", /* or else a click before the first paint is dropped */
    "--disable-background-timer-throttling",
    "--disable-renderer-backgrounding",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-features=MediaRouter,Translate,OptimizationHints",
    /* Whatever the browser still asks for on its own goes to a proxy that has no address. The
     * program's page gets a context without it. */
    "--proxy-server=nowhere.invalid",
    /* Nor may it connect to the page's host ahead of a request that the recorder will answer. */
    "--host-resolver-rules=MAP nowhere.invalid ~NOTFOUND, MAP loopscope.localhost ~NOTFOUND",
    NULL,
};

/* Its input ends when the last of the browser's processes has gone. */
static const char keeper_script[] = "tail -n 1 | cut -b -300; exec rm -rf -- \"$0\"";

char *browser_find(GError **error) {
  const char *setting = g_getenv("LOOPSCOPE_BROWSER");
  const bool is_set = setting != NULL && *setting != '\0';
  char *path = is_set ? g_find_program_in_path(setting) : NULL;
  for (size_t i = 0; !is_set && path == NULL && i < G_N_ELEMENTS(browser_names); i++) {
    path = g_find_program_in_path(browser_names[i]);
  }
  if (path == NULL) {
    message_error(error, is_set ? "browser.bad_setting" : "browser.not_found", "path",
                  is_set ? setting : "");
  }
  return path;
}

enum { INHERITED_COUNT = 5 };

static int spawn(uv_loop_t *loop, uv_process_t *process, uv_process_options_t options,
                 const int inherited[INHERITED_COUNT]) {
  options.stdio_count = INHERITED_COUNT;
  options.file = options.args[0];
  return launch_detached(loop, process, options, inherited);
}

static int spawn_browser(uv_loop_t *loop, uv_process_t *process, const char *path,
                         const char *profile, const int inherited[INHERITED_COUNT]) {
  g_autofree char *profile_flag = g_strconcat("--user-data-dir=", profile, NULL);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  /* As root, the browser does not start with its sandbox. */
  g_strv_builder_add_many(builder, path, profile_flag, geteuid() == 0 ? "--no-sandbox" : NULL,
                          NULL);
  g_strv_builder_addv(builder, (const char **)flags);
  g_auto(GStrv) arguments = g_strv_builder_end(builder);
  g_auto(GStrv) environment = g_get_environ();
  /* A socket is made in TMPDIR, and its whole path must be short. */
  environment = g_environ_setenv(environment, "TMPDIR", ".", TRUE);
  const char *const folders[] = {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"};
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
    environment = g_environ_setenv(environment, folders[i], profile, TRUE);
  }
  return spawn(loop, process,
               (uv_process_options_t){.args = arguments, .env = environment, .cwd = profile},
               inherited);
}

enum { COMMANDS, REPLIES, LIFELINE, LAST_WORDS, LOG, PIPE_COUNT };
enum { READ, WRITE };

static int spawn_both(struct browser_process *process, uv_loop_t *loop, uv_exit_cb on_gone,
                      const char *path, int ends[PIPE_COUNT][2]) {
  g_autofree char *profile = g_build_filename(g_get_tmp_dir(), "loopscope-XXXXXX", NULL);
  if (g_mkdtemp(profile) == NULL) {
    return uv_translate_sys_error(errno);
  }
  char *keeper[] = {"/bin/sh", "-c", (char *)keeper_script, profile, NULL};
  char *keeper_environment[] = {"PATH=/usr/bin:/bin:/run/current-system/sw/bin", NULL};
  int status =
      spawn(loop, &process->keeper,
            (uv_process_options_t){.args = keeper, .env = keeper_environment, .exit_cb = on_gone},
            (const int[]){ends[LOG][READ], ends[LAST_WORDS][WRITE], -1, ends[LIFELINE][READ], -1});
  if (status != 0) {
    g_rmdir(profile);
    return status;
  }
  status = spawn_browser(loop, &process->browser, path, profile,
                         (const int[]){-1, ends[LOG][WRITE], ends[LOG][WRITE], ends[COMMANDS][READ],
                                       ends[REPLIES][WRITE]});
  if (status == 0) {
    launch_arm_lifeline(ends[LIFELINE][READ], process->browser.pid);
  }
  return status;
}

static void close_fd(int *fd) {
  if (*fd >= 0) {
    close(*fd);
    *fd = -1;
  }
}

bool browser_process_start(struct browser_process *process, uv_loop_t *loop, uv_exit_cb on_gone,
                           GError **error) {
  g_autofree char *path = browser_find(error);
  int ends[PIPE_COUNT][2];
  int status = path != NULL ? 0 : UV_ENOENT;
  for (int i = 0; i < PIPE_COUNT; i++) {
    ends[i][READ] = ends[i][WRITE] = -1;
    status = status != 0 ? status : uv_pipe(ends[i], 0, 0);
  }
  status = status != 0 ? status : spawn_both(process, loop, on_gone, path, ends);
  process->commands_fd = ends[COMMANDS][WRITE];
  process->replies_fd = ends[REPLIES][READ];
  process->lifeline_fd = ends[LIFELINE][WRITE];
  process->last_words_fd = ends[LAST_WORDS][READ];
  int *theirs[] = {&ends[COMMANDS][READ],    &ends[REPLIES][WRITE], &ends[LIFELINE][READ],
                   &ends[LAST_WORDS][WRITE], &ends[LOG][READ],      &ends[LOG][WRITE]};
  for (size_t i = 0; i < G_N_ELEMENTS(theirs); i++) {
    close_fd(theirs[i]);
  }
  if (status != 0 && path != NULL) {
    message_error(error, "runtime.cannot_start", "node", path, "why", uv_strerror(status));
  }
  return status == 0;
}

void browser_process_kill(struct browser_process *process) { close_fd(&process->lifeline_fd); }

char *browser_process_last_words(const struct browser_process *process) {
  char line[512];
  const ssize_t len_bytes = read(process->last_words_fd, line, sizeof line);
  return g_strstrip(g_utf8_make_valid(line, MAX(len_bytes, 0)));
}

void browser_process_done(struct browser_process *process) {
  browser_process_kill(process);
  const uv_process_t *children[] = {&process->browser, &process->keeper};
  for (size_t i = 0; i < G_N_ELEMENTS(children); i++) {
    if (uv_is_active((const uv_handle_t *)children[i])) {
      TEMP_FAILURE_RETRY(waitpid(children[i]->pid, NULL, 0));
    }
  }
  close_fd(&process->commands_fd);
  close_fd(&process->replies_fd);
  close_fd(&process->last_words_fd);
}
