/* One screen as SVG, or several as an animation. That is a strip of screens moved by CSS, which
 * plays where scripts do not, and shows its first screen where nothing plays. */
#include "base/messages.h"
#include "export/export.h"
#include "export/markup.h"
#include "export/row_svg.h"
#include "view/ids.h"

enum { MOST_SCREENS = 200, MARGIN = 8, SCREEN_SECONDS = 2, LAST_SCREEN_SECONDS = 4 };

static const struct screen_size usual_size = {80, 24};

static void append_style(GString *out, guint count, int height) {
  g_string_append(out, "<style>@media(prefers-color-scheme:dark){"
                       ".ink{color:#e6e6e6}.paper{color:#15171a}}");
  if (count > 1) {
    const guint seconds = (count - 1) * SCREEN_SECONDS + LAST_SCREEN_SECONDS;
    g_string_append_printf(out, "#strip{animation:play %us step-end infinite}@keyframes play{",
                           seconds);
    for (guint i = 0; i < count; i++) {
      g_string_append_printf(out, "%.3f%%{transform:translateY(-%upx)}",
                             100.0 * i * SCREEN_SECONDS / seconds, i * (guint)height);
    }
    g_string_append_c(out, '}');
  }
  g_string_append(out, "</style>\n");
}

/* A row is written where it is first used, since slide programs follow references badly. */
static void append_screens(GString *out, const struct reel *reel, int rows, int height) {
  g_autoptr(GArray) first_ys = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  const bool still = reel->screens->len == (guint)rows;
  for (guint i = 0; i < reel->screens->len; i++) {
    const uint32_t row = ids_get(reel->screens, i);
    const uint32_t y = i / (guint)rows * (guint)height + i % (guint)rows * CELL_HEIGHT;
    if (still || row == first_ys->len) {
      g_array_append_val(first_ys, y);
      g_string_append_printf(out, "<g id=\"r%u\" transform=\"translate(0 %u)\">%s</g>\n",
                             first_ys->len - 1, y, (const char *)reel->rows->pdata[row]);
    } else {
      g_string_append_printf(out, "<use href=\"#r%u\" y=\"%u\"/>", row, y - ids_get(first_ys, row));
    }
  }
}

bool export_picture(GString *out, const struct cut *cut, GError **error) {
  g_autoptr(GArray) steps = cut_steps(cut, STRIDE_CHANGE, MOST_SCREENS, error);
  if (steps == NULL) {
    return false;
  }
  const struct screen_size size = cut->size.cols > 0 ? cut->size : usual_size;
  const int width = size.cols * CELL_WIDTH + 2 * MARGIN;
  const int height = size.rows * CELL_HEIGHT + 2 * MARGIN;
  g_string_append_printf(out,
                         EXPORT_MARK "\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" "
                                     "height=\"%d\" viewBox=\"0 0 %d %d\" xml:lang=\"%s\">\n",
                         width, height, width, height, messages_language());
  g_autofree char *title =
      message_format("export.title", "program", model_run(cut->model)->program);
  markup_element(out, "title", title);
  append_style(out, steps->len, height);
  /* The inner picture clips the strip, also where the outer one is shown in a taller window. */
  g_string_append_printf(
      out,
      "<rect class=\"paper\" color=\"#fff\" fill=\"currentColor\" width=\"%d\" height=\"%d\" "
      "rx=\"%d\"/>\n<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">"
      "<g id=\"strip\" class=\"ink\" color=\"#1c1e21\" " ROW_SVG_ATTRIBUTES ">\n",
      width, height, MARGIN, MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN);
  struct reel reel = reel_draw(cut, steps, size);
  append_screens(out, &reel, size.rows, height);
  reel_done(&reel);
  g_string_append(out, "</g></svg></svg>\n");
  return true;
}
