#include "record/recording.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/messages.h"
#include "record/recording_file.h"

static bool starts_as_recording(const char *path) {
  FILE *file = fopen(path, "rbe");
  if (file == NULL) {
    return false;
  }
  char start[16];
  const size_t len_bytes = fread(start, 1, sizeof start, file);
  (void)fclose(file);
  return recording_recognise(start, len_bytes);
}

/* The message for what keeps us from writing `path`, or NULL. */
static const char *obstacle(const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, W_OK) == 0) {
      return NULL;
    }
    return errno == ENOENT || errno == ENOTDIR ? "recording.no_folder" : "recording.not_allowed";
  }
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
      (status.st_size > 0 && !starts_as_recording(path))) {
    return "recording.would_replace";
  }
  return access(path, W_OK) == 0 ? NULL : "recording.not_allowed";
}

bool recording_can_save(const char *path, GError **error) {
  const char *key = obstacle(path);
  if (key != NULL) {
    message_error(error, key, "path", path);
  }
  return key == NULL;
}

bool recording_save(const struct recording *recording, const char *path, GError **error) {
  if (!recording_can_save(path, error)) {
    return false;
  }
  /* A link stays a link, and a private file private. */
  g_autofree char *existing = realpath(path, NULL);
  struct stat status;
  const int mode = stat(path, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;
  g_autoptr(GString) file = recording_file_encode(recording);
  g_autoptr(GError) cause = NULL;
  /* ONLY_EXISTING: wait for the disk only when a power cut could cost an older recording. */
  if (!g_file_set_contents_full(existing != NULL ? existing : path, file->str, (gssize)file->len,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                mode, &cause)) {
    message_error(error, "recording.save_failed", "path", path, "reason", cause->message);
    return false;
  }
  return true;
}
