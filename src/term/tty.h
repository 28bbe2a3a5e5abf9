/* The terminal's modes and its picture, through ncurses: one for the whole process. */
#pragma once

#include <glib.h>

#include "view/grid.h"

bool tty_open(GError **error);
void tty_close(void);

int tty_input_fd(void); /* ours alone, so it may be made non-blocking */
int tty_child_fd(void); /* for a child to read and write */

/* Gives the terminal back as it was found, and takes it again. Each is safe to repeat. */
void tty_leave(void);
void tty_enter(void);

void tty_set_mouse(bool mouse);

/* A blank grid of the terminal's present size. */
struct grid *tty_new_grid(void);
void tty_paint(const struct grid *grid);

/* Makes the next paint start from a cleared terminal. */
void tty_forget(void);
