/* One run of a program: its recording, and the model that is fed from it a slice at a time, between
 * keys. */
#pragma once

#include <glib.h>
#include <uv.h>

#include "model/model.h"
#include "record/recorder.h"
#include "view/digest.h"

/* Called after each slice. The take may be freed from it. */
typedef void take_cb(void *data);

struct take {
  struct recording *recording;
  struct model *model;
  struct digest *digest;
  char *schedule;         /* the token that it was recorded with, or NULL */
  GError *damage;         /* why the model stops short of the recording's end */
  uint32_t watched_files; /* for its owner: how many of the model's files it has looked at */

  /* Private. */
  uv_idle_t feeder;
  struct recorder *recorder;
  size_t fed_bytes;
  take_cb *on_growth;
  void *data;
};

/* Takes `recording`; NULL makes an empty one, for take_record. */
struct take *take_new(uv_loop_t *loop, struct recording *recording, take_cb *on_growth, void *data);
void take_free(struct take *take);

bool take_record(struct take *take, const struct record_options *options, GError **error);
bool take_is_running(const struct take *take);
void take_stop(struct take *take);

/* Feeds the model everything recorded so far, at once. */
void take_catch_up(struct take *take);

/* From now on it calls this instead. */
void take_redirect(struct take *take, take_cb *on_growth);

/* Whether the model will grow no more. */
bool take_is_complete(const struct take *take);
