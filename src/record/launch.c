#include "record/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/paths.h"
#include "record/schedule.h"

/* A variable that the runtime needs until the agent gives it the user's value back. */
static void override(char ***environment, json_t *restore, const char *name, const char *value) {
  const char *original = g_getenv(name);
  json_object_set_new(restore, name, original != NULL ? json_string(original) : json_null());
  *environment = g_environ_setenv(*environment, name, value, TRUE);
}

static char **runtime_environment(json_t *restore) {
  char **environment = g_get_environ();
  g_autofree char *preload = g_strjoin(" ", CHANNEL_PROBE_PATH, g_getenv("LD_PRELOAD"), NULL);
  override(&environment, restore, "LD_PRELOAD", preload);
  override(&environment, restore, "LOOPSCOPE_AGENT", "1");
  /* With io_uring, file operations would pass the thread pool by. */
  override(&environment, restore, "UV_USE_IO_URING", "0");
  return environment;
}

static char *settings_json(const struct record_options *options, const char *path,
                           json_t *restore) {
  g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "loopscope", NULL);
  /* Node's own recursive mkdir never returns on some file systems. */
  (void)g_mkdir_with_parents(cache, 0700);
  json_t *settings = json_pack("{s:s, s:s, s:s*, s:s*, s:s, s:o}", "name", options->name, "path",
                               path, "source", options->source, "moduleType", options->module_type,
                               "cacheFolder", cache, "environment", restore);
  char *text = json_dumps(settings, JSON_COMPACT);
  json_decref(settings);
  return text;
}

static struct channel *open_channel(int fd, const struct record_options *options,
                                    const struct schedule *schedule, const char *settings) {
  struct channel *channel =
      ftruncate(fd, CHANNEL_BYTES) == 0
          ? mmap(NULL, CHANNEL_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
          : MAP_FAILED;
  if (channel == MAP_FAILED) {
    return NULL;
  }
  channel->max_steps = options->max_steps != 0 ? options->max_steps : RECORDER_DEFAULT_MAX_STEPS;
  channel->forbid_side_effects = options->forbid_side_effects;
  channel->report_moments = options->report_moments;
  channel->choice_count = schedule->count;
  memcpy(channel->choices, schedule->choices, schedule->count * sizeof *channel->choices);
  channel->settings_bytes = (uint32_t)g_strlcpy((char *)channel->data, settings, CHANNEL_BYTES / 2);
  channel->published_bytes = channel->settings_bytes;
  return channel;
}

static char **runtime_arguments(const char *node, const char *path, char *const *arguments) {
  g_autofree char *boot = paths_data("runtime/boot.cjs");
  /* The tracer gives V8's compiler much to do, and its threads must leave a core to the program. */
  g_autofree char *helpers =
      g_strdup_printf("--v8-pool-size=%u", CLAMP(g_get_num_processors() - 1, 1, 4));
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, node, helpers, "--expose-internals", "-r", boot, path, NULL);
  if (arguments != NULL) {
    g_strv_builder_addv(builder, (const char **)arguments);
  }
  return g_strv_builder_end(builder);
}

/* Pipes that hand our end to `launch` and the other to the runtime. */
static bool open_pipes(struct launch *launch, int *inherited) {
  int ends[2];
  for (int i = 0; i < 2; i++) {
    if (uv_pipe(ends, UV_NONBLOCK_PIPE, 0) != 0) {
      return false;
    }
    launch->output_fds[i] = ends[0];
    inherited[STDOUT_FILENO + i] = ends[1];
  }
  if (uv_pipe(ends, 0, 0) != 0) {
    return false;
  }
  inherited[CHANNEL_LIFELINE_FD] = ends[0];
  launch->lifeline_fd = ends[1];
  return true;
}

void launch_arm_lifeline(int read_end, int group) {
  fcntl(read_end, F_SETOWN, -group);
  fcntl(read_end, F_SETSIG, SIGKILL);
  fcntl(read_end, F_SETFL, O_ASYNC);
}

enum { INHERITED_COUNT = CHANNEL_LIFELINE_FD + 1 };

