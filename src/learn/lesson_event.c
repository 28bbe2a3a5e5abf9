#include "learn/lesson_event.h"

#include <string.h>

#include "base/messages.h"

static const char *const phase_names[] = PHASE_NAMES;

static const char *const callback_names[] = {[PLACE_ANY] = "any",
                                             [PLACE_SCRIPT] = "script",
                                             [PLACE_LATER] = "later",
                                             [PLACE_NEXT_TICK] = "nextTick",
                                             [PLACE_PROMISE] = "promise"};

static const char *const anchor_names[ANCHOR_COUNT] = {
    [ANCHOR_BEGIN] = "begin",  [ANCHOR_END] = "end",           [ANCHOR_SLEEP] = "sleep",
    [ANCHOR_WAKE] = "wake",    [ANCHOR_UNCAUGHT] = "uncaught", [ANCHOR_OUTPUT] = "output",
    [ANCHOR_PHASE] = "phase",  [ANCHOR_LINE] = "line",         [ANCHOR_WAIT] = "wait",
    [ANCHOR_QUEUE] = "queue",  [ANCHOR_START] = "start",       [ANCHOR_DONE] = "done",
    [ANCHOR_CANCEL] = "cancel"};

/* The place of `word` among `names`, or -1. */
#define FIND_NAME(names, word) find_name(names, G_N_ELEMENTS(names), word)

static int find_name(const char *const *names, size_t count, const char *word) {
  for (size_t index = 0; index < count; index++) {
    if (g_strcmp0(names[index], word) == 0) {
      return (int)index;
    }
  }
  return -1;
}

static bool take_place_word(const char *word, struct place *place) {
  const int callback = FIND_NAME(callback_names, word);
  const int phase = FIND_NAME(phase_names, word);
  if (callback >= 0) {
    place->callback = callback;
  } else if (phase >= 0) {
    place->has_phase = true;
    place->phase = phase;
  } else if (strcmp(word, "never") == 0) {
    place->never = true;
  } else {
    return *word == '\0';
  }
  return true;
}

bool place_take(char *text, struct place *place) {
  *place = (struct place){0};
  char *mark = g_strrstr(text, " @ ");
  bool known = true;
  if (mark != NULL) {
    g_auto(GStrv) words = g_strsplit(mark + 3, " ", -1);
    for (char **word = words; *word != NULL; word++) {
      known &= take_place_word(*word, place);
    }
    *mark = '\0';
  }
  g_strchomp(text);
  return known;
}

bool place_is_given(struct place place) { return place.callback != PLACE_ANY || place.has_phase; }

struct place place_of_step(const struct model *model, uint32_t step) {
  const struct step *row = model_step(model, step);
  const struct job *job = model_job(model, row->running);
  struct place place = {.has_phase = row->phase != PHASE_MAIN, .phase = row->phase};
  if (row->running != 0 && job->queue <= QUEUE_PROMISE) {
    place.callback = job->queue == QUEUE_PROMISE ? PLACE_PROMISE : PLACE_NEXT_TICK;
  } else if (row->running != 0 && job->kind == JOB_SCRIPT && !place.has_phase) {
    place.callback = PLACE_SCRIPT;
  }
  return place;
}

bool place_holds(struct place place, const struct model *model, uint32_t step) {
  const struct place real = place_of_step(model, step);
  const bool callback_fits = place.callback == PLACE_LATER
                                 ? real.callback != PLACE_SCRIPT
                                 : place.callback == PLACE_ANY || place.callback == real.callback;
  return callback_fits && (!place.has_phase || place.phase == real.phase);
}

char *place_describe(struct place place) {
  g_autofree char *key = g_strconcat("lesson.place_", callback_names[place.callback], NULL);
  if (!place.has_phase) {
    return g_strdup(message(key));
  }
  const bool in_queue = place.callback >= PLACE_NEXT_TICK;
  return message_format(in_queue ? "lesson.place_both" : "lesson.place_phase", "queue",
                        message(key), "phase", phase_names[place.phase]);
}

char *place_label(struct place place) {
  const bool has_callback = place.callback != PLACE_ANY;
  return g_strconcat(has_callback ? callback_names[place.callback] : "",
                     has_callback && place.has_phase ? ", " : "",
                     place.has_phase ? phase_names[place.phase] : "", NULL);
}

