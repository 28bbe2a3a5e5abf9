#include "quiz/reference.h"

#include "base/messages.h"
#include "base/paths.h"
#include "learn/markdown.h"
#include "quiz/board.h"
#include "term/pager.h"

static GPtrArray *read_page(const char *name) {
  g_autofree char *relative =
      g_strdup_printf("assets/reference/%s.%s.md", name, messages_language());
  g_autofree char *path = paths_data(relative);
  g_autofree char *text = NULL;
  g_autoptr(GError) error = NULL;
  return markdown_parse(g_file_get_contents(path, &text, NULL, &error) ? text : error->message);
}

static int draw(struct grid *grid, struct rect rect, int top) {
  g_autoptr(GPtrArray) blocks = read_page("cheat-sheet");
  g_ptr_array_extend_and_steal(blocks, read_page("glossary"));
  return board_draw_prose(blocks, grid, pane_frame(grid, rect, message("quiz.title_reference")),
                          top);
}

void reference_push(struct term *term) { pager_push(term, draw, bindings[ACTION_REFERENCE].key); }
