#include "view/console_lines.h"

#include <string.h>

#include "view/bisect.h"

enum { LONGEST_LINE_BYTES = 512 };

struct start {
  uint32_t output, offset;
};

void console_lines_init(struct console_lines *lines, const struct model *model) {
  *lines = (struct console_lines){.model = model,
                                  .starts = g_array_new(FALSE, FALSE, sizeof(struct start))};
}

void console_lines_done(struct console_lines *lines) { g_array_unref(lines->starts); }

static void take_output(struct console_lines *lines, uint32_t id) {
  const struct output *output = model_output(lines->model, id);
  for (uint32_t offset = 0; offset < output->text_bytes;) {
    if (lines->open_bytes == 0) {
      const struct start start = {id, offset};
      g_array_append_val(lines->starts, start);
    }
    const char *text = output->text + offset;
    uint32_t len_bytes = MIN(output->text_bytes - offset, LONGEST_LINE_BYTES - lines->open_bytes);
    while (((guchar)text[len_bytes] & 0xc0) == 0x80 || text[len_bytes] == '\n') {
      len_bytes++; /* never inside a character, nor just before the line's own end */
      if (text[len_bytes - 1] == '\n') {
        break;
      }
    }
    const char *newline = memchr(text, '\n', len_bytes);
    len_bytes = newline != NULL ? (uint32_t)(newline - text) + 1 : len_bytes;
    offset += len_bytes;
    lines->open_bytes += len_bytes;
    if (newline != NULL || lines->open_bytes >= LONGEST_LINE_BYTES) {
      lines->open_bytes = 0;
    }
  }
}

void console_lines_update(struct console_lines *lines, uint32_t last_step) {
  for (const uint32_t count = model_output_count(lines->model, last_step);
       lines->outputs < count;) {
    take_output(lines, ++lines->outputs);
  }
}

static uint64_t start_output(const void *context, uint32_t index) {
  const GArray *starts = context;
  return g_array_index(starts, struct start, index).output;
}

uint32_t console_lines_count(const struct console_lines *lines, uint32_t outputs) {
  return bisect(lines->starts->len, start_output, lines->starts, outputs);
}

struct console_line console_lines_get(const struct console_lines *lines, uint32_t outputs,
                                      uint32_t index) {
  const struct start start = g_array_index(lines->starts, struct start, index);
  const struct start end = index + 1 < lines->starts->len
                               ? g_array_index(lines->starts, struct start, index + 1)
                               : (struct start){NEVER, 0};
  struct console_line line = {.text = g_string_new(NULL), .first_output = start.output};
  for (uint32_t id = start.output; id <= MIN(outputs, end.output); id++) {
    const struct output *output = model_output(lines->model, id);
    const uint32_t from = id == start.output ? start.offset : 0;
    const uint32_t to = id == end.output ? end.offset : output->text_bytes;
    g_string_append_len(line.text, output->text + from, to - from);
    line.last_output = to > from ? id : line.last_output;
  }
  line.is_cut = line.text->str[line.text->len - 1] != '\n';
  if (!line.is_cut) {
    const bool crlf = line.text->len > 1 && line.text->str[line.text->len - 2] == '\r';
    g_string_truncate(line.text, line.text->len - 1 - crlf);
  }
  return line;
}