int launch_detached(uv_loop_t *loop, uv_process_t *process, uv_process_options_t options,
                    const int *inherited) {
  uv_stdio_container_t stdio[INHERITED_COUNT];
  for (int fd = 0; fd < options.stdio_count; fd++) {
    stdio[fd] = (uv_stdio_container_t){.flags = inherited[fd] >= 0 ? UV_INHERIT_FD : UV_IGNORE,
                                       .data.fd = inherited[fd]};
  }
  options.stdio = stdio;
  options.flags = UV_PROCESS_DETACHED; /* a group of its own, away from the terminal */
  return uv_spawn(loop, process, &options);
}

static int spawn(uv_loop_t *loop, uv_process_t *process, uv_process_options_t options,
                 const int *inherited) {
  options.stdio_count = INHERITED_COUNT;
  const int status = launch_detached(loop, process, options, inherited);
  if (status == 0) {
    launch_arm_lifeline(inherited[CHANNEL_LIFELINE_FD], process->pid);
  }
  return status;
}

bool launch_node(uv_loop_t *loop, const struct record_options *options, uv_process_t *process,
                 uv_exit_cb on_exit, struct launch *launch, GError **error) {
  *launch = (struct launch){.bell_fd = -1, .lifeline_fd = -1, .output_fds = {-1, -1}};
  struct schedule schedule;
  if (!schedule_parse(options->schedule, &schedule, error)) {
    return false;
  }
  const char *node = options->node != NULL ? options->node : "node";
  g_autofree char *path =
      g_canonicalize_filename(options->path != NULL ? options->path : options->name, NULL);
  json_t *restore = json_object();
  g_auto(GStrv) environment = runtime_environment(restore);
  g_auto(GStrv) arguments = runtime_arguments(node, path, options->arguments);
  g_autofree char *settings = settings_json(options, path, restore);
  if (settings == NULL) {
    message_error(error, "runtime.path_not_utf8", "path", path);
    return false;
  }

  g_autofree char *probe = paths_data("runtime/probe.node");
  int inherited[INHERITED_COUNT];
  memset(inherited, -1, sizeof inherited);
  inherited[STDIN_FILENO] = options->stdin_fd;
  int status = 0;
  if ((inherited[CHANNEL_PROBE_FD] = open(probe, O_RDONLY | O_CLOEXEC)) < 0 ||
      (inherited[CHANNEL_MEMORY_FD] = memfd_create("loopscope", MFD_CLOEXEC)) < 0 ||
      (inherited[CHANNEL_BELL_FD] = launch->bell_fd = eventfd(0, EFD_CLOEXEC)) < 0 ||
      !open_pipes(launch, inherited) ||
      (launch->channel =
           open_channel(inherited[CHANNEL_MEMORY_FD], options, &schedule, settings)) == NULL) {
    message_error(error, "runtime.cannot_prepare", "why", g_strerror(errno));
    status = -1;
  } else {
    const uv_process_options_t command = {
        .file = node, .args = arguments, .env = environment, .exit_cb = on_exit};
    status = spawn(loop, process, command, inherited);
    if (status != 0) {
      const bool missing = status == UV_ENOENT && options->node == NULL;
      message_error(error, missing ? "runtime.no_node" : "runtime.cannot_start", "node", node,
                    "why", uv_strerror(status));
    }
  }
  for (int fd = STDOUT_FILENO; fd < INHERITED_COUNT; fd++) {
    if (inherited[fd] >= 0 && fd != CHANNEL_BELL_FD) {
      close(inherited[fd]);
    }
  }
  return status == 0;
}

void launch_done(struct launch *launch) {
  const int fds[] = {launch->bell_fd, launch->lifeline_fd, launch->output_fds[0],
                     launch->output_fds[1]};
  for (size_t i = 0; i < G_N_ELEMENTS(fds); i++) {
    if (fds[i] >= 0) {
      close(fds[i]);
    }
  }
  if (launch->channel != NULL) {
    munmap(launch->channel, CHANNEL_BYTES);
  }
}
