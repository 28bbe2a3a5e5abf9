#include "quiz/generator.h"

#include <glib.h>
#include <string.h>

#include "quiz/catalog.h"

/* What the code pane holds at 80x24. */
enum { MAX_LINES = 18, MAX_COLS = 55, MAX_DEPTH = 2 };

/* In a template, $ is a line that prints, # is any statement, @ is a callback and ~ is a delay.
 * A deck names templates by their letters. */
static const char *const templates[128] = {
    ['l'] = "$",
    ['z'] = "setTimeout(@, 0);",
    ['t'] = "setTimeout(@, ~);",
    ['i'] = "setImmediate(@);",
    ['n'] = "process.nextTick(@);",
    ['q'] = "queueMicrotask(@);",
    ['p'] = "Promise.resolve().then(@);",
    ['c'] = "Promise.resolve()\n  .then(@)\n  .then(@);",
    ['x'] = "new Promise((resolve) => {\n  resolve();\n  $\n}).then(@);",
    ['r'] = "Promise.resolve()\n  .then(() => Promise.resolve())\n  .then(@);",
    ['f'] = "Promise.resolve()\n  .finally(@)\n  .then(@);",
    ['a'] = "(async () => {\n  #\n  await null;\n  #\n})();",
    ['b'] = "(async () => {\n  await null;\n  $\n  await null;\n  #\n})();",
    ['w'] = "(async () => {\n  await new Promise(setImmediate);\n  #\n})();",
    ['d'] = "(async () => {\n  $\n})().then(@);",
    ['e'] = "Promise.reject(new Error())\n  .then(@)\n  .catch(@);",
    ['g'] = "(async () => {\n  $\n  throw new Error();\n})().catch(@);",
    ['h'] = "Promise.reject(new Error())\n  .catch(@)\n  .then(@);",
};

struct deck {
  const char *topic;
  const char *musts; /* each is among the outermost statements */
  const char *cards[QUIZ_LEVELS];
  const char *frame; /* a template in which * is those statements; NULL for just them */
  bool is_module;
};

/* Only the deck for races may mix a timer of 0 ms with an immediate outside an I/O callback. */
static const struct deck decks[] = {
    {"timers", "tz", .cards = {"lzt", "lzttp", "lzttpq"}},
    {"microtasks", "pz", .cards = {"lqpx", "lqpxz", "lqpxcz"}},
    {"next-tick", "np", .cards = {"lnqz", "lnnpqz", "lnnpqca"}},
    {"promises", "c", .cards = {"lpcx", "lpcxq", "pcrrfx"}},
    {"async-await", "a", .cards = {"lpz", "lpabdz", "lcabdn"}},
    {"phases", "ii", .cards = {"lnpt", "linpt", "linpwt"}},
    {"io", "zi", .cards = {"lnp", "lnpq", "lnpqa"},
     .frame = "require('fs').stat('.', () => {\n  *\n});"},
    {"races", "zi", .cards = {"lnp", "lnpq", "lnpqa"}},
    {"modules", "np", .cards = {"lqi", "lnqi", "lnqca"},
     .frame = "// This file is an ES module.\n*", .is_module = true},
    {"errors", "e", .cards = {"lpz", "lpghz", "lcghn"}},
};

static const struct {
  int min_prints, max_prints;
  int statements; /* outermost ones */
  int depth;      /* how deep callbacks nest */
} levels[QUIZ_LEVELS] = {{4, 5, 4, 0}, {6, 7, 4, 1}, {8, 10, 4, MAX_DEPTH}};

struct writer {
  GRand *random;
  GString *out;
  const char *cards;
  char *outermost; /* the letters of the outermost statements */
  int max_depth, prints;
};

/* Only the generator's raw numbers are used: they are the Mersenne Twister's, in every GLib. */
static uint32_t draw(struct writer *writer, size_t count) {
  return g_rand_int(writer->random) % (uint32_t)count;
}

static char draw_card(struct writer *writer) {
  return writer->cards[draw(writer, strlen(writer->cards))];
}

static void write_template(struct writer *writer, const char *template, int depth, int indent);

static void write_print(struct writer *writer) {
  g_string_append_printf(writer->out, "console.log('%c')", 'A' + writer->prints++ % 26);
}

