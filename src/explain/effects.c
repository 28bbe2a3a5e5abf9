#include "explain/effects.h"

#include <glib.h>

#include "base/messages.h"
#include "events/event.h"

char *explain_effects(unsigned effects) {
  static const struct {
    enum effect effect;
    const char *message;
  } names[] = {{EFFECT_FILE, "dashboard.effect_file"},
               {EFFECT_PROCESS, "dashboard.effect_process"},
               {EFFECT_NETWORK, "dashboard.effect_network"},
               {EFFECT_ADDON, "dashboard.effect_addon"}};
  GString *list = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    if (effects & names[i].effect) {
      g_string_append(list, list->len > 0 ? message("dashboard.effect_and") : "");
      g_string_append(list, message(names[i].message));
    }
  }
  return g_string_free(list, FALSE);
}
