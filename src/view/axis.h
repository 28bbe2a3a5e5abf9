/* The timeline's columns. Two thirds of the width go by time, with long idle waits squeezed, and a
 * third by steps: drawn to scale, most callbacks would have no column at all. */
#pragma once

#include <stdint.h>

#include "view/digest.h"

struct axis {
  const struct digest *digest;
  uint32_t last_step;
  uint64_t start, span, step_units; /* private */
  int cols;
  bool squeezed;
};

/* Shows one part in 2 to the power of `zoom`, around `step`. It lasts until the next is made. */
struct axis axis_new(struct digest *digest, uint32_t last_step, uint32_t step, unsigned zoom,
                     int cols);

/* The last step, and the time, at the left edge of a column. */
uint32_t axis_step(const struct axis *axis, int column);
uint64_t axis_time_us(const struct axis *axis, int column);

int axis_column(const struct axis *axis, uint32_t step);
