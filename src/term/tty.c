#include "term/tty.h"

#include <curses.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/messages.h"
#include "term/decoder.h"

/* Last, because it defines a macro for every capability. */
#include <term.h>

enum { WHITE_OF_256 = 231 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGQUIT};

static struct {
  FILE *in, *out;
  int out_fd;
  SCREEN *screen;
  struct termios found_modes;
  char restore[256]; /* what endwin would send, for a signal handler */
  struct sigaction found_actions[G_N_ELEMENTS(fatal_signals)];
  volatile sig_atomic_t entered;
  bool colour;
  bool mouse;
  bool modern; /* has a second screen, and so can be taken to know xterm's private modes */
} tty;

static const char *capability(const char *name) {
  const char *value = tigetstr(name);
  return value != NULL && strstr(value, "$<") == NULL ? value : "";
}

static void release_fatal_signals(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
    sigaction(fatal_signals[i], &tty.found_actions[i], NULL);
  }
}

static void on_fatal_signal(int number) {
  if (tty.entered) {
    tty.entered = false;
    (void)!write(tty.out_fd, tty.restore, strlen(tty.restore));
    tcsetattr(tty.out_fd, TCSANOW, &tty.found_modes);
  }
  release_fatal_signals();
  (void)raise(number);
}

static void catch_fatal_signals(void) {
  (void)snprintf(tty.restore, sizeof tty.restore, "%s%s%s%s%s",
                 tty.modern ? "\033[?1000l\033[?1006l\033[?2004l" : "", capability("sgr0"),
                 capability("cnorm"), capability("rmkx"), capability("rmcup"));
  const struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = SA_ONSTACK};
  for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
    sigaction(fatal_signals[i], &action, &tty.found_actions[i]);
  }
}

/* Pair `ink` is that ink on the terminal's background, and `INK_COUNT + ink` its solid form. */
static void start_colours(void) {
  const char *refusal = g_getenv("NO_COLOR");
  tty.colour = (refusal == NULL || *refusal == '\0') && has_colors() && start_color() == OK &&
               use_default_colors() == OK;
  for (int ink = 1; tty.colour && ink < INK_COUNT; ink++) {
    const bool rich = COLORS >= 256;
    const short colour = (short)(rich ? ink_colours[ink].of_256 : ink_colours[ink].of_8);
    init_pair((short)ink, colour, -1);
    init_pair((short)(INK_COUNT + ink), (short)(rich ? WHITE_OF_256 : colour),
              (short)(rich ? colour : -1));
  }
}

static void close_files(void) {
  if (tty.in != NULL) {
    (void)fclose(tty.in);
  }
  if (tty.out != NULL) {
    (void)fclose(tty.out);
  }
  tty.in = tty.out = NULL;
}

static bool can_place_cursor(void) {
  if (setupterm(NULL, tty.out_fd, &(int){0}) != OK) {
    return false;
  }
  const bool can = tigetstr("cup") != NULL;
  del_curterm(cur_term);
  return can;
}

static bool start_curses(GError **error) {
  /* Opened twice, because output must keep blocking when input stops. */
  tty.in = fopen("/dev/tty", "re");
  tty.out = fopen("/dev/tty", "r+e");
  if (tty.in == NULL || tty.out == NULL) {
    message_error(error, "term.no_terminal");
    return false;
  }
  tty.out_fd = fileno(tty.out);
  tcgetattr(tty.out_fd, &tty.found_modes);
  use_env(FALSE); /* LINES and COLUMNS go stale at the first resize */
  use_tioctl(TRUE);
  tty.screen = can_place_cursor() ? newterm(NULL, tty.out, tty.in) : NULL;
  if (tty.screen != NULL) {
    return true;
  }
  message_error(error, "term.unfit", "name", g_getenv("TERM") != NULL ? g_getenv("TERM") : "");
  return false;
}

bool tty_open(GError **error) {
  (void)setlocale(LC_CTYPE, "");
  /* Whoever asks for Chinese has a terminal that shows it, though its locale may be missing. */
  if (!text_can_show(message("term.sample"))) {
    (void)setlocale(LC_CTYPE, "C.UTF-8");
  }
  if (!start_curses(error)) {
    close_files();
    return false;
  }
  tty.modern = *capability("smcup") != '\0';
  catch_fatal_signals();
  cbreak();
  noecho();
  nonl();
  typeahead(-1);
  curs_set(0);
  start_colours();
  decoder_start();
  tty_enter();
  return true;
}

void tty_close(void) {
  tty_leave();
  release_fatal_signals();
  decoder_stop();
  delscreen(tty.screen);
  close_files();
}

int tty_input_fd(void) { return fileno(tty.in); }

int tty_child_fd(void) { return tty.out_fd; }

/* Of pastes and of the mouse. */
static void ask_for_reports(bool on) {
  if (tty.modern) {
    const char mouse = on && tty.mouse ? 'h' : 'l';
    (void)dprintf(tty.out_fd, "\033[?2004%c\033[?1000%c\033[?1006%c", on ? 'h' : 'l', mouse, mouse);
  }
}

void tty_leave(void) {
  if (tty.entered) {
    ask_for_reports(false);
    endwin();
    tty.entered = false;
  }
}

void tty_enter(void) {
  tty.entered = true;
  reset_prog_mode();
  tty_forget();
  refresh();
  ask_for_reports(true);
}

void tty_forget(void) { clearok(curscr, TRUE); }

void tty_set_mouse(bool mouse) {
  tty.mouse = mouse;
  ask_for_reports(tty.entered);
}

struct grid *tty_new_grid(void) {
  struct winsize size;
  if (ioctl(tty.out_fd, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0 &&
      is_term_resized(size.ws_row, size.ws_col)) {
    resize_term(size.ws_row, size.ws_col);
    tty_forget();
  }
  return grid_new(COLS, LINES);
}

static void paint_cell(int x, int y, const struct cell *cell) {
  const int ink = cell->style & STYLE_INK;
  const bool solid = cell->style & STYLE_SOLID;
  const bool rich = tty.colour && COLORS >= 256;
  attr_t attributes =
      (cell->style & STYLE_BOLD ? A_BOLD : 0) | (cell->style & STYLE_UNDERLINE ? A_UNDERLINE : 0);
  if (solid && (ink == INK_PLAIN || !rich)) {
    attributes |= A_REVERSE;
  }
  if (!rich && !solid && (ink == INK_FAINT || ink == INK_COMMENT)) {
    attributes |= A_DIM;
  }
  const int pair = tty.colour && ink != INK_PLAIN ? ink + (solid ? INK_COUNT : 0) : 0;
  const wchar_t codes[] = {(wchar_t)cell->code, (wchar_t)cell->marks[0], (wchar_t)cell->marks[1],
                           0};
  cchar_t character;
  setcchar(&character, codes, attributes, (short)pair, NULL);
  mvadd_wch(y, x, &character);
}

void tty_paint(const struct grid *grid) {
  erase();
  for (int y = 0; y < grid->rows; y++) {
    for (int x = 0; x < grid->cols; x++) {
      const struct cell *cell = grid_cell(grid, x, y);
      if (cell->width_cols > 0 && (cell->code != ' ' || cell->style != 0 || cell->marks[0] != 0)) {
        paint_cell(x, y, cell);
      }
    }
  }
  refresh();
}
