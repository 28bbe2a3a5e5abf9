#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "record/input.h"
#include "record/input_text.h"

static void assert_cleaned(const char *text, const char *wanted) {
  g_autofree char *clean = input_text_clean(text, strlen(text), "a.js", NULL);
  g_assert_cmpstr(clean, ==, wanted);
}

static void assert_refused(const char *bytes, size_t len_bytes, const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_null(input_text_clean(bytes, len_bytes, "a.js", &error));
  g_assert_nonnull(strstr(error->message, words));
}

static void test_line_ends(void) {
  assert_cleaned("\uFEFF#!node\r\na\r\rb\n\r\n", "#!node\na\n\nb\n\n");
  assert_cleaned("", "");
}

static void test_fences(void) {
  assert_cleaned("```js\na;\n```", "\na;\n");
  assert_cleaned("\uFEFFIt's `a`:\r\n\r\n```js title=\"a\"\r\na;\r\n``` \r\nDone.", "\n\n\na;\n");
  assert_cleaned("1. Run\n   ```\n   a;\n   ```\n", "\n\n   a;\n");
  assert_cleaned("````\n/*\n```\n*/\n````\n", "\n/*\n```\n*/\n");
  assert_cleaned("\n```js\nnever(closed);\n", "\n\nnever(closed);\n");
  assert_cleaned("```js\n#!/usr/bin/env node\na;\n```\n", "\n\na;\n");
  assert_cleaned("```js\n/* a */\n```\n", "\n/* a */\n");
  assert_cleaned("For `src/*.js` and \\`:\n```\na;\n```\n", "\n\na;\n");
  assert_cleaned("```\n```\n", "\n");
}

static void test_not_fences(void) {
  const char *programs[] = {
      "/*\n```js\na;\n```\n*/\nb;\n",
      "/* one */ /`/; /*\n```\n/* a\n```\n*/\n",
      "/*\n```\nsrc/*\n*/\n",
      "// ```js\na;\n// ```\n",
      "tag`\n```\n```\n`;\n",
      "a = `\n\\`\\`\\`js\nb\n\\`\\`\\`\n`;\n",
      "a = '\\\n```\\\n';\n/*\n```\n*/\n",
      "only(the, end);\n```\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    assert_cleaned(programs[i], programs[i]);
  }
}

static void test_encodings(void) {
  assert_refused("a\0;\0", 4, "line 1 holds a NUL byte");
  assert_refused("a\r\n\r\n'\xc4\xe3\xba\xc3'", 11, "line 3 is not UTF-8");
  assert_refused("\n\xe4\xbd", 3, "line 2 is not UTF-8");
}

static void test_gutters(void) {
  const char *pasted[] = {"1 | a();\n2 | b();\n", " 9 | a();\r\n10 |\r\n11|b();",
                          "Run:\n```js\n1 | a();\n\n2 | b();\n```\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(pasted); i++) {
    assert_refused(pasted[i], strlen(pasted[i]), "a.js: The line numbers");
  }
  const char *programs[] = {"1 | 2", "1 | a;\n4 | b;\n", "flags =\n1 |\n2 | 4;\n",
                            "1 | a;\n2 | b;\nc;\n", "1;\n2;\n"};
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    assert_cleaned(programs[i], programs[i]);
  }
}

static void assert_source(const char *text, const char *source) {
  g_autofree char *path = NULL;
  g_assert_true(g_close(g_file_open_tmp(NULL, &path, NULL), NULL));
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  struct input *input = input_open(path, NULL);
  const struct record_options options = input_record_options(input, (struct record_options){0});
  g_assert_cmpstr(options.name, ==, strrchr(path, '/') + 1);
  g_assert_cmpstr(options.path, ==, path);
  g_assert_cmpstr(options.source, ==, source);
  input_free(input);
  g_assert_cmpint(g_remove(path), ==, 0);
}

static void test_source_only_when_changed(void) {
  assert_source("\ta;", NULL);
  assert_source("", NULL);
  assert_source("a;\r", "a;\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/input/line-ends", test_line_ends);
  g_test_add_func("/input/fences", test_fences);
  g_test_add_func("/input/not-fences", test_not_fences);
  g_test_add_func("/input/encodings", test_encodings);
  g_test_add_func("/input/gutters", test_gutters);
  g_test_add_func("/input/source-only-when-changed", test_source_only_when_changed);
  return g_test_run();
}
