/* Each statement re-reads the variables that it can see, and reports those that changed. So a
 * variable's last reading is its value, in whichever frame or closure that statement runs. */
#include <stdio.h>

#include "model/internal.h"

struct reading {
  uint32_t step; /* the first at which it holds */
  int32_t integer;
  const char *preview; /* NULL for an integer */
};

static bool add_reading(struct model *model, uint32_t id, struct reading reading) {
  if (id == 0 || id >= model->bindings->len) {
    return false;
  }
  struct binding *binding = ROW(model->bindings, binding, id);
  if (binding->history == NULL) {
    binding->history = g_array_new(FALSE, FALSE, sizeof reading);
  }
  reading.step = model->steps->len;
  if (binding->history->len < TABLE_BATCH_ROWS) { /* most need far less than a batch */
    g_array_append_val(binding->history, reading);
  } else {
    *NEW_ROW(binding->history, struct reading) = reading;
  }
  return true;
}

bool variables_feed(struct model *model, const struct event *event) {
  switch (event->kind) {
  case EVENT_BINDING: {
    const struct binding binding = {.name = model_string(model, event->binding_event.name),
                                    .owner = event->binding_event.owner};
    *NEW_ROW(model->bindings, struct binding) = binding;
    return true;
  }
  case EVENT_WATCH: {
    const struct watch watch = {event->watch_event.binding, event->watch_event.rest};
    *NEW_ROW(model->watches, struct watch) = watch;
    return true;
  }
  case EVENT_INTEGER:
    return add_reading(model, event->integer_event.binding,
                       (struct reading){.integer = (int32_t)event->integer_event.value});
  default:
    return add_reading(model, event->value_event.binding,
                       (struct reading){.preview = model_keep_text(model, event)});
  }
}

static uint32_t previous_statement(const struct model *model, uint32_t step) {
  while (step > 0 && STEP(--step)->kind != STEP_STATEMENT) {
  }
  return step;
}

static void describe(const struct reading *reading, struct variable *variable) {
  if (reading->preview == NULL) {
    (void)snprintf(variable->value, sizeof variable->value, "%d", reading->integer);
    return;
  }
  g_strlcpy(variable->value, reading->preview, sizeof variable->value);
  const char *valid_end = NULL;
  g_utf8_validate(variable->value, -1, &valid_end);
  variable->value[valid_end - variable->value] = '\0';
}

uint32_t model_variables(const struct model *model, uint32_t step,
                         struct variable variables[MODEL_MAX_VARIABLES]) {
  const uint32_t statement = STEP(step)->statement;
  if (statement == NEVER) {
    return 0;
  }
  const uint32_t function = model_frame(model, STEP(statement)->frame)->function;
  const uint32_t previous = previous_statement(model, statement);
  uint32_t count = 0;
  uint32_t id = SITE(STEP(statement)->site)->watch;
  for (int i = 0; i < MODEL_MAX_VARIABLES && id != 0 && id < model->watches->len; i++) {
    const struct watch *watch = ROW(model->watches, watch, id);
    id = watch->rest;
    const struct binding *binding =
        ROW(model->bindings, binding, watch->binding < model->bindings->len ? watch->binding : 0);
    const uint32_t readings =
        binding->history != NULL ? model_rows_until(binding->history, statement) : 0;
    if (readings > 0) {
      const struct reading *last = ROW(binding->history, reading, readings - 1);
      variables[count] = (struct variable){.name = binding->name,
                                           .closure = binding->owner != function,
                                           .changed = last->step > previous};
      describe(last, &variables[count++]);
    }
  }
  return count;
}
