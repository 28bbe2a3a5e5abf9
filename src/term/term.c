#include "term/term.h"

#include <signal.h>

#include "base/messages.h"
#include "term/decoder.h"
#include "term/editor.h"
#include "term/tty.h"
#include "view/pen.h"

enum { SOON_MS = 50, CONTROL_L = 0x0c };

static const int caught_signals[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGTERM, SIGHUP};

struct layer {
  const struct screen *screen;
  void *self;
};

struct term {
  uv_loop_t loop;
  uv_poll_t input;
  uv_prepare_t painter;
  uv_timer_t soon;
  uv_signal_t signals[G_N_ELEMENTS(caught_signals)];
  GArray *layers;
  GArray *popped;
  struct grid *frame;
  bool dirty;
  bool mouse;
  bool ending;
  int status;
  struct {
    term_edited_cb *on_done; /* set while the editor has the terminal */
    void *data;
  } edit;
};

static void free_layers(GArray *layers) {
  /* From the top, since a screen may refer to the ones below it. */
  while (layers->len > 0) {
    struct layer layer = g_array_index(layers, struct layer, layers->len - 1);
    g_array_set_size(layers, layers->len - 1);
    if (layer.screen->free != NULL) {
      layer.screen->free(layer.self);
    }
  }
}

static void end(struct term *term, int status) {
  term->ending = true;
  term->status = status;
  /* An editor may hold unsaved work, so it is left to finish. */
  if (term->edit.on_done == NULL) {
    uv_stop(&term->loop);
  }
}

static void draw_layers(const struct term *term, struct grid *grid) {
  if (grid->cols < TERM_MIN_COLS || grid->rows < TERM_MIN_ROWS) {
    g_autofree char *notice =
        message_format("term.too_small", "cols", NUMBER(grid->cols), "rows", NUMBER(grid->rows),
                       "min_cols", NUMBER(TERM_MIN_COLS), "min_rows", NUMBER(TERM_MIN_ROWS));
    pen_paragraph(grid, grid_rect(grid), STYLE_BOLD, notice);
    return;
  }
  const struct layer *layers = &g_array_index(term->layers, struct layer, 0);
  guint first = term->layers->len - 1;
  while (first > 0 && layers[first].screen->overlay) {
    first--;
  }
  for (guint i = first; i < term->layers->len; i++) {
    g_array_set_size(grid->targets, 0); /* only the top screen can be clicked */
    layers[i].screen->draw(layers[i].self, grid, grid_rect(grid));
  }
}

void term_paint(struct term *term) {
  if (term->edit.on_done != NULL || term->layers->len == 0) {
    return;
  }
  term->dirty = false;
  uv_timer_stop(&term->soon);
  struct grid *grid = tty_new_grid();
  draw_layers(term, grid);
  tty_paint(grid);
  grid_free(term->frame);
  term->frame = grid;
}

void term_redraw(struct term *term) { term->dirty = true; }

static void on_soon(uv_timer_t *timer) { term_redraw(timer->data); }

void term_redraw_soon(struct term *term) {
  if (!uv_is_active((uv_handle_t *)&term->soon)) {
    uv_timer_start(&term->soon, on_soon, SOON_MS, 0);
  }
}

static void before_sleep(uv_prepare_t *painter) {
  struct term *term = painter->data;
  free_layers(term->popped);
  /* Decided here, so that a screen can pop itself and push another. */
  if (term->layers->len == 0 && !term->ending) {
    end(term, 0);
  } else if (term->dirty) {
    term_paint(term);
  }
}

static void dispatch(struct term *term, struct term_event event) {
  if (event.kind == TERM_CLICK || event.kind == TERM_WHEEL) {
    if (term->dirty) {
      term_paint(term);
    }
    const struct target hint = grid_target_at(term->frame, event.x, event.y, TARGET_KEY);
    if (event.kind == TERM_CLICK && hint.kind == TARGET_KEY) {
      event = (struct term_event){.kind = TERM_KEY, .key = hint.id};
    }
  }
  term_redraw(term);
  if (event.kind == TERM_KEY && event.key == CONTROL_L) {
    tty_forget();
    return;
  }
  const struct layer top = g_array_index(term->layers, struct layer, term->layers->len - 1);
  top.screen->handle(top.self, &event);
}

static void on_input(uv_poll_t *input, int status, int events) {
  struct term *term = input->data;
  if (status < 0 || (events & UV_DISCONNECT)) {
    end(term, 128 + SIGHUP);
    return;
  }
  struct term_event event;
  while (term->layers->len > 0 && term->edit.on_done == NULL && decoder_read(&event)) {
    dispatch(term, event);
  }
}

