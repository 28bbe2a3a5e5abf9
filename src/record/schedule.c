#include "record/schedule.h"

#include <string.h>

#include "base/messages.h"

enum { MAX_AMOUNT = 1000000 };

static bool parse_number(const char *text, guint64 minimum, guint64 maximum, uint32_t *number) {
  guint64 value = 0;
  const bool valid = g_ascii_string_to_unsigned(text, 10, minimum, maximum, &value, NULL);
  *number = (uint32_t)value;
  return valid;
}

static bool parse_choice(const char *text, struct choice *choice) {
  if (text[0] != CHOICE_TICK && text[0] != CHOICE_POOL) {
    return false;
  }
  choice->kind = (enum choice_kind)text[0];
  g_auto(GStrv) numbers = g_strsplit(text + 1, "x", -1);
  return g_strv_length(numbers) == 2 && parse_number(numbers[0], 1, UINT32_MAX, &choice->index) &&
         parse_number(numbers[1], 0, MAX_AMOUNT, &choice->amount);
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
