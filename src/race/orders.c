#include "race/orders.h"

#include "base/messages.h"
#include "race/reason.h"

struct write {
  uint64_t writer;   /* the place in the program that wrote it */
  uint64_t callback; /* the identity of the job that was running */
  uint64_t text;
  uint64_t words;   /* the text without its numbers */
  uint64_t numbers; /* those, in any order */
};

/* What one sequence of callbacks printed. */
struct sample {
  uint64_t sequence;
  GArray *writes;
  struct race_order order;
  char *usual_reason;
};

struct orders {
  bool prints_times, asked_for_control;
  bool overlooked_times;
  GPtrArray *samples;
  GHashTable *noisy; /* writers seen to print different text in one and the same sequence */
};

static void order_done(struct race_order *order) {
  g_string_free(order->stdout_text, TRUE);
  g_string_free(order->console_text, TRUE);
  g_free(order->schedule);
  g_free(order->reason);
}

static void sample_free(void *data) {
  struct sample *sample = data;
  g_array_unref(sample->writes);
  order_done(&sample->order);
  g_free(sample->usual_reason);
  g_free(sample);
}

struct orders *orders_new(bool prints_times) {
  struct orders *orders = g_new(struct orders, 1);
  *orders = (struct orders){.prints_times = prints_times,
                            .samples = g_ptr_array_new_with_free_func(sample_free),
                            .noisy = g_hash_table_new(NULL, NULL)};
  return orders;
}

void orders_free(struct orders *orders) {
  if (orders != NULL) {
    g_ptr_array_unref(orders->samples);
    g_hash_table_unref(orders->noisy);
    g_free(orders);
  }
}

static struct write read_write(const char *text, size_t len_bytes) {
  struct write write = {.text = hash_text(text, len_bytes)};
  for (size_t at = 0, end; at < len_bytes; at = end) {
    const bool is_number = g_ascii_isdigit(text[at]);
    end = at + 1;
    while (end < len_bytes &&
           (g_ascii_isdigit(text[end]) || (is_number && text[end] == '.')) == is_number) {
      end++;
    }
    const uint64_t part = hash_text(text + at, end - at);
    write.numbers += is_number ? part : 0;
    write.words = hash_pair(write.words, is_number ? 0 : part);
  }
  return write;
}

static struct sample *sample_new(const struct timeline *run, const struct attempt *attempt) {
  const struct model *model = run->model;
  struct sample *sample = g_new(struct sample, 1);
  *sample = (struct sample){.sequence = timeline_sequence(run),
                            .writes = g_array_new(FALSE, FALSE, sizeof(struct write)),
                            .order = {.stdout_text = g_string_new(""),
                                      .console_text = g_string_new(""),
                                      .exit_code = model_run(model)->exit_code,
                                      .schedule = schedule_token(&attempt->schedule),
                                      .likelihood = RACE_USUAL,
                                      .step = NEVER,
                                      .usual_step = NEVER}};
  for (uint32_t id = 1; id <= model_output_count(model, model_step_count(model) - 1); id++) {
    const struct output *output = model_output(model, id);
    g_string_append_len(sample->order.console_text, output->text, output->text_bytes);
    if (output->stream == STREAM_STDOUT) {
      g_string_append_len(sample->order.stdout_text, output->text, output->text_bytes);
    }
    const struct step *step = model_step(model, output->step);
    struct write write = read_write(output->text, output->text_bytes);
    write.writer = output->foreign ? 0 : hash_pair(0, model_site(model, step->site)->start);
    write.callback = output->foreign ? 0 : g_array_index(run->identities, uint64_t, step->running);
    g_array_append_val(sample->writes, write);
  }
  return sample;
}

static const struct write *write_of(const struct sample *sample, uint32_t i) {
  return &g_array_index(sample->writes, struct write, i);
}

/* Whether, wherever their text differs, the same line wrote it in the same callback. */
static bool same_writers(const struct sample *a, const struct sample *b) {
  bool same = a->writes->len == b->writes->len;
  for (uint32_t i = 0; same && i < a->writes->len; i++) {
    same = write_of(a, i)->text == write_of(b, i)->text ||
           (write_of(a, i)->writer == write_of(b, i)->writer &&
            write_of(a, i)->callback == write_of(b, i)->callback);
  }
  return same;
}

