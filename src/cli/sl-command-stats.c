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

  sl_report_add_summary (report, trace, scope, SL_ANYWHERE);
  sl_report_take_table (report, g_object_ref (names));
  sl_report_take_table (report, sl_tabulate_compiler_sums (trace));
  return sl_terminal_print (report, as_json, G_MAXUINT);
}

static SlExit
run (SlInvocation *invocation)
{
  gboolean json = FALSE;
  gboolean csv = FALSE;
  int top = G_MININT;
  g_autofree char *pattern = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &csv, N_ ("Print the names as CSV"), NULL },
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("Only the N names with the largest total"), "N" },
    { "lanes", 0, 0, G_OPTION_ARG_STRING, &pattern,
      N_ ("Only the lanes whose process or name matches"), N_ ("PATTERN") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (SlLaneSet) lanes = NULL;
  g_autoptr (SlReportTable) names = NULL;
  SlRange range;

  if (!sl_invocation_parse_files (invocation, entries, TRUE))
    return SL_EXIT_USAGE;
  if (json && csv)
    return sl_invocation_refuse (invocation, _ ("choose --json or --csv, not both"));
  if (top == G_MININT)
    top = json || csv ? G_MAXINT : DEFAULT_TOP;
  if (top < 0)
    return sl_invocation_refuse (invocation, _ ("--top takes a number that is not negative"));
  if ((trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_NO_STATES)) == NULL)
    return SL_EXIT_FAILED;
  if (!sl_invocation_get_range (invocation, trace, &range) ||
      !sl_invocation_get_lanes (invocation, trace, pattern, &lanes))
    return SL_EXIT_USAGE;

  names = sl_tabulate_names (trace, (SlScope){ range, lanes }, (guint) top, NULL);
  return csv ? print_csv (names) : print_report (trace, (SlScope){ range, lanes }, names, json);
}

const SlCommand sl_command_stats = { "stats", N_ ("FILE…"),
                                     N_ ("Count and time the intervals of each name"), run };
