#include "export/page_prose.h"

#include "base/messages.h"
#include "export/markup.h"

static void append_span(GString *out, const struct span *span) {
  static const struct {
    unsigned style;
    const char *element;
  } elements[] = {{SPAN_STRONG, "strong"}, {SPAN_EMPHASIS, "em"}, {SPAN_CODE, "code"}};
  for (size_t i = 0; i < G_N_ELEMENTS(elements); i++) {
    if (span->style & elements[i].style) {
      g_string_append_printf(out, "<%s>", elements[i].element);
    }
  }
  markup_text(out, span->text);
  for (size_t i = G_N_ELEMENTS(elements); i-- > 0;) {
    if (span->style & elements[i].style) {
      g_string_append_printf(out, "</%s>", elements[i].element);
    }
  }
}

void page_spans(GString *out, const struct block *block) {
  for (uint32_t i = 0; i < block->spans->len; i++) {
    append_span(out, block_span(block, i));
  }
}

static void append_row(GString *out, const struct block *row) {
  g_string_append(out, "<tr>");
  for (uint32_t cell = 0, i = 0; cell < row->cells; cell++) {
    g_string_append(out, row->header ? "<th>" : "<td>");
    for (; i < row->spans->len && block_span(row, i)->cell == cell; i++) {
      append_span(out, block_span(row, i));
    }
  }
  g_string_append_c(out, '\n');
}

/* The blocks are flat, so a list item is a paragraph that is indented and marked. */
static void append_block(GString *out, const struct block *block) {
  const char *element = block->kind == BLOCK_CODE      ? "pre"
                        : block->kind == BLOCK_HEADING ? "h3"
                                                       : "p";
  g_string_append_printf(out, "<%s%s", element, block->quoted ? " class=\"quote\"" : "");
  if (block->depth > 0) {
    g_string_append_printf(out, " style=\"--depth:%u\"", block->depth);
  }
  if (block->kind == BLOCK_ITEM) {
    g_string_append_printf(out, " data-mark=\"%s%s\"",
                           block->number > 0 ? NUMBER(block->number) : "",
                           block->number > 0 ? "." : "•");
  }
  g_string_append_c(out, '>');
  page_spans(out, block);
  g_string_append_printf(out, "</%s>\n", element);
}

void page_prose(GString *out, const GPtrArray *blocks) {
  for (guint i = 0; i < blocks->len; i++) {
    const struct block *block = blocks->pdata[i];
    if (block->kind != BLOCK_ROW) {
      append_block(out, block);
      continue;
    }
    g_string_append(out, block->header ? "<table>" : "");
    append_row(out, block);
    const struct block *next = i + 1 < blocks->len ? blocks->pdata[i + 1] : NULL;
    const bool goes_on = next != NULL && next->kind == BLOCK_ROW && !next->header;
    g_string_append(out, goes_on ? "" : "</table>\n");
  }
}

void page_program(GString *out, const char *source) {
  g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
  g_string_append(out, "<pre class=\"program\">");
  for (char **line = lines; *line != NULL && (**line != '\0' || line[1] != NULL); line++) {
    markup_element(out, "span", *line);
  }
  g_string_append(out, "</pre>\n");
}
