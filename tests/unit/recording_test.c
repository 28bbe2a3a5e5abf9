#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "record/crash_report.h"
#include "record/recording.h"
#include "record/recording_file.h"
#include "record/recording_texts.h"

static void append_text(struct recording *recording, enum event_kind kind, const char *text) {
  recording_append(recording,
                   &(struct event){.kind = kind, .text = text, .text_bytes = strlen(text)});
}

static struct recording *sample(uint32_t statements) {
  struct recording *recording = recording_new();
  append_text(recording, EVENT_PROGRAM, "a.js");
  for (uint32_t i = 0; i < statements; i++) {
    recording_append(recording, &(struct event){.kind = EVENT_STATEMENT, .field = {i * 99}});
  }
  append_text(recording, EVENT_EXIT, "");
  return recording;
}

static struct recording *reopened(struct recording *recording) {
  g_autoptr(GString) file = recording_file_encode(recording);
  recording_free(recording);
  return recording_parse(file->str, file->len, "a.loop", NULL);
}

static struct event last_event(const struct recording *recording, size_t *offset) {
  const uint8_t *start = recording->events->data;
  const uint8_t *end = start + recording->events->len;
  struct event event = {};
  for (const uint8_t *cursor = start; cursor < end;) {
    *offset = (size_t)(cursor - start);
    g_assert_cmpint(event_decode(&cursor, end, &event), ==, EVENT_DECODED);
  }
  return event;
}

static void test_round_trip(void) {
  struct recording *original = sample(100000); /* several chunks */
  struct recording *opened = reopened(sample(100000));
  g_assert_cmpmem(opened->events->data, opened->events->len, original->events->data,
                  original->events->len);
  recording_free(original);
  recording_free(opened);
}

static void check_cuts(uint32_t statements, size_t from_bytes, size_t to_bytes) {
  struct recording *original = sample(statements);
  g_autoptr(GString) file = recording_file_encode(original);
  for (size_t len_bytes = from_bytes; len_bytes < MIN(to_bytes, file->len); len_bytes++) {
    struct recording *opened = recording_parse(file->str, len_bytes, "a.loop", NULL);
    size_t kept_bytes = 0;
    const struct event last = last_event(opened, &kept_bytes);
    const bool only_end_mark_lost = len_bytes + 12 >= file->len;
    g_assert_cmpint(last.kind, ==, EVENT_EXIT);
    g_assert_cmpuint(last.exit_event.ending, ==,
                     only_end_mark_lost ? ENDING_EXITED : ENDING_CUT_OFF);
    g_assert_cmpmem(opened->events->data, kept_bytes, original->events->data, kept_bytes);
    g_assert_cmpuint(len_bytes - kept_bytes, <, 48); /* the framing and half an event */
    recording_free(opened);
  }
  recording_free(original);
}

static void test_every_cut(void) {
  check_cuts(50, 30, SIZE_MAX);
  check_cuts(30000, 65536, 65600); /* around the second chunk's head */
}

static void test_unfinished(void) {
  struct recording *recording = recording_new();
  append_text(recording, EVENT_PROGRAM, "a.js");
  recording = reopened(recording);
  g_assert_cmpuint(last_event(recording, &(size_t){0}).exit_event.ending, ==, ENDING_CUT_OFF);
  recording_free(recording);
}

static void assert_refused(const GString *file, size_t len_bytes, const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_null(recording_parse(file->str, len_bytes, "a.loop", &error));
  g_assert_nonnull(strstr(error->message, words));
}

static void test_every_flipped_bit(void) {
  struct recording *recording = sample(50);
  g_autoptr(GString) file = recording_file_encode(recording);
  uint8_t *bytes = (uint8_t *)file->str;
  for (size_t bit = 0; bit < file->len * 8; bit++) {
    bytes[bit / 8] ^= 1U << bit % 8;
    assert_refused(file, file->len, bit / 32 == 2 ? "a.loop" : "damaged"); /* else the version */
    bytes[bit / 8] ^= 1U << bit % 8;
  }
  for (size_t len_bytes = 0; len_bytes < 30; len_bytes++) {
    assert_refused(file, len_bytes, "cut off");
  }
  g_string_append_c(file, 'x');
  assert_refused(file, file->len, "damaged");
  recording_free(recording);
}

static void assert_saved_as(enum event_kind kind, const char *text, const char *wanted) {
  struct recording *recording = recording_new();
  append_text(recording, kind, text);
  recording = reopened(recording);
  const uint8_t *cursor = recording->events->data;
  struct event event;
  g_assert_cmpint(event_decode(&cursor, cursor + recording->events->len, &event), ==,
                  EVENT_DECODED);
  g_assert_cmpmem(event.text, event.text_bytes, wanted, strlen(wanted));
  recording_free(recording);
}

