/* Trips to the thread pool. */
#include <uv.h>

#include "model/internal.h"

enum { MAX_POOL_THREADS = 1024 };

static const char *const fs_operations[] = {
    [UV_FS_OPEN] = "open",         [UV_FS_CLOSE] = "close",       [UV_FS_READ] = "read",
    [UV_FS_WRITE] = "write",       [UV_FS_SENDFILE] = "sendfile", [UV_FS_STAT] = "stat",
    [UV_FS_LSTAT] = "stat",        [UV_FS_FSTAT] = "stat",        [UV_FS_FTRUNCATE] = "truncate",
    [UV_FS_UTIME] = "utime",       [UV_FS_FUTIME] = "utime",      [UV_FS_ACCESS] = "access",
    [UV_FS_CHMOD] = "chmod",       [UV_FS_FCHMOD] = "chmod",      [UV_FS_FSYNC] = "sync",
    [UV_FS_FDATASYNC] = "sync",    [UV_FS_UNLINK] = "unlink",     [UV_FS_RMDIR] = "rmdir",
    [UV_FS_MKDIR] = "mkdir",       [UV_FS_MKDTEMP] = "mkdtemp",   [UV_FS_RENAME] = "rename",
    [UV_FS_SCANDIR] = "readdir",   [UV_FS_LINK] = "link",         [UV_FS_SYMLINK] = "symlink",
    [UV_FS_READLINK] = "readlink", [UV_FS_CHOWN] = "chown",       [UV_FS_FCHOWN] = "chown",
    [UV_FS_REALPATH] = "realpath", [UV_FS_COPYFILE] = "copyFile", [UV_FS_LCHOWN] = "chown",
    [UV_FS_OPENDIR] = "opendir",   [UV_FS_READDIR] = "readdir",   [UV_FS_CLOSEDIR] = "closedir",
    [UV_FS_STATFS] = "statfs",     [UV_FS_MKSTEMP] = "mkstemp",   [UV_FS_LUTIME] = "utime",
};

static bool submit(struct model *model, const struct event *event) {
  const typeof(event->pool_submit_event) *raw = &event->pool_submit_event;
  if (raw->threads == 0 || raw->threads > MAX_POOL_THREADS ||
      (model->run.pool_threads != 0 && raw->threads != model->run.pool_threads)) {
    return false;
  }
  model->run.pool_threads = raw->threads;
  microtasks_start(model, 0, 0);
  /* A stream such as zlib's makes one resource for many trips. */
  struct resource unnamed = {
      .type = "", .api = jobs_current_api(model), .site = jobs_current_site(model)};
  struct resource *resource = resources_find(model, raw->id);
  const bool named = resource != NULL && resource->kind == RESOURCE_OTHER;
  const uint32_t job = loop_wait_on(model, named ? resource : &unnamed, JOB_POOL);
  if (raw->operation < G_N_ELEMENTS(fs_operations) && fs_operations[raw->operation] != NULL) {
    JOB(job)->detail = fs_operations[raw->operation];
  }
  JOB(job)->pool_trip = model->pool_trips->len;
  const struct pool_trip trip = {.job = job, .started = NEVER, .finished = NEVER};
  *NEW_ROW(model->pool_trips, struct pool_trip) = trip;
  return true;
}

static uint64_t time_ago(const struct model *model, uint32_t ago_us) {
  return model->time_us - MIN(model->time_us, ago_us);
}

bool pool_feed(struct model *model, const struct event *event) {
  if (event->kind == EVENT_POOL_SUBMIT) {
    return submit(model, event);
  }
  const uint32_t id = event->field[0];
  if (id == 0 || id >= model->pool_trips->len) {
    return false;
  }
  struct pool_trip *trip = ROW(model->pool_trips, pool_trip, id);
  switch (event->kind) {
  case EVENT_POOL_START:
    if (event->pool_start_event.slot >= model->run.pool_threads) {
      return false;
    }
    /* With a thread free, it starts in the very step that submits it. */
    trip->started = model->in_poll_wait ? model->steps->len : JOB(trip->job)->created;
    trip->slot = event->pool_start_event.slot;
    trip->started_us = time_ago(model, event->pool_start_event.ago_us);
    break;
  case EVENT_POOL_FINISH:
    trip->finished = model->steps->len;
    trip->finished_us = MAX(trip->started_us, time_ago(model, event->pool_finish_event.ago_us));
    break;
  default:
    loop_take(model, trip->job);
  }
  return true;
}
