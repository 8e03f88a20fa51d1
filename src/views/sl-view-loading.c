#include "views/sl-view-loading.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "io/sl-file-identity.h"

G_DEFINE_QUARK (sl - view - error - quark, sl_view_error)

static gboolean
has_fingerprint (const char *path, const char *wanted)
{
  g_autofree char *fingerprint = NULL;
  GStatBuf status;

  /* A fingerprint starts with the size, which spares reading most files. */
  if (wanted == NULL || g_stat (path, &status) != 0 ||
      status.st_size != g_ascii_strtoll (wanted, NULL, 10))
    return FALSE;
  fingerprint = sl_path_dup_fingerprint (path);
  return g_strcmp0 (fingerprint, wanted) == 0;
}

static char *
seek_beside (const SlViewFile *view, const SlProvenance *file)
{
  g_autofree char *own_name = g_path_get_basename (file->path);
  g_autoptr (GDir) folder = view->folder != NULL ? g_dir_open (view->folder, 0, NULL) : NULL;

  for (const char *name = own_name; folder != NULL && name != NULL; name = g_dir_read_name (folder))
    {
      g_autofree char *path = g_build_filename (view->folder, name, NULL);

      if (has_fingerprint (path, file->fingerprint))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static void
explain_move (const SlViewFile *view, const SlProvenance *file, GError **error)
{
  g_autofree char *path = sl_printable (file->path, -1);

  g_set_error (error, SL_VIEW_ERROR, SL_VIEW_ERROR_MOVED,
               g_file_test (file->path, G_FILE_TEST_EXISTS)
                   ? _ ("%s: its trace “%s” is not a regular file that can be read. The view and "
                        "its notes are unchanged")
                   : _ ("%s: its trace “%s” has moved or was deleted. Put the trace back, or "
                        "beside the view. The view and its notes are unchanged"),
               view->name, path);
}

static void
warn (SlViewFile *view, const char *message, const char *path)
{
  g_autofree char *excerpt = sl_printable (path, -1);

  sl_problems_add (view->problems, view->name, message, &(SlPlace){ .excerpt = excerpt }, 1);
}

/* Aligning an archive's traces belongs to their content, and only the unit to the user. */
static void
forget_offsets (SlIngredient *ingredient)
{
  if (ingredient->placements->len > 1)
    {
      ingredient->file->options.time_base =
          g_array_index (ingredient->placements, SlPlacement, 0).time_base;
      g_array_set_size (ingredient->placements, 0);
    }
}

/* @n_found counts the paths of @found that are used up. */
static gboolean
locate (SlViewFile *view,
        SlIngredient *ingredient,
        const GPtrArray *found,
        guint *n_found,
        GError **error)
{
  SlProvenance *file = ingredient->file;
  g_autofree char *fingerprint = sl_path_dup_fingerprint (file->path);

  if (fingerprint == NULL)
    {
      g_autofree char *path = seek_beside (view, file);

      if (path == NULL && found != NULL && *n_found < found->len)
        path = g_strdup (found->pdata[(*n_found)++]);
      if (path == NULL || (fingerprint = sl_path_dup_fingerprint (path)) == NULL)
        {
          explain_move (view, file, error);
          return FALSE;
        }
      warn (view, _ ("its trace has moved, and is now here"), path);
      g_free (file->path);
      file->path = g_steal_pointer (&path);
    }
  if (file->fingerprint != NULL && !g_str_equal (fingerprint, file->fingerprint))
    {
      warn (view,
            _ ("its trace has changed since the view was saved, so the notes may not match the "
               "events"),
            file->path);
      view->has_changed = TRUE;
      g_clear_pointer (&file->fingerprint, g_free);
      if (view->ingredients->len == 1)
        forget_offsets (ingredient);
    }
  return TRUE;
}

static void
explain_emptiness (const SlViewFile *view, GError **error)
{
  g_autofree char *reason = sl_problems_get_length (view->problems) > 0
                                ? sl_problem_to_string (sl_problems_get (view->problems, 0))
                                : NULL;
  g_autofree char *message = g_strdup_printf (
      _ ("%s: this view names no trace that can be opened. Open the trace itself"), view->name);

  g_set_error (error, SL_ERROR, SL_ERROR_INVALID, "%s%s%s", message, reason != NULL ? "\n" : "",
               reason != NULL ? reason : "");
}

gboolean
sl_view_file_locate (SlViewFile *view, const GPtrArray *found, GError **error)
{
  guint n_found = 0;

  if (view->ingredients->len == 0)
    explain_emptiness (view, error);
  for (guint i = 0; i < view->ingredients->len; i++)
    if (!locate (view, &g_array_index (view->ingredients, SlIngredient, i), found, &n_found, error))
      return FALSE;
  return view->ingredients->len > 0;
}

SlTrace *
sl_view_file_load (SlViewFile *view,
                   const GPtrArray *found,
                   SlLoadFlags flags,
                   SlJob *job,
                   GError **error)
{
  SlTrace *trace = sl_view_file_locate (view, found, error)
                       ? sl_ingredients_load (view->ingredients, flags, job, error)
                       : NULL;

  if (trace == NULL)
    return NULL;
  if (view->has_changed)
    sl_identity_clear (&view->state->selection);
  sl_view_state_fit (view->state, trace);
  return trace;
}
