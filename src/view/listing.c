#include "view/listing.h"

#include <string.h>

#include "explain/excerpt.h"
#include "view/bisect.h"
#include "view/lexer.h"
#include "view/text.h"

enum { NAME_REACH_BYTES = 400 };

struct listing *listing_new(const struct source_file *file) {
  struct listing *listing = g_new(struct listing, 1);
  *listing = (struct listing){.text = file->text,
                              .text_bytes = file->text_bytes,
                              .styles = g_malloc0(file->text_bytes + 1),
                              .row_starts = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  lexer_colour(file->text, file->text_bytes, listing->styles);
  return listing;
}

void listing_free(struct listing *listing) {
  if (listing != NULL) {
    g_array_unref(listing->row_starts);
    g_free(listing->styles);
    g_free(listing);
  }
}

static bool colour_word(struct listing *listing, uint32_t offset, const char *word, enum ink ink) {
  const char *text = listing->text + offset;
  const size_t len_bytes = strlen(word);
  const unsigned was = listing->styles[offset];
  if (was == INK_STRING || was == INK_COMMENT || strncmp(text, word, len_bytes) != 0 ||
      excerpt_is_name_byte(text[len_bytes]) || (offset > 0 && excerpt_is_name_byte(text[-1]))) {
    return false;
  }
  memset(listing->styles + offset, (int)ink | STYLE_BOLD, len_bytes);
  return true;
}

void listing_colour_call(struct listing *listing, const struct site *site, enum ink ink) {
  if (site->kind != SITE_CALL) {
    const uint32_t end = MIN(site->end, site->start + (uint32_t)sizeof "for await");
    for (uint32_t at = site->start; at < end && !colour_word(listing, at, "await", ink); at++) {
    }
    return;
  }
  const char *word = site->name + strlen(site->name);
  while (word > site->name && excerpt_is_name_byte(word[-1])) {
    word--;
  }
  /* Backwards from the arguments, since a chain's earlier calls lie inside this one's site. */
  const uint32_t end = site->detail_end > site->detail_start ? site->detail_start : site->end;
  for (uint32_t at = end;
       at > site->start && end - at < NAME_REACH_BYTES && !colour_word(listing, at - 1, word, ink);
       at--) {
  }
}

static const char *without_line_end(const char *start, const char *end) {
  end -= end > start && end[-1] == '\n';
  return end - (end > start && end[-1] == '\r');
}

uint32_t listing_wrap(struct listing *listing, int width_cols) {
  GArray *starts = listing->row_starts;
  if (width_cols == listing->width_cols && starts->len > 0) {
    return starts->len - 1;
  }
  listing->width_cols = width_cols;
  g_array_set_size(starts, 0);
  const char *text_end = listing->text + listing->text_bytes;
  for (const char *at = listing->text; at < text_end;) {
    const char *newline = memchr(at, '\n', (size_t)(text_end - at));
    const char *next_line = newline != NULL ? newline + 1 : text_end;
    const char *end = without_line_end(at, next_line);
    int room_cols = width_cols;
    do {
      const uint32_t offset = (uint32_t)(at - listing->text);
      g_array_append_val(starts, offset);
      at = text_wrap(at, end, room_cols);
      room_cols = width_cols - LISTING_HANGING_COLS;
    } while (at < end);
    at = next_line;
  }
  g_array_append_val(starts, listing->text_bytes);
  return starts->len - 1;
}

uint32_t listing_row_start(const struct listing *listing, uint32_t row) {
  return g_array_index(listing->row_starts, uint32_t, row);
}

uint32_t listing_row_end(const struct listing *listing, uint32_t row) {
  const char *text = listing->text;
  return (uint32_t)(without_line_end(text + listing_row_start(listing, row),
                                     text + listing_row_start(listing, row + 1)) -
                    text);
}

static uint64_t row_start(const void *listing, uint32_t row) {
  return listing_row_start(listing, row);
}

uint32_t listing_row_of(const struct listing *listing, uint32_t offset) {
  const uint32_t begun = bisect(listing->row_starts->len - 1, row_start, listing, offset);
  return begun > 0 ? begun - 1 : 0;
}
