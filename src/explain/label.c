#include "explain/explain.h"

#include "base/messages.h"
#include "explain/excerpt.h"

char *explain_function(const struct model *model, uint32_t site) {
  const struct site *row = model_site(model, site);
  const struct source_file *file = model_file(model, row->file);
  if (row->kind == SITE_SCRIPT) {
    return g_path_get_basename(file->path);
  }
  return *row->name != '\0'
             ? g_strdup(row->name)
             : excerpt_code(file->text + row->detail_start, row->detail_end - row->detail_start);
}

char *explain_job(const struct model *model, uint32_t job) {
  const struct job *row = model_job(model, job);
  return row->function != 0 ? explain_function(model, row->function)
                            : g_strconcat(row->api, " ", row->detail, NULL);
}

uint64_t explain_job_key(const struct model *model, uint32_t job) {
  return model_job(model, job)->function;
}

char *explain_place(const struct model *model, uint32_t site) {
  return g_strdup_printf("line %u", model_site(model, site)->line);
}

char *explain_waiting(const struct model *model, G_GNUC_UNUSED uint32_t step, uint32_t job) {
  return g_strdup(model_job(model, job)->api);
}

char *explain_step(const struct model *model, uint32_t step) {
  const struct step *row = model_step(model, step);
  static const char *const phases[] = PHASE_NAMES;
  static const char *const kinds[] = {"start",     "end",      "statement", "call",  "return",
                                      "throw",     "suspend",  "resume",    "fold",  "output",
                                      "wait",      "enqueue",  "cancel",    "phase", "poll wait",
                                      "poll woke", "uncaught", "exit"};
  const bool of_job =
      row->kind <= STEP_CALLBACK_END || (row->kind >= STEP_WAIT && row->kind <= STEP_CANCEL);
  g_autofree char *label = of_job ? explain_job(model, row->subject) : g_strdup(phases[row->phase]);
  return g_strconcat(kinds[row->kind], " ", label, NULL);
}

char *explain_ending(const struct model *model) {
  static const char *const endings[] = ENDING_NAMES;
  return g_strdup(endings[model_run(model)->ending]);
}

char *explain_failure_to_start(const struct model *model) {
  const struct run *run = model_run(model);
  if (run->syntax_error.file != 0) {
    return g_strdup_printf("%s:%u: %s", model_file(model, run->syntax_error.file)->path,
                           run->syntax_error.line, run->syntax_error.message);
  }
  return run->ending == ENDING_FAILED ? g_strdup(run->detail) : NULL;
}

char *explain_duration(uint64_t duration_us) {
  return g_strdup_printf("%.1f ms", (double)duration_us / 1000);
}
