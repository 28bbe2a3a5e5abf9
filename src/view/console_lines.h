/* The program's writes as lines. A write may hold many lines, and a line many writes. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/model.h"

struct console_lines {
  const struct model *model;
  GArray *starts;
  uint32_t outputs;    /* how many have been read */
  uint32_t open_bytes; /* of the last line; 0 once it has ended */
};

struct console_line {
  GString *text; /* without its line end; free it */
  uint32_t first_output, last_output;
  bool is_cut; /* it has no line end: the next line, if there is one, is the rest of it */
};

void console_lines_init(struct console_lines *lines, const struct model *model);
void console_lines_done(struct console_lines *lines);
void console_lines_update(struct console_lines *lines, uint32_t last_step);

/* Both speak of the console as it is once `outputs` writes have been made. A very long line counts
 * as several. */
uint32_t console_lines_count(const struct console_lines *lines, uint32_t outputs);
struct console_line console_lines_get(const struct console_lines *lines, uint32_t outputs,
                                      uint32_t index);
