/* One JSON object a step. Whatever depends on the source alone is made once and copied after. */
#include <string.h>

#include "base/safe_text.h"
#include "explain/explain.h"
#include "export/put.h"
#include "export/trace.h"

static const char *const phase_names[] = PHASE_NAMES;
static const char *const ending_names[] = ENDING_NAMES;
static const char *const stream_names[] = STREAM_NAMES;

static const char *const step_names[] = {
    [STEP_CALLBACK_START] = "start",
    [STEP_CALLBACK_END] = "end",
    [STEP_STATEMENT] = "statement",
    [STEP_CALL] = "call",
    [STEP_RETURN] = "return",
    [STEP_THROW] = "throw",
    [STEP_SUSPEND] = "suspend",
    [STEP_RESUME] = "resume",
    [STEP_FOLD] = "fold",
    [STEP_OUTPUT] = "output",
    [STEP_WAIT] = "wait",
    [STEP_ENQUEUE] = "enqueue",
    [STEP_CANCEL] = "cancel",
    [STEP_PHASE] = "phase",
    [STEP_POLL_WAIT] = "pollWait",
    [STEP_POLL_WOKE] = "pollWoke",
    [STEP_UNCAUGHT] = "uncaught",
    [STEP_EXIT] = "exit",
};

static const char *const queue_names[] = {
    [QUEUE_NEXT_TICK] = "nextTick", [QUEUE_PROMISE] = "promise", [QUEUE_TIMERS] = "timers",
    [QUEUE_PENDING] = "pending",    [QUEUE_POLL] = "poll",       [QUEUE_CHECK] = "check",
    [QUEUE_CLOSE] = "close",        [QUEUE_WAITING] = "waiting", [QUEUE_NONE] = "none",
    [QUEUE_TASK] = "task",          [QUEUE_FRAME] = "frame",     [QUEUE_IDLE] = "idle",
};

static const char *const job_names[] = {
    [JOB_SCRIPT] = "script",       [JOB_LISTENER] = "listener",   [JOB_TICK] = "tick",
    [JOB_MICROTASK] = "microtask", [JOB_REACTION] = "reaction",   [JOB_AWAIT] = "await",
    [JOB_ADOPT] = "adopt",         [JOB_ENGINE] = "engine",       [JOB_TIMEOUT] = "timeout",
    [JOB_INTERVAL] = "interval",   [JOB_IMMEDIATE] = "immediate", [JOB_POOL] = "pool",
    [JOB_REQUEST] = "request",     [JOB_HANDLE] = "handle",       [JOB_IO] = "io",
    [JOB_CLOSE] = "close",         [JOB_MESSAGE] = "message",     [JOB_FETCH] = "fetch",
    [JOB_EVENT] = "event",         [JOB_FRAME] = "frame",         [JOB_IDLE] = "idle",
};

enum fragment_kind { FRAGMENT_FRAME, FRAGMENT_JOB };

static inline void put_word(GString *out, const char *prefix, const char *word) {
  put(out, prefix);
  put(out, "\"");
  put(out, word);
  put(out, "\"");
}

static void put_flag(GString *out, const char *prefix, bool value) {
  put(out, prefix);
  put(out, value ? "true" : "false");
}

/* Escapes more than JSON demands: nothing that could steer a terminal is left. */
static void put_text(GString *out, const char *prefix, const char *text, size_t len_bytes) {
  put(out, prefix);
  put(out, "\"");
  const char *run = text;
  const char *end = text + len_bytes;
  while (text < end) {
    const gunichar code = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char(text);
    const char *next = g_utf8_next_char(text);
    if (code == '"' || code == '\\' || safe_text_is_control(code)) {
      put_bytes(out, run, (size_t)(text - run));
      char escape[8] = {'\\', *text};
      if (code == '\n') {
        escape[1] = 'n';
      } else if (code != '"' && code != '\\') {
        (void)g_snprintf(escape, sizeof escape, "\\u%04x", code);
      }
      put(out, escape);
      run = next;
    }
    text = next;
  }
  put_bytes(out, run, (size_t)(end - run));
  put(out, "\"");
}

