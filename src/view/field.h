/* One line of text being typed. */
#pragma once

#include <glib.h>

#include "view/pen.h"

struct field {
  GString *text;
  size_t cursor_bytes;
};

void field_init(struct field *field, const char *initial);
void field_done(struct field *field);

/* Inserts the first line of `text`. */
void field_insert(struct field *field, const char *text);

/* Characters, arrows, Home, End, Backspace, Delete and Ctrl-U. False for any other key. */
bool field_press(struct field *field, uint32_t key);

/* Draws the part around the cursor. */
void field_draw(const struct field *field, struct pen *pen);
