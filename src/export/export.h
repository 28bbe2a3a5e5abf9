/* The formats of `loopscope export`, and saving them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "export/reel.h"

/* Near the start of every export, where it tells them from files that must not be replaced. */
#define EXPORT_MARK "<!-- Exported by loopscope -->"

/* Appends a whole file. Fails if the cut is more than the format can hold. */
typedef bool export_format(GString *out, const struct cut *cut, GError **error);
export_format export_page, export_picture, export_worksheet;

/* Saves atomically. Refuses to replace a file that is not an export. */
bool export_save(const char *path, const GString *contents, GError **error);

/* Makes those refusals early, and one more: `path` must not be `input`, which may be NULL. */
bool export_can_save(const char *path, const char *input, GError **error);
