/* Whatever a program is called, holds or prints, a Markdown parser finds the same structure. */
#include <locale.h>
#include <md4c.h>
#include <string.h>

#include "export/export.h"
#include "record/recorder.h"

struct parsed {
  GString *structure, *text;
};

static int on_block(MD_BLOCKTYPE type, [[maybe_unused]] void *detail, void *data) {
  g_string_append_printf(((struct parsed *)data)->structure, "block%d ", type);
  return 0;
}

static int on_span(MD_SPANTYPE type, [[maybe_unused]] void *detail, void *data) {
  g_string_append_printf(((struct parsed *)data)->structure, "span%d ", type);
  return 0;
}

static int on_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE len_bytes, void *data) {
  struct parsed *parsed = data;
  if (type != MD_TEXT_NORMAL && type != MD_TEXT_CODE) {
    g_string_append_printf(parsed->structure, "text%d ", type);
  }
  g_string_append_len(parsed->text, text, len_bytes);
  return 0;
}

static struct parsed worksheet_with(const char *words) {
  g_autofree char *quoted = g_strescape(words, NULL);
  g_autofree char *source = g_strdup_printf(
      "/*\n%s\n*/ setImmediate({ \"%s\"() { console.log(\"%s\"); } }[\"%s\"]);\nconsole.log(1);\n",
      words, quoted, quoted, quoted);
  g_autofree char *name = g_strconcat(words, ".js", NULL);
  const struct record_options options = {
      .name = name, .path = "sheet.js", .source = source, .stdin_fd = -1};
  struct recording *recording = recorder_run(&options, NULL);
  struct model *model = recording_model(recording, NULL);
  g_autoptr(GString) sheet = g_string_new(NULL);
  g_assert_true(export_worksheet(sheet, &(struct cut){.model = model}, NULL));
  model_free(model);
  recording_free(recording);
  g_assert_null(strpbrk(sheet->str, "\x1b\r"));

  const MD_PARSER parser = {.flags = MD_DIALECT_GITHUB | MD_FLAG_LATEXMATHSPANS,
                            .enter_block = on_block,
                            .leave_block = on_block,
                            .enter_span = on_span,
                            .leave_span = on_span,
                            .text = on_text};
  struct parsed parsed = {g_string_new(NULL), g_string_new(NULL)};
  g_assert_cmpint(md_parse(sheet->str, (MD_SIZE)sheet->len, &parser, &parsed), ==, 0);
  return parsed;
}

static void test_text_stays_text(void) {
  static const struct {
    const char *words, *shown;
  } cases[] = {
      {"<img src=x> &amp; <!--", NULL},
      {"a | b \\| c", NULL},
      {"![x](y) *a* __b__ ~~c~~ $d$", NULL},
      {"1. www.a.test http://a.test", NULL},
      {"# a@b.test `c` #", NULL},
      {"````", NULL},
      {"\x1b[2J\r## Answers", "\\x1b[2J\\r## Answers"},
  };
  const struct parsed plain = worksheet_with("plain");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const struct parsed hostile = worksheet_with(cases[i].words);
    g_assert_cmpstr(hostile.structure->str, ==, plain.structure->str);
    g_autofree char *row = g_strconcat(
        "2", cases[i].shown != NULL ? cases[i].shown : cases[i].words, "setImmediate", NULL);
    g_assert_nonnull(strstr(hostile.text->str, row));
    g_string_free(hostile.structure, TRUE);
    g_string_free(hostile.text, TRUE);
  }
  g_string_free(plain.structure, TRUE);
  g_string_free(plain.text, TRUE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  (void)setlocale(LC_CTYPE, "C.UTF-8");
  g_test_add_func("/worksheet/text-stays-text", test_text_stays_text);
  return g_test_run();
}
