#include "race/hints.h"

#include <string.h>

#include "race/moves.h"
#include "race/race.h"

static bool source_matches(const struct model *model, const char *pattern) {
  bool found = false;
  for (uint32_t id = 1; !found && id <= model_file_count(model); id++) {
    found = g_regex_match_simple(pattern, model_file(model, id)->text, G_REGEX_RAW, 0);
  }
  return found;
}

bool hints_reads_clock(const struct model *model) {
  return source_matches(model, "\\b(Date|performance|hrtime|uptime|console\\.time)\\b");
}

static uint32_t statement_around(const struct model *model, uint32_t call) {
  uint32_t id = call;
  while (id != 0 && (model_site(model, id)->kind != SITE_STATEMENT ||
                     model_site(model, id)->end < model_site(model, call)->end)) {
    id--;
  }
  return id;
}

bool hints_aborts(const struct model *model) {
  g_autofree bool *calls_abort = g_new0(bool, model_site_count(model) + 1);
  for (uint32_t id = 1; id <= model_site_count(model); id++) {
    const struct site *site = model_site(model, id);
    if (site->kind == SITE_CALL && strstr(site->name, "abort") != NULL) {
      calls_abort[statement_around(model, id)] = true;
    }
  }
  bool found = false;
  for (uint32_t i = 0; !found && i < model_step_count(model); i++) {
    const struct step *step = model_step(model, i);
    found = (step->kind == STEP_STATEMENT && calls_abort[step->site]) ||
            (step->kind == STEP_CALLBACK_START &&
             g_str_equal(model_job(model, step->subject)->api, "timeout"));
  }
  return found;
}

bool hints_has_worker(const struct model *model) {
  bool found = false;
  for (uint32_t id = 1; !found && id <= model_job_count(model); id++) {
    found = g_str_equal(model_job(model, id)->detail, "WORKER");
  }
  return found;
}

static bool has_long_trip(const struct model *model) {
  bool found = false;
  for (uint32_t id = 1; !found && id <= model_pool_trip_count(model); id++) {
    const struct pool_trip *trip = model_pool_trip(model, id);
    found = trip->finished != NEVER && trip->finished_us - trip->started_us >= LONG_TRIP_US;
  }
  return found;
}

/* What Node takes to shut down is measured too, but decides nothing. */
static bool has_stall(const struct model *model) {
  bool found = false;
  for (uint32_t id = 1; !found && id <= model_stall_count(model); id++) {
    const struct stall *stall = model_stall(model, id);
    found = stall->measured_us >= US_PER_MS && stall->step + 1 < model_step_count(model);
  }
  return found;
}

bool hints_is_measured(const struct model *model) {
  return has_stall(model) || has_long_trip(model);
}

/* They may share a position in one file. */
static bool has_overlapping_reads(const struct model *model) {
  uint32_t busy_until = 0;
  for (uint32_t id = 1; id <= model_job_count(model); id++) {
    const struct job *job = model_job(model, id);
    if (job->kind == JOB_POOL &&
        (g_str_equal(job->api, "read") || g_str_equal(job->api, "readv"))) {
      if (job->created < busy_until) {
        return true;
      }
      busy_until = job->started;
    }
  }
  return false;
}

unsigned hints_gaps(const struct model *model, bool lacks_input) {
  const bool outside = hints_has_worker(model) || (model_run(model)->effects & ~EFFECT_FILE) != 0;
  const bool measured = hints_is_measured(model);
  const bool random = source_matches(model, "\\b(Math\\.random|randomInt)\\b");
  const bool input = lacks_input && source_matches(model, "\\bstdin\\b|\\bread\\w*\\(0\\b");
  const bool writes = (model_run(model)->effects & EFFECT_FILE) != 0;
  const bool files = (writes && model_pool_trip_count(model) > 0) || has_overlapping_reads(model);
  return (files ? RACE_GAP_FILES : 0) | (outside ? RACE_GAP_OUTSIDE : 0) |
         (measured ? RACE_GAP_MEASURED : 0) | (random ? RACE_GAP_RANDOM : 0) |
         (input ? RACE_GAP_INPUT : 0);
}

bool hints_may_race(const struct model *model) {
  bool found = false;
  for (uint32_t id = 1; !found && id <= model_job_count(model); id++) {
    const struct job *job = model_job(model, id);
    found = !job->housekeeping && (job->queue == QUEUE_TIMERS || job->queue == QUEUE_POLL);
  }
  return found;
}
