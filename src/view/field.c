#include "view/field.h"

#include <string.h>

#include "base/safe_text.h"
#include "view/keys.h"

enum { CONTROL_U = 0x15 };

void field_init(struct field *field, const char *initial) {
  *field = (struct field){.text = g_string_new(NULL)};
  field_insert(field, initial);
}

void field_done(struct field *field) { g_string_free(field->text, TRUE); }

void field_insert(struct field *field, const char *text) {
  const size_t len_bytes = strcspn(text, "\n");
  g_string_insert_len(field->text, (gssize)field->cursor_bytes, text, (gssize)len_bytes);
  field->cursor_bytes += len_bytes;
}

static size_t neighbour(const struct field *field, int direction) {
  const char *text = field->text->str;
  const char *cursor = text + field->cursor_bytes;
  const char *found = direction < 0 ? g_utf8_find_prev_char(text, cursor)
                                    : g_utf8_find_next_char(cursor, text + field->text->len + 1);
  return found != NULL ? (size_t)(found - text) : field->cursor_bytes;
}

static void erase(struct field *field, size_t from_bytes, size_t to_bytes) {
  g_string_erase(field->text, (gssize)from_bytes, (gssize)(to_bytes - from_bytes));
  field->cursor_bytes = from_bytes;
}

bool field_press(struct field *field, uint32_t key) {
  if (key == KEYS_LEFT || key == KEYS_RIGHT) {
    field->cursor_bytes = neighbour(field, key == KEYS_LEFT ? -1 : 1);
  } else if (key == KEYS_HOME || key == KEYS_END) {
    field->cursor_bytes = key == KEYS_HOME ? 0 : field->text->len;
  } else if (key == KEYS_BACKSPACE || key == CONTROL_U) {
    erase(field, key == CONTROL_U ? 0 : neighbour(field, -1), field->cursor_bytes);
  } else if (key == KEYS_DELETE) {
    erase(field, field->cursor_bytes, neighbour(field, 1));
  } else if (g_unichar_validate(key) && !safe_text_is_control(key)) {
    char bytes[7] = {};
    g_unichar_to_utf8(key, bytes);
    field_insert(field, bytes);
  } else {
    return false;
  }
  return true;
}

void field_draw(const struct field *field, struct pen *pen) {
  const char *text = field->text->str;
  const char *cursor = text + field->cursor_bytes;
  const char *end = text + field->text->len;
  const char *first = cursor;
  for (const char *earlier; (earlier = g_utf8_find_prev_char(text, first)) != NULL &&
                            text_fit(earlier, cursor, pen_room(pen) - 2) == cursor;) {
    first = earlier;
  }
  pen_write_bytes(pen, INK_PLAIN, first, cursor);
  if (cursor == end) {
    pen_write(pen, STYLE_SOLID, " ");
    return;
  }
  const char *after = text + neighbour(field, 1);
  pen_write_bytes(pen, STYLE_SOLID, cursor, after);
  pen_write_bytes(pen, INK_PLAIN, after, end);
}
