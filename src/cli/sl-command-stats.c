#include <glib/gi18n.h>

#include "analysis/reports/sl-statistics-report.h"
#include "analysis/reports/sl-summary-report.h"
#include "cli/sl-terminal.h"
#include "report/sl-render.h"

#define DEFAULT_TOP 20

static SlExit
print_csv (SlReportTable *names)
{
  g_autoptr (GString) out = g_string_new (NULL);

  sl_render_csv (names, out, NULL);
  return sl_terminal_flush (out);
}

static SlExit
print_report (SlTrace *trace, SlScope scope, SlReportTable *names, gboolean as_json)
{
  g_autofree char *title = sl_trace_dup_name (trace);
  g_autoptr (SlReport) report = sl_report_new (title, sl_report_table_get_times (names));

  sl_report_add_filter (report, scope.filter);
  sl_report_add_summary (report, trace, scope, SL_ANYWHERE);
  sl_report_take_table (report, g_object_ref (names));
  if (scope.items == NULL)
    sl_report_take_table (report, sl_tabulate_compiler_sums (trace));
  return sl_terminal_print (report, as_json, G_MAXUINT);
}

static SlLoadFlags
choose_flags (char **keys)
{
  for (; keys != NULL && *keys != NULL; keys++)
    if (sl_key_get_kind (*keys) == SL_KEY_ARGUMENT)
      return SL_LOAD_NO_STATES | SL_LOAD_KEEP_TEXT;
  return SL_LOAD_NO_STATES;
}

static SlReportTable *
tabulate (SlTrace *trace, SlScope scope, char **keys, guint top, GError **error)
{
  g_autoptr (SlGrouping) grouping = NULL;
  SlMeter *meter;

  if (keys == NULL)
    return sl_tabulate_names (trace, scope, top, NULL);
  meter = sl_meter_start (_ ("Grouping"));
  grouping = sl_grouping_new (trace, (const char *const *) keys, sl_meter_get_job (meter), error);
  sl_meter_stop (meter);
  return grouping != NULL ? sl_tabulate_groups (trace, scope, grouping, top, NULL) : NULL;
}

static SlExit
run (SlInvocation *invocation)
{
  gboolean json = FALSE;
  gboolean csv = FALSE;
  int top = G_MININT;
  g_autofree char *by = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print the names as CSV"), NULL },
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("Only the N names with the largest total"), "N" },
    { "by", 0, 0, G_OPTION_ARG_STRING, &by,
      N_ ("Group by these in place of the name: name, category, lane, process, file or args.PATH"),
      N_ ("KEY,…") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (SlTrace) trace = NULL;
  g_auto (GStrv) keys = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (SlReportTable) names = NULL;
  SlScope scope;
  SlExit status;

  if (!sl_invocation_parse_files (invocation, entries, TRUE))
    return SL_EXIT_USAGE;
  if (json && csv)
    return sl_invocation_refuse (invocation, _ ("choose --json or --csv, not both"));
  if (top == G_MININT)
    top = json || csv ? G_MAXINT : DEFAULT_TOP;
  if (top < 0)
    return sl_invocation_refuse (invocation, _ ("--top takes a number that is not negative"));
  if (by != NULL && (keys = sl_keys_parse (by, &error)) == NULL)
    return sl_invocation_point_out (invocation, by, error);
  if ((trace = sl_invocation_load (invocation, invocation->files, choose_flags (keys))) == NULL)
    return SL_EXIT_FAILED;
  if ((status = sl_invocation_get_scope (invocation, trace, &scope)) != SL_EXIT_DONE)
    return status;
  if ((names = tabulate (trace, scope, keys, (guint) top, &error)) == NULL)
    return sl_terminal_fail (error);
  return csv ? print_csv (names) : print_report (trace, scope, names, json);
}

const SlCommand sl_command_stats = { "stats", N_ ("FILE…"),
                                     N_ ("Count and time the intervals of each name or group"),
                                     run };
