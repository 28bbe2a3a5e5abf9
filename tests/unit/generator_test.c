#include <glib.h>
#include <string.h>

#include "quiz/catalog.h"
#include "quiz/generator.h"

enum { SEEDS = 300 };

static void check_shape(const char *source) {
  g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), <=, 18 + 1);
  for (char **line = lines; *line != NULL; line++) {
    g_assert_cmpuint(strlen(*line), <=, 55);
  }
  char label = 'A';
  for (const char *at = source; (at = strstr(at, "log('")) != NULL; at++) {
    g_assert_cmpint(at[strlen("log('")], ==, label++);
  }
  g_assert_cmpint(label - 'A', >=, 4);
}

static void test_readable_and_varied(void) {
  for (int level = 1; level <= QUIZ_LEVELS; level++) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
      g_assert_true(g_strv_contains(catalog_topics(), generator_topic(seed)));
      char *source = generator_make(seed, level, generator_topic(seed)).source;
      check_shape(source);
      g_hash_table_add(seen, source);
    }
    g_assert_cmpuint(g_hash_table_size(seen), >, SEEDS * 4 / 5);
  }
}

/* People share seeds across machines and versions, so this sum must never change. */
static void test_seeds_are_stable(void) {
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
  for (uint32_t seed = 1; seed <= SEEDS; seed++) {
    g_autofree char *source =
        generator_make(seed, (int)(seed % QUIZ_LEVELS) + 1, generator_topic(seed)).source;
    g_checksum_update(sum, (const guchar *)source, -1);
  }
  g_assert_cmpstr(g_checksum_get_string(sum), ==, "16e1250f5774acd60b6c6c080c45c403");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/generator/readable-and-varied", test_readable_and_varied);
  g_test_add_func("/generator/seeds-are-stable", test_seeds_are_stable);
  return g_test_run();
}
