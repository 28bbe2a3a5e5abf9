/* The quiz's first screen: what to do, and about what. */
#include "quiz/menu.h"

#include <string.h>

#include "base/messages.h"
#include "quiz/board.h"
#include "quiz/generator.h"
#include "quiz/reference.h"
#include "quiz/round_screen.h"
#include "term/prompt.h"

enum item {
  ITEM_PUZZLES = 1,
  ITEM_GENERATED,
  ITEM_SPOKEN,
  ITEM_INTERVIEW,
  ITEM_REFERENCE,
  ITEM_TOPIC, /* from here on, settings */
  ITEM_LEVEL,
  ITEM_KIND,
  ITEM_END,
};

enum { ASIDE_AT = 24, SUGGESTED_SEEDS = 10000 };

struct menu {
  struct term *term;
  struct quiz_setting setting;
  enum item cursor;
  int topic, level, kind; /* 0 is any; a topic counts from 1 */
  char *notice;
};

static struct quiz_request request_of(const struct menu *menu, enum quiz_mode mode) {
  return (struct quiz_request){.mode = mode,
                               .kind = (enum question_kind)menu->kind,
                               .topic = menu->topic > 0 ? catalog_topics()[menu->topic - 1] : NULL,
                               .level = menu->level};
}

static char *count_solved(const struct menu *menu, bool spoken) {
  const struct quiz_request request = request_of(menu, QUIZ_PRACTICE);
  const GPtrArray *puzzles = catalog_puzzles();
  uint32_t count = 0;
  uint32_t solved = 0;
  for (guint i = 0; i < puzzles->len; i++) {
    const struct puzzle *puzzle = puzzles->pdata[i];
    if (plan_allows(&request, puzzle, spoken)) {
      count++;
      solved += progress_question(menu->setting.progress, puzzle->id).right > 0;
    }
  }
  return message_format(spoken ? "quiz.about_spoken" : "quiz.about_puzzles", "right",
                        NUMBER(solved), "count", NUMBER(count));
}

static void add_item(struct board *board, const struct menu *menu, enum item item, const char *key,
                     const char *aside) {
  const char lead[] = {(char)(item < ITEM_TOPIC ? '0' + item : ' '), '\0'};
  board_add(board, (struct entry){.lead = lead,
                                  .lead_style = INK_KEYWORD | STYLE_BOLD,
                                  .text = message(key),
                                  .style = item < ITEM_TOPIC ? STYLE_BOLD : INK_PLAIN,
                                  .aside = aside,
                                  .aside_style = item < ITEM_TOPIC ? INK_FAINT : INK_PLAIN,
                                  .id = item,
                                  .selected = item == menu->cursor});
}

static void add_setting(struct board *board, const struct menu *menu, enum item item,
                        const char *key, const char *value) {
  g_autofree char *between_arrows = g_strdup_printf("◀ %s ▶", value);
  add_item(board, menu, item, key, between_arrows);
}

static void add_owed_topics(struct board *board, const struct menu *menu) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (const char *const *topic = catalog_topics(); *topic != NULL; topic++) {
    if (progress_topic(menu->setting.progress, *topic).owed > 0) {
      g_string_append(names, names->len > 0 ? message("quiz.list_gap") : "");
      g_string_append(names, catalog_topic_name(*topic));
    }
  }
  if (names->len > 0) {
    board_say(board, INK_PLAIN, message_format("quiz.owed", "topics", names->str));
  }
}

static void fill(struct board *board, const struct menu *menu) {
  static const char *const levels[] = {"quiz.any_level", "quiz.level_1", "quiz.level_2",
                                       "quiz.level_3"};
  static const char *const kinds[] = {"quiz.kind_mixed", "quiz.kind_order", "quiz.kind_type",
                                      "quiz.kind_next", "quiz.kind_where"};
  g_autofree char *puzzles = count_solved(menu, false);
  g_autofree char *spoken = count_solved(menu, true);
  g_autofree char *interview =
      message_format("quiz.about_interview", "count", NUMBER(INTERVIEW_QUESTIONS), "minutes",
                     NUMBER(INTERVIEW_SECONDS / 60));
  const char *topic = request_of(menu, QUIZ_PRACTICE).topic;
  board_say(board, INK_PLAIN, g_strdup(message("quiz.tagline")));
  board_add(board, (struct entry){0});
  add_item(board, menu, ITEM_PUZZLES, "quiz.item_puzzles", puzzles);
  add_item(board, menu, ITEM_GENERATED, "quiz.item_generated", message("quiz.about_generated"));
  add_item(board, menu, ITEM_SPOKEN, "quiz.item_spoken", spoken);
  add_item(board, menu, ITEM_INTERVIEW, "quiz.item_interview", interview);
  add_item(board, menu, ITEM_REFERENCE, "quiz.item_reference", message("quiz.about_reference"));
  board_add(board, (struct entry){0});
  add_setting(board, menu, ITEM_TOPIC, "quiz.item_topic",
              topic != NULL ? catalog_topic_name(topic) : message("quiz.any_topic"));
  add_setting(board, menu, ITEM_LEVEL, "quiz.item_level", message(levels[menu->level]));
  add_setting(board, menu, ITEM_KIND, "quiz.item_kind", message(kinds[menu->kind]));
  board_add(board, (struct entry){0});
  add_owed_topics(board, menu);
  const char *notice =
      menu->notice != NULL ? menu->notice : progress_notice(menu->setting.progress);
  board_add(board, (struct entry){.text = notice, .style = INK_ERROR});
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  const struct menu *menu = self;
  const bool is_setting = menu->cursor >= ITEM_TOPIC;
  const struct hint hints[] = {
      {KEYS_DOWN, "keys.hint_select"},
      {is_setting ? KEYS_RIGHT : KEYS_ENTER, is_setting ? "quiz.hint_change" : "quiz.hint_start"},
      {KEYS_ESCAPE, "term.close"},
      {0}};
  keys_draw_hints(grid, rect_inset(rect_take_bottom(&rect, 1), 1, 0), hints);
  g_auto(board_t) board = board_new();
  board.aside_at = ASIDE_AT;
  fill(&board, menu);
  struct pane_area area = pane_frame(grid, rect, message("quiz.title"));
  board_draw(&board, grid, &area, 0);
}

