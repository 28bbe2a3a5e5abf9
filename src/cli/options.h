/* The table of options, and a command line read by it. */
#pragma once

#include <glib.h>
#include <stdint.h>

enum option_id {
  OPTION_EVAL,
  OPTION_NODE,
  OPTION_BROWSER,
  OPTION_CLICK,
  OPTION_INPUT_TYPE,
  OPTION_STDIN,
  OPTION_SCHEDULE,
  OPTION_MAX_STEPS,
  OPTION_TIMEOUT,
  OPTION_ALLOW_SIDE_EFFECTS,
  OPTION_FORMAT,
  OPTION_HOUSEKEEPING,
  OPTION_OUTPUT,
  OPTION_TOPIC,
  OPTION_LEVEL,
  OPTION_KIND,
  OPTION_SEED,
  OPTION_PUZZLE,
  OPTION_INTERVIEW,
  OPTION_TIME,
  OPTION_WINDOW,
  OPTION_MAX_RUNS,
  OPTION_PLAIN_RUNS,
  OPTION_SIMPLE,
  OPTION_PRESENT,
  OPTION_NO_MOUSE,
  OPTION_STEPS,
  OPTION_SIZE,
  OPTION_LESSON,
  OPTION_LIST,
  OPTION_CHECK,
  OPTION_ANSWER,
  OPTION_RECORD,
  OPTION_LANG,
  OPTION_HELP,
  OPTION_VERSION,
  OPTION_COUNT,
};

#define OPTION_BIT(id) (UINT64_C(1) << (id))
#define OPTIONS_EVERYWHERE                                                                         \
  (OPTION_BIT(OPTION_LANG) | OPTION_BIT(OPTION_HELP) | OPTION_BIT(OPTION_VERSION))
#define OPTIONS_TO_RUN                                                                             \
  (OPTION_BIT(OPTION_EVAL) | OPTION_BIT(OPTION_NODE) | OPTION_BIT(OPTION_BROWSER) |                \
   OPTION_BIT(OPTION_CLICK) | OPTION_BIT(OPTION_INPUT_TYPE) | OPTION_BIT(OPTION_STDIN) |           \
   OPTION_BIT(OPTION_SCHEDULE) | OPTION_BIT(OPTION_MAX_STEPS) | OPTION_BIT(OPTION_TIMEOUT) |       \
   OPTION_BIT(OPTION_ALLOW_SIDE_EFFECTS))

/* VALUE_LIST is text that may be given several times. */
enum option_value {
  VALUE_NONE,
  VALUE_TEXT,
  VALUE_LIST,
  VALUE_PATH,
  VALUE_CHOICE,
  VALUE_COUNT,
  VALUE_SECONDS
};

struct option_row {
  const char *name;
  char letter; /* 0 if it has no short form */
  enum option_value value;
  const char *value_name; /* for VALUE_CHOICE, the choices: "text|json" */
  const char *summary;    /* a message key */
};

extern const struct option_row option_rows[OPTION_COUNT];

struct invocation {
  char *values[OPTION_COUNT]; /* NULL if not given; "" for a flag that was */
  GStrv lists[OPTION_COUNT];  /* every value given, or NULL; `values` has the last */
  GStrv operands;
  GStrv arguments; /* those after --, for the program */
};

/* Options may stand anywhere before --. Sets the language, so that errors are already in it. */
struct invocation *invocation_parse(char **argv, GError **error);
void invocation_free(struct invocation *invocation);

bool invocation_has(const struct invocation *invocation, enum option_id id);

/* The name of the first of these OPTION_BITs that was given, or NULL. */
const char *invocation_first_of(const struct invocation *invocation, uint64_t options);

/* The value of a VALUE_COUNT or VALUE_SECONDS option; 0 if it was not given. */
double invocation_number(const struct invocation *invocation, enum option_id id);