static bool same_write(const struct orders *orders, const struct write *a, const struct write *b) {
  if (a->text == b->text) {
    return true;
  }
  /* The same numbers in another order are no times. */
  const bool times = orders->prints_times && a->words == b->words && a->numbers != b->numbers;
  return times || g_hash_table_contains(orders->noisy, HASH_KEY(a->writer));
}

static bool same_order(const struct orders *orders, const struct sample *a,
                       const struct sample *b) {
  bool same = same_writers(a, b);
  for (uint32_t i = 0; same && i < a->writes->len; i++) {
    same = same_write(orders, write_of(a, i), write_of(b, i));
  }
  return a->order.exit_code == b->order.exit_code &&
         (same || g_string_equal(a->order.console_text, b->order.console_text));
}

static void learn_noise(struct orders *orders, const struct sample *a, const struct sample *b) {
  for (uint32_t i = 0; i < a->writes->len; i++) {
    if (write_of(a, i)->text != write_of(b, i)->text) {
      g_hash_table_add(orders->noisy, HASH_KEY(write_of(a, i)->writer));
    }
  }
}

bool orders_add(struct orders *orders, const struct timeline *run, const struct timeline *usual,
                const struct attempt *attempt) {
  struct sample *sample = sample_new(run, attempt);
  if (orders->samples->len > 0) {
    reason_fill(&sample->order, &sample->usual_reason, run, usual, attempt);
  }
  bool doubtful = false;
  for (uint32_t i = 0; i < orders->samples->len; i++) {
    struct sample *known = orders->samples->pdata[i];
    const bool same_sequence = known->sequence == sample->sequence;
    if (same_sequence && same_writers(known, sample)) {
      learn_noise(orders, known, sample);
    }
    const bool same = same_sequence || same_order(orders, known, sample);
    orders->overlooked_times |=
        same && !same_sequence && orders->prints_times &&
        !g_string_equal(known->order.console_text, sample->order.console_text);
    if (same && (same_sequence || known->order.likelihood <= sample->order.likelihood)) {
      const bool likelier = sample->order.likelihood < known->order.likelihood;
      orders->samples->pdata[i] = likelier ? sample : known;
      sample_free(likelier ? known : sample);
      return false;
    }
    doubtful |= !same && same_writers(known, sample);
  }
  g_ptr_array_add(orders->samples, sample);
  doubtful &= !orders->asked_for_control;
  orders->asked_for_control |= doubtful;
  return doubtful;
}

void orders_clear_result(struct race_result *result) {
  for (uint32_t i = 0; i < result->order_count; i++) {
    order_done(&result->orders[i]);
  }
  g_clear_pointer(&result->orders, g_free);
  result->order_count = 0;
}

static GString *copy_text(const GString *text) {
  return g_string_new_len(text->str, (gssize)text->len);
}

/* One sample for each order, the likeliest first. */
static GPtrArray *choose_samples(const struct orders *orders) {
  GPtrArray *chosen = g_ptr_array_new();
  for (enum race_likelihood level = RACE_USUAL; level <= RACE_STALL; level++) {
    for (uint32_t i = 0; i < orders->samples->len; i++) {
      struct sample *sample = orders->samples->pdata[i];
      bool is_new = sample->order.likelihood == level;
      for (uint32_t j = 0; is_new && j < chosen->len; j++) {
        is_new = !same_order(orders, chosen->pdata[j], sample);
      }
      if (is_new) {
        g_ptr_array_add(chosen, sample);
      }
    }
  }
  return chosen;
}

void orders_publish(const struct orders *orders, struct race_result *result) {
  orders_clear_result(result);
  result->gaps |= orders->overlooked_times ? RACE_GAP_TIMES : 0;
  g_autoptr(GPtrArray) chosen = choose_samples(orders);
  result->orders = g_new(struct race_order, chosen->len);
  for (uint32_t i = 0; i < chosen->len; i++) {
    const struct sample *sample = chosen->pdata[i];
    struct race_order *order = &result->orders[result->order_count++];
    *order = sample->order;
    order->stdout_text = copy_text(order->stdout_text);
    order->console_text = copy_text(order->console_text);
    order->schedule = g_strdup(order->schedule);
    order->reason = g_strdup(i > 0 ? order->reason : message("race.reason_only_found"));
    struct race_order *first = result->orders;
    if (order->usual_step < first->step) {
      first->step = first->usual_step = order->usual_step;
      g_free(first->reason);
      first->reason = g_strdup(sample->usual_reason);
    }
  }
}
