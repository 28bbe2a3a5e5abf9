/* A lesson's Markdown as HTML. */
#pragma once

#include <glib.h>

#include "learn/markdown.h"

void page_prose(GString *out, const GPtrArray *blocks);

/* The words of one block, without an element around them. */
void page_spans(GString *out, const struct block *block);

/* A program, with its lines numbered. */
void page_program(GString *out, const char *source);
