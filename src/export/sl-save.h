#pragma once

#include "base/sl-job.h"
#include "model/sl-scope.h"
#include "model/sl-trace.h"
#include "views/sl-view-file.h"

/* Whether saving to @path writes an HTML page, or a view, and not JSON. @kind is as below. */
gboolean sl_save_makes_page (const char *path);
gboolean sl_save_makes_view (const char *path, const char *kind);

typedef enum
{
  SL_LOSES_NOTHING,      /* but a trace such as the one that replaces it */
  SL_LOSES_VIEWER,       /* of a page that another program made */
  SL_LOSES_OTHER_FORMAT, /* a table or an archive */
  SL_LOSES_TRACE,        /* to a view, which does not hold one */
  SL_LOSES_NOTES,        /* of a view, to a trace */
} SlSaveLoss;

/* What saving over the file at @path would destroy. It blocks. */
SlSaveLoss sl_save_find_loss (const char *path, const char *kind, SlJob *job);

typedef struct
{
  /* NULL for the whole trace. Intervals stay whole, and each counter keeps the value that it has at
   * the start. Saving fails if that leaves nothing. Its filter is also that of the view. */
  const SlScope *scope;
  const char *kind; /* an extension that stands in where the path ends in none of the above */
  const SlViewState *view; /* for a page or a view; may be NULL */
  const char *copy;        /* as for sl_view_file_write() */
} SlSaveOptions;

/* Saves a trace that kept its text, as strict Trace Event JSON. The end of @path chooses the
 * container: .json, .gz, .zst or .html; "-" is plain JSON on standard output, and .spanlane a view.
 * The file is replaced whole or not at all. Whatever could not be saved is added to @warnings. It
 * blocks. */
gboolean sl_save (SlTrace *trace,
                  const SlSaveOptions *options,
                  const char *path,
                  SlProblems *warnings,
                  SlJob *job,
                  GError **error);
