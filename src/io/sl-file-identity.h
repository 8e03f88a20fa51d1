#pragma once

#include <glib.h>

/* A build folder has changed when this file in it has. */
#define SL_BUILD_LOG_NAME ".ninja_log"

/* Finding a local file again, and telling whether it is still the same. Both block. */

/* The absolute path that other programs know it by. Only its last component may be a link. */
char *sl_path_dup_lasting (const char *path);

/* Whether it is a regular file whose name lasts, as that of a descriptor does not. */
gboolean sl_path_is_lasting_file (const char *path);

/* Its size and a checksum of both ends, which a copy shares. NULL unless it is a lasting file that
 * can be read. */
char *sl_path_dup_fingerprint (const char *path);
