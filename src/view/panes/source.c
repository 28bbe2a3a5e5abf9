/* The program's text, with where it stands and which lines have work outstanding. */
#include "base/messages.h"
#include "view/pane.h"

enum { LOOK_BACK_STEPS = 500, MARKED_JOBS = 64, MARKED_CALLERS = 32 };

/* Between callbacks the pane stays where the program last was. */
static const struct site *anchor_site(const struct scene *scene) {
  uint32_t site = scene->site;
  for (uint32_t step = scene->step;
       site == 0 && step > 0 && scene->step - step < LOOK_BACK_STEPS;) {
    site = model_step(scene->model, --step)->site;
  }
  return model_site(scene->model, site);
}

static uint32_t shown_file(const struct scene *scene) {
  const uint32_t file = anchor_site(scene)->file;
  return file != 0 ? file : MIN(model_file_count(scene->model), 1);
}

/* A number, a mark for jobs and a space. The mark for the current line hangs in the margin. */
static int gutter_cols(const struct source_file *file) {
  return MAX(text_width(NUMBER(file->line_count)), 2) + 2;
}

static int wanted_rows(const struct scene *scene, int cols) {
  const uint32_t file = shown_file(scene);
  return file == 0 ? 0
                   : (int)listing_wrap(digest_listing(scene->digest, file),
                                       cols + 1 - gutter_cols(model_file(scene->model, file)));
}

struct sheet {
  const struct scene *scene;
  const struct pane_area *area;
  uint32_t file_id;
  const struct source_file *file;
  const struct listing *listing;
  struct window rows;
  uint32_t lit_start, lit_end; /* the code that this step is about */
  unsigned lit_style;
};

static uint32_t line_start(const struct sheet *sheet, uint32_t line) {
  return sheet->file->line_starts[MIN(MAX(line, 1), sheet->file->line_count + 1) - 1];
}

static void light_site(struct sheet *sheet) {
  const struct scene *scene = sheet->scene;
  const struct site *site = model_site(scene->model, scene->site);
  if (site->file != sheet->file_id || site->kind == SITE_SCRIPT) {
    return;
  }
  sheet->lit_start = MAX(site->start, line_start(sheet, site->line));
  sheet->lit_end = MIN(site->end, line_start(sheet, site->line + 1));
  while (sheet->lit_start < sheet->lit_end &&
         g_ascii_isspace(sheet->file->text[sheet->lit_start])) {
    sheet->lit_start++;
  }
  const enum step_kind kind = scene->now->kind;
  const bool schedules = (kind == STEP_WAIT || kind == STEP_ENQUEUE) &&
                         model_job(scene->model, scene->now->subject)->site == scene->site;
  const uint32_t job = schedules ? scene->now->subject : scene->now->running;
  sheet->lit_style =
      (kind == STEP_UNCAUGHT || kind == STEP_THROW ? INK_ERROR : view_job_ink(scene->model, job)) |
      STYLE_CHANGED;
}

static bool has_breakpoint(const struct sheet *sheet, uint32_t line) {
  const GArray *breakpoints = sheet->scene->state->breakpoints;
  for (guint i = 0; breakpoints != NULL && i < breakpoints->len; i++) {
    const struct source_line *breakpoint = &g_array_index(breakpoints, struct source_line, i);
    if (breakpoint->file == sheet->file_id && breakpoint->line == line) {
      return true;
    }
  }
  return false;
}

static void draw_row(const struct sheet *sheet, uint32_t row) {
  const struct scene *scene = sheet->scene;
  const uint32_t start = listing_row_start(sheet->listing, row);
  const uint32_t end = listing_row_end(sheet->listing, row);
  const uint32_t line = source_file_line(sheet->file, start);
  struct rect rect = rect_row(sheet->area->body, (int)(row - sheet->rows.first));
  rect.cols++; /* code may use the right margin */
  const int gutter = gutter_cols(sheet->file);
  struct pen pen = pen_at(scene->grid, rect, 0);
  const bool stops = has_breakpoint(sheet, line);
  const unsigned number_style =
      pane_item(scene, sheet->area, (struct target){TARGET_LINE, sheet->file_id, line - 1, rect},
                stops ? INK_ERROR | STYLE_CHANGED : INK_FAINT);
  grid_add_target(scene->grid, (struct target){TARGET_GUTTER, sheet->file_id, line - 1,
                                               (struct rect){rect.x - 1, rect.y, gutter, 1}});
  const bool continues = start != line_start(sheet, line);
  if (!continues) {
    g_autofree char *number = g_strdup_printf("%*u", gutter - 2, line);
    pen_write(&pen, number_style, number);
    if (stops) {
      grid_fill(scene->grid, (struct rect){rect.x - 1, rect.y, 1, 1}, INK_ERROR, "■");
    }
  }
  pen.x = rect.x + gutter + (continues ? LISTING_HANGING_COLS : 0);
  g_autofree uint8_t *styles = g_memdup2(sheet->listing->styles + start, end - start + 1);
  for (uint32_t at = MAX(start, sheet->lit_start); at < MIN(end, sheet->lit_end); at++) {
    styles[at - start] = (uint8_t)sheet->lit_style;
  }
  pane_write_searched(scene, &pen, sheet->file->text + start, sheet->file->text + end, styles, 0);
}

