#include "export/row_svg.h"

#include "export/markup.h"
#include "export/put.h"

enum { BASELINE = 15, UNDERLINE = 18 };

/* Paths start at a cell's top left corner. Lines overshoot a little, so that no seam shows. */
#define UP "m5-.3v10.8"
#define DOWN "m5 9.5v10.8"
#define UPRIGHT "m5-.3v20.6"

static const struct shape {
  const char *mark;
  const char *path; /* NULL for a band as wide as its run of cells */
  int stroke;       /* its width; 0 fills the path */
  const char *more; /* attributes */
} shapes[] = {
    {"─", NULL, 1, ""},
    {"━", NULL, 3, ""},
    {"█", NULL, 16, ""},
    {"░", NULL, 16, " opacity=\".3\""},
    {"│", UPRIGHT, 1, ""},
    {"┃", UPRIGHT, 3, ""},
    {"╭", "m5 20.3v-5.3q0-5 5-5", 1, ""},
    {"╮", "m5 20.3v-5.3q0-5-5-5", 1, ""},
    {"╰", "m5-.3v5.3q0 5 5 5", 1, ""},
    {"╯", "m5-.3v5.3q0 5-5 5", 1, ""},
    {"├", UPRIGHT "m0-10.3h5", 1, ""},
    {"┤", UPRIGHT "m0-10.3h-5", 1, ""},
    {"┼", UPRIGHT "m-5-10.3h10", 1, ""},
    {"┬", DOWN "m-5-10.3h10", 1, ""},
    {"┴", UP "m-5-.5h10", 1, ""},
    {"┏", "m5 20.3v-10.3h5", 3, ""},
    {"┓", "m5 20.3v-10.3h-5", 3, ""},
    {"┗", "m5-.3v10.3h5", 3, ""},
    {"┛", "m5-.3v10.3h-5", 3, ""},
    {"▌", "h5v20h-5z", 0, ""},
    {"▏", "h1.5v20h-1.5z", 0, ""},
    /* Phones would show these two as emoji. */
    {"▶", "m.5 5l9 5-9 5z", 0, ""},
    {"◀", "m9.5 5l-9 5 9 5z", 0, ""},
};

static const struct shape *shape_of(const struct cell *cell) {
  if (cell->code < 0x2500 || cell->marks[0] != 0) {
    return NULL;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
    if (g_utf8_get_char(shapes[i].mark) == cell->code) {
      return &shapes[i];
    }
  }
  return NULL;
}

static void append_ink(GString *out, const char *attribute, unsigned style) {
  if ((style & STYLE_INK) != INK_PLAIN) {
    g_string_append_printf(out, " %s=\"#%06x\"", attribute, ink_colours[style & STYLE_INK].rgb);
  }
}

/* The colour of what stands in the cell. */
static void append_foreground(GString *out, const char *attribute, unsigned style) {
  const bool plain = (style & STYLE_INK) == INK_PLAIN;
  if (!plain && !(style & STYLE_SOLID)) {
    append_ink(out, attribute, style);
  } else if (!plain) {
    g_string_append_printf(out, " %s=\"#fff\"", attribute);
  } else {
    g_string_append_printf(out, " %s=\"currentColor\"%s", attribute,
                           style & STYLE_SOLID ? " class=\"paper\" color=\"#fff\"" : "");
  }
}

static void append_backgrounds(GString *out, const struct cell *cells, int cols) {
  for (int x = 0, end; x < cols; x = end) {
    const unsigned style = cells[x].style;
    for (end = x + 1; end < cols && cells[end].style == style;) {
      end++;
    }
    if (style & STYLE_SOLID) {
      g_string_append_printf(out, "<rect x=\"%d\" width=\"%d\" height=\"%d\"", x * CELL_WIDTH,
                             (end - x) * CELL_WIDTH, CELL_HEIGHT);
      append_ink(out, "fill", style);
      g_string_append(out, "/>");
    }
    if (style & STYLE_UNDERLINE) {
      g_string_append_printf(out, "<path d=\"M%d %dh%d\"", x * CELL_WIDTH, UNDERLINE,
                             (end - x) * CELL_WIDTH);
      append_foreground(out, "stroke", style);
      g_string_append(out, "/>");
    }
  }
}

