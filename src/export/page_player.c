/* A run inside a page: its screens as packed data, and a button for each key that moves. */
#include <zlib.h>

#include "base/messages.h"
#include "export/markup.h"
#include "export/page.h"
#include "export/row_svg.h"
#include "view/ids.h"

enum { MOST_SCREENS = 10000 };

/* For a phone, a small window and a large one. The page shows the last that it has room for. */
static const struct screen_size usual_sizes[] = {{50, 38}, {84, 26}, {124, 37}};

static const struct {
  enum action action;
  enum stride stride;
  const char *word; /* those that have one are always on show */
} moves[] = {
    {ACTION_CALLBACK, STRIDE_CALLBACK, "keys.hint_callback"},
    {ACTION_STATEMENT, STRIDE_STATEMENT, "keys.hint_statement"},
    {ACTION_CHANGE, STRIDE_CHANGE, NULL},
    {ACTION_STEP, STRIDE_STEP, NULL},
    {ACTION_PHASE, STRIDE_PHASE, NULL},
    {ACTION_TURN, STRIDE_TURN, NULL},
};

static void append_numbers(GString *json, const char *name, const GArray *numbers) {
  g_string_append_printf(json, "\"%s\":[", name);
  for (guint i = 0; i < numbers->len; i++) {
    g_string_append(json, i > 0 ? "," : "");
    g_string_append(json, NUMBER(ids_get(numbers, i)));
  }
  g_string_append_c(json, ']');
}

static void append_stops(GString *json, const struct cut *cut) {
  g_string_append(json, "\"stops\":{");
  for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
    g_autoptr(GArray) stops = cut_steps(cut, moves[i].stride, MOST_SCREENS, NULL);
    g_string_append(json, i > 0 ? "," : "");
    append_numbers(json, bindings[moves[i].action].name, stops);
  }
  g_string_append_c(json, '}');
}

/* As text that packs well: 0 for a row that stays, 1 for a new one, else its index + 2. */
static void shorten_screens(GArray *screens, guint rows) {
  g_autoptr(GArray) whole = g_array_copy(screens);
  uint32_t seen = 0;
  for (guint i = 0; i < whole->len; i++) {
    const uint32_t row = ids_get(whole, i);
    const bool stays = i >= rows && row == ids_get(whole, i - rows);
    g_array_index(screens, uint32_t, i) = stays ? 0 : row == seen ? 1 : row + 2;
    seen += row == seen;
  }
}

/* A line of JSON, and then a line for each row. */
static void append_layout(GString *data, const struct cut *cut, const GArray *steps,
                          struct screen_size size) {
  struct reel reel = reel_draw(cut, steps, size);
  shorten_screens(reel.screens, (guint)size.rows);
  g_string_append_c(data, '{');
  append_stops(data, cut);
  g_string_append_c(data, ',');
  append_numbers(data, "screens", reel.screens);
  g_string_append_c(data, '}');
  for (guint i = 0; i < reel.rows->len; i++) {
    g_string_append(g_string_append_c(data, '\n'), reel.rows->pdata[i]);
  }
  reel_done(&reel);
}

static void append_packed(GString *out, const struct cut *cut, const GArray *steps,
                          struct screen_size size) {
  g_autoptr(GString) data = g_string_new(NULL);
  append_layout(data, cut, steps, size);
  uLongf packed_bytes = compressBound(data->len);
  g_autofree Bytef *packed = g_malloc(packed_bytes);
  if (compress(packed, &packed_bytes, (const Bytef *)data->str, data->len) != Z_OK) {
    g_error("zlib is out of memory");
  }
  g_autofree char *text = g_base64_encode(packed, packed_bytes);
  g_string_append_printf(
      out, "<script type=\"text/plain\" data-cols=\"%d\" data-rows=\"%d\">%s</script>\n", size.cols,
      size.rows, text);
}

static void append_button(GString *out, enum action action, bool forwards, const char *word) {
  const struct binding *binding = &bindings[action];
  g_autofree char *key = keys_name(forwards ? binding->key : binding->reverse_key);
  g_string_append_printf(out, "<button data-action=\"%s\" data-direction=\"%d\" title=\"",
                         binding->name, forwards ? 1 : -1);
  markup_text(out, action == ACTION_END ? message("export.ends") : keys_description(action));
  /* The script knows the space bar by itself, whatever the language calls it. */
  g_string_append_printf(out, "\" data-key=\"%s\">", action == ACTION_PLAY ? " " : key);
  markup_element(out, "kbd", key);
  if (word != NULL) {
    markup_element(out, "span", message(word));
  }
  if (action == ACTION_PLAY) {
    markup_element(out, "span", message("keys.hint_pause"));
  }
  g_string_append(out, "</button>");
}

static void append_pair(GString *out, enum action action, const char *description) {
  g_string_append(out, "<div>");
  append_button(out, action, false, NULL);
  append_button(out, action, true, NULL);
  markup_element(out, "span", description);
  g_string_append(out, "</div>\n");
}

static void append_note_buttons(GString *out) {
  g_string_append(out, "<div class=\"bar\">");
  markup_element(out,
                 "button data-action=\"note\" data-direction=\"-1\" data-key=\"Backspace\" "
                 "title=\"Backspace\"",
                 message("export.previous_note"));
  markup_element(
      out, "button data-action=\"note\" data-direction=\"1\" data-key=\"Enter\" title=\"Enter\"",
      message("export.next_note"));
  g_string_append(out, "</div>\n");
}

static void append_controls(GString *out) {
  g_string_append(out, "<div class=\"bar\">");
  for (size_t i = 0; moves[i].word != NULL; i++) {
    append_button(out, moves[i].action, false, NULL);
    append_button(out, moves[i].action, true, moves[i].word);
  }
  append_button(out, ACTION_PLAY, true, "keys.hint_play");
  g_string_append(out, "</div>\n<input type=\"range\" value=\"0\" aria-label=\"");
  markup_text(out, message("export.position"));
  g_string_append(out, "\">\n<details class=\"keys\">");
  markup_element(out, "summary", message("export.more_keys"));
  for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
    if (moves[i].word == NULL) {
      append_pair(out, moves[i].action, keys_description(moves[i].action));
    }
  }
  append_pair(out, ACTION_END, message("export.ends"));
  append_pair(out, ACTION_SPEED, keys_description(ACTION_SPEED));
  g_string_append(out, "</details>\n");
}

bool page_player(GString *out, const struct cut *cut, GError **error) {
  g_autoptr(GArray) steps = cut_steps(cut, STRIDE_STEP, MOST_SCREENS, error);
  if (steps == NULL) {
    return false;
  }
  g_string_append(out, "<figure class=\"player\" tabindex=\"0\">\n");
  markup_element(out, "p class=\"stuck\"", message("export.needs_script"));
  g_string_append(out, "\n<svg " ROW_SVG_ATTRIBUTES "></svg>\n");
  const bool guided = cut->notes != NULL;
  if (guided) {
    append_note_buttons(out);
  }
  append_controls(out);
  const bool chosen = cut->size.cols > 0;
  /* A lesson's column is too narrow for the largest. */
  for (size_t i = 0; i < (chosen ? 1 : G_N_ELEMENTS(usual_sizes) - guided); i++) {
    append_packed(out, cut, steps, chosen ? cut->size : usual_sizes[i]);
  }
  g_string_append(out, "</figure>\n");
  return true;
}
