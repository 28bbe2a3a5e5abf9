/* A page to read. */
#include "base/messages.h"
#include "home/part.h"
#include "quiz/board.h"
#include "term/pager.h"
#include "view/prose.h"

enum { READABLE_COLS = 84 };

struct idea {
  struct seat *seat;
  int top, last_top, page_rows;
};

static void *open_idea(struct seat *seat) {
  return g_memdup2(&(struct idea){.seat = seat}, sizeof(struct idea));
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  struct idea *idea = self;
  const GPtrArray *prose = idea->seat->stage->prose;
  struct rect hint_row = rect_take_bottom(&rect, 1);
  struct pane_area area = pane_frame(grid, rect, message("home.stage_idea"));
  area.body = rect_inset(area.body, MAX(area.body.cols - READABLE_COLS, 0) / 2, 0);
  area.body = rect_inset(area.body, 0, prose_rows(prose, area.body.cols) + 2 <= area.body.rows);
  idea->page_rows = area.body.rows;
  idea->last_top = board_draw_prose(prose, grid, area, idea->top);
  idea->top = MIN(idea->top, idea->last_top);

  struct part_hints hints = {};
  part_hint(&hints, true, KEYS_ENTER,
            idea->top < idea->last_top ? "term.next_page" : idea->seat->onward);
  part_hint(&hints, idea->last_top > 0, KEYS_DOWN, "term.scroll");
  part_hint(&hints, true, '<', "home.hint_previous");
  part_draw_hints(&hints, idea->seat, grid, &hint_row);
}

static enum part_reply handle(void *self, const struct term_event *event) {
  struct idea *idea = self;
  const bool onward = event->key == KEYS_ENTER || event->key == KEYS_RIGHT || event->key == ' ';
  if (onward && idea->top == idea->last_top) {
    return PART_GO_ON;
  }
  const int rows = onward ? MAX(idea->page_rows - 1, 1) : pager_scroll(event, idea->page_rows);
  idea->top = CLAMP(idea->top + rows, 0, idea->last_top);
  return rows != 0 ? PART_HANDLED : PART_IGNORED;
}

const struct part idea_part = {.open = open_idea, .draw = draw, .handle = handle, .free = g_free};