static void put_string(GString *out, const char *prefix, const char *text) {
  put_text(out, prefix, text, strlen(text));
}

static void put_taken(GString *out, const char *prefix, char *text) {
  put_string(out, prefix, text);
  g_free(text);
}

static void put_file_and_line(const struct model *model, uint32_t site, GString *out) {
  put_string(out, ",\"file\":", model_file(model, model_site(model, site)->file)->path);
  put_number(out, ",\"line\":", model_site(model, site)->line);
}

/* The name, if there is a function, and the place, if there is a site. Each begins with a comma. */
static const GString *frame_fields(struct trace *trace, uint32_t function, uint32_t site) {
  const uint32_t key[] = {FRAGMENT_FRAME, function, site};
  GString *fields = trace_fragment(trace, key, sizeof key);
  if (fields->len == 0) {
    if (function != 0) {
      put_taken(fields, ",\"name\":", explain_function(trace->model, function));
    }
    if (site != 0) {
      put_file_and_line(trace->model, site, fields);
    }
  }
  return fields;
}

static void put_frame(struct trace *trace, uint32_t function, uint32_t site, GString *out) {
  const GString *fields = frame_fields(trace, function, site);
  put_bytes(out, fields->str, fields->len);
}

static void put_stack(struct trace *trace, const struct step *step, GString *out) {
  put(out, ",\"stack\":[");
  uint32_t site = step->site;
  for (uint32_t id = step->frame; id != 0;) {
    const struct frame *frame = model_frame(trace->model, id);
    const GString *fields =
        frame_fields(trace, frame->function, site != 0 ? site : frame->function);
    put(out, id == step->frame ? "{" : ",{");
    put_bytes(out, fields->str + 1, fields->len - 1);
    put(out, "}");
    site = frame->caller_site;
    id = frame->caller;
  }
  put(out, "]");
}

static void put_output(struct trace *trace, uint32_t index, GString *out) {
  const struct step *step = model_step(trace->model, index);
  const struct output *output = model_output(trace->model, step->subject);
  const enum queue queue = model_job(trace->model, step->running)->queue;
  const bool in_microtask = step->running != 0 && queue <= QUEUE_PROMISE;
  put_word(out, ",\"microtask\":", queue_names[in_microtask ? queue : QUEUE_NONE]);
  put_word(out, ",\"stream\":", stream_names[output->stream]);
  put_text(out, ",\"text\":", output->text, output->text_bytes);
  put_stack(trace, step, out);
  const bool in_page = model_run(trace->model)->runtime == RUNTIME_BROWSER;
  for (enum queue each = 0; each < (in_page ? QUEUE_WAITING : QUEUE_TASK); each++) {
    put_word(out, each == 0 ? ",\"queues\":{" : ",", queue_names[each]);
    put_number(out, ":", model_queue_length(trace->model, index, each, false));
  }
  put(out, output->foreign ? "},\"foreign\":true" : "}");
}

/* Only a job that has started has a label: before that it would depend on how far the recording
 * has run ahead, and equal runs must give equal traces. */
static void put_job(struct trace *trace, const char *prefix, uint32_t id, bool started,
                    GString *out) {
  const struct job *job = model_job(trace->model, id);
  const uint64_t key[] = {FRAGMENT_JOB | (uint64_t)job->kind << 8 | (uint64_t)job->site << 32,
                          started ? explain_job_key(trace->model, id) : 0, (uintptr_t)job->api,
                          (uintptr_t)job->detail, started};
  GString *fields = trace_fragment(trace, key, sizeof key);
  if (fields->len == 0) {
    put_word(fields, ",\"type\":", job_names[job->kind]);
    if (started) {
      put_taken(fields, ",\"label\":", explain_job(trace->model, id));
    }
    if (*job->api != '\0') {
      put_string(fields, ",\"api\":", job->api);
    }
    if (job->site != 0) {
      put_file_and_line(trace->model, job->site, fields);
    }
  }
  put_number(out, prefix, id);
  put_bytes(out, fields->str, fields->len);
}

