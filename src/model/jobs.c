/* The life of a job up to its callback: made, waiting, queued or cancelled. */
#include <string.h>

#include "model/internal.h"

static const struct job *current_job(const struct model *model) {
  const uint32_t running = model_callback(model)->job;
  return JOB(running != 0 ? running : model->taken);
}

uint32_t jobs_current_site(const struct model *model) {
  return model->stack->len > 1 ? model_top(model)->site : current_job(model)->site;
}

const char *jobs_current_api(const struct model *model) {
  if (model->stack->len == 1) {
    return current_job(model)->api;
  }
  const struct site *site = SITE(model_top(model)->site);
  const char *dot = strrchr(site->name, '.');
  return site->kind != SITE_CALL ? "" : dot != NULL ? dot + 1 : site->name;
}

uint32_t jobs_add(struct model *model, enum job_kind kind, enum queue queue, enum origin origin) {
  struct job *job = NEW_ROW(model->jobs, struct job);
  *job = *JOB(0);
  job->kind = kind;
  job->queue = queue;
  job->origin = origin;
  job->housekeeping = origin != ORIGIN_PROGRAM && origin != ORIGIN_LIBRARY;
  job->site = jobs_current_site(model);
  job->parent = model->started ? model_callback(model)->job : 0;
  job->created = model->steps->len;
  /* Whatever else Node schedules may yet turn out to run the program's code. */
  *NEW_ROW(model->job_states, struct job_state) =
      (struct job_state){.undecided = job->housekeeping && origin != ORIGIN_CONSOLE};
  return model->jobs->len - 1;
}

uint32_t jobs_add_for(struct model *model, enum job_kind kind, enum queue queue,
                      const struct resource *resource) {
  const uint32_t id = jobs_add(model, kind, queue, resource->origin);
  JOB(id)->site = resource->site;
  JOB(id)->api = resource->api;
  JOB(id)->detail = resource->type;
  return id;
}

void jobs_show(struct model *model, uint32_t job) {
  JOB(job)->housekeeping = false;
  JOB_STATE(job)->undecided = false;
}

void jobs_wait(struct model *model, uint32_t job) {
  const uint32_t step = model_add_step(model, STEP_WAIT, job);
  JOB(job)->created = step;
}

void jobs_enqueue(struct model *model, uint32_t job) {
  const uint32_t step = model_add_step(model, STEP_ENQUEUE, job);
  JOB(job)->queued = step;
  JOB(job)->created = MIN(JOB(job)->created, step);
}

bool jobs_is_outstanding(const struct model *model, uint32_t job) {
  return job != 0 && JOB(job)->started == NEVER && JOB(job)->ended == NEVER;
}

void jobs_cancel(struct model *model, uint32_t job) {
  if (jobs_is_outstanding(model, job)) {
    const uint32_t step = model_add_step(model, STEP_CANCEL, job);
    JOB(job)->ended = step;
    JOB_STATE(job)->undecided = false;
  }
}

void jobs_discard(struct model *model, uint32_t job) {
  *JOB(job) = *JOB(0);
  JOB(job)->kind = JOB_ENGINE;
  JOB(job)->housekeeping = true;
  JOB(job)->ended = 0;
  JOB_STATE(job)->undecided = false;
}

void jobs_take_place(struct model *model, uint32_t job, uint32_t placeholder) {
  const uint32_t step = JOB(placeholder)->queued;
  JOB(job)->queued = MAX(step, JOB(job)->created);
  JOB(job)->queue = JOB(placeholder)->queue;
  if (step < model->steps->len && STEP(step)->subject == placeholder &&
      STEP(step)->kind == STEP_ENQUEUE) {
    STEP(step)->subject = job;
  }
  jobs_discard(model, placeholder);
}

void jobs_set_referenced(struct model *model, uint32_t job, bool referenced) {
  GArray *toggles = g_hash_table_lookup(model->reference_toggles, GUINT_TO_POINTER(job));
  if (job == 0 || referenced == (toggles == NULL || toggles->len % 2 == 0)) {
    return;
  }
  if (toggles == NULL) {
    toggles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_hash_table_insert(model->reference_toggles, GUINT_TO_POINTER(job), toggles);
  }
  const uint32_t step = model->steps->len;
  g_array_append_val(toggles, step);
}

bool model_job_keeps_alive(const struct model *model, uint32_t step, uint32_t job) {
  const GArray *toggles = g_hash_table_lookup(model->reference_toggles, GUINT_TO_POINTER(job));
  const bool waits_for_promise = JOB(job)->queue == QUEUE_PROMISE && JOB(job)->queued > step;
  return model->run.runtime == RUNTIME_NODE && !waits_for_promise &&
         (toggles == NULL || model_rows_until(toggles, step) % 2 == 0);
}
