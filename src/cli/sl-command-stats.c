#include <glib/gi18n.h>

#include "analysis/sl-statistics.h"
#include "base/sl-strings.h"
#include "cli/sl-terminal.h"
#include "cli/sl-text-table.h"
#include "cli/sl-trace-summary.h"
#include "export/sl-statistics-writer.h"

#define DEFAULT_TOP 20

static void
write_count (GString *out, const char *key, guint64 count)
{
  g_string_append_printf (out, "  \"%s\": %" G_GUINT64_FORMAT ",\n", key, count);
}

static void
write_undrawn (GString *out, const SlCounts *counts)
{
  const char *separator = "";

  g_string_append (out, "  \"not_drawn\": {");
  for (int phase = '!'; phase <= '~'; phase++)
    if (counts->undrawn[phase] > 0)
      {
        g_string_append (out, separator);
        sl_json_write_string (out, &(char){ (char) phase }, 1);
        g_string_append_printf (out, ": %" G_GUINT64_FORMAT, counts->undrawn[phase]);
        separator = ", ";
      }
  g_string_append (out, "},\n");
}

static void
write_json (GString *out, SlTrace *trace, SlRange range, SlLaneSet *lanes, const GArray *names)
{
  SlAxis axis = sl_trace_get_axis (trace);
  SlCounts counts = sl_statistics_count (trace, range, lanes);
  SlLaneCounts lane_counts = sl_statistics_count_lanes (trace, lanes);
  SlRange whole = sl_trace_get_range (trace);

  g_string_append_printf (
      out, "{\n  \"unit\": \"%s\",\n  \"start\": ", sl_unit_get_id (sl_axis_get_unit (axis)));
  sl_time_write (out, axis, MAX (whole.start, range.start));
  g_string_append (out, ",\n  \"end\": ");
  sl_time_write (out, axis, MIN (whole.end, range.end));
  g_string_append (out, ",\n");
  write_count (out, "processes", lane_counts.processes);
  write_count (out, "threads", lane_counts.threads);
  write_count (out, "events", counts.events);
  write_count (out, "intervals", counts.intervals);
  write_count (out, "unfinished", counts.unfinished);
  write_count (out, "instants", counts.instants);
  write_count (out, "counter_samples", counts.counter_samples);
  write_count (out, "flows", counts.flows);
  write_count (out, "warnings", sl_problems_get_total (sl_trace_get_problems (trace)));
  write_undrawn (out, &counts);
  g_string_append (out, "  \"names\": ");
  sl_statistics_write_json (trace, names, out);
  g_string_append (out, "\n}\n");
}

static void
write_report (GString *out,
              SlTrace *trace,
              SlRange range,
              SlLaneSet *lanes,
              const GArray *names,
              guint n_more)
{
  const char *titles[] = { _ ("Count"),  _ ("Total"), _ ("Self"), _ ("Min"),  _ ("Mean"),
                           _ ("Median"), _ ("p95"),   _ ("Max"),  _ ("Name"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);

  sl_trace_summary_write (trace, range, lanes, out);
  for (guint i = 0; i < names->len; i++)
    {
      const SlNameStatistics *row = &g_array_index (names, SlNameStatistics, i);
      const SlTimeSum times[] = { row->total, row->self, row->min, row->mean,
                                  row->p50,   row->p95,  row->max };

      sl_text_table_take (table, sl_format_count (row->count));
      for (gsize k = 0; k < G_N_ELEMENTS (times); k++)
        sl_text_table_take (table, sl_time_format_cell (sl_trace_get_axis (trace), times[k]));
      sl_text_table_take (table, g_strdup (sl_trace_get_string (trace, row->name)));
    }
  if (names->len > 0)
    sl_text_table_write (table, sl_terminal_get_width (), g_string_append_c (out, '\n'));
  if (n_more > 0)
    {
      g_autofree char *count = sl_format_count (n_more);

      g_string_append (out, "  ");
      g_string_append_printf (out,
                              ngettext ("and %s more name; --top shows more",
                                        "and %s more names; --top shows more", n_more),
                              count);
      g_string_append_c (out, '\n');
    }
  sl_trace_summary_write_totals (trace, out);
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
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (SlTrace) trace = NULL;
  g_autoptr (SlLaneSet) lanes = NULL;
  g_autoptr (GArray) names = NULL;
  guint n_more;
  SlRange range;

  if (!sl_invocation_parse_files (invocation, entries, TRUE))
    return SL_EXIT_USAGE;
  if (json && csv)
    return sl_invocation_refuse (invocation, _ ("choose --json or --csv, not both"));
  if (top == G_MININT)
    top = json || csv ? G_MAXINT : DEFAULT_TOP;
  if (top < 0)
    return sl_invocation_refuse (invocation, _ ("--top takes a number that is not negative"));
  if ((trace = sl_invocation_load (invocation, invocation->files, SL_LOAD_DEFAULT)) == NULL)
    return SL_EXIT_FAILED;
  if (!sl_invocation_get_range (invocation, trace, &range) ||
      !sl_invocation_get_lanes (invocation, trace, pattern, &lanes))
    return SL_EXIT_USAGE;

  names = sl_statistics_of_leading_names (trace, range, lanes, (guint) top, &n_more, NULL);
  if (json)
    write_json (out, trace, range, lanes, names);
  else if (csv)
    sl_statistics_write_csv (trace, names, out);
  else
    write_report (out, trace, range, lanes, names, n_more);
  return sl_terminal_flush (out);
}

const SlCommand sl_command_stats = { "stats", N_ ("FILE…"),
                                     N_ ("Count and time the intervals of each name"), run };
