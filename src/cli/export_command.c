#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "cli/commands.h"
#include "cli/lesson_command.h"
#include "cli/program.h"
#include "export/export.h"
#include "record/shareable.h"
#include "term/term.h"

enum { MAX_COLS = 200, MAX_ROWS = 60 };

static const struct format {
  const char *ending;
  export_format *write;
  uint64_t foreign_options;
} formats[] = {
    {".html", export_page, 0},
    {".svg", export_picture, OPTION_BIT(OPTION_LESSON)},
    {".md", export_worksheet,
     OPTION_BIT(OPTION_LESSON) | OPTION_BIT(OPTION_STEPS) | OPTION_BIT(OPTION_SIZE)},
};

static const struct format *choose_format(const struct invocation *invocation, GError **error) {
  const char *path = invocation->values[OPTION_OUTPUT];
  g_autofree char *lower = g_ascii_strdown(path, -1);
  for (const struct format *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
    if (g_str_has_suffix(lower, format->ending)) {
      const char *option = invocation_first_of(invocation, format->foreign_options);
      if (option != NULL) {
        message_error(error, "export.foreign_option", "option", option, "ending", format->ending);
      }
      return option == NULL ? format : NULL;
    }
  }
  message_error(error, "export.bad_ending", "path", path);
  return NULL;
}

static bool read_number(const char *word, uint32_t least, uint32_t most, uint32_t *number) {
  guint64 value = 0;
  const bool valid = g_ascii_string_to_unsigned(word, 10, least, most, &value, NULL);
  *number = (uint32_t)value;
  return valid;
}

/* "end" is NEVER, until the run's length is known. */
static bool read_step(const char *word, uint32_t *step) {
  *step = NEVER;
  return strcmp(word, "end") == 0 || read_number(word, 0, NEVER - 1, step);
}

static bool read_steps(const char *value, struct cut *cut, GError **error) {
  g_auto(GStrv) ends = g_strsplit(value != NULL ? value : "0-end", "-", 2);
  if (ends[0] != NULL && read_step(ends[0], &cut->first) &&
      read_step(ends[ends[1] != NULL], &cut->last) && cut->first <= cut->last) {
    return true;
  }
  message_error(error, "export.bad_steps", "value", value);
  return false;
}

static bool read_size(const char *value, struct cut *cut, GError **error) {
  if (value == NULL) {
    return true;
  }
  g_auto(GStrv) sides = g_strsplit(value, "x", 2);
  uint32_t cols = 0;
  uint32_t rows = 0;
  if (g_strv_length(sides) == 2 && read_number(sides[0], TERM_MIN_COLS, MAX_COLS, &cols) &&
      read_number(sides[1], TERM_MIN_ROWS, MAX_ROWS, &rows)) {
    cut->size = (struct screen_size){(int)cols, (int)rows};
    return true;
  }
  message_error(error, "export.bad_size", "value", value, "min_cols", NUMBER(TERM_MIN_COLS),
                "min_rows", NUMBER(TERM_MIN_ROWS), "max_cols", NUMBER(MAX_COLS), "max_rows",
                NUMBER(MAX_ROWS));
  return false;
}

static bool fit_steps(struct cut *cut, GError **error) {
  const uint32_t last = model_step_count(cut->model) - 1;
  if (cut->first != NEVER && cut->first > last) {
    message_error(error, "export.no_such_step", "step", NUMBER(cut->first), "last", NUMBER(last));
    return false;
  }
  cut->first = MIN(cut->first, last);
  cut->last = MIN(cut->last, last);
  return true;
}

static bool write_program(GString *out, const struct invocation *invocation, char **operands,
                          const struct format *format, struct cut cut, GError **error) {
  struct recording *recording = program_record(invocation, operands, error);
  struct model *model = recording != NULL ? shareable_model(recording, error) : NULL;
  recording_free(recording);
  cut.model = model;
  const bool written = model != NULL && program_report(model) == EXIT_SUCCESS &&
                       fit_steps(&cut, error) && format->write(out, &cut, error);
  model_free(model);
  return written;
}

static bool write_lessons(GString *out, const struct invocation *invocation, struct cut cut,
                          GError **error) {
  const char *name = invocation->values[OPTION_LESSON];
  struct choice_of_lessons choice = {};
  if (!lesson_choose(strcmp(name, "all") != 0 ? name : NULL, &choice, error)) {
    return false;
  }
  const struct handout handout = {.course = choice.course,
                                  .first = choice.first,
                                  .end = choice.end,
                                  .record = {.node = invocation->values[OPTION_NODE]},
                                  .cut = cut};
  const bool written = export_lessons(out, &handout, error);
  course_free(choice.course);
  return written;
}

/* There must be a program or a lesson, and not both. */
static bool check_subject(const struct invocation *invocation, char **operands, GError **error) {
  const uint64_t of_programs =
      (OPTIONS_TO_RUN & ~OPTION_BIT(OPTION_NODE)) | OPTION_BIT(OPTION_STEPS);
  if (invocation_has(invocation, OPTION_LESSON)) {
    if (operands[0] == NULL && invocation_first_of(invocation, of_programs) == NULL) {
      return true;
    }
    message_error(error, "export.lesson_alone");
  } else if (operands[0] != NULL || invocation_has(invocation, OPTION_EVAL)) {
    return true;
  } else {
    message_error(error, "export.no_subject");
  }
  return false;
}

int export_command(const struct invocation *invocation, char **operands, GError **error) {
  struct cut cut = {.view = {.simple = invocation_has(invocation, OPTION_SIMPLE),
                             .sparse = invocation_has(invocation, OPTION_PRESENT),
                             .housekeeping = invocation_has(invocation, OPTION_HOUSEKEEPING)}};
  const struct format *format = choose_format(invocation, error);
  if (format == NULL || !check_subject(invocation, operands, error) ||
      !read_steps(invocation->values[OPTION_STEPS], &cut, error) ||
      !read_size(invocation->values[OPTION_SIZE], &cut, error)) {
    return EXIT_USAGE;
  }
  /* The view asks the locale what it can show, and an export can show everything. */
  (void)setlocale(LC_CTYPE, "C.UTF-8");
  const char *path = invocation->values[OPTION_OUTPUT];
  g_autoptr(GString) out = g_string_new(NULL);
  /* Asked first, since a run may be long or have effects that must not be repeated. */
  const bool saved = export_can_save(path, operands[0], error) &&
                     (invocation_has(invocation, OPTION_LESSON)
                          ? write_lessons(out, invocation, cut, error)
                          : write_program(out, invocation, operands, format, cut, error)) &&
                     export_save(path, out, error);
  return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