static void write_callback(struct writer *writer, int depth, int indent) {
  static const char *const blocks[] = {"() => {\n  $\n  %\n}", "() => {\n  %\n  $\n}",
                                       "() => {\n  %\n  %\n}"};
  if (depth < writer->max_depth && draw(writer, 2) == 0) {
    write_template(writer, blocks[draw(writer, G_N_ELEMENTS(blocks))], depth, indent);
  } else {
    g_string_append(writer->out, "() => ");
    write_print(writer);
  }
}

static void write_card(struct writer *writer, char card, int depth, int indent) {
  write_template(writer, templates[(int)card], depth, indent);
}

static void write_line_break(struct writer *writer, int indent) {
  g_string_append_printf(writer->out, "\n%*s", indent, "");
}

static void write_outermost(struct writer *writer, int indent) {
  for (const char *card = writer->outermost; *card != '\0'; card++) {
    if (card != writer->outermost) {
      write_line_break(writer, indent);
    }
    write_card(writer, *card, 0, indent);
  }
}

/* % is a statement that does more than print. */
static void write_template(struct writer *writer, const char *template, int depth, int indent) {
  /* No two sums of these are equal unless their parts are. */
  static const char *const delays[] = {"100", "250"};
  int line_indent = indent;
  for (const char *at = template; *at != '\0'; at++) {
    const bool nests =
        *at == '%' || (*at == '#' && depth < writer->max_depth && draw(writer, 3) == 0);
    if (nests) {
      char card;
      while ((card = draw_card(writer)) == 'l') {
      }
      write_card(writer, card, depth + 1, line_indent);
    } else if (*at == '$' || *at == '#') {
      write_print(writer);
      g_string_append_c(writer->out, ';');
    } else if (*at == '@') {
      write_callback(writer, depth, line_indent);
    } else if (*at == '~') {
      g_string_append(writer->out, delays[draw(writer, G_N_ELEMENTS(delays))]);
    } else if (*at == '*') {
      write_outermost(writer, line_indent);
    } else if (*at == '\n') {
      write_line_break(writer, indent);
      line_indent = indent + (int)strspn(at + 1, " ");
    } else {
      g_string_append_c(writer->out, *at);
    }
  }
}

static char *deal(struct writer *writer, const struct deck *deck, int count) {
  GString *hand = g_string_new(deck->musts);
  g_string_append_c(hand, 'l');
  while ((int)hand->len < count) {
    g_string_append_c(hand, draw_card(writer));
  }
  for (size_t left = hand->len; left > 1; left--) {
    const uint32_t other = draw(writer, left);
    const char card = hand->str[other];
    hand->str[other] = hand->str[left - 1];
    hand->str[left - 1] = card;
  }
  return g_string_free(hand, FALSE);
}

static bool fits(const char *source) {
  g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    if (strlen(*line) > MAX_COLS) {
      return false;
    }
  }
  return g_strv_length(lines) <= MAX_LINES;
}

static const struct deck *find_deck(const char *topic) {
  for (size_t i = 0; i < G_N_ELEMENTS(decks); i++) {
    if (strcmp(decks[i].topic, topic) == 0) {
      return &decks[i];
    }
  }
  return NULL;
}

bool generator_has_topic(const char *topic) { return find_deck(topic) != NULL; }

char *generator_topics(void) {
  GString *list = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(decks); i++) {
    g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", decks[i].topic);
  }
  return g_string_free(list, FALSE);
}

const char *generator_topic(uint32_t seed) { return decks[seed % G_N_ELEMENTS(decks)].topic; }

struct generated generator_make(uint32_t seed, int level, const char *topic) {
  const struct deck *deck = find_deck(topic);
  const guint32 key[] = {seed, (guint32)level, (guint32)(deck - decks)};
  g_autoptr(GRand) random = g_rand_new_with_seed_array(key, G_N_ELEMENTS(key));
  struct writer writer = {.random = random,
                          .out = g_string_new(NULL),
                          .cards = deck->cards[level - 1],
                          .max_depth = levels[level - 1].depth};
  do {
    g_string_truncate(writer.out, 0);
    writer.prints = 0;
    writer.outermost = deal(&writer, deck, levels[level - 1].statements + (int)draw(&writer, 2));
    write_template(&writer, deck->frame != NULL ? deck->frame : "*", 0, 0);
    g_free(writer.outermost);
  } while (writer.prints < levels[level - 1].min_prints ||
           writer.prints > levels[level - 1].max_prints || !fits(writer.out->str));
  return (struct generated){.source = g_string_free(g_string_append_c(writer.out, '\n'), FALSE),
                            .name = deck->is_module ? "puzzle.mjs" : "puzzle.js"};
}
