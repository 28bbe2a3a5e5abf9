/* Why one output came before another, in a few sentences. */
#include "explain/why.h"

#include "explain/order.h"
#include "explain/why_links.h"
#include "explain/words.h"

static bool has_twin(struct words *words, const struct ruling *ruling, uint32_t job) {
  const uint32_t others[] = {ruling->first, ruling->second, ruling->rival, ruling->earlier_first,
                             ruling->earlier_second};
  for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
    if (others[i] != 0 && others[i] != job &&
        model_job(words->model, others[i])->site == model_job(words->model, job)->site &&
        g_str_equal(words_job(words, others[i]), words_job(words, job))) {
      return true;
    }
  }
  return false;
}

/* A label with the line that scheduled it, or with its number where even that is not enough. */
static const char *placed(struct words *words, const struct ruling *ruling, uint32_t job) {
  const struct job *row = model_job(words->model, job);
  if (row->number != 0 && has_twin(words, ruling, job)) {
    return say_of(words, job, "why.numbered", "number", NUMBER(row->number));
  }
  return row->site != 0 ? say_of(words, job, "why.placed") : words_job(words, job);
}

static const char *at_ms(struct words *words, uint64_t ms) {
  return words_keep(words, g_strdup_printf("%s ms", NUMBER(ms)));
}

static const char *statement(struct words *words, const struct ruling *ruling) {
  const struct model *model = words->model;
  const struct job *first = model_job(model, ruling->first);
  const uint32_t other = ruling->rival == ruling->first ? ruling->second : ruling->rival;
  const struct job *rival = model_job(model, other);
  const char *text =
      say(words, ruling->key, "a", placed(words, ruling, ruling->first), "b",
          placed(words, ruling, other), "a_cause", placed(words, ruling, ruling->earlier_first),
          "b_cause", placed(words, ruling, ruling->earlier_second), "queue",
          words_queue(words, first->queue), "a_phase", words_phase(queue_phase(first->queue)),
          "b_phase", words_phase(queue_phase(rival->queue)), "a_due", at_ms(words, first->due_ms),
          "b_due", at_ms(words, rival->due_ms), "delay", NUMBER(first->delay_ms), "time",
          words_duration(words, model_step(model, ruling->step)->time_us));
  if (ruling->rival != ruling->first &&
      (rival->queue == QUEUE_NONE || first->queue == QUEUE_NONE)) {
    return words_join(words, text,
                      words_start(words, rival->queue == QUEUE_NONE ? other : ruling->first));
  }
  return text;
}

static void add_ruling(struct words *words, GArray *links, const struct ruling *ruling) {
  const struct model *model = words->model;
  if (ruling->rival != ruling->second && ruling->rival != ruling->first) {
    const struct job *second = model_job(model, ruling->second);
    const uint32_t began = model_job(model, ruling->first)->started;
    why_links_add(links,
                  say(words, second->created > began ? "why.not_scheduled" : "why.still_pending",
                      "a", placed(words, ruling, ruling->first), "b",
                      placed(words, ruling, ruling->second), "rival",
                      placed(words, ruling, ruling->rival)),
                  began, second->site, ruling->second);
  }
  const uint32_t site = model_step(model, ruling->step)->site;
  why_links_add(links, statement(words, ruling), ruling->step,
                site != 0 ? site : model_job(model, ruling->first)->site, ruling->first);
}

static bool goes_back(const struct model *model, const struct ruling *ruling) {
  return ruling->earlier_first != 0 && model_job(model, ruling->earlier_first)->started <
                                           model_job(model, ruling->earlier_second)->started;
}

/* First in, first out only hands on an earlier order, so the ruling that began it is told too. */
static void add_rulings(struct words *words, GArray *links, uint32_t first, uint32_t second) {
  const struct ruling nearest = order_rule(words->model, first, second);
  add_ruling(words, links, &nearest);
  struct ruling root = nearest;
  uint32_t hops = 0;
  while (goes_back(words->model, &root)) {
    const struct ruling earlier = order_rule(words->model, root.earlier_first, root.earlier_second);
    if (earlier.rival == earlier.first) {
      break;
    }
    root = earlier;
    hops++;
  }
  if (hops > 0) {
    why_links_add(links,
                  say(words, hops == 1 ? "why.goes_back" : "why.goes_far_back", "a",
                      placed(words, &root, root.first), "b", placed(words, &root, root.second)),
                  model_job(words->model, root.first)->started,
                  model_job(words->model, root.first)->site, root.first);
    add_ruling(words, links, &root);
  }
  if (root.by_timing) {
    why_links_add(links, message(root.by_outside ? "why.timing_unless" : "why.timing"), NEVER, 0,
                  0);
  }
}

static void add_writer(struct words *words, GArray *links, uint32_t output) {
  const uint32_t step = model_output(words->model, output)->step;
  const uint32_t job = why_writer_of(words->model, output);
  why_links_add(links,
                say(words, "why.printed_by", "text", words_quote(words, output), "job",
                    words_job(words, job), "origin",
                    words_keep(words, why_output_briefly(words->model, output))),
                step, model_step(words->model, step)->site, job);
}

GArray *why_before(const struct model *model, uint32_t output, uint32_t other_output) {
  WORDS(words, model);
  GArray *links = why_links_new();
  const uint32_t early = MIN(output, other_output);
  const uint32_t late = MAX(output, other_output);
  const uint32_t first = why_writer_of(model, early);
  const uint32_t second = why_writer_of(model, late);
  const uint32_t step = model_output(model, early)->step;
  const char *key = early == late               ? "why.same_write"
                    : first == 0 || second == 0 ? "why.outside"
                    : first == second           ? "why.same_callback"
                    : model_job(model, first)->started > model_job(model, second)->started
                        ? "why.nested"
                        : NULL;
  if (key != NULL) {
    why_links_add(links,
                  say(&words, key, "job", words_job(&words, first), "a", words_quote(&words, early),
                      "b", words_quote(&words, late)),
                  step, model_step(model, step)->site, first);
    return links;
  }
  add_writer(&words, links, early);
  add_writer(&words, links, late);
  add_rulings(&words, links, first, second);
  return links;
}

GArray *why_job_before(const struct model *model, uint32_t first, uint32_t second) {
  WORDS(words, model);
  GArray *links = why_links_new();
  add_rulings(&words, links, first, second);
  return links;
}

bool why_is_by_timing(const struct model *model, uint32_t first, uint32_t second) {
  return order_rule(model, first, second).by_timing;
}
