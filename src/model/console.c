/* What the program wrote, as valid text. */
#include <string.h>

#include "model/internal.h"

/* A write can end in the middle of a character; those bytes wait for the next one. */
static size_t whole_characters_bytes(const GString *bytes) {
  const char *end = bytes->str + bytes->len;
  const char *last = g_utf8_find_prev_char(bytes->str, end);
  const bool partial =
      last != NULL && *last != '\0' && g_utf8_get_char_validated(last, end - last) == (gunichar)-2;
  return partial ? (size_t)(last - bytes->str) : bytes->len;
}

/* As g_utf8_make_valid, but NUL stays. */
static void append_valid(GString *out, const char *bytes, size_t len_bytes) {
  for (const char *end = bytes + len_bytes; bytes < end;) {
    const char *invalid = NULL;
    const bool all_valid = g_utf8_validate_len(bytes, end - bytes, &invalid);
    g_string_append_len(out, bytes, invalid - bytes);
    if (!all_valid) {
      g_string_append_unichar(out, *invalid == '\0' ? 0 : 0xfffd);
    }
    bytes = all_valid ? end : invalid + 1;
  }
}

static const char *keep(struct model *model, const char *text, size_t len_bytes) {
  return g_string_chunk_insert_len(model->texts, text, (gssize)len_bytes);
}

/* Keeps the whole characters written so far, and stores their length. */
static const char *keep_written(struct model *model, const struct event *event,
                                uint32_t *len_bytes) {
  GString *bytes = model->partial_character[event->output_event.stream];
  if (bytes->len == 0 && g_utf8_validate_len(event->text, event->text_bytes, NULL)) {
    *len_bytes = event->text_bytes;
    return keep(model, event->text, event->text_bytes);
  }
  g_string_append_len(bytes, event->text, event->text_bytes);
  const size_t whole_bytes = whole_characters_bytes(bytes);
  g_autoptr(GString) text = g_string_sized_new(whole_bytes);
  append_valid(text, bytes->str, whole_bytes);
  g_string_erase(bytes, 0, (gssize)whole_bytes);
  *len_bytes = (uint32_t)text->len;
  return keep(model, text->str, text->len);
}

bool console_feed(struct model *model, const struct event *event) {
  const uint32_t stream = event->output_event.stream;
  if (stream != STREAM_STDOUT && stream != STREAM_STDERR) {
    return false;
  }
  uint32_t text_bytes;
  const char *text = keep_written(model, event, &text_bytes);
  const bool foreign = event->output_event.foreign != 0;
  if (!foreign) {
    callbacks_enter_program(model, 0);
  }
  const struct output output = {.step = model_add_step(model, STEP_OUTPUT, model->outputs->len),
                                .stream = stream,
                                .foreign = foreign,
                                .text = text,
                                .text_bytes = text_bytes,
                                .lines_before = model->output_lines};
  *NEW_ROW(model->outputs, struct output) = output;
  const char *end = text + text_bytes;
  for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++) {
    model->output_lines++;
  }
  return true;
}

/* A character that was never completed shows as one that is damaged. */
void console_finish(struct model *model) {
  static const char replacement[] = "\xef\xbf\xbd";
  for (uint32_t stream = STREAM_STDOUT; stream <= STREAM_STDERR; stream++) {
    if (model->partial_character[stream]->len > 0) {
      g_string_truncate(model->partial_character[stream], 0);
      console_feed(model, &(struct event){.output_event = {.stream = stream, .foreign = true},
                                          .text = replacement,
                                          .text_bytes = sizeof replacement - 1});
    }
  }
}
