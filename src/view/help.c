#include "view/help.h"

#include "base/messages.h"
#include "view/keys.h"
#include "view/pane.h"

enum { COLUMN_COLS = 66, KEY_COLS = 13 };

/* A heading has no text, and a gap has neither text nor sample. */
struct entry {
  char *sample;
  unsigned style;
  char *text;
};

static void clear_entry(void *data) {
  struct entry *entry = data;
  g_free(entry->sample);
  g_free(entry->text);
}

static void add_heading(GArray *entries, const char *title) {
  if (entries->len > 0) {
    g_array_append_val(entries, (struct entry){0});
  }
  const struct entry heading = {g_strdup(title), .style = STYLE_BOLD | STYLE_UNDERLINE};
  g_array_append_val(entries, heading);
}

/* Takes `sample`. */
static void add_entry(GArray *entries, char *sample, unsigned style, const char *text, int cols) {
  g_autoptr(GPtrArray) rows = text_rows(text, cols - KEY_COLS - 1);
  for (guint row = 0; row < rows->len; row++) {
    const struct entry entry = {row == 0 ? sample : NULL, style, g_strdup(rows->pdata[row])};
    g_array_append_val(entries, entry);
  }
}

static GArray *list_entries(int cols) {
  static const struct {
    const char *sample;
    unsigned style;
    const char *message;
  } marks[] = {
      {"[f :3] ●", INK_TIMER | STYLE_BOLD, "keys.mark_queued"},
      {"[f :3]", INK_TIMER | STYLE_CHANGED, "keys.mark_changed"},
      {"[≈f :3]", INK_PROMISE | STYLE_BOLD, "keys.mark_inferred"},
      {"◆ f :3 ○", INK_TIMER, "keys.mark_waiting"},
      {"◇ f :3 ○", INK_PROMISE, "keys.mark_unreferenced"},
      {"▶ ▷", INK_PLAIN, "keys.mark_here"},
      {"?", STYLE_CHANGED, "race.mark_fork"},
      {"+12", STYLE_BOLD, "keys.mark_more"},
  };
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
  g_array_set_clear_func(entries, clear_entry);
  for (enum action action = 0; action < ACTION_COUNT; action++) {
    if (action == 0 || bindings[action].group != bindings[action - 1].group) {
      add_heading(entries, keys_group_title(bindings[action].group));
    }
    add_entry(entries, keys_label(action), STYLE_BOLD, keys_description(action), cols);
  }
  add_heading(entries, message("keys.group_marks"));
  for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
    add_entry(entries, g_strdup(marks[i].sample), marks[i].style, message(marks[i].message), cols);
  }
  return entries;
}

int help_draw(struct grid *grid, struct rect rect, int top) {
  struct pane_area area = pane_frame(grid, rect, message("keys.title"));
  const int columns = MAX(area.body.cols / COLUMN_COLS, 1);
  const int cols = area.body.cols / columns;
  g_autoptr(GArray) entries = list_entries(cols);
  const int last_top = MAX((int)entries->len - columns * area.body.rows, 0);
  top = MIN(top, last_top);
  pane_note_hidden(&area, (uint32_t)top, (uint32_t)(last_top - top));
  for (int i = 0; i < columns * area.body.rows && top + i < (int)entries->len; i++) {
    const struct entry *entry = &g_array_index(entries, struct entry, top + i);
    const int x = area.body.x + i / area.body.rows * cols;
    struct pen pen =
        pen_at(grid, (struct rect){x, area.body.y, cols, area.body.rows}, i % area.body.rows);
    pen_write(&pen, entry->style, entry->sample != NULL ? entry->sample : "");
    pen.x = x + KEY_COLS;
    pen_write(&pen, INK_PLAIN, entry->text != NULL ? entry->text : "");
  }
  return last_top;
}
