#include "cli/sl-loaded-run.h"

#include <glib/gi18n.h>

#include "cli/sl-terminal.h"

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
load_build (SlLoadedRun *self, SlInvocation *invocation, const GArray *roots)
{
  g_autoptr (GError) error = NULL;
  SlMeter *meter;

  if (invocation->from != NULL || invocation->to != NULL)
    return sl_invocation_refuse (invocation, _ ("--from and --to need one timeline, not a build"));
  meter = sl_meter_start (_ ("Reading"));
  self->folder = sl_build_folder_read (roots, &invocation->read, sl_meter_get_job (meter), &error);
  sl_meter_stop (meter);
  if (self->folder == NULL)
    return sl_terminal_fail (error);
  self->name = g_strdup (self->folder->name);
  sl_terminal_warn (self->folder->problems);
  return SL_EXIT_DONE;
}

SlExit
sl_loaded_run_load (SlLoadedRun *self, SlInvocation *invocation, char **paths)
{
  g_autoptr (GArray) roots = dup_roots (paths);

  self->scope = SL_SCOPE_ALL;
  if (sl_roots_are_build (roots, &invocation->read))
    return load_build (self, invocation, roots);
  if ((self->trace = sl_invocation_load (invocation, paths, SL_LOAD_DEFAULT)) == NULL)
    return SL_EXIT_FAILED;
  self->name = sl_document_dup_file_name (
      ((const SlPart *) sl_trace_get_parts (self->trace)->pdata[0])->document);
  return sl_invocation_get_range (invocation, self->trace, &self->scope.range) ? SL_EXIT_DONE
                                                                               : SL_EXIT_USAGE;
}

void
sl_loaded_run_clear (SlLoadedRun *self)
{
  g_free ((char *) self->name);
  g_clear_pointer (&self->scope.lanes, g_hash_table_unref);
  g_clear_object (&self->trace);
  g_clear_pointer (&self->folder, sl_build_folder_unref);
}
