#include "cli/lesson_command.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "cli/commands.h"
#include "cli/program.h"
#include "home/home.h"
#include "learn/course.h"
#include "learn/lesson_check.h"
#include "learn/progress.h"

bool lesson_choose(const char *name, struct choice_of_lessons *choice, GError **error) {
  choice->course = course_open(NULL, error);
  if (choice->course == NULL) {
    return false;
  }
  /* An id wins over a folder that happens to share its name; ./NAME means the folder. */
  int index = course_find(choice->course, name);
  guint64 number = 0;
  if (name != NULL &&
      g_ascii_string_to_unsigned(name, 10, 1, choice->course->entries->len, &number, NULL)) {
    index = (int)number - 1;
  }
  if (name != NULL && index < 0) {
    g_clear_pointer(&choice->course, course_free);
    if (!g_file_test(name, G_FILE_TEST_EXISTS)) {
      message_error(error, "lesson.unknown", "name", name);
      return false;
    }
    choice->course = course_open(name, error);
    index = g_file_test(name, G_FILE_TEST_IS_DIR) ? -1 : 0;
  }
  choice->is_one = index >= 0;
  choice->first = (uint32_t)MAX(index, 0);
  choice->end = choice->is_one           ? choice->first + 1
                : choice->course != NULL ? choice->course->entries->len
                                         : 0;
  return choice->course != NULL;
}

/* Takes `text`. Returns 0 or an errno. */
static int print_line(char *text) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
  for (char **row = rows; *row != NULL; row++) {
    safe_text_append(out, *row, -1);
    g_string_append_c(out, '\n');
  }
  g_free(text);
  return program_print(out);
}

static int list(struct choice_of_lessons choice, GError **error) {
  struct progress *progress = progress_open();
  const char *chapter = "";
  int problem = 0;
  for (uint32_t index = choice.first; problem == 0 && index < choice.end; index++) {
    const struct course_entry *entry = course_at(choice.course, index);
    if (strcmp(entry->chapter, chapter) != 0) {
      print_line(g_strconcat(index > choice.first ? "\n" : "", entry->chapter, NULL));
      chapter = entry->chapter;
    }
    const char *mark =
        progress_lesson(progress, entry->key).done ? message("lesson.list_done") : "";
    problem =
        print_line(g_strdup_printf("  %2u  %-21s %s%s", index + 1, entry->id, entry->title, mark));
  }
  if (progress_notice(progress) != NULL) {
    safe_text_complain(progress_notice(progress));
  }
  progress_free(progress);
  return program_print_status(problem, error);
}

static int check(struct choice_of_lessons choice, const struct record_options *record,
                 GError **error) {
  uint32_t failed = 0;
  for (uint32_t index = choice.first; index < choice.end; index++) {
    const struct course_entry *entry = course_at(choice.course, index);
    const struct lesson_report report = lesson_check(entry->path, record);
    g_autoptr(GPtrArray) faults = report.faults;
    if (report.interrupted) {
      message_error(error, "lesson.interrupted");
      return EXIT_FAILURE;
    }
    const char *outcome = faults->len > 0      ? "lesson.check_failed"
                          : report.skipped > 0 ? "lesson.check_skipped"
                                               : "lesson.check_ok";
    print_line(message_format(outcome, "id", entry->id));
    for (uint32_t at = 0; at < faults->len; at++) {
      safe_text_complain(faults->pdata[at]);
    }
    failed += faults->len > 0;
  }
  const uint32_t count = choice.end - choice.first;
  print_line(message_format("lesson.check_summary", "passed", NUMBER(count - failed), "count",
                            NUMBER(count)));
  return failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int check_answer(struct choice_of_lessons choice, const char *answer,
                        const struct record_options *record, GError **error) {
  if (!choice.is_one) {
    message_error(error, "lesson.answer_needs_one");
    return EXIT_USAGE;
  }
  if (!lesson_check_answer(course_at(choice.course, choice.first)->path, answer, record, error)) {
    return EXIT_FAILURE;
  }
  return program_print_status(print_line(g_strdup(message("lesson.answer_passes"))), error);
}

static int record_anew(struct choice_of_lessons choice, const struct record_options *record,
                       GError **error) {
  g_autoptr(GPtrArray) saved = g_ptr_array_new_with_free_func(g_free);
  for (uint32_t index = choice.first; index < choice.end; index++) {
    if (!lesson_record(course_at(choice.course, index)->path, record, saved, error)) {
      return EXIT_FAILURE;
    }
  }
  for (uint32_t index = 0; index < saved->len; index++) {
    print_line(g_strdup(saved->pdata[index]));
  }
  if (saved->len == 0) {
    message_error(error, "lesson.nothing_to_record");
  }
  return saved->len > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const struct invocation *invocation, struct choice_of_lessons choice,
               GError **error) {
  const struct record_options record = {.node = invocation->values[OPTION_NODE], .stdin_fd = -1};
  if (invocation_has(invocation, OPTION_LIST)) {
    return list(choice, error);
  }
  if (invocation_has(invocation, OPTION_RECORD)) {
    return record_anew(choice, &record, error);
  }
  if (invocation_has(invocation, OPTION_ANSWER)) {
    return check_answer(choice, invocation->values[OPTION_ANSWER], &record, error);
  }
  if (invocation_has(invocation, OPTION_CHECK)) {
    return check(choice, &record, error);
  }
  /* A malformed lesson is better told of on stderr, where an editor can follow its place. */
  const char *path = course_at(choice.course, choice.first)->path;
  struct lesson *lesson = choice.is_one ? lesson_open(path, messages_language(), error) : NULL;
  const bool malformed = choice.is_one && lesson == NULL;
  lesson_free(lesson);
  if (malformed) {
    return EXIT_FAILURE;
  }
  if (!isatty(STDOUT_FILENO)) {
    message_error(error, "lesson.no_terminal");
    return EXIT_FAILURE;
  }
  const struct dashboard_options options = {.no_mouse = invocation_has(invocation, OPTION_NO_MOUSE),
                                            .present = invocation_has(invocation, OPTION_PRESENT)};
  return home_main(choice.course, choice.is_one ? (int)choice.first : -1, &record, options, error);
}

int lesson_command(const struct invocation *invocation, char **operands, GError **error) {
  struct choice_of_lessons choice = {};
  const int status =
      lesson_choose(operands[0], &choice, error) ? run(invocation, choice, error) : EXIT_FAILURE;
  course_free(choice.course);
  return status;
}