static uint32_t row_of_site(const struct sheet *sheet, const struct site *site) {
  return listing_row_of(sheet->listing, MAX(site->start, line_start(sheet, site->line)));
}

static void mark_site(const struct sheet *sheet, uint32_t site_id, int x, unsigned style,
                      const char *mark) {
  const struct site *site = model_site(sheet->scene->model, site_id);
  if (site->file != sheet->file_id || site->kind == SITE_SCRIPT) {
    return;
  }
  const uint32_t row = row_of_site(sheet, site);
  if (row >= sheet->rows.first && row < sheet->rows.end) {
    const struct rect body = sheet->area->body;
    grid_fill(sheet->scene->grid,
              (struct rect){body.x + x, body.y + (int)(row - sheet->rows.first), 1, 1}, style,
              mark);
  }
}

static void draw_marks(const struct sheet *sheet) {
  const struct scene *scene = sheet->scene;
  for (enum queue queue = QUEUE_COUNT; queue-- > 0 && !scene->state->guess;) {
    uint32_t jobs[MARKED_JOBS];
    for (uint32_t count =
             model_queue_jobs(scene->model, scene->step, queue, false, jobs, MARKED_JOBS);
         count-- > 0;) {
      mark_site(sheet, model_job(scene->model, jobs[count])->site, gutter_cols(sheet->file) - 2,
                view_job_ink(scene->model, jobs[count]), queue == QUEUE_WAITING ? "○" : "●");
    }
  }
  const enum ink ink = view_job_ink(scene->model, scene->now->running);
  const struct frame *frame = model_frame(scene->model, scene->now->frame);
  for (int i = 0; i < MARKED_CALLERS && frame->caller != 0; i++) {
    mark_site(sheet, frame->caller_site, -1, ink, "▷");
    frame = model_frame(scene->model, frame->caller);
  }
  if (scene->now->site != 0 || scene->now->kind == STEP_CALLBACK_START) {
    mark_site(sheet, scene->now->site != 0 ? scene->now->site : scene->site, -1, ink | STYLE_BOLD,
              "▶");
  }
}

static void draw_edge(const struct sheet *sheet, struct pane_area *area, uint32_t row_count) {
  const struct scene *scene = sheet->scene;
  const struct window rows = sheet->rows;
  if (row_count > 0) {
    const uint32_t first =
        source_file_line(sheet->file, listing_row_start(sheet->listing, rows.first));
    const uint32_t last =
        source_file_line(sheet->file, listing_row_start(sheet->listing, rows.end - 1));
    pane_note_hidden(area, MAX(first - 1, rows.first > 0),
                     MAX(sheet->file->line_count - last, rows.end < row_count));
  }
  g_autofree char *name = g_path_get_basename(sheet->file->path);
  pane_title(area, name);
  if (!(scene->panes & PANE_BIT(PANE_VARIABLES)) &&
      !(scene->state->hidden & PANE_BIT(PANE_VARIABLES))) {
    variables_note(scene, area);
  }
}

static void draw(const struct scene *scene, struct pane_area *area) {
  struct sheet sheet = {.scene = scene, .area = area, .file_id = shown_file(scene)};
  if (sheet.file_id == 0) {
    pane_title(area, message(source_pane.title));
    return;
  }
  sheet.file = model_file(scene->model, sheet.file_id);
  sheet.listing = digest_listing(scene->digest, sheet.file_id);
  const uint32_t row_count = (uint32_t)wanted_rows(scene, area->body.cols);
  const struct site *anchor = anchor_site(scene);
  const uint32_t line = MAX(anchor->line, 1);
  pane_count(scene, area, sheet.file->line_count, line - 1);
  const uint32_t shown_line = area->cursor != NEVER ? area->cursor + 1 : line;
  scene->report->line = (struct source_line){sheet.file_id, shown_line};
  sheet.rows = pane_window(area, row_count,
                           shown_line == line
                               ? row_of_site(&sheet, anchor)
                               : listing_row_of(sheet.listing, line_start(&sheet, shown_line)));
  light_site(&sheet);
  for (uint32_t row = sheet.rows.first; row < sheet.rows.end; row++) {
    draw_row(&sheet, row);
  }
  draw_marks(&sheet);
  draw_edge(&sheet, area, row_count);
}

const struct pane source_pane = {.title = "view.source",
                                 .min_rows = 2,
                                 .usual_rows = 7,
                                 .growth = 1,
                                 .snug = true,
                                 .wanted_rows = wanted_rows,
                                 .draw = draw};
