#include "dashboard/watch.h"

#include <glib.h>
#include <stdlib.h>

/* A save is often several writes. */
enum { SETTLE_MS = 60 };

struct watch {
  uv_loop_t *loop;
  GHashTable *contents; /* by real path, as GBytes */
  GHashTable *folders;  /* by real path, as uv_fs_event_t */
  struct alarm *settled;
  alarm_cb *on_change;
  void *data;
};

static GBytes *read_contents(const char *path) {
  char *bytes = NULL;
  gsize len_bytes = 0;
  return g_file_get_contents(path, &bytes, &len_bytes, NULL) ? g_bytes_new_take(bytes, len_bytes)
                                                             : NULL;
}

bool watch_poll(struct watch *watch) {
  bool changed = false;
  GHashTableIter files;
  g_hash_table_iter_init(&files, watch->contents);
  for (gpointer path, known; g_hash_table_iter_next(&files, &path, &known);) {
    g_autoptr(GBytes) contents = read_contents(path);
    if (contents != NULL && !g_bytes_equal(contents, known)) {
      g_hash_table_iter_replace(&files, g_steal_pointer(&contents));
      changed = true;
    }
  }
  return changed;
}

static void on_settled(void *data) {
  struct watch *watch = data;
  if (watch_poll(watch)) {
    watch->on_change(watch->data);
  }
}

static void on_folder_event(uv_fs_event_t *handle, const char *name, [[maybe_unused]] int events,
                            [[maybe_unused]] int status) {
  struct watch *watch = handle->data;
  char folder[PATH_MAX];
  if (uv_fs_event_getpath(handle, folder, &(size_t){sizeof folder}) == 0) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_hash_table_contains(watch->contents, path)) {
      alarm_set(watch->settled, SETTLE_MS);
    }
  }
}

static void on_closed(uv_handle_t *handle) { g_free(handle); }

static void close_folder(void *handle) { uv_close(handle, on_closed); }

struct watch *watch_new(uv_loop_t *loop, alarm_cb *on_change, void *data) {
  struct watch *watch = g_new(struct watch, 1);
  *watch = (struct watch){
      .loop = loop,
      .contents =
          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
      .folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, close_folder),
      .settled = alarm_new(loop, on_settled, watch),
      .on_change = on_change,
      .data = data};
  return watch;
}

void watch_free(struct watch *watch) {
  if (watch != NULL) {
    g_hash_table_unref(watch->folders);
    g_hash_table_unref(watch->contents);
    alarm_free(watch->settled);
    g_free(watch);
  }
}

void watch_add(struct watch *watch, const char *path) {
  char real[PATH_MAX];
  if (realpath(path, real) == NULL || !g_file_test(real, G_FILE_TEST_IS_REGULAR) ||
      g_hash_table_contains(watch->contents, real)) {
    return;
  }
  GBytes *contents = read_contents(real);
  if (contents == NULL) {
    return;
  }
  g_hash_table_insert(watch->contents, g_strdup(real), contents);
  g_autofree char *folder = g_path_get_dirname(real);
  if (!g_hash_table_contains(watch->folders, folder)) {
    uv_fs_event_t *handle = g_new(uv_fs_event_t, 1);
    uv_fs_event_init(watch->loop, handle);
    handle->data = watch;
    uv_fs_event_start(handle, on_folder_event, folder, 0);
    g_hash_table_insert(watch->folders, g_steal_pointer(&folder), handle);
  }
}
