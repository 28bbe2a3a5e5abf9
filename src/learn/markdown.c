#include "learn/markdown.h"

#include <md4c.h>
#include <string.h>

struct reader {
  const char *source_end;
  const char *counted; /* `line` is the line of this place */
  uint32_t line;
  GPtrArray *blocks;
  struct block *open; /* takes the text that comes */
  bool placed;        /* `open` has its line */
  GString *text;      /* of the span that is being read */
  bool soft_break;
  gunichar last_character;
  unsigned style;
  uint32_t quotes;
  GArray *next_numbers; /* for each open list; 0 for bullets */
};

static void span_clear(void *span) { g_free(((struct span *)span)->text); }

static void block_free(void *data) {
  struct block *block = data;
  g_array_unref(block->spans);
  g_free(block->info);
  g_free(block);
}

static void end_span(struct reader *reader) {
  if (reader->open != NULL && reader->text->len > 0) {
    const struct span span = {.text = g_strdup(reader->text->str),
                              .style = reader->style,
                              .cell = MAX(reader->open->cells, 1) - 1};
    g_array_append_val(reader->open->spans, span);
    g_string_truncate(reader->text, 0);
  }
}

static struct block *begin_block(struct reader *reader, enum block_kind kind) {
  end_span(reader);
  struct block *block = g_new(struct block, 1);
  *block = (struct block){.kind = kind,
                          .line = reader->line,
                          .depth = reader->next_numbers->len,
                          .quoted = reader->quotes > 0,
                          .info = g_strdup(""),
                          .spans = g_array_new(FALSE, FALSE, sizeof(struct span))};
  g_array_set_clear_func(block->spans, span_clear);
  g_ptr_array_add(reader->blocks, block);
  reader->placed = reader->soft_break = false;
  return reader->open = block;
}

/* md4c gives no positions, but most text that it hands over points into the source. */
static void note_place(struct reader *reader, const char *text) {
  if ((uintptr_t)text < (uintptr_t)reader->counted ||
      (uintptr_t)text >= (uintptr_t)reader->source_end) {
    return;
  }
  for (; reader->counted < text; reader->counted++) {
    reader->line += *reader->counted == '\n';
  }
  if (!reader->placed) {
    reader->open->line = reader->line;
    reader->placed = true;
  }
}

static void begin_item(struct reader *reader) {
  uint32_t *next = &g_array_index(reader->next_numbers, uint32_t, reader->next_numbers->len - 1);
  begin_block(reader, BLOCK_ITEM)->number = *next;
  *next += *next > 0;
}

static void begin_code(struct reader *reader, const MD_ATTRIBUTE *info) {
  struct block *block = begin_block(reader, BLOCK_CODE);
  if (info->size > 0) {
    g_free(block->info);
    block->info = g_strndup(info->text, info->size);
    note_place(reader, info->text);
  }
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
  struct reader *reader = data;
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    const uint32_t first = type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *)detail)->start : 0;
    g_array_append_val(reader->next_numbers, first);
  } else if (type == MD_BLOCK_LI) {
    begin_item(reader);
  } else if (type == MD_BLOCK_P && (reader->open == NULL || reader->placed)) {
    begin_block(reader, BLOCK_PARAGRAPH);
  } else if (type == MD_BLOCK_H) {
    begin_block(reader, BLOCK_HEADING)->level = ((MD_BLOCK_H_DETAIL *)detail)->level;
  } else if (type == MD_BLOCK_CODE) {
    begin_code(reader, &((MD_BLOCK_CODE_DETAIL *)detail)->info);
  } else if (type == MD_BLOCK_TR) {
    begin_block(reader, BLOCK_ROW);
  } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
    reader->open->header = type == MD_BLOCK_TH;
    reader->open->cells++;
  }
  reader->quotes += type == MD_BLOCK_QUOTE;
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, [[maybe_unused]] void *detail, void *data) {
  struct reader *reader = data;
  end_span(reader);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    g_array_set_size(reader->next_numbers, reader->next_numbers->len - 1);
  }
  reader->quotes -= type == MD_BLOCK_QUOTE;
  if (type != MD_BLOCK_TH && type != MD_BLOCK_TD) {
    reader->open = NULL;
  }
  return 0;
}

static void settle_break(struct reader *reader, gunichar next) {
  if (reader->soft_break && !(g_unichar_iswide(reader->last_character) && g_unichar_iswide(next))) {
    g_string_append_c(reader->text, ' ');
  }
  reader->soft_break = false;
}

static int toggle_span(MD_SPANTYPE type, [[maybe_unused]] void *detail, void *data) {
  struct reader *reader = data;
  settle_break(reader, type == MD_SPAN_CODE ? 'a' : reader->last_character);
  end_span(reader);
  reader->style ^= type == MD_SPAN_CODE     ? SPAN_CODE
                   : type == MD_SPAN_STRONG ? SPAN_STRONG
                   : type == MD_SPAN_EM     ? SPAN_EMPHASIS
                                            : 0;
  return 0;
}

static int take_text(MD_TEXTTYPE type, const char *text, MD_SIZE len_bytes, void *data) {
  struct reader *reader = data;
  if (reader->open == NULL) {
    begin_block(reader, BLOCK_PARAGRAPH); /* what follows code in an item of a tight list */
  }
  if (type == MD_TEXT_SOFTBR) {
    reader->soft_break = true;
  } else if (len_bytes > 0) {
    note_place(reader, text);
    settle_break(reader, g_utf8_get_char(text));
    g_string_append_len(reader->text, text, len_bytes);
    reader->last_character = g_utf8_get_char(g_utf8_prev_char(text + len_bytes));
  }
  return 0;
}

GPtrArray *markdown_parse(const char *text) {
  static const MD_PARSER parser = {
      .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
      .enter_block = enter_block,
      .leave_block = leave_block,
      .enter_span = toggle_span,
      .leave_span = toggle_span,
      .text = take_text,
  };
  const size_t len_bytes = strlen(text);
  g_autoptr(GString) span_text = g_string_new(NULL);
  g_autoptr(GArray) next_numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  struct reader reader = {.source_end = text + len_bytes,
                          .counted = text,
                          .line = 1,
                          .blocks = g_ptr_array_new_with_free_func(block_free),
                          .text = span_text,
                          .next_numbers = next_numbers};
  md_parse(text, (MD_SIZE)len_bytes, &parser, &reader);
  return reader.blocks;
}

char *block_text(const struct block *block) {
  GString *out = g_string_new(NULL);
  for (uint32_t index = 0; index < block->spans->len; index++) {
    g_string_append(out, block_span(block, index)->text);
  }
  return g_string_free(out, FALSE);
}