static void on_seed(void *data, const char *answer) {
  struct menu *menu = data;
  g_autofree char *text = answer != NULL ? g_strstrip(g_strdup(answer)) : NULL;
  guint64 seed = (guint64)g_random_int_range(1, SUGGESTED_SEEDS);
  if (text == NULL) {
    return;
  }
  if (*text != '\0' && !g_ascii_string_to_unsigned(text, 10, 1, QUIZ_MAX_SEED, &seed, NULL)) {
    menu->notice = message_format("quiz.bad_seed", "most", NUMBER(QUIZ_MAX_SEED));
    return;
  }
  struct quiz_request request = request_of(menu, QUIZ_GENERATED);
  request.seed = (uint32_t)seed;
  round_screen_push(menu->term, &request, &menu->setting, NULL, NULL);
}

static void change(struct menu *menu, int by) {
  const int topics = (int)g_strv_length((char **)catalog_topics());
  int *value = menu->cursor == ITEM_TOPIC   ? &menu->topic
               : menu->cursor == ITEM_LEVEL ? &menu->level
                                            : &menu->kind;
  const int count = menu->cursor == ITEM_TOPIC   ? topics + 1
                    : menu->cursor == ITEM_LEVEL ? QUIZ_LEVELS + 1
                                                 : QUESTION_SPOKEN;
  *value = (*value + count + by) % count;
}

static void choose(struct menu *menu, enum item item) {
  struct quiz_request request =
      request_of(menu, item == ITEM_INTERVIEW ? QUIZ_INTERVIEW : QUIZ_PRACTICE);
  menu->cursor = item;
  if (item >= ITEM_TOPIC) {
    change(menu, 1);
  } else if (item == ITEM_REFERENCE) {
    reference_push(menu->term);
  } else if (item == ITEM_GENERATED) {
    prompt_line(menu->term, message("quiz.ask_seed"), "", on_seed, menu);
  } else {
    request.kind = item == ITEM_SPOKEN ? QUESTION_SPOKEN : request.kind;
    round_screen_push(menu->term, &request, &menu->setting, NULL, NULL);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct menu *menu = self;
  const uint32_t key = event->key;
  g_clear_pointer(&menu->notice, g_free);
  const struct target target =
      grid_target_at(term_frame(menu->term), event->x, event->y, TARGET_ENTRY);
  if (event->kind == TERM_CLICK && target.id != 0) {
    choose(menu, (enum item)target.id);
  } else if (key == KEYS_DOWN || key == 'j') {
    menu->cursor = menu->cursor + 1 < ITEM_END ? menu->cursor + 1 : ITEM_PUZZLES;
  } else if (key == KEYS_UP || key == 'k') {
    menu->cursor = menu->cursor > ITEM_PUZZLES ? menu->cursor - 1 : ITEM_END - 1;
  } else if (key == KEYS_LEFT && menu->cursor >= ITEM_TOPIC) {
    change(menu, -1);
  } else if (key == KEYS_ENTER || key == KEYS_RIGHT || key == ' ') {
    choose(menu, menu->cursor);
  } else if (key > '0' && key < '0' + ITEM_TOPIC) {
    choose(menu, (enum item)(key - '0'));
  } else if (key == bindings[ACTION_REFERENCE].key) {
    choose(menu, ITEM_REFERENCE);
  } else if (key == 'q' || key == KEYS_ESCAPE) {
    term_pop(menu->term);
  }
  return true;
}

static void free_menu(void *self) {
  struct menu *menu = self;
  g_free(menu->notice);
  g_free(menu);
}

void quiz_push_menu(struct term *term, struct progress *progress,
                    const struct record_options *record) {
  static const struct screen screen = {.draw = draw, .handle = handle, .free = free_menu};
  const struct menu menu = {
      .term = term, .setting = {.progress = progress, .record = *record}, .cursor = ITEM_PUZZLES};
  term_push(term, &screen, g_memdup2(&menu, sizeof menu));
}
