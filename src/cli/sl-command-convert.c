#include <glib/gi18n.h>

#include "cli/sl-output-guard.h"
#include "cli/sl-terminal.h"
#include "export/sl-save.h"

#define DEFAULT_OUTPUT "events.json"

/* Making a view anew must not cost the notes that were written on it since. */
static void
keep_notes_of (SlInvocation *invocation, const char *path, SlProblems *warnings)
{
  g_autoptr (SlViewFile) old = NULL;

  if (invocation->view != NULL || !sl_save_makes_view (path, NULL) ||
      !g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      (old = sl_view_file_read (path, path, NULL, NULL)) == NULL || old->state->notes->len == 0)
    return;
  invocation->view = sl_view_state_new ();
  invocation->view->axis = old->state->axis;
  invocation->view->has_axis = old->state->has_axis;
  sl_notes_add_all (invocation->view->notes, old->state->notes);
  sl_problems_add (warnings, path, _ ("kept the notes that this view had"), NULL, 1);
}

static void
show_filter (SlInvocation *invocation, SlScope scope, const char *path)
{
  if (scope.items == NULL || !(sl_save_makes_view (path, NULL) || sl_save_makes_page (path)))
    return;
  if (invocation->view == NULL)
    invocation->view = sl_view_state_new ();
  sl_chart_settings_set_filter (&invocation->view->settings, invocation->filter, scope.items);
  invocation->view->settings.hides_others = TRUE;
}

static SlExit
save (SlInvocation *invocation, SlTrace *trace, SlScope scope, const char *path)
{
  g_autoptr (SlProblems) warnings = sl_problems_new ();
  g_autoptr (GError) error = NULL;
  SlMeter *meter = sl_meter_start (_ ("Saving"));
  SlJob *job = sl_meter_get_job (meter);
  SlSaveOptions options = { .scope = sl_scope_is_all (scope) ? NULL : &scope };
  gboolean saved;

  keep_notes_of (invocation, path, warnings);
  show_filter (invocation, scope, path);
  options.view = invocation->view;
  saved = sl_save (trace, &options, path, warnings, job, &error);
  sl_meter_stop (meter);
  if (!saved)
    return sl_terminal_fail (error);
  sl_terminal_warn (warnings);
  return SL_EXIT_DONE;
}

SlExit
sl_invocation_save (SlInvocation *invocation, SlTrace *trace, const char *path)
{
  SlScope scope;
  SlExit status = sl_invocation_get_scope (invocation, trace, &scope);

  return status == SL_EXIT_DONE ? save (invocation, trace, scope, path) : status;
}

static SlExit
run (SlInvocation *invocation)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("A .json, .json.gz, .json.zst, .html or .spanlane file, or -; the default is "
          "events.json"),
      N_ ("OUT") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (SlTrace) trace = NULL;

  if (!sl_invocation_parse_files (invocation, entries, TRUE))
    return SL_EXIT_USAGE;
  if (!(output != NULL ? sl_output_guard_save (output, invocation->files, &invocation->read)
                       : sl_output_guard_all (DEFAULT_OUTPUT, invocation->files)) ||
      (trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_KEEP_TEXT)) == NULL)
    return SL_EXIT_FAILED;
  return sl_invocation_save (invocation, trace, output != NULL ? output : DEFAULT_OUTPUT);
}

const SlCommand sl_command_convert = {
  "convert", N_ ("FILE…"), N_ ("Save as strict Trace Event JSON, compressed or in a web page"), run
};
