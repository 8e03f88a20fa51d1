#pragma once

#include <glib.h>

/* The includes that a file's text shows. A trace has only the first of each header. */

/* Their names. One under an #if counts too, so that no saving is promised which it may undo. */
GPtrArray *sl_text_dup_includes (const char *text);

/* The headers that a build knows, by their keys, which it borrows. */
typedef GHashTable SlHeaderIndex;

SlHeaderIndex *sl_header_index_new (void);
void sl_header_index_add (SlHeaderIndex *index, const char *key);

/* The keys of the known headers that the file at @path includes. It is empty unless that is the
 * absolute path of a regular file. It blocks. */
GPtrArray *sl_header_index_dup_included (SlHeaderIndex *index, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlHeaderIndex, g_hash_table_unref)
