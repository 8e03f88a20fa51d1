#pragma once

#include <glib.h>

/* The bytes that one load may take: SPANLANE_MEMORY_LIMIT in megabytes, else half of what the
 * machine, the control group or the process's address space limit allows. */
guint64 sl_memory_get_limit (void);

/* FALSE, with a message that names @file and the remedy, if @bytes is over @limit. */
gboolean sl_memory_check (guint64 bytes, guint64 limit, const char *file, GError **error);

/* Gives the system back what has been freed. It takes some milliseconds. */
void sl_memory_trim (void);

/* For a process that reads many small files in turn, and would fetch fresh pages for each. */
void sl_memory_keep_freed (void);

/* That of `ulimit -v` in bytes, or G_MAXUINT64. */
guint64 sl_memory_get_address_limit (void);
