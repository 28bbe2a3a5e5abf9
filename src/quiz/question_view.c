#include "quiz/question_view.h"

#include "base/messages.h"
#include "explain/why.h"
#include "quiz/board.h"

enum {
  FRAME_COLS = 4,
  FRAME_ROWS = 2,
  MIN_SIDE_COLS = 21,
  MIN_ASIDE_COLS = 56,
  MIN_TOP_ROWS = 6,
  MAX_PROMPT_ROWS = 3,
  PUZZLE_COLS = 60, /* the widest of ours, with its gutter and edges */
};

static const char *shown_text(const struct offer *offer) {
  return offer->brief != NULL ? offer->brief : offer->text;
}

static struct entry offer_entry(const struct question *question, uint32_t offer, char key[2]) {
  key[0] = (char)('a' + offer);
  key[1] = '\0';
  return (struct entry){.lead = key,
                        .lead_style = INK_KEYWORD | STYLE_BOLD,
                        .text = shown_text(&question->offers[offer])};
}

static void add_numbered(struct board *board, uint32_t number, struct entry entry) {
  g_autofree char *lead = g_strdup_printf("%2u", number);
  entry.lead = lead;
  entry.lead_style = INK_FAINT;
  board_add(board, entry);
}

static void add_known_lines(struct board *board, const struct round *round) {
  const uint32_t count = round->question->known_lines;
  if (count > 0) {
    board_add(board, (struct entry){0});
    board_add(board, (struct entry){.text = message("quiz.printed_so_far"), .style = STYLE_BOLD});
  }
  for (uint32_t i = 0; i < count; i++) {
    add_numbered(board, i + 1, (struct entry){.text = round_outcome(round)->lines[i].text});
  }
}

static void add_draft(struct board *board, const struct draft *draft) {
  const struct question *question = draft->question;
  for (guint i = 0; i < draft->typed->len; i++) {
    add_numbered(board, i + 1, (struct entry){.text = draft->typed->pdata[i]});
  }
  if (question->kind == QUESTION_TYPE) {
    add_numbered(board, draft->typed->len + 1,
                 (struct entry){.field = &draft->field, .anchor = true});
  }
  for (uint32_t i = 0; i < draft->pick_count; i++) {
    add_numbered(
        board, i + 1,
        (struct entry){.text = question->offers[draft->picks[i]].text, .style = STYLE_BOLD});
  }
  if (question->kind == QUESTION_ORDER && draft->pick_count < question->offer_count) {
    add_numbered(board, draft->pick_count + 1, (struct entry){.text = "?", .style = INK_FAINT});
    board_add(board, (struct entry){0});
  }
  for (uint32_t offer = 0; offer < question->offer_count; offer++) {
    char key[2];
    struct entry entry = offer_entry(question, offer, key);
    entry.id = offer + 1;
    entry.selected = offer == draft->cursor;
    if (!draft_has_placed(draft, offer)) {
      board_add(board, entry);
    }
  }
}

static struct entry marked(struct entry entry, bool good, bool bad) {
  entry.lead = good ? "✓" : bad ? "×" : "·";
  entry.lead_style = (good ? INK_GOOD : bad ? INK_ERROR : INK_FAINT) | STYLE_BOLD;
  return entry;
}

static struct entry line_entry(const struct outcome *outcome, uint32_t line) {
  const uint32_t step = outcome_step(outcome, line);
  return (struct entry){
      .text = outcome->lines[line].text,
      .style = view_job_ink(outcome->model, model_step(outcome->model, step)->running)};
}

static void add_real_lines(struct board *board, const struct verdict *verdict, bool anchored) {
  for (uint32_t i = 0; i < verdict->outcome->line_count; i++) {
    const bool bad = i == verdict->good_lines && !verdict->gave_up;
    g_autofree char *origin =
        why_output_briefly(verdict->outcome->model, verdict->outcome->lines[i].output);
    struct entry entry = line_entry(verdict->outcome, i);
    entry.aside = origin;
    entry.aside_style = INK_FAINT;
    entry.anchor = bad && anchored;
    board_add(board, marked(entry, i < verdict->good_lines, bad));
  }
}

static void add_origins(struct board *board, const struct outcome *outcome) {
  for (uint32_t i = 0; i < outcome->line_count; i++) {
    g_autofree char *origin = why_output_briefly(outcome->model, outcome->lines[i].output);
    g_autofree char *text =
        message_format("quiz.origin", "text", outcome->lines[i].text, "origin", origin);
    board_add(board, (struct entry){
                         .lead = "●", .lead_style = line_entry(outcome, i).style, .text = text});
  }
}

static void add_marked_offers(struct board *board, const struct round *round) {
  for (uint32_t offer = 0; offer < round->question->offer_count; offer++) {
    const bool right = offer == round->verdict->right_offer;
    const struct entry entry = {.text = shown_text(&round->question->offers[offer]),
                                .style = right ? STYLE_BOLD : INK_PLAIN};
    board_add(board, marked(entry, right, !right && offer == round->verdict->chosen));
  }
}

/* Fills the pane beside the code, and returns its title's key. */
static const char *fill_side(struct board *board, const struct round *round,
                             const struct question_view *view) {
  const bool lines = question_wants_lines(round->question->kind);
  if (round->verdict != NULL && lines) {
    add_real_lines(board, round->verdict, !view->scrolled);
    return "quiz.title_real";
  }
  if (round->verdict != NULL) {
    add_marked_offers(board, round);
  } else {
    add_draft(board, view->draft);
  }
  add_known_lines(board, round);
  return lines ? "quiz.title_yours" : "quiz.title_choices";
}

