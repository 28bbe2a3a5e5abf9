#include "view/layout.h"

#include <string.h>

enum { MAX_BANDS = 6, ROOMY_ROWS = 17, TALL_ROWS = 24, TIMELINE_ROWS = 32, EDGE_COLS = 2 };

/* A strip of a column: one pane, or two side by side. */
struct band {
  enum pane_id left, right;
  struct pane needs; /* of both together */
  int wanted_rows, rows;
};

struct column {
  struct band bands[MAX_BANDS];
  int count;
};

struct rect layout_inside(struct rect rect) { return rect_inset(rect, EDGE_COLS, 1); }

static unsigned chosen_panes(const struct scene *scene, struct rect body) {
  const struct view_state *state = scene->state;
  unsigned panes = PANE_BIT(PANE_PROMISES) - PANE_BIT(PANE_SOURCE); /* the six before it */
  if (!scene->sparse && !state->simple && body.rows >= TALL_ROWS) {
    panes |= PANE_BIT(PANE_VARIABLES);
    panes |= scene->digest->promises.shown->len > 0 ? PANE_BIT(PANE_PROMISES) : 0;
    panes |= scene->digest->uses_pool && scene->large ? PANE_BIT(PANE_POOL) : 0;
    panes |= body.rows >= TIMELINE_ROWS && scene->large ? PANE_BIT(PANE_TIMELINE) : 0;
  }
  panes = (panes | state->shown) & ~state->hidden;
  return panes & PANE_BIT(PANE_WAITING) ? panes : panes & ~PANE_BIT(PANE_POOL);
}

static void add_band(struct column *column, unsigned panes, enum pane_id left, enum pane_id right) {
  left = panes & PANE_BIT(left) ? left : PANE_NONE;
  right = panes & PANE_BIT(right) ? right : PANE_NONE;
  if (left != PANE_NONE || right != PANE_NONE) {
    column->bands[column->count++] = left != PANE_NONE ? (struct band){.left = left, .right = right}
                                                       : (struct band){.left = right};
  }
}

static void add_bands(const struct scene *scene, struct column *column, unsigned panes,
                      enum pane_id first, enum pane_id second) {
  add_band(column, panes, first, scene->large ? second : PANE_NONE);
  add_band(column, panes, scene->large ? PANE_NONE : second, PANE_NONE);
}

/* Splits at a shared edge; `rect` keeps the right part. */
static struct rect take_left(struct rect *rect, int cols) {
  const struct rect left = {rect->x, rect->y, cols, rect->rows};
  rect->x += cols - 1;
  rect->cols -= cols - 1;
  return left;
}

static void place_band(const struct band *band, struct rect rect, struct rect rects[PANE_COUNT]) {
  rects[band->left] = band->right != PANE_NONE ? take_left(&rect, rect.cols / 2) : rect;
  rects[band->right] = rect;
}

static void measure_band(const struct scene *scene, struct band *band, struct rect column) {
  struct rect rects[PANE_COUNT];
  place_band(band, column, rects);
  const enum pane_id ids[] = {band->left, band->right};
  for (size_t i = 0; i < G_N_ELEMENTS(ids) && ids[i] != PANE_NONE; i++) {
    const struct pane *pane = pane_for(scene, ids[i]);
    const int wanted =
        scene->empty ? 0 : pane->wanted_rows(scene, layout_inside(rects[ids[i]]).cols);
    band->wanted_rows = MAX(band->wanted_rows, MAX(wanted, pane->min_rows));
    band->needs.min_rows = MAX(band->needs.min_rows, pane->min_rows);
    band->needs.usual_rows = MAX(band->needs.usual_rows, pane->usual_rows);
    band->needs.growth = MAX(band->needs.growth, pane->growth);
    band->needs.snug = pane->snug && !scene->empty;
  }
  band->rows = band->needs.min_rows;
}

static int spare_rows(const struct column *column, int rows) {
  for (int i = 0; i < column->count; i++) {
    rows -= column->bands[i].rows + 1;
  }
  return rows - 1;
}

/* The last band goes first, unless the user asked for it. */
static void drop_band(const struct scene *scene, struct column *column) {
  const unsigned kept = scene->state->shown | PANE_BIT(scene->state->focus);
  int victim = column->count - 1;
  while (victim > 0 && (kept & PANE_BIT(column->bands[victim].left))) {
    victim--;
  }
  column->count--;
  memmove(&column->bands[victim], &column->bands[victim + 1],
          (size_t)(column->count - victim) * sizeof(struct band));
}

