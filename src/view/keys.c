#include "view/keys.h"

#include "base/messages.h"
#include "view/pen.h"

const struct binding bindings[ACTION_COUNT] = {
    [ACTION_CALLBACK] = {"callback", GROUP_MOVE, .key = KEYS_RIGHT, .reverse_key = KEYS_LEFT},
    [ACTION_CHANGE] = {"change", GROUP_MOVE, .key = KEYS_PAGE_DOWN, .reverse_key = KEYS_PAGE_UP},
    [ACTION_STATEMENT] = {"statement", GROUP_MOVE, .key = KEYS_DOWN, .reverse_key = KEYS_UP},
    [ACTION_STEP] = {"step", GROUP_MOVE, .key = '.', .reverse_key = ','},
    [ACTION_PHASE] = {"phase", GROUP_MOVE, .key = ']', .reverse_key = '['},
    [ACTION_TURN] = {"turn", GROUP_MOVE, .key = '}', .reverse_key = '{'},
    [ACTION_END] = {"end", GROUP_MOVE, .key = KEYS_END, .reverse_key = KEYS_HOME},
    [ACTION_PLAY] = {"play", GROUP_MOVE, .key = ' '},
    [ACTION_SPEED] = {"speed", GROUP_MOVE, .key = '+', .reverse_key = '-'},
    [ACTION_WHY] = {"why", GROUP_FIND, .key = 'w'},
    [ACTION_CHOOSE] = {"choose", GROUP_FIND, .key = KEYS_ENTER},
    [ACTION_ORDERS] = {"orders", GROUP_FIND, .key = 'r'},
    [ACTION_SEARCH] = {"search", GROUP_FIND, .key = '/'},
    [ACTION_MATCH] = {"match", GROUP_FIND, .key = 'n', .reverse_key = 'N'},
    [ACTION_GO_TO] = {"go_to", GROUP_FIND, .key = 'g'},
    [ACTION_LINE] = {"line", GROUP_FIND, .key = 'l', .reverse_key = 'L'},
    [ACTION_BREAKPOINT] = {"breakpoint", GROUP_FIND, .key = 'b'},
    [ACTION_CONTINUE] = {"continue", GROUP_FIND, .key = 'u', .reverse_key = 'U'},
    [ACTION_FOCUS] = {"focus", GROUP_LOOK, .key = KEYS_TAB, .reverse_key = KEYS_BACK_TAB},
    [ACTION_SELECT] = {"select", GROUP_LOOK, .key = 'j', .reverse_key = 'k'},
    [ACTION_ZOOM] = {"zoom", GROUP_LOOK, .key = 'z'},
    [ACTION_PANE] = {"pane", GROUP_LOOK, .key = '1', .last_key = '9'},
    [ACTION_ALL_PANES] = {"all_panes", GROUP_LOOK, .key = '0'},
    [ACTION_SIMPLE] = {"simple", GROUP_LOOK, .key = 'v'},
    [ACTION_HOUSEKEEPING] = {"housekeeping", GROUP_LOOK, .key = 'h'},
    [ACTION_MOUSE] = {"mouse", GROUP_LOOK, .key = 'M'},
    [ACTION_PRESENT] = {"present", GROUP_PRESENT, .key = 'p'},
    [ACTION_GUESS] = {"guess", GROUP_PRESENT, .key = 'a'},
    [ACTION_FILE] = {"file", GROUP_PRESENT, .key = '>', .reverse_key = '<'},
    [ACTION_BOOKMARK] = {"bookmark", GROUP_PRESENT, .key = 'm'},
    [ACTION_NEXT_BOOKMARK] = {"next_bookmark", GROUP_PRESENT, .key = 'f', .reverse_key = 'F'},
    [ACTION_EDIT] = {"edit", GROUP_PROGRAM, .key = 'e'},
    [ACTION_RERUN] = {"rerun", GROUP_PROGRAM, .key = 'R'},
    [ACTION_CLICK] = {"click", GROUP_PROGRAM, .key = 'C'},
    [ACTION_STOP] = {"stop", GROUP_PROGRAM, .key = 'x'},
    [ACTION_SAVE] = {"save", GROUP_PROGRAM, .key = 's'},
    [ACTION_BACK] = {"back", GROUP_PROGRAM, .key = KEYS_ESCAPE},
    [ACTION_REFERENCE] = {"reference", GROUP_PROGRAM, .key = 'c'},
    [ACTION_HELP] = {"help", GROUP_PROGRAM, .key = '?'},
    [ACTION_QUIT] = {"quit", GROUP_PROGRAM, .key = 'q'},
};

