#include <glib/gi18n.h>

#include "base/sl-memory.h"
#include "base/sl-strings.h"
#include "cli/sl-terminal.h"
#include "report/sl-render.h"
#include "sql/sl-query.h"

#define MAX_ROWS_ALIGNED 10000

static char *
read_sql (const char *argument, GError **error)
{
  g_autoptr (SlInput) input = NULL;
  g_autoptr (GString) text = NULL;

  if (!g_str_equal (argument, "-"))
    return g_strdup (argument);
  input = sl_input_open (NULL, _ ("standard input"), NULL, NULL, error);
  text = g_string_new (NULL);
  if (input == NULL || !sl_input_read_all (input, text, sl_memory_get_limit (), NULL, error))
    return NULL;
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static SlExit
print (SlQueryResult *result, gboolean json, gboolean csv)
{
  g_autoptr (SlReportTable) table = sl_query_result_tabulate (result);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (SlOutput) output = sl_output_open ("-", NULL, &error);
  SlDrain drain = { output, NULL, NULL };
  guint n_rows = sl_query_result_count_rows (result);
  g_autofree char *most = sl_format_count (MAX_ROWS_ALIGNED);
  g_autofree char *all = sl_format_count (n_rows);

  if (output == NULL)
    return sl_terminal_fail (error);
  if (json)
    sl_query_result_write_json (result, out, &drain);
  else if (csv)
    sl_render_csv (table, out, &drain);
  else
    sl_render_text_grid (table, MIN (n_rows, MAX_ROWS_ALIGNED), sl_terminal_get_width (), out);
  if (!sl_drain_finish (&drain, out, &error))
    return sl_terminal_fail (error);
  if (!json && !csv && n_rows > MAX_ROWS_ALIGNED)
    sl_terminal_say (_ ("These are the first %s of %s rows. --csv and --json print all"), most,
                     all);
  return SL_EXIT_DONE;
}

static SlExit
ask (SlInvocation *invocation, const char *sql, gboolean json, gboolean csv)
{
  g_autoptr (SlTrace) trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_KEEP_TEXT);
  g_autoptr (SlQueryResult) result = NULL;
  g_autoptr (GError) error = NULL;
  SlScope scope;
  SlExit status =
      trace != NULL ? sl_invocation_get_scope (invocation, trace, &scope) : SL_EXIT_FAILED;
  SlMeter *meter;

  if (status != SL_EXIT_DONE)
    return status;
  meter = sl_meter_start (_ ("Querying"));
  result = sl_query_run (trace, scope, sql, sl_meter_get_job (meter), &error);
  sl_meter_stop (meter);
  if (result != NULL)
    return print (result, json, csv);
  sl_invocation_point_out (invocation, sql, error);
  return SL_EXIT_FAILED;
}

static SlExit
run (SlInvocation *invocation)
{
  gboolean json = FALSE;
  gboolean csv = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GError) error = NULL;
  g_autofree char *sql = NULL;

  invocation->takes_text = TRUE;
  if (!sl_invocation_parse_files (invocation, entries, FALSE))
    return SL_EXIT_USAGE;
  if (json && csv)
    return sl_invocation_refuse (invocation, _ ("choose --json or --csv, not both"));
  if (invocation->files[0] == NULL)
    return sl_invocation_refuse (invocation, _ ("give a query, and then the files"));
  if (g_str_equal (invocation->text, "-") &&
      g_strv_contains ((const char *const *) invocation->files, "-"))
    return sl_invocation_refuse (invocation, _ ("standard input can be only one of the two"));
  if ((sql = read_sql (invocation->text, &error)) == NULL)
    return sl_terminal_fail (error);
  return ask (invocation, sql, json, csv);
}

const SlCommand sl_command_query = { "query", N_ ("SQL FILE…"),
                                     N_ ("Ask a question in SQL, with Perfetto's tables"), run };
