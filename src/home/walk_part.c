/* A guided walk: the dashboard, with the lesson's notes at their events. */
#include <string.h>

#include "base/messages.h"
#include "dashboard/controller.h"
#include "home/part.h"
#include "learn/lesson_judge.h"

struct walk {
  struct seat *seat;
  struct input *input; /* until the dashboard takes it */
  struct race_search *search;
  struct dashboard *dashboard;
  GArray *note_steps; /* NULL until the run has finished; empty once the program was changed */
  GArray *early_keys; /* the moves that were asked for before that */
};

/* The nearest step beyond the present one that has a note, or NEVER. */
static uint32_t next_note(const struct walk *walk, int direction) {
  const uint32_t now = dashboard_view(walk->dashboard)->step;
  uint32_t nearest = NEVER;
  for (uint32_t index = 0; index < walk->note_steps->len; index++) {
    const uint32_t step = g_array_index(walk->note_steps, uint32_t, index);
    if (direction > 0 ? step > now && step < nearest : step < now) {
      nearest = step;
    }
  }
  return nearest;
}

static void jump(struct walk *walk, uint32_t step) {
  dashboard_tell(walk->dashboard, NULL);
  dashboard_go_to(walk->dashboard, step);
}

/* As the dashboard's arrows, but they stop at notes too. */
static void stride(struct walk *walk, int direction) {
  const struct view_state *view = dashboard_view(walk->dashboard);
  const uint32_t note = next_note(walk, direction);
  const uint32_t callback = model_seek(dashboard_model(walk->dashboard), view->step,
                                       STRIDE_CALLBACK, direction, view->housekeeping);
  if (note != NEVER && (direction > 0 ? note < callback : note > callback)) {
    jump(walk, note);
  } else {
    dashboard_act(walk->dashboard, ACTION_CALLBACK, direction);
  }
}

static enum part_reply move(struct walk *walk, uint32_t key) {
  if (walk->note_steps == NULL) {
    g_array_append_val(walk->early_keys, key);
  } else if (key != KEYS_ENTER) {
    stride(walk, key == KEYS_RIGHT ? 1 : -1);
  } else if (next_note(walk, 1) != NEVER) {
    jump(walk, next_note(walk, 1));
  } else {
    return PART_GO_ON;
  }
  return PART_HANDLED;
}

static void on_model(void *data, bool replaced) {
  struct walk *walk = data;
  const struct model *model = dashboard_model(walk->dashboard);
  if (replaced) {
    g_clear_pointer(&walk->note_steps, g_array_unref);
  }
  if (!model_run(model)->finished || walk->note_steps != NULL) {
    return;
  }
  part_check_version(walk->seat, model);
  const struct stage *stage = walk->seat->stage;
  const bool is_lessons =
      model_file_count(model) > 0 && strcmp(model_file(model, 1)->text, stage->program.source) == 0;
  walk->note_steps =
      is_lessons ? stage_note_steps(stage, model) : g_array_new(FALSE, FALSE, sizeof(uint32_t));
  for (uint32_t index = 0; index < walk->early_keys->len; index++) {
    move(walk, g_array_index(walk->early_keys, uint32_t, index));
  }
  g_array_set_size(walk->early_keys, 0);
}

static struct record_options options_of(const struct walk *walk) {
  return desk_options(&walk->seat->classroom->record, walk->seat->stage, walk->input->path);
}

static void start(struct walk *walk, const char *schedule) {
  const struct seat *seat = walk->seat;
  struct record_options record = options_of(walk);
  record.schedule = schedule;
  struct dashboard_options options = seat->classroom->options;
  options.simple = seat->stage->simple;
  walk->dashboard = dashboard_new(seat->classroom->term, &record, options);
  dashboard_add_input(walk->dashboard, g_steal_pointer(&walk->input));
  dashboard_on_model(walk->dashboard, on_model, walk);
  dashboard_view(walk->dashboard)->name =
      seat->stage->recording != NULL ? message("home.stored") : NULL;
  GError *error = NULL;
  dashboard_start(walk->dashboard, &error);
  part_fail(walk->seat, error);
}

