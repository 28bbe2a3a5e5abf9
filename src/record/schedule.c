#include "record/schedule.h"

#include <string.h>

#include "base/messages.h"

enum { MAX_AMOUNT = 1000000, MAX_POOL_US = 600000000 };

static uint32_t greatest_amount(enum choice_kind kind) {
  return kind == CHOICE_POOL ? MAX_POOL_US : MAX_AMOUNT;
}

static bool parse_number(const char *text, guint64 minimum, guint64 maximum, uint32_t *number) {
  guint64 value = 0;
  const bool valid = g_ascii_string_to_unsigned(text, 10, minimum, maximum, &value, NULL);
  *number = (uint32_t)value;
  return valid;
}

static bool parse_choice(const char *text, struct choice *choice) {
  static const char kinds[] = {CHOICE_TICK, CHOICE_POOL, CHOICE_POLL, CHOICE_COST, CHOICE_HOLD};
  if (memchr(kinds, text[0], sizeof kinds) == NULL) {
    return false;
  }
  choice->kind = (enum choice_kind)text[0];
  g_auto(GStrv) numbers = g_strsplit(text + 1, "x", -1);
  return g_strv_length(numbers) == 2 && parse_number(numbers[0], 1, UINT32_MAX, &choice->index) &&
         parse_number(numbers[1], 0, greatest_amount(choice->kind), &choice->amount);
}

bool schedule_parse(const char *token, struct schedule *schedule, GError **error) {
  schedule->count = 0;
  if (token == NULL || strcmp(token, SCHEDULE_USUAL) == 0) {
    return true;
  }
  g_auto(GStrv) parts = g_strsplit(token, ".", CHANNEL_MAX_CHOICES);
  bool valid = parts[0] != NULL;
  for (char **part = parts; valid && *part != NULL; part++) {
    valid = parse_choice(*part, &schedule->choices[schedule->count++]);
  }
  if (!valid) {
    message_error(error, "runtime.bad_schedule", "token", token);
  }
  return valid;
}

char *schedule_token(const struct schedule *schedule) {
  GString *token = g_string_new(schedule->count == 0 ? SCHEDULE_USUAL : "");
  for (uint32_t i = 0; i < schedule->count; i++) {
    const struct choice *choice = &schedule->choices[i];
    g_string_append_printf(token, "%s%c%ux%u", i > 0 ? "." : "", choice->kind, choice->index,
                           choice->amount);
  }
  return g_string_free(token, FALSE);
}

/* Where that choice stands, or would stand, in a sorted schedule. */
static uint32_t place_of(const struct schedule *schedule, enum choice_kind kind, uint32_t index,
                         bool *found) {
  uint32_t place = 0;
  const struct choice *each = schedule->choices;
  while (place < schedule->count &&
         (each->kind == kind ? each->index < index : each->kind < kind)) {
    place++, each++;
  }
  *found = place < schedule->count && each->kind == kind && each->index == index;
  return place;
}

uint32_t schedule_amount(const struct schedule *schedule, enum choice_kind kind, uint32_t index,
                         uint32_t usual) {
  bool found;
  const uint32_t place = place_of(schedule, kind, index, &found);
  return found ? schedule->choices[place].amount : usual;
}

bool schedule_set(struct schedule *schedule, struct choice choice) {
  bool found;
  const uint32_t place = place_of(schedule, choice.kind, choice.index, &found);
  if (choice.amount > greatest_amount(choice.kind) ||
      (!found && schedule->count == CHANNEL_MAX_CHOICES)) {
    return false;
  }
  if (!found) {
    memmove(&schedule->choices[place + 1], &schedule->choices[place],
            (schedule->count++ - place) * sizeof choice);
  }
  schedule->choices[place] = choice;
  return true;
}

void schedule_unset(struct schedule *schedule, enum choice_kind kind, uint32_t index) {
  bool found;
  const uint32_t place = place_of(schedule, kind, index, &found);
  if (found) {
    memmove(&schedule->choices[place], &schedule->choices[place + 1],
            (--schedule->count - place) * sizeof *schedule->choices);
  }
}
