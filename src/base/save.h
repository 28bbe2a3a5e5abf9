/* Writes a user's file whole or not at all, and only over one of its own kind. */
#pragma once

#include <glib.h>

struct save_kind {
  bool (*recognise)(const char *start, size_t len_bytes); /* given a file's first 64 bytes */
  const char *would_replace_key;                          /* the message for any other file */
};

bool save_is_possible(const char *path, const struct save_kind *kind, GError **error);
bool save_file(const char *path, const struct save_kind *kind, const GString *contents,
               GError **error);
