#include "term/pager.h"

struct pager {
  struct term *term;
  pager_draw_cb *draw;
  uint32_t closing_key;
  int top, last_top, page_rows;
};

static void draw(void *self, struct grid *grid, struct rect rect) {
  static const struct hint hints[] = {
      {KEYS_DOWN, "term.scroll"}, {' ', "term.next_page"}, {KEYS_ESCAPE, "term.close"}, {0}};
  struct pager *pager = self;
  keys_draw_hints(grid, rect_inset(rect_take_bottom(&rect, 1), 1, 0), hints);
  pager->last_top = pager->draw(grid, rect, pager->top);
  pager->page_rows = rect.rows - 2;
}

int pager_scroll(const struct term_event *event, int page_rows) {
  switch (event->key) {
  case KEYS_DOWN:
  case 'j':
    return 1;
  case KEYS_UP:
  case 'k':
    return -1;
  case KEYS_PAGE_DOWN:
    return MAX(page_rows - 1, 1);
  case KEYS_PAGE_UP:
    return -MAX(page_rows - 1, 1);
  default:
    return event->kind == TERM_WHEEL ? event->direction * TERM_WHEEL_ROWS : 0;
  }
}

static int rows_to_move(const struct pager *pager, const struct term_event *event) {
  switch (event->key) {
  case ' ':
    return pager->page_rows - 1;
  case KEYS_END:
    return pager->last_top;
  case KEYS_HOME:
    return -pager->top;
  default:
    return pager_scroll(event, pager->page_rows);
  }
}

static bool handle(void *self, const struct term_event *event) {
  struct pager *pager = self;
  if (event->kind == TERM_KEY &&
      (event->key == KEYS_ESCAPE || event->key == 'q' || event->key == pager->closing_key)) {
    term_pop(pager->term);
    return true;
  }
  const int top = pager->top + rows_to_move(pager, event);
  pager->top = CLAMP(top, 0, pager->last_top);
  return true;
}

void pager_push(struct term *term, pager_draw_cb *draw_page, uint32_t closing_key) {
  static const struct screen screen = {draw, handle, .free = g_free};
  const struct pager pager = {.term = term, .draw = draw_page, .closing_key = closing_key};
  term_push(term, &screen, g_memdup2(&pager, sizeof pager));
  term_paint(term); /* so that keys typed ahead know how far they may scroll */
}