static void test_home(void) {
  g_autofree char *folder = g_get_current_dir();
  const char *home = g_get_home_dir();
  g_autofree char *text = g_strdup_printf("%s/a:%s2:%s", home, home, home);
  g_autofree char *output = g_strdup_printf("~/a:%s2:~", home);
  assert_saved_as(EVENT_OUTPUT, text, output);

  g_autofree char *real = g_strconcat(folder, "/real/a", NULL);
  assert_saved_as(EVENT_STRING, real, "~/a");

  /* A source keeps its length in UTF-16 units, of which the emoji has two. */
  g_autofree char *tildes = g_strnfill(g_utf8_strlen(home, -1) + 1, '~');
  g_autofree char *source = g_strdup_printf("%s/a:%s2:%s", tildes, home, tildes);
  assert_saved_as(EVENT_FILE, text, source);
}

static void test_texts_of_a_growing_recording(void) {
  struct recording *recording = recording_new();
  guint place = 0;
  struct event event;
  for (const char *const *text = (const char *[]){"one", "", "three", NULL}; *text; text++) {
    recording_append(recording, &(struct event){.kind = EVENT_STATEMENT, .field = {EVENT_OUTPUT}});
    append_text(recording, EVENT_STRING, "another kind");
    g_assert_false(recording_texts_next(recording, EVENT_OUTPUT, &place, &event));
    append_text(recording, EVENT_OUTPUT, *text);
    g_assert_true(recording_texts_next(recording, EVENT_OUTPUT, &place, &event));
    g_assert_cmpmem(event.text, event.text_bytes, *text, strlen(*text));
  }
  recording_free(recording);
}

static void test_crash_report_with_nul(void) {
  static const char written[] = "a\v\fx\f\vb\0c\v\fx\f\vd\n\0";
  static const char wanted[] = "ab\0cd\n\0";
  g_autoptr(GString) text = g_string_new_len(written, sizeof written - 1);
  crash_report_restore(text);
  g_assert_cmpmem(text->str, text->len, wanted, sizeof wanted - 1);
}

static void test_special_files_stay(void) {
  const char *pipe = "pipe";
  const char *dangling = "dangling";
  g_assert_cmpint(mkfifo(pipe, 0600), ==, 0);
  g_assert_cmpint(symlink("nowhere", dangling), ==, 0);
  struct recording *recording = sample(1);
  g_assert_false(recording_save(recording, pipe, NULL));
  g_assert_false(recording_save(recording, dangling, NULL));
  g_assert_false(g_file_test(pipe, G_FILE_TEST_IS_REGULAR));
  g_assert_true(g_file_test(dangling, G_FILE_TEST_IS_SYMLINK));
  recording_free(recording);
}

static void test_link_and_mode_stay(void) {
  const char *target = "target";
  const char *link = "link";
  g_assert_true(g_file_set_contents_full(target, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_cmpint(symlink("target", link), ==, 0);
  struct recording *recording = sample(1);
  g_assert_true(recording_save(recording, link, NULL));
  g_assert_true(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
  struct stat status;
  g_assert_cmpint(stat(target, &status), ==, 0);
  g_assert_cmpuint(status.st_mode & 0777, ==, 0600);
  g_assert_cmpint(status.st_size, >, 0);
  recording_free(recording);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *home = g_build_filename(folder, "张😀", NULL);
  g_assert_true(chdir(folder) == 0 && mkdir("real", 0700) == 0 && symlink("real", home) == 0 &&
                g_setenv("HOME", home, TRUE));

  g_test_add_func("/recording/round-trip", test_round_trip);
  g_test_add_func("/recording/every-cut", test_every_cut);
  g_test_add_func("/recording/unfinished", test_unfinished);
  g_test_add_func("/recording/every-flipped-bit", test_every_flipped_bit);
  g_test_add_func("/recording/home", test_home);
  g_test_add_func("/recording/texts-of-a-growing-recording", test_texts_of_a_growing_recording);
  g_test_add_func("/recording/crash-report-with-nul", test_crash_report_with_nul);
  g_test_add_func("/recording/special-files-stay", test_special_files_stay);
  g_test_add_func("/recording/link-and-mode-stay", test_link_and_mode_stay);
  const int status = g_test_run();
  const char *made[] = {"pipe", "dangling", "target", "link", "real", home, folder};
  for (size_t i = 0; i < G_N_ELEMENTS(made); i++) {
    (void)g_remove(made[i]);
  }
  return status;
}
