#include "term/decoder.h"

#include <curses.h>
#include <stdlib.h>

enum { PASTE_BEGIN = KEY_MAX + 1000, PASTE_END, MOUSE_BEGIN, OLD_MOUSE_BEGIN };
enum { LEFT_BUTTON = 0, WHEEL_UP = 64, WHEEL_DOWN = 65, MODIFIER_BITS = 0x1c };

static struct {
  int reading;    /* the code that began the paste or mouse report under way, or 0 */
  GString *bytes; /* of that, or else of a character that is not yet whole */
  bool after_return;
  char *paste;
} decoder;

/* Terminals send these whatever their description says. */
static const struct {
  const char *sequence;
  int code;
} sequences[] = {
    {"\033[200~", PASTE_BEGIN}, {"\033[201~", PASTE_END},    {"\033[1~", KEY_HOME},
    {"\033[H", KEY_HOME},       {"\033OH", KEY_HOME},        {"\033[4~", KEY_END},
    {"\033[F", KEY_END},        {"\033OF", KEY_END},         {"\033[A", KEY_UP},
    {"\033[B", KEY_DOWN},       {"\033[C", KEY_RIGHT},       {"\033[D", KEY_LEFT},
    {"\033[5~", KEY_PPAGE},     {"\033[6~", KEY_NPAGE},      {"\033[Z", KEY_BTAB},
    {"\033[<", MOUSE_BEGIN},    {"\033[M", OLD_MOUSE_BEGIN},
};

static const struct {
  int code;
  uint32_t key;
} named_keys[] = {
    {KEY_RIGHT, KEYS_RIGHT},     {KEY_LEFT, KEYS_LEFT},
    {KEY_DOWN, KEYS_DOWN},       {KEY_UP, KEYS_UP},
    {KEY_NPAGE, KEYS_PAGE_DOWN}, {KEY_PPAGE, KEYS_PAGE_UP},
    {KEY_HOME, KEYS_HOME},       {KEY_END, KEYS_END},
    {KEY_BTAB, KEYS_BACK_TAB},   {KEY_DC, KEYS_DELETE},
    {KEY_ENTER, KEYS_ENTER},     {'\r', KEYS_ENTER},
    {'\b', KEYS_BACKSPACE},      {KEY_BACKSPACE, KEYS_BACKSPACE},
};

void decoder_start(void) {
  decoder.bytes = g_string_new(NULL);
  keypad(stdscr, TRUE);
  nodelay(stdscr, TRUE);
  if (g_getenv("ESCDELAY") == NULL) {
    set_escdelay(25);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(sequences); i++) {
    define_key(sequences[i].sequence, sequences[i].code);
  }
}

void decoder_stop(void) {
  g_string_free(decoder.bytes, TRUE);
  g_clear_pointer(&decoder.paste, g_free);
  decoder.reading = 0;
}

static bool mouse_event(unsigned button, int x, int y, struct term_event *event) {
  button &= ~(unsigned)MODIFIER_BITS;
  const int direction = (button == WHEEL_DOWN) - (button == WHEEL_UP);
  *event = (struct term_event){.kind = direction != 0 ? TERM_WHEEL : TERM_CLICK,
                               .x = x - 1,
                               .y = y - 1,
                               .direction = direction};
  return direction != 0 || button == LEFT_BUTTON;
}

/* Read here because ncurses loses a press whose release comes with it, as in a tap on a touchpad.
 * A report is "BUTTON;X;Y" and then M for a press, or from an older terminal three bytes. */
static bool read_mouse(int code, struct term_event *event) {
  GString *bytes = decoder.bytes;
  g_string_append_c(bytes, (char)code);
  const bool old = decoder.reading == OLD_MOUSE_BEGIN;
  if (old ? bytes->len < 3 : (code >= '0' && code <= '9') || code == ';') {
    return false;
  }
  int numbers[3];
  char *rest = bytes->str;
  for (int i = 0; i < 3; i++) {
    numbers[i] = old ? (guchar)bytes->str[i] - ' '
                     : (short)strtol(rest + (i > 0 && *rest == ';'), &rest, 10);
  }
  decoder.reading = 0;
  g_string_truncate(bytes, 0);
  return (old || code == 'M') && mouse_event((unsigned)numbers[0], numbers[1], numbers[2], event);
}

static bool read_pasted(int code, struct term_event *event) {
  GString *bytes = decoder.bytes;
  if (code != PASTE_END) {
    const bool repeats_line_end = code == '\n' && decoder.after_return;
    decoder.after_return = code == '\r';
    if (code <= 0xff && !repeats_line_end && bytes->len <= TERM_MAX_PASTE_BYTES) {
      g_string_append_c(bytes, code == '\r' ? '\n' : (char)code);
    }
    return false;
  }
  decoder.reading = 0;
  g_free(decoder.paste);
  decoder.paste =
      bytes->len <= TERM_MAX_PASTE_BYTES ? g_utf8_make_valid(bytes->str, (gssize)bytes->len) : NULL;
  g_string_truncate(bytes, 0);
  *event = (struct term_event){.kind = TERM_PASTE, .text = decoder.paste};
  return true;
}

/* 0 while the character is not whole. */
static uint32_t read_key(int code) {
  for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
    if (named_keys[i].code == code) {
      return named_keys[i].key;
    }
  }
  if (code < 0x80 || code > 0xff) {
    g_string_truncate(decoder.bytes, 0);
    return code < 0x80 ? (uint32_t)code : 0;
  }
  g_string_append_c(decoder.bytes, (char)code);
  const gunichar key = g_utf8_get_char_validated(decoder.bytes->str, (gssize)decoder.bytes->len);
  if (key != (gunichar)-2) {
    g_string_truncate(decoder.bytes, 0);
  }
  return g_unichar_validate(key) ? key : 0;
}

/* Called after an Escape. A key that the terminal's description lacks, such as Ctrl-Right, arrives
 * byte by byte, and each byte would act as a key of its own. */
static bool skip_unknown_sequence(void) {
  int code = getch();
  if (code != '[' && code != 'O') {
    if (code != ERR) {
      ungetch(code);
    }
    return false;
  }
  do {
    code = getch();
  } while (code >= ' ' && code < '@');
  return true;
}

static bool decode(int code, struct term_event *event) {
  if (decoder.reading != 0) {
    return (decoder.reading == PASTE_BEGIN ? read_pasted : read_mouse)(code, event);
  }
  if (code == KEYS_ESCAPE && skip_unknown_sequence()) {
    return false;
  }
  decoder.reading =
      code == PASTE_BEGIN || code == MOUSE_BEGIN || code == OLD_MOUSE_BEGIN ? code : 0;
  *event = (struct term_event){.kind = TERM_KEY, .key = read_key(code)};
  return event->key != 0;
}

bool decoder_read(struct term_event *event) {
  for (int code; (code = getch()) != ERR;) {
    if (decode(code, event)) {
      return true;
    }
  }
  return false;
}
