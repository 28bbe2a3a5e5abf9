#include "race/rerun.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

void rerun_init(struct rerun *rerun, const struct record_options *options) {
  *rerun = (struct rerun){.options = *options,
                          .texts = g_string_chunk_new(256),
                          .arguments = g_strdupv((char **)options->arguments)};
  struct record_options *own = &rerun->options;
  own->arguments = rerun->arguments;
  const char **texts[] = {&own->node, &own->path,        &own->source,
                          &own->name, &own->module_type, &own->schedule};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    *texts[i] = *texts[i] != NULL ? g_string_chunk_insert(rerun->texts, *texts[i]) : NULL;
  }
  struct stat input;
  const bool given = options->stdin_fd >= 0 && fstat(options->stdin_fd, &input) == 0;
  rerun->lacks_input = given && (S_ISFIFO(input.st_mode) || S_ISSOCK(input.st_mode));
  own->stdin_fd = given && S_ISREG(input.st_mode) ? options->stdin_fd : -1;
}

void rerun_done(struct rerun *rerun) {
  g_string_chunk_free(rerun->texts);
  g_strfreev(rerun->arguments);
}

int rerun_open_stdin(const struct rerun *rerun) {
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", rerun->options.stdin_fd);
  return rerun->options.stdin_fd >= 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

struct recorder *rerun_start(uv_loop_t *loop, const struct rerun *rerun,
                             struct record_options options, struct recording *recording,
                             recorder_cb *on_progress, void *data, GError **error) {
  options.stdin_fd = rerun_open_stdin(rerun);
  struct recorder *recorder = recorder_start(loop, &options, recording, on_progress, data, error);
  if (options.stdin_fd >= 0) {
    close(options.stdin_fd);
  }
  return recorder;
}
