/* Draws real runs at random steps, sizes and settings. */
#include <locale.h>
#include <string.h>

#include "base/messages.h"
#include "base/safe_text.h"
#include "explain/why.h"
#include "record/recorder.h"
#include "term/term.h"
#include "view/view.h"

enum { SEED = 20, FRAMES_A_PROGRAM = 60, SLICE_BYTES = 64, MARGIN = 2 };

static const struct hint hints[] = {{'q', "keys.hint_quit"}, {0}};

static struct recording *record(const char *path, const char *source) {
  g_autoptr(GError) error = NULL;
  const struct record_options options = {
      .path = path, .source = source, .name = "program.js", .stdin_fd = -1};
  struct recording *recording = recorder_run(&options, &error);
  g_assert_no_error(error);
  return recording;
}

static bool one_in(GRand *random, int count) { return g_rand_int_range(random, 0, count) == 0; }

static struct view_state random_state(GRand *random, const struct model *model) {
  struct view_state state = {
      .step = (uint32_t)g_rand_int_range(random, 0, (int)model_step_count(model) + 1),
      .housekeeping = one_in(random, 3),
      .simple = one_in(random, 5),
      .sparse = one_in(random, 6),
      .guess = one_in(random, 6),
      .shown = one_in(random, 3) ? g_rand_int(random) & (PANE_BIT(PANE_COUNT) - 2) : 0,
      .hidden = one_in(random, 4) ? g_rand_int(random) : 0,
      .focus = (enum pane_id)g_rand_int_range(random, 0, PANE_COUNT),
      .zoomed = one_in(random, 5),
      .cursor = one_in(random, 2) ? NEVER : (uint32_t)g_rand_int_range(random, 0, 20),
      .search = "log",
      .hints = hints};
  const uint32_t outputs =
      state.step < model_step_count(model) ? model_output_count(model, state.step) : 0;
  if (outputs > 0 && one_in(random, 5)) {
    state.answer.title = "why";
    state.answer.links = why_output(model, outputs);
    state.answer.link = (uint32_t)g_rand_int_range(random, 0, (int)state.answer.links->len);
  }
  return state;
}

/* Nothing is drawn outside the rectangle, and nothing that would steer a terminal inside it. */
static void assert_contained(const struct grid *grid) {
  for (int y = 0; y < grid->rows; y++) {
    for (int x = 0; x < grid->cols; x++) {
      const struct cell *cell = grid_cell(grid, x, y);
      g_assert_false(safe_text_is_control(cell->code));
      if (MIN(x, y) < MARGIN || x >= grid->cols - MARGIN || y >= grid->rows - MARGIN) {
        g_assert_true(cell->code == ' ' && cell->style == 0);
      }
    }
  }
}

static struct grid *draw(struct digest *digest, const struct view_state *state, int cols,
                         int rows) {
  struct grid *grid = grid_new(cols + 2 * MARGIN, rows + 2 * MARGIN);
  view_draw(grid, rect_inset(grid_rect(grid), MARGIN, MARGIN), digest, state);
  return grid;
}

/* With `other`, a digest of the same model, both must give the same picture. */
static void check_frame(GRand *random, struct digest *digest, struct digest *other) {
  g_assert_true(messages_set_language(one_in(random, 3) ? "zh" : "en"));
  const struct view_state state = random_state(random, digest->model);
  const int cols = g_rand_int_range(random, TERM_MIN_COLS - 12, 170);
  const int rows = g_rand_int_range(random, TERM_MIN_ROWS - 6, 50);
  struct grid *grid = draw(digest, &state, cols, rows);
  assert_contained(grid);
  if (other != NULL) {
    struct grid *other_grid = draw(other, &state, cols, rows);
    g_autofree char *text = grid_text(grid);
    g_autofree char *other_text = grid_text(other_grid);
    g_assert_cmpstr(text, ==, other_text);
    grid_free(other_grid);
  }
  grid_free(grid);
  if (state.answer.links != NULL) {
    g_array_unref(state.answer.links);
  }
}

static void test_program(gconstpointer path) {
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED + g_str_hash(strrchr(path, '/')));
  struct recording *recording = record(path, NULL);
  struct model *model = model_new();
  struct digest *grown = digest_new(model);
  const size_t slice_bytes = MAX(SLICE_BYTES, recording->events->len / FRAMES_A_PROGRAM);
  for (size_t offset = 0; offset < recording->events->len;) {
    check_frame(random, grown, NULL);
    g_assert_true(recording_replay(recording, &offset, slice_bytes, model, NULL));
  }
  struct digest *whole = digest_new(model);
  for (int i = 0; i < FRAMES_A_PROGRAM; i++) {
    check_frame(random, grown, whole);
  }
  digest_free(whole);
  digest_free(grown);
  model_free(model);
  recording_free(recording);
}

static void test_blind_runtime(void) {
  struct recording *recording = record(NULL, "setTimeout(() => {});");
  struct model *model = model_new();
  const uint8_t *cursor = recording->events->data;
  for (struct event event; event_decode(&cursor, recording->events->data + recording->events->len,
                                        &event) == EVENT_DECODED;) {
    if (event.kind == EVENT_RUNTIME) {
      event.runtime_event.blind_to_promises = true;
    }
    g_assert_true(model_feed(model, &event));
  }
  g_assert_true(messages_set_language("en"));
  struct digest *digest = digest_new(model);
  struct grid *grid = draw(digest, &(struct view_state){0}, 80, 24);
  g_autofree char *text = grid_text(grid);
  g_assert_true(g_regex_match_simple("promise +\\(this runtime hides it\\)", text, 0, 0));
  grid_free(grid);
  digest_free(digest);
  model_free(model);
  recording_free(recording);
}

static void add_programs(void) {
  static const char folder[] = TESTS_DIR "/conformance/programs";
  g_autoptr(GDir) programs = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(programs)) != NULL;) {
    /* The others differ in order and syntax, not in what there is to draw. */
    if (g_test_thorough() ||
        g_regex_match_simple(
            "^(await|child|error|exit|net|pool|stream|worker|syntax-unicode|esm-dynamic)", name, 0,
            0)) {
      g_autofree char *title = g_strconcat("/view/", name, NULL);
      g_test_add_data_func_full(title, g_build_filename(folder, name, NULL), test_program, g_free);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_assert_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
  add_programs();
  g_test_add_func("/view/blind-runtime", test_blind_runtime);
  return g_test_run();
}
