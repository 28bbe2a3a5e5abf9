/* Runs a program in a headless Chrome or Chromium, and collects its events. These functions are
 * those of record/recorder.h, which calls them. */
#pragma once

#include "record/recorder.h"

/* A page that never comes to rest runs in real time, so it needs a limit where Node needs none. */
enum { BROWSER_DEFAULT_SECONDS = 60 };

struct browser;

struct browser *browser_start(uv_loop_t *loop, const struct record_options *options,
                              struct recording *recording, recorder_cb *on_progress, void *data,
                              GError **error);
void browser_stop(struct browser *browser);
void browser_free(struct browser *browser);

/* Whether a file of this name is HTML. */
bool browser_is_page(const char *name);

/* The browser's executable, or NULL with a message on how to get one. Free the result. */
char *browser_find(GError **error);
