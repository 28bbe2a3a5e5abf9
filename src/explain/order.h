/* Finds what decided that one callback ran before another. */
#pragma once

#include "model/model.h"

/* A margin that the ordinary jitter of a machine can overturn. */
enum { CLOSE_CALL_MS = 5 };

struct ruling {
  const char *key; /* the message that states it */
  uint32_t first;  /* the job that ran first */
  uint32_t second; /* the job that ran later */
  /* What stood for `second` when `first` began: itself, or the job that it had to wait for. That is
   * `first` if the one led to the other. */
  uint32_t rival;
  uint32_t step;   /* the deciding moment */
  bool by_timing;  /* no rule of the loop decided it */
  bool by_outside; /* it rests on a peer, child or worker, whose own order we cannot see */
  /* Two earlier callbacks whose order decided this one in turn, or 0. */
  uint32_t earlier_first, earlier_second;
};

/* Both jobs have started, `first` before `second`. */
struct ruling order_rule(const struct model *model, uint32_t first, uint32_t second);

/* The callback whose work put a job in its queue or set it waiting, or 0. */
uint32_t order_cause(const struct model *model, uint32_t job);
