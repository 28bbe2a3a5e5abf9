/* The innermost frame's variables, and those it closes over. */
#include "base/messages.h"
#include "view/pane.h"

enum { STEPS_TO_FIRST_STATEMENT = 2 };

/* A callback that is only starting has no frame yet: it shows what its first statement will see. */
static uint32_t read_variables(const struct scene *scene,
                               struct variable variables[MODEL_MAX_VARIABLES]) {
  uint32_t step = scene->step;
  const uint32_t first = step + STEPS_TO_FIRST_STATEMENT;
  if (scene->now->kind == STEP_CALLBACK_START && first < model_step_count(scene->model) &&
      model_step(scene->model, first)->statement == first) {
    step = first;
  }
  return model_variables(scene->model, step, variables);
}

static const char *value_of(const struct variable *variable) {
  return variable->value[0] != '\0' ? variable->value : message("view.uninitialised");
}

static bool is_function(const struct variable *variable) {
  return g_str_has_prefix(variable->value, "[Function") ||
         g_str_has_prefix(variable->value, "[AsyncFunction");
}

void variables_note(const struct scene *scene, struct pane_area *area) {
  struct variable variables[MODEL_MAX_VARIABLES];
  const uint32_t count = read_variables(scene, variables);
  for (const struct variable *variable = variables; variable < variables + count; variable++) {
    if (variable->value[0] != '\0' && !is_function(variable)) {
      g_autofree char *text = g_strconcat(variable->name, " = ", variable->value, NULL);
      pane_note(area, variable->changed ? STYLE_CHANGED : INK_PLAIN, text);
    }
  }
}

static int wanted_rows(const struct scene *scene, [[maybe_unused]] int cols) {
  struct variable variables[MODEL_MAX_VARIABLES];
  return (int)read_variables(scene, variables);
}

static void draw(const struct scene *scene, struct pane_area *area) {
  struct variable variables[MODEL_MAX_VARIABLES];
  const struct window window = pane_list(scene, area, read_variables(scene, variables), 0);
  for (uint32_t item = window.first; item < window.end; item++) {
    const struct variable *variable = &variables[item];
    const struct rect row = rect_row(area->body, (int)(item - window.first));
    struct pen pen = pen_at(scene->grid, row, 0);
    if (variable->closure) {
      pen_write_right(&pen, INK_FAINT, message("view.closure"), row.cols / 2);
      pen.right--;
    }
    const struct target target = {TARGET_JOB, scene->now->running, item, row};
    pen_write_within(&pen, pane_item(scene, area, target, STYLE_BOLD), variable->name,
                     row.cols / 3);
    pen_write(&pen, INK_FAINT, " = ");
    const unsigned style = variable->value[0] != '\0' ? INK_PLAIN : INK_FAINT;
    pen_write(&pen, variable->changed ? STYLE_CHANGED : style, value_of(variable));
  }
}

const struct pane variables_pane = {.title = "view.variables",
                                    .min_rows = 1,
                                    .usual_rows = 3,
                                    .wanted_rows = wanted_rows,
                                    .draw = draw};
