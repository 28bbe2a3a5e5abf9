/* The program's text, and the places and names in it. */
#include <string.h>

#include "model/internal.h"

/* How many bytes end the line here, if any. These are V8's line breaks. */
static uint32_t line_break_bytes(const char *at) {
  if (at[0] == '\r' || at[0] == '\n') {
    return at[0] == '\r' && at[1] == '\n' ? 2 : 1;
  }
  return at[0] == '\xe2' && at[1] == '\x80' && (at[2] == '\xa8' || at[2] == '\xa9') ? 3 : 0;
}

static void index_lines(struct source_file *file) {
  GArray *starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  uint32_t offset = 0;
  g_array_append_val(starts, offset);
  while (offset < file->text_bytes) {
    const uint32_t break_bytes = line_break_bytes(file->text + offset);
    offset += MAX(break_bytes, 1);
    if (break_bytes > 0 && offset < file->text_bytes) {
      g_array_append_val(starts, offset);
    }
  }
  file->line_count = starts->len;
  g_array_append_val(starts, offset);
  file->line_starts = (uint32_t *)g_array_free(starts, FALSE);
}

static void index_utf16_units(GArray *byte_offsets, const char *text) {
  g_array_set_size(byte_offsets, 0);
  if (g_str_is_ascii(text)) {
    return;
  }
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
    const uint32_t both_units[] = {at - text, at - text};
    g_array_append_vals(byte_offsets, both_units, g_utf8_get_char(at) > 0xffff ? 2 : 1);
  }
}

static void add_file(struct model *model, const struct event *event) {
  struct source_file file = {.path = model_string(model, event->file_event.path),
                             .text = model_keep_text(model, event),
                             .is_module = event->file_event.is_module != 0};
  file.text_bytes = (uint32_t)strlen(file.text);
  index_lines(&file);
  index_utf16_units(model->byte_offsets, file.text);
  *NEW_ROW(model->files, struct source_file) = file;
}

/* The agent counts in UTF-16 units, within the newest file. */
static uint32_t byte_offset(const struct model *model, uint64_t units) {
  const uint32_t text_bytes = model_file(model, model_file_count(model))->text_bytes;
  if (model->byte_offsets->len == 0) {
    return (uint32_t)MIN(units, text_bytes);
  }
  return units < model->byte_offsets->len ? g_array_index(model->byte_offsets, uint32_t, units)
                                          : text_bytes;
}

uint32_t source_file_line(const struct source_file *file, uint32_t offset) {
  uint32_t low = 1;
  for (uint32_t high = file->line_count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (file->line_starts[middle] <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static bool add_site(struct model *model, const struct event *event) {
  const typeof(event->site_event) *raw = &event->site_event;
  const uint32_t file = model_file_count(model);
  if (file == 0 || raw->kind >= SITE_COUNT) {
    return false;
  }
  const char *name = model_string(model, raw->name);
  const struct site site = {
      .kind = raw->kind,
      .file = file,
      .line = source_file_line(model_file(model, file), byte_offset(model, raw->anchor)),
      .start = byte_offset(model, raw->start),
      .end = byte_offset(model, (uint64_t)raw->start + raw->length),
      .name = name,
      .detail_start = byte_offset(model, raw->detail_start),
      .detail_end = byte_offset(model, (uint64_t)raw->detail_start + raw->detail_length),
      .watch = raw->watch,
      .makes_promise = g_str_has_prefix(name, "Promise.") || strcmp(name, "new Promise") == 0};
  *NEW_ROW(model->sites, struct site) = site;
  return true;
}

static bool note_syntax_error(struct model *model, const struct event *event) {
  const uint32_t file = event->syntax_error_event.file;
  if (file == 0 || file != model_file_count(model)) {
    return false;
  }
  const uint32_t offset = byte_offset(model, event->syntax_error_event.offset);
  model->run.syntax_error.file = file;
  model->run.syntax_error.offset = offset;
  model->run.syntax_error.line = source_file_line(model_file(model, file), offset);
  model->run.syntax_error.message = model_keep_text(model, event);
  return true;
}

bool sources_feed(struct model *model, const struct event *event) {
  switch (event->kind) {
  case EVENT_STRING:
    g_ptr_array_add(model->strings, (char *)model_keep_text(model, event));
    return true;
  case EVENT_FILE:
    add_file(model, event);
    return true;
  case EVENT_SITE:
    return add_site(model, event);
  default:
    return note_syntax_error(model, event);
  }
}
