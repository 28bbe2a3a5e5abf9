#include "view/style.h"

enum { DEFAULT = -1, RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN };

const struct ink_colour ink_colours[INK_COUNT] = {
    [INK_PLAIN] = {DEFAULT, DEFAULT, 0},   [INK_FAINT] = {244, DEFAULT, 0x808080},
    [INK_ERROR] = {196, RED, 0xff0000},    [INK_GOOD] = {28, GREEN, 0x008700},
    [INK_KEYWORD] = {67, BLUE, 0x5f87af},  [INK_STRING] = {65, GREEN, 0x5f875f},
    [INK_NUMBER] = {131, RED, 0xaf5f5f},   [INK_COMMENT] = {244, DEFAULT, 0x808080},
    [INK_TICK] = {198, RED, 0xff0087},     [INK_PROMISE] = {99, MAGENTA, 0x875fff},
    [INK_TIMER] = {166, YELLOW, 0xd75f00}, [INK_PENDING] = {30, BLUE, 0x008787},
    [INK_IO] = {32, CYAN, 0x0087d7},       [INK_CHECK] = {28, GREEN, 0x008700},
    [INK_CLOSE] = {136, BLUE, 0xaf8700},
};