bool anchor_parse(const char *words, struct anchor *anchor) {
  *anchor = (struct anchor){0};
  g_autofree char *head = g_strdup(words);
  const bool has_place = place_take(head, &anchor->place) && !anchor->place.never;
  g_auto(GStrv) parts = g_strsplit(head, " ", 2);
  const int kind = FIND_NAME(anchor_names, parts[0]);
  if (!has_place || kind < 0 || (parts[1] != NULL) != (kind >= ANCHOR_OUTPUT)) {
    return false;
  }
  anchor->kind = kind;
  anchor->text = g_strdup(parts[1]);
  if (kind == ANCHOR_PHASE) {
    const int phase = FIND_NAME(phase_names, parts[1]);
    anchor->phase = MAX(phase, 0);
    return phase >= 0;
  }
  guint64 line = 0;
  const bool valid =
      kind < ANCHOR_LINE || g_ascii_string_to_unsigned(parts[1], 10, 1, UINT32_MAX, &line, NULL);
  anchor->line = (uint32_t)line;
  return valid;
}

static bool is_on_line(const struct model *model, uint32_t site, uint32_t line) {
  return model_site(model, site)->file == 1 && model_site(model, site)->line == line;
}

static uint32_t moment_of(const struct job *job, enum anchor_kind kind) {
  switch (kind) {
  case ANCHOR_WAIT:
    return job->created != job->queued ? job->created : NEVER;
  case ANCHOR_QUEUE:
    return job->queued;
  case ANCHOR_START:
    return job->started;
  default:
    return (job->started == NEVER) == (kind == ANCHOR_CANCEL) ? job->ended : NEVER;
  }
}

static uint32_t find_in_jobs(const struct anchor *anchor, const struct model *model,
                             uint32_t from) {
  uint32_t first = NEVER;
  for (uint32_t id = 1; id <= model_job_count(model); id++) {
    const struct job *job = model_job(model, id);
    const uint32_t step = moment_of(job, anchor->kind);
    const bool entered_there =
        job->kind != JOB_SCRIPT && is_on_line(model, job->function, anchor->line);
    if (!job->housekeeping && step >= from && step < first &&
        (is_on_line(model, job->site, anchor->line) || entered_there)) {
      first = step;
    }
  }
  return first;
}

static bool happens_at(const struct anchor *anchor, const struct model *model, uint32_t index) {
  const struct step *step = model_step(model, index);
  switch (anchor->kind) {
  case ANCHOR_BEGIN:
    return index == 0;
  case ANCHOR_END:
    return step->kind == STEP_EXIT;
  case ANCHOR_SLEEP:
    return step->kind == STEP_POLL_WAIT;
  case ANCHOR_WAKE:
    return step->kind == STEP_POLL_WOKE;
  case ANCHOR_UNCAUGHT:
    return step->kind == STEP_UNCAUGHT;
  case ANCHOR_OUTPUT:
    return step->kind == STEP_OUTPUT &&
           g_str_has_prefix(model_output(model, step->subject)->text, anchor->text);
  case ANCHOR_PHASE:
    return step->kind == STEP_PHASE && step->phase == anchor->phase;
  default:
    return step->kind == STEP_STATEMENT && is_on_line(model, step->site, anchor->line);
  }
}

uint32_t anchor_find(const struct anchor *anchor, const struct model *model, uint32_t from) {
  if (anchor->kind > ANCHOR_LINE) {
    return find_in_jobs(anchor, model, from);
  }
  for (uint32_t step = from; step < model_step_count(model); step++) {
    if (happens_at(anchor, model, step)) {
      return step;
    }
  }
  return NEVER;
}

static void printed_line_clear(void *line) { g_free(((struct printed_line *)line)->text); }

static void end_line(GArray *lines, GString *text, uint32_t step) {
  const struct printed_line line = {.text = g_strchomp(g_strdup(text->str)), .step = step};
  g_array_append_val(lines, line);
  g_string_truncate(text, 0);
}

GArray *printed_lines(const struct model *model) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(struct printed_line));
  g_array_set_clear_func(lines, printed_line_clear);
  g_autoptr(GString) text = g_string_new(NULL);
  const uint32_t steps = model_step_count(model);
  const uint32_t count = steps > 0 ? model_output_count(model, steps - 1) : 0;
  uint32_t step = 0;
  for (uint32_t id = 1; id <= count; id++) {
    const struct output *output = model_output(model, id);
    for (uint32_t at = 0; output->stream == STREAM_STDOUT && at < output->text_bytes; at++) {
      step = output->step;
      if (output->text[at] == '\n') {
        end_line(lines, text, step);
      } else {
        g_string_append_c(text, output->text[at]);
      }
    }
  }
  if (text->len > 0) {
    end_line(lines, text, step);
  }
  return lines;
}
