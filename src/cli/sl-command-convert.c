#include <glib/gi18n.h>

#include "cli/sl-terminal.h"
#include "export/sl-save.h"

#define DEFAULT_OUTPUT "events.json"

SlExit
sl_invocation_save (SlInvocation *invocation, SlTrace *trace, const char *path)
{
  g_autoptr (SlProblems) warnings = sl_problems_new ();
  g_autoptr (GError) error = NULL;
  SlMeter *meter = sl_meter_start (_ ("Saving"));
  gboolean saved = sl_save (trace, path, warnings, sl_meter_get_job (meter), &error);

  sl_meter_stop (meter);
  if (!saved)
    return sl_terminal_fail (error);
  sl_terminal_warn (warnings);
  return SL_EXIT_DONE;
}

static SlExit
run (SlInvocation *invocation)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("A .json, .json.gz, .json.zst or .html file, or -; the default is events.json"),
      N_ ("OUT") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (SlTrace) trace = NULL;

  if (!sl_invocation_parse_files (invocation, entries, TRUE))
    return SL_EXIT_USAGE;
  if ((trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_KEEP_TEXT)) == NULL)
    return SL_EXIT_FAILED;
  return sl_invocation_save (invocation, trace, output != NULL ? output : DEFAULT_OUTPUT);
}

const SlCommand sl_command_convert = {
  "convert", N_ ("FILE…"), N_ ("Save as strict Trace Event JSON, compressed or in a web page"), run
};
