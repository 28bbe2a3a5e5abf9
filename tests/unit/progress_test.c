#include "learn/progress.h"

#include <string.h>

#include "learn/lesson_desk.h"

static void write_state(const char *name, const char *text) {
  g_autofree char *path = progress_path(name);
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void assert_state(const char *name, const char *expected) {
  g_autofree char *path = progress_path(name);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, expected);
}

static void test_two_instances_merge(void) {
  struct progress *one = progress_open();
  struct progress *other = progress_open();
  progress_finish_lesson(one, "a");
  progress_reach_stage(other, "b", 2);
  progress_reach_stage(other, "a", 1);
  progress_free(one);
  progress_free(other);

  struct progress *later = progress_open();
  g_assert_true(progress_lesson(later, "a").done);
  g_assert_false(progress_lesson(later, "b").done);
  g_assert_cmpuint(progress_lesson(later, "b").stage, ==, 2);
  g_assert_false(progress_lesson(later, "c").started);
  g_assert_cmpstr(progress_last_lesson(later), ==, "a");
  g_assert_null(progress_notice(later));
  progress_free(later);
}

enum { WRITERS = 4, ANSWERS = 10 };

static void *answer_many(void *progress) {
  for (int count = 0; count < ANSWERS; count++) {
    progress_answer(progress, "timers", NULL, true);
  }
  progress_free(progress);
  return NULL;
}

static void test_writers_at_once(void) {
  GThread *writers[WRITERS];
  for (int index = 0; index < WRITERS; index++) {
    writers[index] = g_thread_new(NULL, answer_many, progress_open());
  }
  for (int index = 0; index < WRITERS; index++) {
    g_thread_join(writers[index]);
  }
  struct progress *progress = progress_open();
  g_assert_cmpuint(progress_topic(progress, "timers").right, ==, (guint64)WRITERS * ANSWERS);
  progress_free(progress);
}

static void test_a_miss_comes_back(void) {
  struct progress *progress = progress_open();
  progress_answer(progress, "timers", "q", false);
  progress_answer(progress, "timers", NULL, true);
  g_assert_cmpuint(progress_topic(progress, "timers").owed, ==, 1);
  g_assert_cmpuint(progress_question(progress, "q").owed, ==, 2);
  progress_answer(progress, "timers", NULL, true);
  progress_answer(progress, "timers", NULL, true);
  g_assert_cmpuint(progress_topic(progress, "timers").owed, ==, 0);
  g_assert_cmpuint(progress_topic(progress, "timers").wrong, ==, 1);
  progress_free(progress);
}

static void test_unreadable_file_is_kept(void) {
  write_state("progress.json.unreadable-1", "older");
  write_state("progress.json", "{\"version\":1,\"les");
  struct progress *progress = progress_open();
  g_assert_nonnull(strstr(progress_notice(progress), "progress.json.unreadable-2"));
  progress_finish_lesson(progress, "a");
  progress_free(progress);
  assert_state("progress.json.unreadable-1", "older");
  assert_state("progress.json.unreadable-2", "{\"version\":1,\"les");
}

static void assert_works_unsaved(void) {
  struct progress *progress = progress_open();
  progress_finish_lesson(progress, "a");
  progress_finish_lesson(progress, "b");
  g_assert_true(progress_lesson(progress, "a").done);
  g_assert_nonnull(strstr(progress_notice(progress), "not being saved"));
  progress_free(progress);
}

static void test_newer_file_is_left_alone(void) {
  write_state("progress.json", "{\"version\":2}");
  assert_works_unsaved();
  assert_state("progress.json", "{\"version\":2}");
}

/* A file in the folder's place stops root too, which permissions would not. */
static void test_folder_cannot_be_made(void) {
  g_autofree char *folder = progress_path(NULL);
  g_assert_cmpint(g_mkdir_with_parents(g_get_user_state_dir(), 0700), ==, 0);
  g_assert_true(g_file_set_contents(folder, "", -1, NULL));
  assert_works_unsaved();
}

struct state_test {
  const char *name;
  void (*run)(void);
};

/* GLib's own isolation of these folders leaks, so each test empties the one state folder. */
static void run_and_clean(const void *test) {
  ((const struct state_test *)test)->run();
  desk_done(&(struct desk){.folder = g_strdup(g_get_user_state_dir())});
}

int main(int argc, char **argv) {
  static const struct state_test tests[] = {
      {"/progress/two-instances-merge", test_two_instances_merge},
      {"/progress/writers-at-once", test_writers_at_once},
      {"/progress/a-miss-comes-back", test_a_miss_comes_back},
      {"/progress/unreadable-file-is-kept", test_unreadable_file_is_kept},
      {"/progress/newer-file-is-left-alone", test_newer_file_is_left_alone},
      {"/progress/folder-cannot-be-made", test_folder_cannot_be_made},
  };
  g_autofree char *state = g_dir_make_tmp("loopscope-test-XXXXXX", NULL);
  g_setenv("XDG_STATE_HOME", state, TRUE);
  g_test_init(&argc, &argv, NULL);
  for (size_t index = 0; index < G_N_ELEMENTS(tests); index++) {
    g_test_add_data_func(tests[index].name, &tests[index], run_and_clean);
  }
  return g_test_run();
}
