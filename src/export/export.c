#include "export/export.h"

#include <string.h>
#include <sys/stat.h>

#include "base/messages.h"
#include "base/save.h"

static bool is_export(const char *start, size_t len_bytes) {
  return memmem(start, len_bytes, EXPORT_MARK, strlen(EXPORT_MARK)) != NULL;
}

static const struct save_kind exports = {is_export, "export.would_replace"};

bool export_can_save(const char *path, const char *input, GError **error) {
  struct stat target;
  struct stat source;
  if (input != NULL && stat(path, &target) == 0 && stat(input, &source) == 0 &&
      source.st_dev == target.st_dev && source.st_ino == target.st_ino) {
    message_error(error, "export.is_input", "path", path);
    return false;
  }
  return save_is_possible(path, &exports, error);
}

bool export_save(const char *path, const GString *contents, GError **error) {
  return save_file(path, &exports, contents, error);
}
