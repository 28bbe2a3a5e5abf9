#include <locale.h>
#include <string.h>

#include "view/field.h"
#include "view/keys.h"
#include "view/lexer.h"
#include "view/pen.h"

static void assert_written(const char *text, int cols, const char *expected) {
  struct grid *grid = grid_new(cols, 1);
  struct pen pen = pen_at(grid, grid_rect(grid), 0);
  pen_write(&pen, INK_PLAIN, text);
  g_autofree char *shown = g_strchomp(grid_text(grid));
  g_assert_cmpstr(shown, ==, expected);
  grid_free(grid);
}

static void assert_wrapped(const char *text, int cols, const char *expected) {
  g_autoptr(GPtrArray) rows = text_rows(text, cols);
  g_ptr_array_add(rows, NULL);
  g_autofree char *joined = g_strjoinv("|", (char **)rows->pdata);
  g_assert_cmpstr(joined, ==, expected);
}

static void test_measure_and_clip(void) {
  g_assert_cmpint(text_width("a中e\u0301\t\033"), ==, 1 + 2 + 1 + 2 + 4);
  assert_written("abcde", 5, "abcde");
  assert_written("abcdef", 5, "abcd…");
  assert_written("中文字", 4, "中…");
  assert_written("e\u0301\u0302\u0303", 9, "e\u0301\u0302\\u0303");
  assert_written("\033[2J\n\xff", 20, "\\x1b[2J\\n\ufffd");
}

static void test_ascii_locale(void) {
  g_assert_nonnull(setlocale(LC_CTYPE, "C"));
  assert_written("▶ 中 · …", 20, "> \\u4e2d - ...");
  assert_written("abcdefg", 6, "abc...");
  g_assert_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
}

static void test_wrap(void) {
  assert_wrapped("one two three\n\nfour", 7, "one two|three||four");
  assert_wrapped("abcdefgh", 3, "abc|def|gh");
  assert_wrapped("  process.nextTick(f);", 19, "  process.nextTick(|f);");
  assert_wrapped("先同步，后异步", 6, "先同|步，后|异步");
  assert_wrapped("中文", 1, "中|文");
}

static void test_overwriting_half_a_character(void) {
  struct grid *grid = grid_new(6, 1);
  struct pen pen = pen_at(grid, grid_rect(grid), 0);
  pen_write(&pen, INK_PLAIN, "一二三");
  pen.x = 1;
  pen_write(&pen, INK_PLAIN, "四");
  g_autofree char *shown = grid_text(grid);
  g_assert_cmpstr(shown, ==, " 四 三\n");
  grid_free(grid);
}

static void test_boxes_join(void) {
  struct grid *grid = grid_new(5, 3);
  grid_box(grid, (struct rect){0, 0, 3, 3}, INK_PLAIN);
  grid_box(grid, (struct rect){2, 0, 3, 2}, INK_PLAIN);
  g_autofree char *shown = grid_text(grid);
  g_assert_cmpstr(shown, ==, "╭─┬─╮\n│ ├─╯\n╰─╯\n");
  grid_free(grid);
}

static void assert_coloured(const char *source, const char *expected) {
  static const char letters[] = {[INK_PLAIN] = '.',
                                 [INK_KEYWORD] = 'k',
                                 [INK_STRING] = 's',
                                 [INK_NUMBER] = 'n',
                                 [INK_COMMENT] = 'c'};
  const size_t len_bytes = strlen(source);
  g_autofree uint8_t *inks = g_malloc0(len_bytes + 1);
  lexer_colour(source, len_bytes, inks);
  for (size_t i = 0; i < len_bytes; i++) {
    inks[i] = (uint8_t)letters[inks[i]];
  }
  g_assert_cmpstr((char *)inks, ==, expected);
}

static void test_lexer(void) {
  assert_coloured("let a = 1.5 // x", "kkk.....nnn.cccc");
  assert_coloured("p.catch(null)", "........nnnn.");
  assert_coloured("a / b / 'c\\''", "........sssss");
  assert_coloured("x = /[/']/ + 1", "....ssssss...n");
  assert_coloured("i++ / 2 / j", "......n....");
  assert_coloured("`a${ {b: `c`} }d` + e", "ssss.....sss..sss....");
  assert_coloured("'open\nif", "sssss.kk");
  assert_coloured("/* open", "ccccccc");
  assert_coloured("`\\", "ss");
}

static void test_field(void) {
  static const uint32_t keys[] = {KEYS_LEFT,      KEYS_BACKSPACE, 0x6587,    KEYS_END,
                                  KEYS_RIGHT,     KEYS_DELETE,    KEYS_HOME, KEYS_LEFT,
                                  KEYS_BACKSPACE, KEYS_DELETE};
  struct field field;
  field_init(&field, "a中b\nignored");
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_assert_true(field_press(&field, keys[i]));
  }
  g_assert_false(field_press(&field, KEYS_ESCAPE));
  g_assert_cmpstr(field.text->str, ==, "文b");
  field_done(&field);
}

static void test_every_key_has_one_action(void) {
  for (enum action action = 0; action < ACTION_COUNT; action++) {
    const struct binding *binding = &bindings[action];
    const uint32_t keys[] = {binding->key, binding->reverse_key, binding->last_key};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
      g_assert_cmpint(keys_action(keys[i], &(int){0}), ==, keys[i] != 0 ? action : ACTION_NONE);
    }
    g_assert_cmpstr(keys_description(action), !=, "");
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
  g_test_add_func("/text/measure-and-clip", test_measure_and_clip);
  g_test_add_func("/text/ascii-locale", test_ascii_locale);
  g_test_add_func("/text/wrap", test_wrap);
  g_test_add_func("/grid/half-a-character", test_overwriting_half_a_character);
  g_test_add_func("/grid/boxes-join", test_boxes_join);
  g_test_add_func("/lexer/colours", test_lexer);
  g_test_add_func("/field/editing", test_field);
  g_test_add_func("/keys/one-action-each", test_every_key_has_one_action);
  return g_test_run();
}
