/* The sentence for each kind of step. */
#include "explain/explain.h"

#include <string.h>

#include "explain/excerpt.h"
#include "explain/words.h"

enum { CODE_CHARS = 56, ERROR_CHARS = 100 };

static const char *statement(struct words *words, const struct step *step) {
  const uint32_t function = model_frame(words->model, step->frame)->function;
  return say(words, "step.statement", "function", words_function(words, function), "place",
             words_place(words, step->site), "code",
             words_keep(words, excerpt_first_line(words->model, step->site, CODE_CHARS)));
}

static const char *call(struct words *words, const struct step *step) {
  const struct frame *frame = model_frame(words->model, step->frame);
  const char *function = words_function(words, step->subject);
  if (frame->caller == 0) {
    return say(words, "step.call_first", "function", function);
  }
  const bool executes =
      strcmp(model_site(words->model, frame->caller_site)->name, "new Promise") == 0;
  const bool is_async = model_site(words->model, step->subject)->kind == SITE_ASYNC_FUNCTION;
  const char *key = executes ? "step.call_executor" : is_async ? "step.call_async" : "step.call";
  return say(words, key, "function", function, "place", words_place(words, frame->caller_site));
}

static const char *frame_change(struct words *words, const struct step *step) {
  const bool yields = model_site(words->model, step->site)->kind == SITE_YIELD;
  const char *key = step->frame != 0 ? "step.return" : "step.return_last";
  if (step->kind == STEP_THROW) {
    const bool rejects = model_site(words->model, step->subject)->kind == SITE_ASYNC_FUNCTION;
    key = rejects ? "step.throw_async" : "step.throw";
  } else if (step->kind == STEP_SUSPEND) {
    key = yields ? "step.yield" : step->frame != 0 ? "step.await" : "step.await_last";
  } else if (step->kind == STEP_RESUME) {
    key = yields ? "step.resume_yield" : "step.resume_await";
  } else if (model_site(words->model, step->subject)->kind == SITE_SCRIPT) {
    key = "step.return_script";
  }
  return say(words, key, "function", words_function(words, step->subject), "place",
             words_place(words, step->site), "caller",
             words_function(words, model_frame(words->model, step->frame)->function));
}

static const char *output(struct words *words, const struct step *step) {
  const struct output *row = model_output(words->model, step->subject);
  const char *key = row->foreign         ? "step.output_foreign"
                    : step->frame != 0   ? "step.output"
                    : step->running != 0 ? "step.output_job"
                                         : "step.output_node";
  return say(words, key, "text", words_quote(words, step->subject), "place",
             words_place(words, step->site), "job", words_job(words, step->running), "stream",
             row->stream == STREAM_STDERR ? "stderr" : "stdout");
}

static const char *enqueue(struct words *words, const struct step *step) {
  uint32_t first = 0;
  uint32_t others = 0;
  for (uint32_t id = step->subject; id != 0; id = model_job(words->model, id)->next_ready) {
    if (step->housekeeping || !model_job(words->model, id)->housekeeping) {
      others += first != 0;
      first = first != 0 ? first : id;
    }
  }
  first = first != 0 ? first : step->subject;
  return words_join(words, words_ready(words, first),
                    others == 0 ? words_ahead(words, first)
                                : say(words, "step.ready_too", "count", NUMBER(others)));
}

static const char *uncaught(struct words *words, const struct step *step) {
  const struct failure *failure = model_failure(words->model, step->subject);
  const char *error =
      words_keep(words, excerpt_text(failure->message, strlen(failure->message), ERROR_CHARS));
  const char *what =
      say(words, failure->from_promise ? "step.unhandled" : "step.uncaught", "error", error);
  const char *hint = words_error_hint(words, failure->message);
  return words_join(
      words, what,
      *hint != '\0' ? hint : words_plain(words, failure->fatal ? "step.fatal" : "step.survived"));
}

static const char *sentence(struct words *words, uint32_t index, bool with_housekeeping) {
  const struct step *step = model_step(words->model, index);
  switch ((enum step_kind)step->kind) {
  case STEP_CALLBACK_START:
    return words_start(words, step->subject);
  case STEP_CALLBACK_END:
    return words_end(words, index, with_housekeeping);
  case STEP_STATEMENT:
    return statement(words, step);
  case STEP_CALL:
    return call(words, step);
  case STEP_FOLD:
    return say(words, "step.fold", "place", words_place(words, step->site));
  case STEP_OUTPUT:
    return output(words, step);
  case STEP_WAIT:
    return words_wait(words, step->subject);
  case STEP_ENQUEUE:
    return enqueue(words, step);
  case STEP_CANCEL:
    return words_cancel(words, step->subject);
  case STEP_PHASE:
    return words_enter_phase(words, index);
  case STEP_POLL_WAIT:
    return words_poll_wait(words, index);
  case STEP_POLL_WOKE:
    return words_poll_woke(words, index);
  case STEP_UNCAUGHT:
    return uncaught(words, step);
  case STEP_EXIT:
    return words_keep(words, explain_ending(words->model));
  default:
    return frame_change(words, step);
  }
}

char *explain_step_among_many(const struct model *model, uint32_t step, bool with_housekeeping,
                              GHashTable *phrasebook) {
  WORDS(words, model);
  words.phrases = phrasebook;
  return g_strdup(sentence(&words, step, with_housekeeping));
}

char *explain_step_in_view(const struct model *model, uint32_t step, bool with_housekeeping) {
  return explain_step_among_many(model, step, with_housekeeping, NULL);
}

char *explain_step(const struct model *model, uint32_t step) {
  return explain_step_in_view(model, step, false);
}
