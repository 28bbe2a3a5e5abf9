/* The dashboard's one key table. Help, the hint bar and the manual are made from it. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "view/grid.h"

/* A key is a code point, or one of these. */
enum {
  KEYS_TAB = '\t',
  KEYS_ENTER = '\n',
  KEYS_ESCAPE = 0x1b,
  KEYS_BACKSPACE = 0x7f,
  KEYS_RIGHT = 0x110000,
  KEYS_LEFT,
  KEYS_DOWN,
  KEYS_UP,
  KEYS_PAGE_DOWN,
  KEYS_PAGE_UP,
  KEYS_HOME,
  KEYS_END,
  KEYS_BACK_TAB,
  KEYS_DELETE,
};

enum key_group {
  GROUP_MOVE,
  GROUP_FIND,
  GROUP_LOOK,
  GROUP_PRESENT,
  GROUP_PROGRAM,
  GROUP_COUNT,
};

enum action {
  ACTION_CALLBACK,
  ACTION_CHANGE,
  ACTION_STATEMENT,
  ACTION_STEP,
  ACTION_PHASE,
  ACTION_TURN,
  ACTION_END,
  ACTION_PLAY,
  ACTION_SPEED,
  ACTION_WHY,
  ACTION_CHOOSE,
  ACTION_ORDERS,
  ACTION_SEARCH,
  ACTION_MATCH,
  ACTION_GO_TO,
  ACTION_LINE,
  ACTION_BREAKPOINT,
  ACTION_CONTINUE,
  ACTION_FOCUS,
  ACTION_SELECT,
  ACTION_ZOOM,
  ACTION_PANE,
  ACTION_ALL_PANES,
  ACTION_SIMPLE,
  ACTION_HOUSEKEEPING,
  ACTION_MOUSE,
  ACTION_PRESENT,
  ACTION_GUESS,
  ACTION_FILE,
  ACTION_BOOKMARK,
  ACTION_NEXT_BOOKMARK,
  ACTION_EDIT,
  ACTION_RERUN,
  ACTION_CLICK,
  ACTION_STOP,
  ACTION_SAVE,
  ACTION_BACK,
  ACTION_REFERENCE,
  ACTION_HELP,
  ACTION_QUIT,
  ACTION_COUNT,
  ACTION_NONE = ACTION_COUNT,
};

struct binding {
  const char *name; /* its description is the message "keys.NAME" */
  enum key_group group;
  uint32_t key;
  uint32_t reverse_key; /* does the same backwards; 0 if there is none */
  uint32_t last_key;    /* every key from `key` to this one does it; 0 if there is only one */
};

extern const struct binding bindings[ACTION_COUNT];

/* Stores in *argument 1, or -1 for the reverse key, or for a range the key's place in it. */
enum action keys_action(uint32_t key, int *argument);

/* "→", "space", "w". Free it. */
char *keys_name(uint32_t key);

/* All the keys of an action: "→ ←", "1-9". Free it. */
char *keys_label(enum action action);
const char *keys_description(enum action action);
const char *keys_group_title(enum key_group group);

/* A key and a word or two. A list of them ends with a key of 0. */
struct hint {
  uint32_t key;
  const char *message; /* the message's key */
};

/* Draws as many as fit, but always the last two. Each is a TARGET_KEY. */
void keys_draw_hints(struct grid *grid, struct rect row, const struct hint *hints);
