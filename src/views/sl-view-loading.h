#pragma once

#include "views/sl-view-file.h"

/* Finds the files of a saved view, and loads its trace. */

#define SL_VIEW_ERROR (sl_view_error_quark ())

typedef enum
{
  SL_VIEW_ERROR_MOVED,
} SlViewError;

GQuark sl_view_error_quark (void);

/* A file that is gone is sought beside the view, and then in @found, a list of paths that may be
 * NULL. Afterwards the view names what was read, its state fits the trace, and its problems say
 * what has moved or changed. It blocks. */
SlTrace *sl_view_file_load (SlViewFile *view,
                            const GPtrArray *found,
                            SlLoadFlags flags,
                            SlJob *job,
                            GError **error);

/* Only the first step: it makes the view name its files where they are now. */
gboolean sl_view_file_locate (SlViewFile *view, const GPtrArray *found, GError **error);
