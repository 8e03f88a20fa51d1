#include "cli/sl-loaded-run.h"

#include <glib/gi18n.h>

#include "analysis/build/sl-saved-report.h"
#include "base/sl-error.h"
#include "base/sl-memory.h"
#include "cli/sl-terminal.h"
#include "recipe/sl-open-build.h"

/* Empty if one is standard input, which is never part of a build. */
static GArray *
dup_roots (char **paths)
{
  GArray *roots = sl_named_files_new ();

  if (g_strv_contains ((const char *const *) paths, "-"))
    return roots;
  for (; *paths != NULL; paths++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*paths);
      g_autofree char *name = g_filename_display_name (*paths);

      sl_named_files_add (roots, file, name);
    }
  return roots;
}

static SlExit
adopt_folder (SlLoadedRun *self, const GError *error)
{
  if (self->folder == NULL)
    return sl_terminal_fail (error);
  self->name = g_strdup (self->folder->name);
  sl_terminal_warn (self->folder->problems);
  return SL_EXIT_DONE;
}

static gboolean
is_narrowed (const SlInvocation *invocation)
{
  return invocation->from != NULL || invocation->to != NULL || invocation->lanes != NULL ||
         invocation->filter != NULL;
}

static SlExit
refuse_narrowing (SlInvocation *invocation)
{
  if (invocation->from != NULL || invocation->to != NULL)
    return sl_invocation_refuse (invocation, _ ("--from and --to need one timeline, not a build"));
  return sl_invocation_refuse (invocation, _ ("%s needs one timeline, not a build"),
                               invocation->lanes != NULL ? "--lanes" : "--filter");
}

static SlExit
load_trace (SlLoadedRun *self, SlInvocation *invocation, char **paths)
{
  if ((self->trace = sl_invocation_load (invocation, paths, SL_LOAD_DEFAULT)) == NULL)
    return SL_EXIT_FAILED;
  self->name = sl_document_dup_file_name (
      ((const SlPart *) sl_trace_get_parts (self->trace)->pdata[0])->document);
  return sl_invocation_get_scope (invocation, self->trace, &self->scope);
}

/* A folder with a log has a timeline too, which serves for a narrower scope, or if there is no
 * time trace.
 */
static SlExit
load_build (SlLoadedRun *self, SlInvocation *invocation, const GArray *roots, char **paths)
{
  g_autoptr (GFile) log =
      roots->len == 1 ? sl_folder_find_log (g_array_index (roots, SlNamedFile, 0).file) : NULL;
  g_autoptr (GError) error = NULL;
  SlMeter *meter;

  if (log != NULL && is_narrowed (invocation))
    return load_trace (self, invocation, paths);
  if (is_narrowed (invocation))
    return refuse_narrowing (invocation);
  sl_memory_keep_freed ();
  meter = sl_meter_start (_ ("Reading"));
  self->folder = sl_build_folder_read (roots, &invocation->read, sl_meter_get_job (meter), &error);
  sl_meter_stop (meter);
  return g_error_matches (error, SL_ERROR, SL_ERROR_NOT_A_TRACE)
             ? load_trace (self, invocation, paths)
             : adopt_folder (self, error);
}

SlExit
sl_loaded_run_load (SlLoadedRun *self, SlInvocation *invocation, char **paths)
{
  g_autoptr (GArray) roots = dup_roots (paths);

  self->scope = SL_SCOPE_ALL;
  return sl_roots_are_build (roots, &invocation->read) ? load_build (self, invocation, roots, paths)
                                                       : load_trace (self, invocation, paths);
}

SlExit
sl_loaded_run_load_side (SlLoadedRun *self, SlInvocation *invocation, char *path)
{
  g_autoptr (SlInput) input = sl_invocation_take_input (invocation, path, NULL);
  g_autoptr (GError) error = NULL;

  if (input == NULL || !sl_input_is_saved_report (input))
    {
      sl_invocation_put_back (invocation, path, g_steal_pointer (&input));
      return sl_loaded_run_load (self, invocation, (char *[]){ path, NULL });
    }
  if (is_narrowed (invocation))
    return refuse_narrowing (invocation);
  self->scope = SL_SCOPE_ALL;
  self->folder = sl_saved_report_read (input, NULL, &error);
  return adopt_folder (self, error);
}

void
sl_loaded_run_clear (SlLoadedRun *self)
{
  g_free ((char *) self->name);
  g_clear_object (&self->trace);
  g_clear_pointer (&self->folder, sl_build_folder_unref);
}
