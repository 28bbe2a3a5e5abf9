#include "view/axis.h"

#include "base/hash.h"
#include "view/bisect.h"
#include "view/ids.h"

enum { UNITS_A_US = 1024 };

static uint64_t squeezed_by(const struct digest *digest, uint32_t wait) {
  const GArray *totals = digest->squeezed_us;
  return g_array_index(totals, uint64_t, MIN(wait, totals->len - 1));
}

static uint64_t kept_time_us(const struct digest *digest, uint32_t step) {
  const uint32_t id = digest_last_wait(digest, step);
  const struct poll_wait *wait = model_poll_wait(digest->model, id);
  if (digest_is_waiting(digest, id, step)) {
    return model_step(digest->model, wait->began)->time_us - squeezed_by(digest, id - 1);
  }
  return model_step(digest->model, step)->time_us - squeezed_by(digest, id);
}

static uint64_t place_of(const void *context, uint32_t step) {
  const struct axis *axis = context;
  return kept_time_us(axis->digest, step) * UNITS_A_US + step * axis->step_units;
}

static uint64_t place_of_column(const struct axis *axis, int column) {
  return axis->start + axis->span * (uint64_t)column / (uint64_t)axis->cols;
}

/* The step at each edge of a column. */
static void find_steps(const struct axis *axis, struct digest *digest) {
  const uint64_t run = hash_pair(model_step_count(digest->model), axis->last_step);
  const uint64_t key =
      hash_pair(hash_pair(run, axis->start), hash_pair(axis->span, (uint64_t)axis->cols));
  for (int column = 0; column <= axis->cols && key != digest->axis_key; column++) {
    const uint32_t reached =
        bisect(axis->last_step + 1, place_of, axis, place_of_column(axis, column));
    ids_set(digest->axis_steps, (uint32_t)column, reached > 0 ? reached - 1 : 0);
  }
  digest->axis_key = key;
}

struct axis axis_new(struct digest *digest, uint32_t last_step, uint32_t step, unsigned zoom,
                     int cols) {
  const uint64_t kept_us = kept_time_us(digest, last_step);
  struct axis axis = {.digest = digest,
                      .last_step = last_step,
                      .step_units = MAX(kept_us * UNITS_A_US / 2 / (last_step + 1), 1),
                      .cols = cols,
                      .squeezed = kept_us < model_step(digest->model, last_step)->time_us};
  const uint64_t whole = MAX(place_of(&axis, last_step), 1);
  axis.span = MAX(whole >> zoom, 1);
  const uint64_t centre = MAX(place_of(&axis, step), axis.span / 2);
  axis.start = MIN(centre - axis.span / 2, whole - axis.span);
  find_steps(&axis, digest);
  return axis;
}

uint32_t axis_step(const struct axis *axis, int column) {
  return ids_get(axis->digest->axis_steps, (uint32_t)column);
}

uint64_t axis_time_us(const struct axis *axis, int column) {
  const struct model *model = axis->digest->model;
  const uint32_t step = axis_step(axis, column);
  const uint64_t place = place_of_column(axis, column);
  const uint64_t from = place_of(axis, step);
  const uint64_t from_us = model_step(model, step)->time_us;
  if (step == axis->last_step || place <= from) {
    return from_us;
  }
  const double part = (double)(place - from) / (double)(place_of(axis, step + 1) - from);
  return from_us + (uint64_t)(part * (double)(model_step(model, step + 1)->time_us - from_us));
}

int axis_column(const struct axis *axis, uint32_t step) {
  const uint64_t along = MAX(place_of(axis, step), axis->start) - axis->start;
  return (int)MIN(along * (uint64_t)axis->cols / axis->span, (uint64_t)axis->cols - 1);
}
