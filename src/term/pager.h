/* A screen that scrolls a page until Escape or q. */
#pragma once

#include "term/term.h"

/* Draws from row `top` on, and returns the greatest useful `top`. */
typedef int pager_draw_cb(struct grid *grid, struct rect rect, int top);

/* `closing_key` closes it too: the key that opened it. */
void pager_push(struct term *term, pager_draw_cb *draw_page, uint32_t closing_key);

/* How many rows a key or the wheel scrolls a page of `page_rows`; 0 for any other event. */
int pager_scroll(const struct term_event *event, int page_rows);
