#include "learn/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/messages.h"

enum { FORMAT_VERSION = 1, OWED_PER_MISS = 2, MAX_OWED = 4 };

struct progress {
  char *path;
  json_t *root;
  bool detached; /* the file cannot be used, so `root` is all there is */
  char *notice;
};

char *progress_path(const char *relative) {
  return g_build_filename(g_get_user_state_dir(), "loopscope", relative, NULL);
}

static void set_notice(struct progress *progress, char *notice) {
  g_free(progress->notice);
  progress->notice = notice;
}

static void detach(struct progress *progress, const char *cause) {
  progress->detached = true;
  set_notice(progress,
             message_format("progress.cannot_save", "path", progress->path, "cause", cause));
}

/* Returns the descriptor that holds the lock, or -1. The folder is what is locked, since saving
 * replaces the file. */
static int lock(struct progress *progress) {
  g_autofree char *folder = g_path_get_dirname(progress->path);
  const int fd = g_mkdir_with_parents(folder, 0700) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
  if (fd < 0) {
    detach(progress, g_strerror(errno));
    return -1;
  }
  while (flock(fd, LOCK_EX) != 0 && errno == EINTR) {
  }
  return fd;
}

static void unlock(int fd) {
  if (fd >= 0) {
    close(fd);
  }
}

static void keep_aside(struct progress *progress) {
  g_autofree char *aside = NULL;
  for (int number = 1; aside == NULL || g_file_test(aside, G_FILE_TEST_EXISTS); number++) {
    g_free(aside);
    aside = g_strdup_printf("%s.unreadable-%d", progress->path, number);
  }
  if (rename(progress->path, aside) == 0) {
    set_notice(progress, message_format("progress.kept_aside", "path", aside));
  } else {
    detach(progress, g_strerror(errno));
  }
}

/* Takes the file's contents, if there is a file. False if it is unreadable. */
static bool load(struct progress *progress) {
  if (!g_file_test(progress->path, G_FILE_TEST_EXISTS)) {
    return true;
  }
  json_t *root = json_load_file(progress->path, 0, NULL);
  const json_int_t version = json_integer_value(json_object_get(root, "version"));
  if (version == FORMAT_VERSION) {
    json_decref(progress->root);
    progress->root = root;
    return true;
  }
  json_decref(root);
  if (version > FORMAT_VERSION) {
    detach(progress, message("progress.newer"));
  }
  return version > FORMAT_VERSION;
}

/* Takes the lock and brings `root` up to date. */
static int begin_change(struct progress *progress) {
  const int fd = progress->detached ? -1 : lock(progress);
  if (fd >= 0 && !load(progress)) {
    keep_aside(progress);
  }
  return fd;
}

static void end_change(struct progress *progress, int fd) {
  if (!progress->detached) {
    g_autofree char *text = json_dumps(progress->root, JSON_INDENT(1));
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(progress->path, text, -1, &error)) {
      detach(progress, g_strerror(errno));
    }
  }
  unlock(fd);
}

struct progress *progress_open(void) {
  struct progress *progress = g_new0(struct progress, 1);
  progress->path = progress_path("progress.json");
  progress->root = json_pack("{s:i}", "version", FORMAT_VERSION);
  if (!load(progress)) {
    unlock(begin_change(progress));
  }
  return progress;
}

void progress_free(struct progress *progress) {
  if (progress == NULL) {
    return;
  }
  json_decref(progress->root);
  g_free(progress->path);
  g_free(progress->notice);
  g_free(progress);
}

const char *progress_notice(const struct progress *progress) { return progress->notice; }

static json_t *find_row(const struct progress *progress, const char *table, const char *key) {
  return json_object_get(json_object_get(progress->root, table), key);
}

static json_t *member_object(json_t *parent, const char *key) {
  if (!json_is_object(json_object_get(parent, key))) {
    json_object_set_new(parent, key, json_object());
  }
  return json_object_get(parent, key);
}

static json_t *make_row(struct progress *progress, const char *table, const char *key) {
  return member_object(member_object(progress->root, table), key);
}

static uint32_t count_of(const json_t *row, const char *key) {
  const json_int_t value = json_integer_value(json_object_get(row, key));
  return (uint32_t)CLAMP(value, 0, INT32_MAX);
}

struct lesson_progress progress_lesson(const struct progress *progress, const char *lesson) {
  const json_t *row = find_row(progress, "lessons", lesson);
  return (struct lesson_progress){.started = row != NULL,
                                  .done = json_is_true(json_object_get(row, "done")),
                                  .stage = count_of(row, "stage")};
}

const char *progress_last_lesson(const struct progress *progress) {
  return json_string_value(json_object_get(progress->root, "last"));
}

static void set_in_lesson(struct progress *progress, const char *lesson, const char *key,
                          json_t *value) {
  const int fd = begin_change(progress);
  json_object_set_new(make_row(progress, "lessons", lesson), key, value);
  json_object_set_new(progress->root, "last", json_string(lesson));
  end_change(progress, fd);
}

void progress_reach_stage(struct progress *progress, const char *lesson, uint32_t stage) {
  set_in_lesson(progress, lesson, "stage", json_integer(stage));
}

void progress_finish_lesson(struct progress *progress, const char *lesson) {
  set_in_lesson(progress, lesson, "done", json_true());
}

static struct quiz_progress read_results(const json_t *row) {
  return (struct quiz_progress){.right = count_of(row, "right"),
                                .wrong = count_of(row, "wrong"),
                                .owed = count_of(row, "owed"),
                                .asked_at = json_integer_value(json_object_get(row, "askedAt"))};
}

struct quiz_progress progress_topic(const struct progress *progress, const char *topic) {
  return read_results(find_row(progress, "topics", topic));
}

struct quiz_progress progress_question(const struct progress *progress, const char *question) {
  return read_results(find_row(progress, "questions", question));
}

static void count_answer(json_t *row, bool right) {
  const struct quiz_progress before = read_results(row);
  const uint32_t owed =
      right ? MAX(before.owed, 1) - 1 : MIN(before.owed + OWED_PER_MISS, MAX_OWED);
  json_object_set_new(row, "right", json_integer(before.right + right));
  json_object_set_new(row, "wrong", json_integer(before.wrong + !right));
  json_object_set_new(row, "owed", json_integer(owed));
  json_object_set_new(row, "askedAt", json_integer(g_get_real_time() / G_USEC_PER_SEC));
}

void progress_answer(struct progress *progress, const char *topic, const char *question,
                     bool right) {
  const int fd = begin_change(progress);
  count_answer(make_row(progress, "topics", topic), right);
  if (question != NULL) {
    count_answer(make_row(progress, "questions", question), right);
  }
  end_change(progress, fd);
}
