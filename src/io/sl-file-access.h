#pragma once

#include <glib/gstdio.h>

/* Gives the new file @fd the owner, group, mode, access list and user's attributes of the file at
 * @path, whose status is @old, as far as this user may. The new file is sound without them. */
void sl_file_access_copy (const char *path, const GStatBuf *old, int fd);
