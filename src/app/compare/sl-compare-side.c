#include "app/compare/sl-compare-side.h"

#include "analysis/build/sl-saved-report.h"
#include "app/widgets/sl-files.h"
#include "base/sl-error.h"
#include "views/sl-view-loading.h"

SlCompareSide *
sl_compare_side_new (GFile *file, SlTrace *trace, const GArray *notes)
{
  SlCompareSide *self = g_new0 (SlCompareSide, 1);

  self->file = g_object_ref (file);
  self->name = sl_file_dup_title (file);
  g_set_object (&self->trace, trace);
  self->notes = notes != NULL ? sl_notes_copy (notes) : sl_notes_new ();
  return self;
}

void
sl_compare_side_free (SlCompareSide *self)
{
  g_object_unref (self->file);
  g_free (self->name);
  g_array_unref (self->notes);
  g_clear_object (&self->trace);
  g_clear_pointer (&self->folder, sl_build_folder_unref);
  g_free (self);
}

static SlTrace *
load_view (const SlCompareSide *self, SlProblems *problems, SlJob *job, GError **error)
{
  g_autoptr (SlViewFile) view =
      sl_view_file_read (g_file_peek_path (self->file), self->name, job, error);
  SlTrace *trace =
      view != NULL ? sl_view_file_load (view, NULL, SL_LOAD_KEEP_TEXT, job, error) : NULL;

  if (trace == NULL)
    return NULL;
  sl_problems_add_all (problems, view->problems, 0, 0);
  sl_notes_add_all (self->notes, view->state->notes);
  return trace;
}

static void
load_file (SlCompareSide *self, SlProblems *problems, SlJob *job, GError **error)
{
  gboolean is_regular =
      g_file_query_file_type (self->file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR;
  g_autoptr (SlInput) input =
      is_regular ? sl_input_open (self->file, self->name, NULL, job, NULL) : NULL;

  if (input != NULL && sl_input_is_saved_report (input))
    self->folder = sl_saved_report_read (input, job, error);
  else if (g_file_is_native (self->file) && sl_path_is_view (g_file_peek_path (self->file)))
    self->trace = load_view (self, problems, job, error);
  else
    self->trace =
        sl_load_file (self->file, self->name, &(SlReadOptions){ 0 }, SL_LOAD_KEEP_TEXT, job, error);
}

/* The timeline of a folder has only its last build, so all its traces are read if it has any. */
static gboolean
load_folder (SlCompareSide *self, SlJob *job, GError **error)
{
  g_autoptr (GArray) roots = sl_named_files_new ();
  g_autoptr (GError) refusal = NULL;

  sl_named_files_add (roots, self->file, self->name);
  self->folder = sl_build_folder_read (roots, &(SlReadOptions){ 0 }, job, &refusal);
  if (g_error_matches (refusal, SL_ERROR, SL_ERROR_NOT_A_TRACE))
    return FALSE;
  g_clear_object (&self->trace);
  if (refusal != NULL)
    g_propagate_error (error, g_steal_pointer (&refusal));
  return TRUE;
}

gboolean
sl_compare_side_load (SlCompareSide *self, SlProblems *problems, SlJob *job, GError **error)
{
  if (!(sl_file_is_folder (self->file) && load_folder (self, job, error)) && self->trace == NULL)
    load_file (self, problems, job, error);
  if (self->trace == NULL && self->folder == NULL)
    return FALSE;
  sl_problems_add_all (
      problems, self->trace != NULL ? sl_trace_get_problems (self->trace) : self->folder->problems,
      0, 0);
  return TRUE;
}

SlRun
sl_compare_side_get_run (const SlCompareSide *self)
{
  return (SlRun){ self->name, self->trace, self->folder, .scope = SL_SCOPE_ALL };
}
