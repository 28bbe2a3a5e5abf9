#include "base/save.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/messages.h"

static bool is_of_kind(const char *path, const struct save_kind *kind) {
  FILE *file = fopen(path, "rbe");
  if (file == NULL) {
    return false;
  }
  char start[64];
  const size_t len_bytes = fread(start, 1, sizeof start, file);
  (void)fclose(file);
  return kind->recognise(start, len_bytes);
}

/* A new file is made beside `path` even to replace it. */
static const char *folder_obstacle(const char *path) {
  g_autofree char *existing = realpath(path, NULL);
  g_autofree char *folder = g_path_get_dirname(existing != NULL ? existing : path);
  g_autofree char *inside = g_build_filename(folder, ".", NULL); /* which only a folder has */
  if (access(inside, W_OK) == 0) {
    return NULL;
  }
  return errno == ENOENT || errno == ENOTDIR ? "recording.no_folder" : "recording.not_allowed";
}

/* The message for what keeps us from writing `path`, or NULL. */
static const char *obstacle(const char *path, const struct save_kind *kind) {
  struct stat status;
  if (lstat(path, &status) != 0) {
    return folder_obstacle(path);
  }
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
      (status.st_size > 0 && !is_of_kind(path, kind))) {
    return kind->would_replace_key;
  }
  return access(path, W_OK) == 0 ? folder_obstacle(path) : "recording.not_allowed";
}

bool save_is_possible(const char *path, const struct save_kind *kind, GError **error) {
  const char *key = obstacle(path, kind);
  if (key != NULL) {
    message_error(error, key, "path", path);
  }
  return key == NULL;
}

bool save_file(const char *path, const struct save_kind *kind, const GString *contents,
               GError **error) {
  if (!save_is_possible(path, kind, error)) {
    return false;
  }
  /* A link stays a link, and a private file private. */
  g_autofree char *existing = realpath(path, NULL);
  struct stat status;
  const int mode = stat(path, &status) == 0 ? (int)(status.st_mode & 0777) : 0666;
  g_autoptr(GError) cause = NULL;
  /* ONLY_EXISTING: wait for the disk only when a power cut could cost an older file. */
  if (!g_file_set_contents_full(
          existing != NULL ? existing : path, contents->str, (gssize)contents->len,
          G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, &cause)) {
    message_error(error, "recording.save_failed", "path", path, "reason", cause->message);
    return false;
  }
  if (existing != NULL) {
    (void)chmod(existing, (mode_t)mode); /* the umask was applied to it */
  }
  return true;
}
