/* The dashboard as a screen. Push it with dashboard_screen, or embed it: call that screen's draw
 * and handle from your own, and keep for yourself the keys that you want, `q` among them. */
#pragma once

#include <glib.h>

#include "dashboard/dashboard.h"
#include "term/term.h"
#include "view/view.h"

struct dashboard;

extern const struct screen dashboard_screen; /* its `free` frees the dashboard */

/* What `record` points to must outlive the dashboard. */
struct dashboard *dashboard_new(struct term *term, const struct record_options *record,
                                struct dashboard_options options);

/* Each adds to the running order. The first takes `input`, which may hold a finished recording. */
void dashboard_add_input(struct dashboard *dashboard, struct input *input);
void dashboard_add_path(struct dashboard *dashboard, const char *path);

/* Opens the first program, which is needed before any call below. Fails if it cannot be read or
 * the runtime cannot start. Paint first, to have a frame on screen meanwhile. */
bool dashboard_start(struct dashboard *dashboard, GError **error);

/* Moves to a step: now, or as soon as it has been recorded. NEVER is the last. */
void dashboard_go_to(struct dashboard *dashboard, uint32_t step);

/* Does what the action's key does; `argument` is as from keys_action. */
void dashboard_act(struct dashboard *dashboard, enum action action, int argument);

/* Shows an answer from explain/why.h, and takes `links`. */
void dashboard_show_answer(struct dashboard *dashboard, const char *title, GArray *links);

/* Shows news in place of the sentence until the next key. */
void dashboard_tell(struct dashboard *dashboard, const char *notice);

/* To read the step, and to set `note`, `hints`, `simple`, `hidden` and their like. While `hints`
 * is NULL, or a pane or an answer has the keys, the dashboard shows its own. */
struct view_state *dashboard_view(struct dashboard *dashboard);

/* Another one after the program has been recorded again; do not keep it. */
const struct model *dashboard_model(const struct dashboard *dashboard);

/* Called when the model has grown, or has been replaced by that of another run. */
typedef void dashboard_cb(void *data, bool replaced);
void dashboard_on_model(struct dashboard *dashboard, dashboard_cb *on_model, void *data);
