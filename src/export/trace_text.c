/* One line a step, indented by the depth of the call stack. */
#include <string.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "explain/excerpt.h"
#include "explain/explain.h"
#include "export/put.h"
#include "export/trace.h"

enum { TIME_COLS = 9, MAX_INDENT_LEVELS = 16, STATEMENT_CHARS = 72 };

enum { FIVE_DIGITS = 10000 }; /* a smaller step number is padded */

static const char *const phase_names[] = PHASE_NAMES;

static void append_spaces(GString *out, size_t count) {
  g_string_set_size(out, out->len + count);
  memset(out->str + out->len - count, ' ', count);
}

static void begin_line(struct trace *trace, uint32_t index, uint32_t levels, GString *out) {
  const uint64_t time_us = model_step(trace->model, index)->time_us;
  if (trace->time == NULL || time_us != trace->time_us) {
    g_free(trace->time);
    trace->time = explain_duration(time_us);
    trace->time_us = time_us;
  }
  for (uint32_t limit = FIVE_DIGITS; limit > 1 && index < limit; limit /= 10) {
    put(out, " ");
  }
  put_number(out, "", index);
  append_spaces(out, 1 + TIME_COLS - MIN(strlen(trace->time), TIME_COLS));
  put(out, trace->time);
  append_spaces(out, 2 * (size_t)(1 + MIN(levels, MAX_INDENT_LEVELS)));
}

static void end_line(char *taken, GString *out) { safe_text_take_line(out, "", taken); }

static void append_output(struct trace *trace, uint32_t index, uint32_t levels, GString *out) {
  const struct model *model = trace->model;
  const struct output *output = model_output(model, model_step(model, index)->subject);
  const char *end = output->text + output->text_bytes;
  for (const char *line = output->text; line < end;) {
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    const char *line_end = newline != NULL ? newline : end;
    begin_line(trace, index, levels, out);
    g_string_append(out, output->stream == STREAM_STDERR ? "stderr> " : "stdout> ");
    safe_text_append(out, line, line_end - line);
    g_string_append_c(out, '\n');
    line = line_end + 1;
  }
}

/* The commonest steps need no whole sentence. */
static char *describe_movement(const struct model *model, uint32_t index) {
  const struct step *step = model_step(model, index);
  if (step->kind == STEP_CALL || step->kind == STEP_RETURN) {
    g_autofree char *name = explain_function_in_prose(model, step->subject);
    return message_format(step->kind == STEP_CALL ? "cli.trace_call" : "cli.trace_return", "name",
                          name);
  }
  if (step->kind != STEP_STATEMENT) {
    return explain_step(model, index);
  }
  g_autofree char *place = explain_place(model, step->site);
  g_autofree char *code = excerpt_first_line(model, step->site, STATEMENT_CHARS);
  return message_format("cli.trace_statement", "place", place, "code", code);
}

/* A step that only moves through the code reads the same each time that it is taken. */
static void append_movement(struct trace *trace, uint32_t index, GString *out) {
  const struct step *step = model_step(trace->model, index);
  const uint32_t key[] = {step->kind, step->site, step->kind == STEP_STATEMENT ? 0 : step->subject,
                          model_frame(trace->model, step->frame)->function};
  GString *line = trace_fragment(trace, key, sizeof key);
  if (line->len == 0) {
    end_line(describe_movement(trace->model, index), line);
  }
  put_bytes(out, line->str, line->len);
}

static uint32_t indent_levels(const struct model *model, const struct step *step) {
  const uint32_t depth = model_frame(model, step->frame)->depth;
  switch (step->kind) {
  case STEP_CALLBACK_START:
  case STEP_CALLBACK_END:
  case STEP_UNCAUGHT:
  case STEP_EXIT:
    return 0;
  case STEP_CALL:
  case STEP_RESUME:
    return depth;
  default:
    return depth + (step->running != 0);
  }
}

void trace_text_step(struct trace *trace, uint32_t step, GString *out) {
  const struct model *model = trace->model;
  const struct step *row = model_step(model, step);
  if (step == 0) {
    const struct run *run = model_run(model);
    if (row->kind == STEP_EXIT) {
      return; /* nothing ran, and stderr says why */
    }
    end_line(message_format(explain_key(model, "cli.trace_title"), "program", run->program,
                            "version", run->version),
             out);
  }
  const uint32_t levels = indent_levels(model, row);
  if (row->kind == STEP_OUTPUT) {
    append_output(trace, step, levels, out);
    return;
  }
  begin_line(trace, step, levels, out);
  if (row->kind == STEP_STATEMENT || row->kind == STEP_CALL || row->kind == STEP_RETURN ||
      row->kind == STEP_SUSPEND || row->kind == STEP_RESUME) {
    append_movement(trace, step, out);
  } else if (row->kind == STEP_PHASE && row->turn > 1 && row->phase != PHASE_EXIT) {
    /* The first turn has said what each phase is for. */
    end_line(message_format(explain_key(model, "cli.trace_phase"), "turn", NUMBER(row->turn),
                            "phase", phase_names[row->phase]),
             out);
  } else {
    end_line(explain_step_among_many(model, step, trace->housekeeping, trace->phrasebook), out);
  }
}
