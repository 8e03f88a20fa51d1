#include <glib/gi18n.h>

#include "cli/sl-terminal.h"
#include "export/sl-listing.h"

static SlExit
run (SlInvocation *invocation)
{
  gboolean csv = FALSE;
  const GOptionEntry entries[] = {
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print CSV instead of JSON Lines"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (SlOutput) output = NULL;
  g_autoptr (GError) error = NULL;
  SlScope scope;
  SlExit status;

  if (!sl_invocation_parse_files (invocation, entries, TRUE))
    return SL_EXIT_USAGE;
  if ((trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_KEEP_TEXT)) == NULL)
    return SL_EXIT_FAILED;
  if ((status = sl_invocation_get_scope (invocation, trace, &scope)) != SL_EXIT_DONE)
    return status;

  output = sl_output_open ("-", NULL, &error);
  if (output == NULL ||
      !sl_listing_write (trace, scope, csv ? SL_LISTING_CSV : SL_LISTING_JSON_LINES, output,
                         &error))
    return sl_terminal_fail (error);
  return SL_EXIT_DONE;
}

const SlCommand sl_command_list = { "list", N_ ("FILE…"),
                                    N_ ("Print every interval, instant, counter sample and flow"),
                                    run };
