#pragma once

#include <glib.h>

/* What all spellings of a header's path share: it has forward slashes, and no "." or "dir/..". The
 * trace may come from another system, so links are not followed. */
char *sl_header_dup_key (const char *path);

/* Whether the header of @key belongs to a compiler, the system or a package. */
gboolean sl_header_is_library (const char *key);

/* For each of @keys, which differ, its shortest end that tells it from the others. */
const char **sl_headers_dup_labels (const char *const *keys, guint count);
