/* Text inside HTML and SVG. */
#pragma once

#include <glib.h>

/* Appends `text` so that it shows as it is, in an element or a quoted attribute. Newlines and tabs
 * stay; other control characters are spelled out. */
void markup_text(GString *out, const char *text);

/* <ELEMENT>text</ELEMENT>. `element` may go on with attributes. */
void markup_element(GString *out, const char *element, const char *text);
