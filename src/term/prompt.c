#include "term/prompt.h"

#include <string.h>

#include "base/messages.h"
#include "explain/excerpt.h"
#include "view/field.h"
#include "view/pen.h"

enum { PASTE_PREVIEW_CHARS = 60 };

struct prompt {
  struct term *term;
  char *question;
  struct field field; /* the answer: what is typed, or what a yes stands for */
  prompt_cb *on_answer;
  void *data;
};

static void free_prompt(void *self) {
  struct prompt *prompt = self;
  field_done(&prompt->field);
  g_free(prompt->question);
  g_free(prompt);
}

static bool answer(struct prompt *prompt, bool given) {
  term_pop(prompt->term);
  prompt->on_answer(prompt->data, given ? prompt->field.text->str : NULL);
  return true;
}

static void draw_line(void *self, struct grid *grid, struct rect rect) {
  const struct prompt *prompt = self;
  const struct rect row = rect_take_bottom(&rect, 1);
  grid_fill(grid, row, INK_PLAIN, " ");
  struct pen pen = pen_at(grid, rect_inset(row, 1, 0), 0);
  pen_write_within(&pen, STYLE_BOLD, prompt->question, row.cols * 2 / 3);
  pen.x++;
  field_draw(&prompt->field, &pen);
}

static bool handle_line(void *self, const struct term_event *event) {
  struct prompt *prompt = self;
  if (event->kind == TERM_PASTE && event->text != NULL) {
    field_insert(&prompt->field, event->text);
    return true;
  }
  if (event->key == KEYS_ENTER || event->key == KEYS_ESCAPE) {
    return answer(prompt, event->key == KEYS_ENTER);
  }
  return field_press(&prompt->field, event->key);
}

static void draw_confirm(void *self, struct grid *grid, struct rect rect) {
  static const struct hint hints[] = {{'y', "term.yes"}, {'n', "term.no"}, {0}};
  const struct prompt *prompt = self;
  /* Covers a caption and the hints under it, so that no half of either is left showing. */
  const int rows = MAX(pen_paragraph_rows(prompt->question, rect.cols - 4), 2);
  struct rect box = rect_take_bottom(&rect, rows + 3);
  grid_fill(grid, box, INK_PLAIN, " ");
  keys_draw_hints(grid, rect_inset(rect_take_bottom(&box, 1), 1, 0), hints);
  grid_heavy_box(grid, box, STYLE_BOLD);
  pen_paragraph(grid, rect_inset(box, 2, 1), STYLE_BOLD, prompt->question);
}

static bool handle_confirm(void *self, const struct term_event *event) {
  const uint32_t key = event->key < 0x80 ? (uint32_t)g_ascii_tolower((char)event->key) : 0;
  return (key == 'y' || key == 'n' || key == 'q' || key == KEYS_ESCAPE) && answer(self, key == 'y');
}

static struct prompt *push(const struct screen *screen, struct prompt settings,
                           const char *initial) {
  struct prompt *prompt = g_memdup2(&settings, sizeof settings);
  field_init(&prompt->field, initial);
  term_push(prompt->term, screen, prompt);
  return prompt;
}

void prompt_line(struct term *term, const char *question, const char *initial, prompt_cb *on_answer,
                 void *data) {
  static const struct screen screen = {draw_line, handle_line, free_prompt, .overlay = true};
  push(&screen, (struct prompt){term, g_strdup(question), .on_answer = on_answer, .data = data},
       initial);
}

void prompt_confirm_about(struct term *term, const char *question, const char *subject,
                          prompt_cb *on_answer, void *data) {
  static const struct screen screen = {draw_confirm, handle_confirm, free_prompt, .overlay = true};
  struct prompt *prompt = push(
      &screen, (struct prompt){term, g_strdup(question), .on_answer = on_answer, .data = data}, "");
  g_string_assign(prompt->field.text, subject);
}

void prompt_confirm(struct term *term, const char *question, prompt_cb *on_answer, void *data) {
  prompt_confirm_about(term, question, "", on_answer, data);
}

char *prompt_paste(struct term *term, const char *text, prompt_cb *on_answer, void *data) {
  if (text == NULL) {
    return message_format("dashboard.paste_too_long", "megabytes",
                          NUMBER(TERM_MAX_PASTE_BYTES >> 20));
  }
  g_autofree char *start = excerpt_text(text, strlen(text), PASTE_PREVIEW_CHARS);
  g_autofree char *question = message_format("dashboard.ask_paste", "start", start);
  prompt_confirm_about(term, question, text, on_answer, data);
  return NULL;
}