static void put_ready_jobs(struct trace *trace, uint32_t first, GString *out) {
  put(out, ",\"jobs\":[");
  const char *prefix = "{\"job\":";
  for (uint32_t id = first; id != 0; id = model_job(trace->model, id)->next_ready) {
    const struct job *job = model_job(trace->model, id);
    if (trace->housekeeping || !job->housekeeping) {
      put_job(trace, prefix, id, false, out);
      put_word(out, ",\"queue\":", queue_names[job->queue]);
      put(out, "}");
      prefix = ",{\"job\":";
    }
  }
  put(out, "]");
}

static void put_exit(const struct model *model, GString *out) {
  const struct run *run = model_run(model);
  put_number(out, ",\"exitCode\":", (uint32_t)run->exit_code);
  put_flag(out, ",\"truncated\":", run->ending != ENDING_EXITED && run->ending != ENDING_SIGNAL);
  put_word(out, ",\"ending\":", ending_names[run->ending]);
  put_taken(out, ",\"reason\":", explain_ending(model));
}

static void put_particulars(struct trace *trace, uint32_t index, GString *out) {
  const struct model *model = trace->model;
  const struct step *step = model_step(model, index);
  switch ((enum step_kind)step->kind) {
  case STEP_CALLBACK_START:
    put_job(trace, ",\"job\":", step->subject, true, out);
    put_word(out, ",\"queue\":", queue_names[model_job(model, step->subject)->queue]);
    put_number(out, ",\"timeUs\":", step->time_us);
    break;
  case STEP_CALLBACK_END:
  case STEP_CANCEL:
    put_number(out, ",\"job\":", step->subject);
    if (model_frames_missed(model, index) > 0) {
      put_number(out, ",\"framesMissed\":", model_frames_missed(model, index));
    }
    break;
  case STEP_STATEMENT:
  case STEP_FOLD:
    put_frame(trace, 0, step->site, out);
    break;
  case STEP_CALL:
    put_frame(trace, step->subject, step->subject, out);
    break;
  case STEP_RETURN:
  case STEP_THROW:
    put_frame(trace, step->subject, 0, out);
    break;
  case STEP_SUSPEND:
  case STEP_RESUME:
    put_frame(trace, step->subject, step->site, out);
    break;
  case STEP_OUTPUT:
    put_output(trace, index, out);
    break;
  case STEP_WAIT:
    put_job(trace, ",\"job\":", step->subject, false, out);
    put(out, model_job(model, step->subject)->clamped ? ",\"clamped\":true" : "");
    break;
  case STEP_ENQUEUE:
    put_ready_jobs(trace, step->subject, out);
    break;
  case STEP_PHASE:
    put_number(out, ",\"turn\":", step->turn);
    put_number(out, ",\"timeUs\":", step->time_us);
    break;
  case STEP_POLL_WAIT:
    if (model_poll_wait(model, step->subject)->bounded) {
      put_number(out, ",\"timeoutMs\":", model_poll_wait(model, step->subject)->timeout_ms);
    }
    break;
  case STEP_POLL_WOKE:
    put_number(out, ",\"timeUs\":", step->time_us);
    put_flag(out, ",\"skipped\":", model_poll_wait(model, step->subject)->skipped);
    put_ready_jobs(trace, model_poll_wait(model, step->subject)->first_ready, out);
    break;
  case STEP_UNCAUGHT:
    put_string(out, ",\"message\":", model_failure(model, step->subject)->message);
    put_flag(out, ",\"fromPromise\":", model_failure(model, step->subject)->from_promise);
    put_stack(trace, step, out);
    break;
  case STEP_EXIT:
    put_exit(model, out);
    break;
  }
}

void trace_json_step(struct trace *trace, uint32_t step, GString *out) {
  const struct step *row = model_step(trace->model, step);
  put_word(out, "{\"kind\":", step_names[row->kind]);
  put_number(out, ",\"step\":", step);
  put_word(out, ",\"phase\":", phase_names[row->phase]);
  put_particulars(trace, step, out);
  put(out, row->housekeeping ? ",\"housekeeping\":true}\n" : "}\n");
}