/* Each of these draws from `x` on, and returns the first cell that it has not drawn. */
static int append_shape(GString *out, const struct cell *cells, int x, int cols) {
  const struct shape *shape = shape_of(&cells[x]);
  int end = x + 1;
  if (shape->path != NULL) {
    put_number(out, "<path d=\"M", (uint64_t)x * CELL_WIDTH);
    put(out, " 0");
    put(out, shape->path);
    put(out, "\"");
  } else {
    while (end < cols && cells[end].code == cells[x].code && cells[end].marks[0] == 0 &&
           cells[end].style == cells[x].style) {
      end++;
    }
    g_string_append_printf(out, "<path d=\"M%d %dh%d\"", x * CELL_WIDTH, CELL_HEIGHT / 2,
                           (end - x) * CELL_WIDTH);
  }
  g_string_append(out, shape->stroke > 0 ? " fill=\"none\"" : "");
  if (shape->stroke > 1) {
    g_string_append_printf(out, " stroke-width=\"%d\"", shape->stroke);
  }
  append_foreground(out, shape->stroke > 0 ? "stroke" : "fill", cells[x].style);
  put(out, shape->more);
  put(out, "/>");
  return end;
}

/* Whether the cell can share an element with `first`. Characters that may come from some other
 * font stand alone, so that they cannot push their neighbours aside. */
static bool goes_with(const struct cell *first, const struct cell *cell) {
  const bool ascii = first->code < 0x80 && cell->code < 0x80;
  const bool han = first->width_cols == 2 && cell->width_cols == 2 &&
                   MAX(first->code, cell->code) <= 0xffff && MIN(first->code, cell->code) >= 0x3000;
  return (ascii || han) && cell->code != ' ' && cell->style == first->style &&
         first->marks[0] == 0 && cell->marks[0] == 0;
}

static int append_text(GString *out, const struct cell *cells, int x, int cols) {
  const struct cell *first = &cells[x];
  int end = x + first->width_cols;
  while (end < cols) {
    /* One space may lie inside; SVG would collapse more. */
    const int next = end + (cells[end].code == ' ' && first->width_cols == 1 && end + 1 < cols);
    if (!goes_with(first, &cells[next])) {
      break;
    }
    end = next + cells[next].width_cols;
  }
  if (end == x + first->width_cols) {
    g_string_append_printf(out, "<text x=\"%d\" text-anchor=\"middle\"",
                           (x + end) * CELL_WIDTH / 2);
  } else {
    const int margin = first->width_cols == 2 ? 2 : 0; /* they are narrower than two cells */
    g_string_append_printf(out, "<text x=\"%d\" textLength=\"%d\"", x * CELL_WIDTH + margin,
                           (end - x) * CELL_WIDTH - 2 * margin);
  }
  g_string_append_printf(out, " y=\"%d\"%s", BASELINE,
                         first->style & STYLE_BOLD ? " font-weight=\"bold\"" : "");
  append_foreground(out, "fill", first->style);
  g_string_append_c(out, '>');
  g_autoptr(GString) text = g_string_new(NULL);
  for (; x < end; x += cells[x].width_cols) {
    g_string_append_unichar(text, cells[x].code);
  }
  for (int i = 0; i < GLYPH_MAX_MARKS && first->marks[i] != 0; i++) {
    g_string_append_unichar(text, first->marks[i]);
  }
  markup_text(out, text->str);
  g_string_append(out, "</text>");
  return end;
}

void row_svg_append(GString *out, const struct cell *cells, int cols) {
  append_backgrounds(out, cells, cols);
  for (int x = 0; x < cols;) {
    if (cells[x].code == ' ' && cells[x].marks[0] == 0) {
      x++;
    } else {
      x = (shape_of(&cells[x]) != NULL ? append_shape : append_text)(out, cells, x, cols);
    }
  }
}
