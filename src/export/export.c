#include "export/export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/messages.h"
#include "record/recording.h"

static bool is_export(const char *path) {
  char start[64] = {0};
  FILE *file = fopen(path, "rbe");
  if (file != NULL) {
    (void)!fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
  }
  return strstr(start, EXPORT_MARK) != NULL;
}

/* The message for what keeps us from replacing a file that exists, or NULL. */
static const char *obstacle(const char *path, const char *input) {
  struct stat target;
  struct stat source;
  if (stat(path, &target) != 0 || !S_ISREG(target.st_mode)) {
    return "export.would_replace";
  }
  if (input != NULL && stat(input, &source) == 0 && source.st_dev == target.st_dev &&
      source.st_ino == target.st_ino) {
    return "export.is_input";
  }
  if (target.st_size > 0 && !is_export(path)) {
    return "export.would_replace";
  }
  return access(path, W_OK) == 0 ? NULL : "recording.not_allowed";
}

bool export_can_save(const char *path, const char *input, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
    return recording_can_save(path, error); /* a new file needs the same of its folder */
  }
  const char *key = obstacle(path, input);
  if (key != NULL) {
    message_error(error, key, "path", path);
  }
  return key == NULL;
}

bool export_save(const char *path, const GString *contents, GError **error) {
  if (!export_can_save(path, NULL, error)) {
    return false;
  }
  g_autofree char *behind_links = realpath(path, NULL);
  struct stat target = {.st_mode = 0666};
  (void)stat(path, &target);
  g_autoptr(GError) cause = NULL;
  g_file_set_contents_full(behind_links != NULL ? behind_links : path, contents->str,
                           (gssize)contents->len, G_FILE_SET_CONTENTS_CONSISTENT,
                           (int)(target.st_mode & 0777), &cause);
  if (cause != NULL) {
    message_error(error, "recording.save_failed", "path", path, "reason", cause->message);
  }
  return cause == NULL;
}
