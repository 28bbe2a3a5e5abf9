#include "record/input.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/messages.h"
#include "browser/browser.h"
#include "record/input_text.h"
#include "record/recording_file.h"

enum { PROGRAM_MAX_MEGABYTES = 8 };

static void report_errno(const char *name, GError **error) {
  const int cause = errno;
  const char *key = cause == ENOENT || cause == ENOTDIR ? "input.missing"
                    : cause == EISDIR                   ? "input.folder"
                    : cause == EACCES                   ? "input.not_allowed"
                                                        : "input.unreadable";
  message_error(error, key, "name", name, "reason", g_strerror(cause));
}

static bool is_too_large(const char *bytes, size_t len_bytes) {
  const size_t megabytes =
      recording_recognise(bytes, len_bytes) ? RECORDING_MAX_MEGABYTES : PROGRAM_MAX_MEGABYTES;
  return len_bytes > megabytes << 20;
}

/* Stops just past the limit, since a stream may never end. */
static GBytes *read_stream(int fd, const char *name, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  uint8_t block[64 * 1024];
  for (ssize_t count; (count = TEMP_FAILURE_RETRY(read(fd, block, sizeof block))) != 0;) {
    if (count < 0) {
      report_errno(name, error);
      return NULL;
    }
    g_byte_array_append(bytes, block, (guint)count);
    if (is_too_large((const char *)bytes->data, bytes->len)) {
      break;
    }
  }
  return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

/* Sets input->path if Node could read the file again, which a pipe does not allow. */
static GBytes *read_file(struct input *input, const char *path, GError **error) {
  const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
  if (fd < 0) {
    report_errno(path, error);
    return NULL;
  }
  struct stat status;
  g_autoptr(GMappedFile) mapped = NULL;
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
    input->path = g_strdup(path);
    mapped = g_mapped_file_new_from_fd(fd, FALSE, NULL);
  }
  GBytes *bytes = mapped != NULL ? g_mapped_file_get_bytes(mapped) : read_stream(fd, path, error);
  close(fd);
  return bytes;
}

static bool take_contents(struct input *input, GBytes *contents, const char *name, GError **error) {
  size_t len_bytes;
  const char *bytes = g_bytes_get_data(contents, &len_bytes);
  if (recording_recognise(bytes, len_bytes) || g_str_has_suffix(name, ".loop")) {
    input->recording = recording_parse(bytes, len_bytes, name, error);
    return input->recording != NULL;
  }
  if (is_too_large(bytes, len_bytes)) {
    message_error(error, "input.too_large", "name", name, "limit", NUMBER(PROGRAM_MAX_MEGABYTES));
    return false;
  }
  input->source = input_text_clean(bytes, len_bytes, name, error);
  if (input->source == NULL) {
    return false;
  }
  if (input->path != NULL && strlen(input->source) == len_bytes &&
      (len_bytes == 0 || memcmp(input->source, bytes, len_bytes) == 0)) {
    g_clear_pointer(&input->source, g_free);
  }
  return true;
}

/* Takes `contents`, which is NULL after an error. */
static struct input *finish(struct input *input, GBytes *contents, const char *name,
                            GError **error) {
  if (contents == NULL || !take_contents(input, contents, name, error)) {
    g_clear_pointer(&input, input_free);
  }
  g_bytes_unref(contents);
  return input;
}

struct input *input_open(const char *path, GError **error) {
  struct input *input = g_new0(struct input, 1);
  if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0) {
    input->name = g_strdup("[stdin]");
    return finish(input, read_stream(STDIN_FILENO, input->name, error), input->name, error);
  }
  input->name = g_filename_display_basename(path);
  return finish(input, read_file(input, path, error), path, error);
}

struct input *input_from_code(const char *name, const char *code, GError **error) {
  struct input *input = g_new0(struct input, 1);
  input->name = g_strdup(name);
  return finish(input, g_bytes_new_static(code, strlen(code)), name, error);
}

void input_free(struct input *input) {
  if (input != NULL) {
    g_free(input->name);
    g_free(input->path);
    g_free(input->source);
    recording_free(input->recording);
    g_free(input);
  }
}

struct record_options input_record_options(const struct input *input,
                                           struct record_options options) {
  options.name = input->name;
  options.path = input->path;
  options.source = input->source;
  options.browser |= browser_is_page(input->name);
  return options;
}
