#pragma once

#include "io/sl-input.h"

/* The files in a zip or tar, and in the archives within it. It is read once from start to end, so
 * a pipe serves too, and nothing is written to disk. */

gboolean sl_archive_starts (const guint8 *head, gsize length);

/* Reads as much of @member as it likes, and sets @is_used if it took it. Returning FALSE ends the
 * walk. A member is named as if the archive were a folder. */
typedef gboolean (*SlMemberFunc) (SlInput *member,
                                  gboolean *is_used,
                                  gpointer data,
                                  GError **error);

/* Damage, and members that cannot be unpacked, go to @problems. @encoding is that of the members.
 * What a file manager adds, such as __MACOSX, is passed over. */
gboolean sl_archive_walk (SlInput *archive,
                          const char *encoding,
                          SlMemberFunc func,
                          gpointer data,
                          SlProblems *problems,
                          SlJob *job,
                          GError **error);
