/* Notices when files are saved. It watches their folders, since many editors save by renaming. */
#pragma once

#include <uv.h>

#include "term/alarm.h"

struct watch *watch_new(uv_loop_t *loop, alarm_cb *on_change, void *data);
void watch_free(struct watch *watch);

/* Adding a file again, or one that is not there, does nothing. */
void watch_add(struct watch *watch, const char *path);

/* Whether any file's contents differ from when this was last asked, or it was added. */
bool watch_poll(struct watch *watch);
