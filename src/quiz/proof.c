#include "quiz/proof.h"

#include "base/messages.h"
#include "dashboard/controller.h"

static const struct hint hints[] = {{KEYS_RIGHT, "keys.hint_callback"},
                                    {KEYS_DOWN, "keys.hint_statement"},
                                    {KEYS_LEFT, "keys.hint_back"},
                                    {' ', "keys.hint_play"},
                                    {'w', "keys.hint_why"},
                                    {'?', "keys.hint_help"},
                                    {'q', "quiz.hint_return"},
                                    {0}};

/* A recording, not the program: showing it runs nothing a second time. */
static struct input *input_of(const struct outcome *outcome) {
  struct input *input = g_new(struct input, 1);
  *input = (struct input){.name = g_strdup(model_run(outcome->model)->program),
                          .recording = recording_new()};
  const GByteArray *events = outcome->recording->events;
  g_byte_array_append(input->recording->events, events->data, events->len);
  input->recording->finished = outcome->recording->finished;
  return input;
}

bool proof_push(struct term *term, const struct round *round, GError **error) {
  const struct verdict *verdict = round->verdict;
  struct input *input =
      verdict != NULL ? input_of(verdict->outcome) : puzzle_open(round_task(round)->puzzle, error);
  if (input == NULL) {
    return false;
  }
  const struct record_options record = puzzle_record_options(input->name, round->setting.record);
  struct dashboard *dashboard = dashboard_new(term, &record, (struct dashboard_options){0});
  dashboard_view(dashboard)->hints = hints;
  dashboard_add_input(dashboard, input);
  term_push(term, &dashboard_screen, dashboard);
  if (!dashboard_start(dashboard, error)) {
    term_pop(term);
    return false;
  }
  dashboard_go_to(dashboard, verdict != NULL ? verdict->step : 0);
  return true;
}
