#pragma once

#include "readers/sl-format.h"

/* A build folder as one timeline: the jobs of its ninja log, each with its time trace inside. */

/* The log of @folder, or NULL if it is no folder or has none. @folder may be NULL. It blocks. */
GFile *sl_folder_find_log (GFile *folder);

/* The jobs alone. Messages call the folder @name. */
SlTrace *sl_folder_load_log (GFile *folder, const char *name, SlJob *job, GError **error);

/* If the log cannot be read, it fails as for any folder, with G_IO_ERROR_IS_DIRECTORY. */
gboolean sl_open_build (SlLoader *loader,
                        GFile *folder,
                        const char *name,
                        guint group,
                        GError **error);
