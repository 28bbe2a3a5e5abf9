#include "compare/comparison.h"

#include "base/hash.h"
#include "base/messages.h"
#include "explain/excerpt.h"
#include "explain/explain.h"
#include "explain/why.h"

enum { QUOTE_CHARS = 60 };

static uint64_t code_of(const struct model *model, uint32_t id) {
  const struct site *site = model_site(model, id);
  return site->kind == SITE_SCRIPT ? 0
                                   : hash_text(model_file(model, site->file)->text + site->start,
                                               site->end - site->start);
}

/* By its code, not its place, so that two versions of a program can be compared too. A runtime that
 * hides its promise queue also hides where a promise job was scheduled. */
static uint64_t family_of(const struct model *model, uint32_t id) {
  const struct job *job = model_job(model, id);
  return job->function != 0 ? code_of(model, job->function)
                            : hash_pair(1, code_of(model, job->site));
}

/* Twins are told apart by the order in which they were scheduled. */
static void name_callbacks(struct side *side, const uint32_t *rows_by_job) {
  g_autoptr(GHashTable) twins = g_hash_table_new(NULL, NULL);
  for (uint32_t id = 1; id <= model_job_count(side->model); id++) {
    if (rows_by_job[id] != 0) {
      g_array_index(side->callbacks, struct compared_callback, rows_by_job[id] - 1).identity =
          hash_next_twin(twins, family_of(side->model, id));
    }
  }
}

static void list_callbacks(struct side *side) {
  const struct model *model = side->model;
  g_autofree uint32_t *rows_by_job = g_new0(uint32_t, model_job_count(model) + 1);
  side->callbacks = g_array_new(FALSE, FALSE, sizeof(struct compared_callback));
  for (uint32_t i = 0; i < model_step_count(model); i++) {
    const struct step *step = model_step(model, i);
    const bool matters = step->frame != 0 || step->kind == STEP_OUTPUT;
    if (!matters || step->running == 0 || rows_by_job[step->running] != 0) {
      continue;
    }
    struct compared_callback callback = {.job = step->running,
                                         .started = model_job(model, step->running)->started,
                                         .until = model_step_count(model) - 1};
    if (side->callbacks->len > 0) {
      struct compared_callback *last =
          &g_array_index(side->callbacks, struct compared_callback, side->callbacks->len - 1);
      callback.started = MAX(callback.started, last->started + 1);
      last->until = callback.started - 1;
    }
    rows_by_job[step->running] = g_array_append_val(side->callbacks, callback)->len;
  }
  name_callbacks(side, rows_by_job);
}

struct compared_callback side_callback(const struct side *side, uint32_t row) {
  const uint32_t last = model_step_count(side->model) - 1;
  return row < side->callbacks->len ? g_array_index(side->callbacks, struct compared_callback, row)
                                    : (struct compared_callback){.started = last, .until = last};
}

GString *side_text(const struct side *side, uint32_t row) {
  const struct compared_callback callback = side_callback(side, row);
  GString *text = g_string_new(NULL);
  for (uint32_t id = row == 0 ? 1 : model_output_count(side->model, callback.started) + 1;
       id <= model_output_count(side->model, callback.until); id++) {
    const struct output *output = model_output(side->model, id);
    g_string_append_len(text, output->text, output->text_bytes);
  }
  return text;
}

char *side_label(const struct side *side, uint32_t row) {
  const uint32_t id = side_callback(side, row).job;
  const struct job *job = model_job(side->model, id);
  g_autofree char *label = explain_job(side->model, id);
  g_autofree char *bracketed = g_strdup_printf(*label == '[' ? "%s" : "[%s]", label);
  g_autofree char *place = explain_place(side->model, job->site);
  return job->site == 0 ? g_steal_pointer(&bracketed)
                        : message_format("why.placed", "job", bracketed, "place", place);
}

static bool order_differs(const struct comparison *comparison, uint32_t row) {
  return side_callback(&comparison->sides[0], row).identity !=
         side_callback(&comparison->sides[1], row).identity;
}

static bool text_differs(const struct comparison *comparison, uint32_t row) {
  g_autoptr(GString) left = side_text(&comparison->sides[0], row);
  g_autoptr(GString) right = side_text(&comparison->sides[1], row);
  return !g_string_equal(left, right);
}

bool comparison_row_differs(const struct comparison *comparison, uint32_t row) {
  return order_differs(comparison, row) || text_differs(comparison, row);
}

