#include "quiz/draft.h"

/* Room for a line too many, and for blank ones; beyond it no answer can be right. */
enum { MAX_TYPED_LINES = 4 * OUTCOME_MAX_LINES };

struct draft *draft_new(const struct question *question) {
  struct draft *draft = g_new(struct draft, 1);
  /* A choice starts with none, so that an Enter too many answers nothing. */
  *draft = (struct draft){.question = question,
                          .cursor = question->kind == QUESTION_ORDER ? 0 : NEVER,
                          .typed = g_ptr_array_new_with_free_func(g_free)};
  field_init(&draft->field, "");
  return draft;
}

void draft_free(struct draft *draft) {
  if (draft != NULL) {
    field_done(&draft->field);
    g_ptr_array_unref(draft->typed);
    g_free(draft);
  }
}

bool draft_has_placed(const struct draft *draft, uint32_t offer) {
  for (uint32_t i = 0; i < draft->pick_count; i++) {
    if (draft->picks[i] == offer) {
      return true;
    }
  }
  return false;
}

static void move_cursor(struct draft *draft, bool down) {
  const uint32_t count = draft->question->offer_count;
  uint32_t offer = draft->cursor != NEVER ? draft->cursor : down ? count - 1 : 0;
  do {
    offer = (offer + (down ? 1 : count - 1)) % count;
  } while (draft->pick_count < count && draft_has_placed(draft, offer));
  draft->cursor = draft->pick_count < count ? offer : NEVER;
}

static enum draft_effect pick(struct draft *draft, uint32_t offer) {
  if (offer >= draft->question->offer_count || draft_has_placed(draft, offer)) {
    return DRAFT_IGNORED;
  }
  draft->cursor = offer;
  if (draft->question->kind != QUESTION_ORDER) {
    return DRAFT_HANDED_IN;
  }
  draft->picks[draft->pick_count++] = offer;
  move_cursor(draft, true);
  return DRAFT_CHANGED;
}

static enum draft_effect press_among_offers(struct draft *draft, uint32_t key) {
  if (key == KEYS_DOWN || key == KEYS_UP) {
    move_cursor(draft, key == KEYS_DOWN);
    return DRAFT_CHANGED;
  }
  if ((key == KEYS_BACKSPACE || key == KEYS_LEFT) && draft->pick_count > 0) {
    draft->cursor = draft->picks[--draft->pick_count];
    return DRAFT_CHANGED;
  }
  if (key == KEYS_ENTER && draft->pick_count == draft->question->offer_count) {
    return DRAFT_HANDED_IN;
  }
  if (key == KEYS_ENTER || key == ' ') {
    return pick(draft, draft->cursor);
  }
  return pick(draft, key < 0x80 ? (uint32_t)g_ascii_tolower((char)key) - 'a' : NEVER);
}

static void restart_field(struct draft *draft, const char *text) {
  field_done(&draft->field);
  field_init(&draft->field, text);
}

static void end_line(struct draft *draft) {
  if (draft->field.text->len > 0 && draft->typed->len < MAX_TYPED_LINES) {
    g_ptr_array_add(draft->typed, g_strdup(draft->field.text->str));
  }
  restart_field(draft, "");
}

static enum draft_effect press_in_field(struct draft *draft, uint32_t key) {
  const bool between_lines = draft->field.text->len == 0 && draft->typed->len > 0;
  if (key == KEYS_ENTER) {
    end_line(draft);
    return between_lines ? DRAFT_HANDED_IN : DRAFT_CHANGED;
  }
  if (key == KEYS_BACKSPACE && between_lines) {
    g_autofree char *last = g_ptr_array_steal_index(draft->typed, draft->typed->len - 1);
    restart_field(draft, last);
    return DRAFT_CHANGED;
  }
  return field_press(&draft->field, key) ? DRAFT_CHANGED : DRAFT_IGNORED;
}

enum draft_effect draft_press(struct draft *draft, uint32_t key) {
  return draft->question->kind == QUESTION_TYPE ? press_in_field(draft, key)
                                                : press_among_offers(draft, key);
}

void draft_paste(struct draft *draft, const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", MAX_TYPED_LINES);
  for (char **line = lines; draft->question->kind == QUESTION_TYPE && *line != NULL; line++) {
    field_insert(&draft->field, *line);
    if (line[1] != NULL) {
      end_line(draft);
    }
  }
}

char *draft_text(const struct draft *draft) {
  GString *text = g_string_new(NULL);
  for (uint32_t i = 0; i < draft->pick_count; i++) {
    g_string_append_printf(text, "%s\n", draft->question->offers[draft->picks[i]].text);
  }
  for (guint i = 0; i < draft->typed->len; i++) {
    g_string_append_printf(text, "%s\n", (char *)draft->typed->pdata[i]);
  }
  return g_string_free(text, FALSE);
}