enum action keys_action(uint32_t key, int *argument) {
  for (enum action action = 0; action < ACTION_COUNT && key != 0; action++) {
    const struct binding *binding = &bindings[action];
    if (key >= binding->key && key <= binding->last_key) {
      *argument = (int)(key - binding->key);
      return action;
    }
    if (key == binding->key || key == binding->reverse_key) {
      *argument = key == binding->key ? 1 : -1;
      return action;
    }
  }
  return ACTION_NONE;
}

char *keys_name(uint32_t key) {
  static const struct {
    uint32_t key;
    const char *name, *arrow;
  } names[] = {
      {KEYS_RIGHT, "Right", "→"},     {KEYS_LEFT, "Left", "←"},
      {KEYS_DOWN, "Down", "↓"},       {KEYS_UP, "Up", "↑"},
      {KEYS_PAGE_DOWN, "PgDn", NULL}, {KEYS_PAGE_UP, "PgUp", NULL},
      {KEYS_HOME, "Home", NULL},      {KEYS_END, "End", NULL},
      {KEYS_TAB, "Tab", NULL},        {KEYS_BACK_TAB, "S-Tab", NULL},
      {KEYS_ENTER, "Enter", NULL},    {KEYS_ESCAPE, "Esc", NULL},
      {KEYS_DELETE, "Del", NULL},     {KEYS_BACKSPACE, "Backspace", NULL},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    if (names[i].key == key) {
      /* The look-alike of an arrow would name another key. */
      const bool arrow = names[i].arrow != NULL && text_can_show(names[i].arrow);
      return g_strdup(arrow ? names[i].arrow : names[i].name);
    }
  }
  return key == ' ' ? g_strdup(message("keys.space")) : g_ucs4_to_utf8(&key, 1, NULL, NULL, NULL);
}

char *keys_label(enum action action) {
  const struct binding *binding = &bindings[action];
  const uint32_t other_key = binding->last_key != 0 ? binding->last_key : binding->reverse_key;
  if (other_key == 0) {
    return keys_name(binding->key);
  }
  g_autofree char *first = keys_name(binding->key);
  g_autofree char *other = keys_name(other_key);
  return g_strconcat(first, binding->last_key != 0 ? "-" : " ", other, NULL);
}

const char *keys_description(enum action action) {
  g_autofree char *key = g_strconcat("keys.", bindings[action].name, NULL);
  return message(key);
}

const char *keys_group_title(enum key_group group) {
  static const char *const titles[GROUP_COUNT] = {"keys.group_move", "keys.group_find",
                                                  "keys.group_look", "keys.group_present",
                                                  "keys.group_program"};
  return message(titles[group]);
}

enum { HINT_GAP_COLS = 2, HINTS_KEPT = 2 };

static int hint_width(const struct hint *hint) {
  g_autofree char *name = keys_name(hint->key);
  return text_width(name) + 1 + text_width(message(hint->message)) + HINT_GAP_COLS;
}

void keys_draw_hints(struct grid *grid, struct rect row, const struct hint *hints) {
  int count = 0;
  while (hints[count].key != 0) {
    count++;
  }
  int room_cols = row.cols + HINT_GAP_COLS;
  for (int i = MAX(count - HINTS_KEPT, 0); i < count; i++) {
    room_cols -= hint_width(&hints[i]);
  }
  struct pen pen = pen_at(grid, row, 0);
  for (int i = 0; i < count; i++) {
    const int width_cols = hint_width(&hints[i]);
    room_cols -= width_cols;
    if (room_cols < 0 && i < count - HINTS_KEPT) {
      continue;
    }
    const struct rect rect = {pen.x, pen.y, width_cols - HINT_GAP_COLS, 1};
    grid_add_target(grid, (struct target){.kind = TARGET_KEY, .id = hints[i].key, .rect = rect});
    g_autofree char *name = keys_name(hints[i].key);
    pen_write(&pen, STYLE_BOLD, name);
    pen.x++;
    pen_write(&pen, INK_FAINT, message(hints[i].message));
    pen.x += HINT_GAP_COLS;
  }
}