static void take_terminal(struct term *term) {
  tty_enter();
  uv_poll_start(&term->input, UV_READABLE | UV_DISCONNECT, on_input);
  term_redraw(term);
}

static void on_signal(uv_signal_t *handle, int number) {
  struct term *term = handle->data;
  const bool editing = term->edit.on_done != NULL;
  if (number == SIGWINCH) {
    term_redraw(term);
  } else if (number == SIGTSTP) {
    tty_leave();
    uv_signal_stop(handle);
    (void)raise(SIGTSTP);
    uv_signal_start(handle, on_signal, SIGTSTP);
  } else if (number != SIGCONT && !(number == SIGINT && editing)) {
    end(term, 128 + number);
  }
  if ((number == SIGTSTP || number == SIGCONT) && !editing) {
    take_terminal(term);
  }
}

static void close_handle(uv_handle_t *handle, void *term) {
  if (handle->data == term) {
    uv_close(handle, NULL);
  }
}

static void release(struct term *term) {
  uv_walk(&term->loop, close_handle, term);
  /* A stop that no run has consumed yet would end the first one at once. */
  while (uv_run(&term->loop, UV_RUN_DEFAULT) != 0) {
  }
  uv_loop_close(&term->loop);
  g_array_unref(term->layers);
  g_array_unref(term->popped);
  grid_free(term->frame);
  g_free(term);
}

struct term *term_open(bool mouse, GError **error) {
  struct term *term = g_new0(struct term, 1);
  term->layers = g_array_new(FALSE, FALSE, sizeof(struct layer));
  term->popped = g_array_new(FALSE, FALSE, sizeof(struct layer));
  term->frame = grid_new(0, 0);
  uv_loop_init(&term->loop);
  /* Before ncurses starts, which would otherwise install handlers of its own. */
  for (size_t i = 0; i < G_N_ELEMENTS(caught_signals); i++) {
    uv_signal_init(&term->loop, &term->signals[i]);
    term->signals[i].data = term;
    uv_signal_start(&term->signals[i], on_signal, caught_signals[i]);
  }
  if (!tty_open(error)) {
    release(term);
    return NULL;
  }
  uv_poll_init(&term->loop, &term->input, tty_input_fd());
  uv_prepare_init(&term->loop, &term->painter);
  uv_timer_init(&term->loop, &term->soon);
  term->input.data = term->painter.data = term->soon.data = term;
  uv_prepare_start(&term->painter, before_sleep);
  uv_poll_start(&term->input, UV_READABLE | UV_DISCONNECT, on_input);
  term_set_mouse(term, mouse);
  return term;
}

int term_run(struct term *term) {
  uv_run(&term->loop, UV_RUN_DEFAULT);
  return term->status;
}

void term_close(struct term *term) {
  uv_poll_stop(&term->input);
  tty_close();
  free_layers(term->popped);
  free_layers(term->layers);
  release(term);
}

uv_loop_t *term_loop(struct term *term) { return &term->loop; }

void term_push(struct term *term, const struct screen *screen, void *self) {
  const struct layer layer = {.screen = screen, .self = self};
  g_array_append_val(term->layers, layer);
  term_redraw(term);
}

void term_pop(struct term *term) {
  const guint top = term->layers->len - 1;
  g_array_prepend_val(term->popped, g_array_index(term->layers, struct layer, top));
  g_array_set_size(term->layers, top);
  term_redraw(term);
}

const struct grid *term_frame(const struct term *term) { return term->frame; }

bool term_mouse(const struct term *term) { return term->mouse; }

void term_set_mouse(struct term *term, bool mouse) {
  term->mouse = mouse;
  tty_set_mouse(mouse);
}

static void on_editor_done(void *data, const GError *error) {
  struct term *term = data;
  term_edited_cb *on_done = term->edit.on_done;
  term->edit.on_done = NULL;
  if (term->ending) {
    end(term, term->status);
    return;
  }
  take_terminal(term);
  on_done(term->edit.data, error);
}

void term_edit(struct term *term, const char *path, term_edited_cb *on_done, void *data) {
  term->edit.on_done = on_done;
  term->edit.data = data;
  uv_poll_stop(&term->input);
  tty_leave();
  editor_start(&term->loop, path, tty_child_fd(), on_editor_done, term);
}
