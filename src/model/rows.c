/* Read access to the model's tables. */
#include "model/internal.h"

const struct run *model_run(const struct model *model) { return &model->run; }

uint32_t model_step_count(const struct model *model) { return model->published; }

uint32_t model_callback_count(const struct model *model) { return model->callback_starts->len; }

uint32_t model_callback_number(const struct model *model, uint32_t step) {
  return model_rows_until(model->callback_starts, step);
}

uint32_t model_file_count(const struct model *model) { return model->files->len - 1; }

uint32_t model_site_count(const struct model *model) { return model->sites->len - 1; }

uint32_t model_job_count(const struct model *model) { return model->jobs->len - 1; }

uint32_t model_promise_count(const struct model *model) { return model->promises->len - 1; }

uint32_t model_pool_trip_count(const struct model *model) { return model->pool_trips->len - 1; }

uint32_t model_poll_wait_count(const struct model *model) { return model->poll_waits->len - 1; }

uint32_t model_stall_count(const struct model *model) { return model->stalls->len - 1; }

uint32_t model_output_count(const struct model *model, uint32_t step) {
  return model_rows_until(model->outputs, step) - 1;
}

uint32_t model_alive_count(const struct model *model, uint32_t step) {
  return ROW(model->alive_counts, alive_count, model_rows_until(model->alive_counts, step) - 1)
      ->count;
}

const struct step *model_step(const struct model *model, uint32_t step) { return STEP(step); }

const struct frame *model_frame(const struct model *model, uint32_t id) {
  return ROW(model->frames, frame, id);
}

const struct source_file *model_file(const struct model *model, uint32_t id) {
  return ROW(model->files, source_file, id);
}

const struct site *model_site(const struct model *model, uint32_t id) { return SITE(id); }

const struct job *model_job(const struct model *model, uint32_t id) { return JOB(id); }

const struct promise *model_promise(const struct model *model, uint32_t id) { return PROMISE(id); }

const struct pool_trip *model_pool_trip(const struct model *model, uint32_t id) {
  return ROW(model->pool_trips, pool_trip, id);
}

const struct poll_wait *model_poll_wait(const struct model *model, uint32_t id) {
  return ROW(model->poll_waits, poll_wait, id);
}

const struct stall *model_stall(const struct model *model, uint32_t id) {
  return ROW(model->stalls, stall, id);
}

const struct output *model_output(const struct model *model, uint32_t id) {
  return ROW(model->outputs, output, id);
}

const struct failure *model_failure(const struct model *model, uint32_t id) {
  return ROW(model->failures, failure, id);
}