static void on_search(void *data, const struct race_result *result) {
  struct walk *walk = data;
  const char *schedule = judge_find_schedule(walk->seat->stage, result);
  if (!result->finished) {
    return;
  }
  if (schedule != NULL) {
    start(walk, schedule);
  } else {
    walk->seat->error =
        g_strdup(result->error != NULL ? result->error : message("lesson.no_timing"));
  }
  term_redraw(walk->seat->classroom->term);
}

static void *open_walk(struct seat *seat) {
  struct walk *walk = g_new(struct walk, 1);
  *walk = (struct walk){.seat = seat,
                        .input = part_input(seat),
                        .early_keys = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  if (walk->input != NULL && seat->stage->search) {
    const struct record_options record = options_of(walk);
    walk->search = race_search_start(term_loop(seat->classroom->term), &record,
                                     judge_race_options(seat->entry->is_ours), on_search, walk);
  } else if (walk->input != NULL) {
    start(walk, seat->stage->schedule);
  }
  return walk;
}

static char *note_at(const struct walk *walk, uint32_t step) {
  const GArray *notes = walk->seat->stage->notes;
  for (uint32_t index = 0; walk->note_steps != NULL && index < walk->note_steps->len; index++) {
    if (g_array_index(walk->note_steps, uint32_t, index) == step) {
      g_autofree char *text = block_text(g_array_index(notes, struct note, index).words);
      return g_strdup_printf("[%u/%u] %s", index + 1, notes->len, text);
    }
  }
  return NULL;
}

static void draw(void *self, struct grid *grid, struct rect rect) {
  struct walk *walk = self;
  struct part_hints hints = {};
  if (walk->dashboard == NULL) {
    part_draw_hints(&hints, walk->seat, grid, &rect);
    part_draw_words(message("home.finding_timing"), INK_FAINT, grid, &rect);
    return;
  }
  struct view_state *view = dashboard_view(walk->dashboard);
  const bool is_over = walk->note_steps != NULL && next_note(walk, 1) == NEVER;
  part_hint(&hints, is_over, KEYS_ENTER, walk->seat->onward);
  part_hint(&hints, true, KEYS_RIGHT, "home.hint_step");
  part_hint(&hints, true, KEYS_LEFT, "keys.hint_back");
  part_hint(&hints, !is_over, KEYS_ENTER, "home.hint_note");
  part_hint(&hints, true, KEYS_DOWN, "keys.hint_statement");
  part_hint(&hints, true, '?', "keys.hint_help");
  part_hint(&hints, true, 'w', "keys.hint_why");
  g_autofree char *note = note_at(walk, view->step);
  view->note = note;
  view->hints = part_hints_finish(&hints, walk->seat);
  dashboard_screen.draw(walk->dashboard, grid, rect);
  view->note = NULL;
  view->hints = NULL;
}

static enum part_reply handle(void *self, const struct term_event *event) {
  struct walk *walk = self;
  const uint32_t key = event->key;
  const struct view_state *view = walk->dashboard != NULL ? dashboard_view(walk->dashboard) : NULL;
  const bool is_stepping = view == NULL || (view->focus == PANE_NONE && view->answer.links == NULL);
  if (is_stepping && (key == KEYS_ENTER || key == KEYS_RIGHT || key == KEYS_LEFT)) {
    return move(walk, key);
  }
  const bool is_lessons = key == 'q' || key == '<' || key == '>' || event->kind == TERM_PASTE;
  return view != NULL && !is_lessons && dashboard_screen.handle(walk->dashboard, event)
             ? PART_HANDLED
             : PART_IGNORED;
}

static void free_walk(void *self) {
  struct walk *walk = self;
  g_clear_pointer(&walk->dashboard, dashboard_screen.free);
  g_clear_pointer(&walk->search, race_search_free);
  g_clear_pointer(&walk->note_steps, g_array_unref);
  g_array_unref(walk->early_keys);
  input_free(walk->input);
  g_free(walk);
}

const struct part walk_part = {
    .open = open_walk, .draw = draw, .handle = handle, .free = free_walk};