static void fill_verdict(struct board *board, const struct round *round, bool has_asides) {
  const struct verdict *verdict = round->verdict;
  board_say(board,
            (verdict->right     ? INK_GOOD
             : verdict->gave_up ? INK_PLAIN
                                : INK_ERROR) |
                STYLE_BOLD,
            g_strdup(verdict->headline));
  for (guint i = 0; verdict->links != NULL && i < verdict->links->len; i++) {
    const struct why_link *link = &g_array_index(verdict->links, struct why_link, i);
    board_add(board, (struct entry){.lead = "●",
                                    .lead_style = view_job_ink(verdict->outcome->model, link->job),
                                    .text = link->text});
  }
  for (guint i = 0; i < verdict->notes->len; i++) {
    board_say(board, INK_PLAIN, g_strdup(verdict->notes->pdata[i]));
  }
  if (verdict->links == NULL && !has_asides) {
    add_origins(board, verdict->outcome);
  }
}

static uint32_t marked_site(const struct round *round, const struct draft *draft) {
  if (round->verdict != NULL) {
    return round->verdict->site;
  }
  const bool points = round->question->kind == QUESTION_NEXT && draft->cursor != NEVER;
  return points ? round->question->offers[draft->cursor].site : round->question->site;
}

static int code_cols(const struct code_pane *code, const struct board *side, int cols) {
  const int wanted = CLAMP(code->wanted_cols + 1, cols / 3, cols - MIN_SIDE_COLS + 1);
  /* Long lines of output make wide code wrap, but never a puzzle of ours. */
  const int least = code->wanted_cols <= PUZZLE_COLS ? PUZZLE_COLS : cols * 3 / 5;
  return MIN(wanted, MAX(cols - board_cols(side) - FRAME_COLS + 1, least));
}

static void draw_advice(const struct round *round, const struct draft *draft, struct grid *grid,
                        struct rect *rect) {
  const bool all_placed =
      draft->pick_count > 0 && draft->pick_count == draft->question->offer_count;
  const enum question_kind kind = round->question->kind;
  const char *how = round->state == ROUND_JUDGING ? "quiz.judging"
                    : all_placed                  ? "quiz.all_placed"
                    : kind == QUESTION_ORDER      ? "quiz.how_order"
                    : kind == QUESTION_TYPE       ? "quiz.how_type"
                                                  : "quiz.how_choose";
  pen_paragraph(grid, rect_inset(rect_take_bottom(rect, 1), 1, 0), INK_PLAIN, message(how));
}

/* Takes its rows from the bottom of `rect`. The code gives way to it before the answers do. */
static void draw_verdict(struct question_view *view, const struct round *round, struct grid *grid,
                         struct rect *rect, int code_rows, int side_rows, bool has_asides) {
  g_auto(board_t) board = board_new();
  fill_verdict(&board, round, has_asides);
  const int spare_rows = rect->rows + 1 - FRAME_ROWS - board_rows(&board, rect->cols - FRAME_COLS);
  const int least_rows = CLAMP(side_rows, MIN_TOP_ROWS, rect->rows / 2 + 1);
  const int top_rows = MAX(MIN(MAX(code_rows, side_rows), spare_rows), least_rows);
  const struct rect box = rect_take_bottom(rect, rect->rows + 1 - top_rows);
  rect->rows++; /* the panes share an edge */
  grid_box(grid, box, INK_FAINT);
  /* Its own edge is the only one that nothing else writes on. */
  struct pane_area area = {.body = rect_inset(box, 2, 1),
                           .title = pen_at(grid, rect_inset(box, 1, 0), box.rows - 1)};
  view->why_top = board_draw(&board, grid, &area, view->why_top);
}

void question_view_draw(struct question_view *view, const struct round *round, struct grid *grid,
                        struct rect rect) {
  g_auto(board_t) side = board_new();
  const char *title = fill_side(&side, round, view);
  const int left_cols = code_cols(view->code, &side, rect.cols);
  const int side_cols = rect.cols - left_cols + 1;
  const int code_rows = code_pane_rows(view->code, left_cols);
  const int side_rows = board_rows(&side, side_cols - FRAME_COLS) + FRAME_ROWS;
  if (side_cols - FRAME_COLS - board_cols(&side) >= MIN_ASIDE_COLS) {
    side.aside_at = board_cols(&side) + 2;
  }
  const char *prompt = round->question->prompt;
  if (round->verdict == NULL || !question_wants_lines(round->question->kind)) {
    const int rows = MIN(pen_paragraph_rows(prompt, rect.cols - 2), MAX_PROMPT_ROWS);
    pen_paragraph(grid, rect_inset(rect_take_top(&rect, rows), 1, 0), STYLE_BOLD, prompt);
  }
  if (round->verdict != NULL) {
    draw_verdict(view, round, grid, &rect, code_rows, side_rows, side.aside_at > 0);
  } else {
    draw_advice(round, view->draft, grid, &rect);
  }
  code_pane_draw(view->code, grid, (struct rect){rect.x, rect.y, left_cols, rect.rows},
                 marked_site(round, view->draft));
  struct pane_area area = pane_frame(
      grid, (struct rect){rect.x + left_cols - 1, rect.y, side_cols, rect.rows}, message(title));
  view->side_top = board_draw(&side, grid, &area, view->side_top);
  view->hides_rows = MAX(code_rows, side_rows) > rect.rows;
}

void question_view_scroll(struct question_view *view, int rows) {
  view->code->top += rows;
  view->side_top += rows;
  view->scrolled = true;
}
