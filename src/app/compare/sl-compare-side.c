#include "app/compare/sl-compare-side.h"
#include "app/widgets/sl-files.h"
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

gboolean
sl_compare_side_load (SlCompareSide *self, SlProblems *problems, SlJob *job, GError **error)
{
  g_autoptr (GArray) roots = sl_named_files_new ();
  SlReadOptions options = { 0 };

  sl_named_files_add (roots, self->file, self->name);
  if (self->trace == NULL && sl_file_is_folder (self->file))
    self->folder = sl_build_folder_read (roots, &options, job, error);
  else if (self->trace == NULL && g_file_is_native (self->file) &&
           sl_path_is_view (g_file_peek_path (self->file)))
    self->trace = load_view (self, problems, job, error);
  else if (self->trace == NULL)
    self->trace = sl_load_file (self->file, self->name, &options, SL_LOAD_KEEP_TEXT, job, error);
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