/* Text may differ by times and versions alone, so a difference of order is told first. */
static enum difference find_difference(const struct comparison *comparison, uint32_t *row) {
  for (enum difference kind = DIFFERENCE_ORDER; kind <= DIFFERENCE_TEXT; kind++) {
    for (*row = 0; *row < comparison->rows; ++*row) {
      if ((kind == DIFFERENCE_ORDER ? order_differs : text_differs)(comparison, *row)) {
        return kind;
      }
    }
  }
  const struct run *left = model_run(comparison->sides[0].model);
  const struct run *right = model_run(comparison->sides[1].model);
  const bool same = left->ending == right->ending && left->exit_code == right->exit_code;
  *row = same ? 0 : comparison->rows;
  return same ? DIFFERENCE_NONE : DIFFERENCE_ENDING;
}

static char *join_links(GArray *links) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < links->len; i++) {
    g_string_append(text, i > 0 ? message("label.sentence_gap") : "");
    g_string_append(text, g_array_index(links, struct why_link, i).text);
  }
  g_array_unref(links);
  return g_string_free(text, FALSE);
}

static char *explain_order(const struct side *side, const struct side *other, uint32_t row) {
  const uint32_t job = side_callback(side, row).job;
  if (job == 0) {
    return explain_ending(side->model);
  }
  for (uint32_t later = row + 1; later < side->callbacks->len; later++) {
    if (side_callback(side, later).identity == side_callback(other, row).identity) {
      return join_links(why_job_before(side->model, job, side_callback(side, later).job));
    }
  }
  g_autofree char *start = explain_step(side->model, model_job(side->model, job)->started);
  if (row >= other->callbacks->len ||
      model_job(other->model, side_callback(other, row).job)->housekeeping) {
    return g_steal_pointer(&start);
  }
  g_autofree char *missing = side_label(other, row);
  return message_format("compare.never_runs", "start", start, "job", missing);
}

/* An error that ends a side is the reason for all that it leaves undone. NEVER if none does by
 * then. */
static uint32_t fatal_step(const struct side *side, uint32_t row) {
  for (uint32_t i = side_callback(side, row > 0 ? row - 1 : 0).started;
       i <= side_callback(side, row).until; i++) {
    const struct step *step = model_step(side->model, i);
    if (step->kind == STEP_UNCAUGHT && model_failure(side->model, step->subject)->fatal) {
      return i;
    }
  }
  return NEVER;
}

static char *explain_side(const struct comparison *comparison, int index) {
  const struct side *side = &comparison->sides[index];
  const uint32_t row = comparison->first_row;
  const uint32_t fatal = fatal_step(side, row);
  if (fatal != NEVER) {
    return explain_step(side->model, fatal);
  }
  if (comparison->difference == DIFFERENCE_ORDER) {
    return explain_order(side, &comparison->sides[!index], row);
  }
  if (comparison->difference == DIFFERENCE_ENDING) {
    return explain_ending(side->model);
  }
  g_autoptr(GString) own = side_text(side, row);
  g_autoptr(GString) other = side_text(&comparison->sides[!index], row);
  size_t line = 0;
  for (size_t i = 0; i < MIN(own->len, other->len) && own->str[i] == other->str[i]; i++) {
    line = own->str[i] == '\n' ? i + 1 : line;
  }
  g_autofree char *text = excerpt_text(own->str + line, own->len - line, QUOTE_CHARS);
  return message_format(line < own->len ? "compare.prints" : "compare.prints_no_more", "text",
                        text);
}

struct comparison *comparison_new(char *titles[SIDE_COUNT], struct model *models[SIDE_COUNT]) {
  struct comparison *comparison = g_new0(struct comparison, 1);
  for (int i = 0; i < SIDE_COUNT; i++) {
    comparison->sides[i] = (struct side){.title = titles[i], .model = models[i]};
    list_callbacks(&comparison->sides[i]);
    comparison->rows = MAX(comparison->rows, comparison->sides[i].callbacks->len);
  }
  comparison->difference = find_difference(comparison, &comparison->first_row);
  for (int i = 0; i < SIDE_COUNT && comparison->difference != DIFFERENCE_NONE; i++) {
    comparison->sides[i].reason = explain_side(comparison, i);
  }
  return comparison;
}

void comparison_free(struct comparison *comparison) {
  for (int i = 0; i < SIDE_COUNT; i++) {
    struct side *side = &comparison->sides[i];
    g_free(side->title);
    model_free(side->model);
    g_array_unref(side->callbacks);
    g_free(side->reason);
  }
  g_free(comparison);
}

char *comparison_verdict(const struct comparison *comparison) {
  static const char *const keys[] = {[DIFFERENCE_NONE] = "compare.same",
                                     [DIFFERENCE_ORDER] = "compare.order_differs",
                                     [DIFFERENCE_TEXT] = "compare.text_differs",
                                     [DIFFERENCE_ENDING] = "compare.ending_differs"};
  return message_format(keys[comparison->difference], "number", NUMBER(comparison->first_row + 1));
}
