/* One lesson, read from its Markdown file; see docs/lessons.md. It owns all that it points to. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "learn/lesson_event.h"
#include "learn/markdown.h"

enum stage_kind { STAGE_IDEA, STAGE_PREDICT, STAGE_WALK, STAGE_TASK, STAGE_KIND_COUNT };

extern const char *const stage_names[STAGE_KIND_COUNT];

/* Every `line` here is one of the lesson's own file, not of a translation. */
struct lesson_program {
  const char *source; /* NULL if there is none */
  bool is_module;
  uint32_t line;
};

struct stated_line {
  char *text;
  struct place place;
  uint32_t line;
};

/* One output that the program can really give. */
struct stated_output {
  GArray *lines; /* of struct stated_line */
  int exit_code;
  uint32_t oldest_node, newest_node; /* the releases that give it; 0 for no bound */
  uint32_t line;
};

struct note {
  struct anchor anchor;
  char *event; /* as it was written */
  const struct block *words;
  uint32_t line;
};

struct stage {
  enum stage_kind kind;
  uint32_t line;
  GPtrArray *prose;              /* of struct block */
  struct lesson_program program; /* of a task, the starter */
  GPtrArray *outputs;            /* of struct stated_output; a task has one, the wanted */
  GArray *notes;                 /* of struct note */
  GPtrArray *hints;              /* of struct block */
  GPtrArray *takeaway;           /* of struct block; shown once the task is solved */
  struct lesson_program solution;

  bool simple;    /* the dashboard opens in the beginners' view */
  bool ask_where; /* predict where a line comes from, not the order */
  bool search;    /* a walk runs under whichever timing gives its first output */
  bool always;    /* the task's order must hold under any ordinary timing */
  char *schedule;
  char *clicks[2]; /* a selector to click while a browser records it, then NULL */
  uint32_t oldest_node;
  char *recording; /* the path of a stored run, shown in place of a fresh one */
  char *runtime;   /* what must have made it: "node-10", "browser" */
};

struct lesson {
  char *path;
  char *title;
  GPtrArray *stages;
  GPtrArray *documents; /* private */
};

/* Takes its words from NAME.LANGUAGE.md where that exists; `language` may be NULL. An error reads
 * "FILE:LINE: what is wrong". */
struct lesson *lesson_open(const char *path, const char *language, GError **error);
void lesson_free(struct lesson *lesson);

/* Where ".md" begins, in small or capital letters; NULL if the path does not end so. */
const char *lesson_ending(const char *path);

/* The file that lesson_open takes the words from. Free the result. */
char *lesson_words_path(const char *path, const char *language);

/* The step of each note in a finished run, as uint32_t; NEVER for one whose event is missing. */
GArray *stage_note_steps(const struct stage *stage, const struct model *model);

/* The line that `ask_where` is about: the first that states a phase. NULL if there is none. */
const struct stated_line *stage_asked_line(const struct stage *stage);

/* Sets `error` to "PATH:LINE: " and a formatted message. Gives false. */
#define lesson_error(error, path, line, ...)                                                       \
  lesson_take_error(error, path, line, message_format(__VA_ARGS__))
bool lesson_take_error(GError **error, const char *path, uint32_t line, char *text);

static inline const struct stated_line *stated_line_at(const struct stated_output *output,
                                                       uint32_t index) {
  return &g_array_index(output->lines, struct stated_line, index);
}
