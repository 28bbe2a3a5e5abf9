#include "learn/markdown.h"

/* Each block as "LINE KIND DEPTH NUMBER INFO:" and its spans as "[STYLE CELL TEXT]". */
static void assert_blocks(const char *text, const char *expected) {
  g_autoptr(GPtrArray) blocks = markdown_parse(text);
  g_autoptr(GString) out = g_string_new(NULL);
  for (guint index = 0; index < blocks->len; index++) {
    const struct block *block = blocks->pdata[index];
    const char kind = "phicr"[block->kind];
    g_string_append_printf(out, "%u %c%u%u%s:", block->line, kind, block->depth, block->number,
                           block->info);
    for (guint at = 0; at < block->spans->len; at++) {
      const struct span *span = block_span(block, at);
      g_string_append_printf(out, "[%u%u %s]", span->style, span->cell, span->text);
    }
    g_string_append_c(out, '|');
  }
  g_assert_cmpstr(out->str, ==, expected);
}

static void test_lines_and_styles(void) {
  assert_blocks("# T\n\none\n`two` **b**\n\n```js module\n\n  a;\n```\n",
                "1 h00:[00 T]|3 p00:[00 one ][10 two][00  ][20 b]|6 c00js module:[00 \n  a;\n]|");
}

static void test_lists(void) {
  assert_blocks("- a\n  - b\n- c\n", "1 i10:[00 a]|2 i20:[00 b]|3 i10:[00 c]|");
  assert_blocks("2. a\n\n   more\n3. b\n", "1 i12:[00 a]|3 p10:[00 more]|4 i13:[00 b]|");
}

static void test_table(void) {
  assert_blocks("| a | b |\n|---|---|\n| | `d` |\n", "1 r00:[00 a][01 b]|3 r00:[11 d]|");
}

static void test_chinese_lines_join(void) {
  assert_blocks("事件\n循环\nloop", "1 p00:[00 事件循环 loop]|");
}

static void test_html_stays_text(void) { assert_blocks("<b>x</b>", "1 p00:[00 <b>x</b>]|"); }

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/markdown/lines-and-styles", test_lines_and_styles);
  g_test_add_func("/markdown/lists", test_lists);
  g_test_add_func("/markdown/table", test_table);
  g_test_add_func("/markdown/chinese-lines-join", test_chinese_lines_join);
  g_test_add_func("/markdown/html-stays-text", test_html_stays_text);
  return g_test_run();
}