enum pass { UP_TO_USUAL, BY_GROWTH, TO_ANY };

static int share_of(const struct band *band, enum pass pass) {
  if (pass == TO_ANY) {
    return 1;
  }
  const int share = pass == UP_TO_USUAL ? band->rows < band->needs.usual_rows : band->needs.growth;
  return band->needs.snug ? MIN(share, band->wanted_rows - band->rows) : share;
}

static void share_out(struct column *column, int spare) {
  for (enum pass pass = UP_TO_USUAL; spare > 0;) {
    const int before = spare;
    for (int i = 0; i < column->count; i++) {
      const int share = MIN(share_of(&column->bands[i], pass), spare);
      column->bands[i].rows += share;
      spare -= share;
    }
    pass += spare == before;
  }
}

/* Edges move only when one pane is full while another has rows to spare. */
static void lend_rows(struct column *column) {
  for (bool moved = true; moved;) {
    moved = false;
    for (int i = 0; i < column->count; i++) {
      struct band *lender = column->bands;
      for (struct band *band = lender; band < column->bands + column->count; band++) {
        lender =
            band->rows - band->wanted_rows >= lender->rows - lender->wanted_rows ? band : lender;
      }
      struct band *borrower = &column->bands[i];
      if (borrower->rows < borrower->wanted_rows && lender->rows > lender->wanted_rows) {
        borrower->rows++;
        lender->rows--;
        moved = true;
      }
    }
  }
}

static unsigned place_column(const struct scene *scene, struct column *column, struct rect rect,
                             struct rect rects[PANE_COUNT]) {
  for (int i = 0; i < column->count; i++) {
    measure_band(scene, &column->bands[i], rect);
  }
  while (column->count > 0 && spare_rows(column, rect.rows) < 0) {
    drop_band(scene, column);
  }
  if (column->count > 0) {
    share_out(column, spare_rows(column, rect.rows));
    lend_rows(column);
  }
  unsigned panes = 0;
  for (const struct band *band = column->bands; band < column->bands + column->count; band++) {
    place_band(band, (struct rect){rect.x, rect.y, rect.cols, band->rows + 2}, rects);
    rect.y += band->rows + 1;
    panes |= PANE_BIT(band->left) | PANE_BIT(band->right);
  }
  return panes & ~PANE_BIT(PANE_NONE);
}

static unsigned place_timeline(const struct scene *scene, struct rect *body, bool alone,
                               struct rect rects[PANE_COUNT]) {
  const int wanted = scene->empty ? timeline_pane.min_rows : timeline_pane.wanted_rows(scene, 0);
  const int rows = MIN(wanted, MAX((body->rows + 3) / 4, timeline_pane.min_rows)) + 2;
  rects[PANE_TIMELINE] = rect_take_bottom(body, alone ? body->rows : rows);
  body->rows++;
  return PANE_BIT(PANE_TIMELINE);
}

unsigned layout_panes(struct scene *scene, struct rect body, struct rect rects[PANE_COUNT]) {
  if (scene->state->zoomed && scene->state->focus != PANE_NONE) {
    rects[scene->state->focus] = body;
    return PANE_BIT(scene->state->focus);
  }
  const unsigned panes = chosen_panes(scene, body);
  struct column left = {};
  struct column right = {};
  add_band(&left, panes, PANE_SOURCE, PANE_NONE);
  add_band(&left, panes, PANE_VARIABLES, PANE_NONE);
  add_band(&left, panes, PANE_CONSOLE, PANE_NONE);
  add_bands(scene, &right, panes, PANE_STACK, PANE_MICROTASKS);
  add_band(&right, panes, PANE_LOOP, PANE_NONE);
  add_bands(scene, &right, panes, PANE_WAITING, PANE_PROMISES);
  add_band(&right, panes, PANE_POOL, PANE_NONE);

  unsigned placed = 0;
  if (panes & PANE_BIT(PANE_TIMELINE)) {
    placed = place_timeline(scene, &body, left.count + right.count == 0, rects);
  }
  scene->tight = scene->sparse || body.rows < ROOMY_ROWS;
  struct rect left_rect = body;
  if (left.count > 0 && right.count > 0) {
    left_rect = take_left(&body, body.cols * (scene->large ? 40 : scene->sparse ? 55 : 52) / 100);
  }
  return placed | place_column(scene, &left, left_rect, rects) |
         place_column(scene, &right, body, rects);
}
