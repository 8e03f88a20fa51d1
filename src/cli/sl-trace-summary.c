#include "cli/sl-trace-summary.h"

#include <glib/gi18n.h>

#include "analysis/sl-statistics.h"
#include "base/sl-strings.h"
#include "cli/sl-terminal.h"
#include "cli/sl-text-table.h"

#define MAX_TOTALS 10

static void
append_if_any (GString *out, const char *label, guint64 count)
{
  if (count > 0)
    sl_text_append_fact (out, label, sl_format_count (count));
}

void
sl_trace_summary_write (SlTrace *trace, SlRange range, SlLaneSet *lanes, GString *out)
{
  SlCounts counts = sl_statistics_count (trace, range, lanes);
  SlLaneCounts lane_counts = sl_statistics_count_lanes (trace, lanes);
  SlRange shown = sl_range_clip (range, sl_trace_get_range (trace));
  SlAxis axis = sl_trace_get_axis (trace);
  g_autofree char *raw_name = sl_trace_dup_name (trace);
  g_autofree char *name = sl_printable (raw_name, -1);
  g_autofree char *start = sl_time_format_exact (axis, shown.start);
  g_autofree char *end = sl_time_format_exact (axis, shown.end);
  guint64 undrawn = 0;

  for (guint phase = 0; phase < SL_N_PHASES; phase++)
    undrawn += counts.undrawn[phase];
  g_string_append_printf (out, "%s\n", name);
  sl_text_append_fact (out, _ ("Processes"), sl_format_count (lane_counts.processes));
  sl_text_append_fact (out, _ ("Threads"), sl_format_count (lane_counts.threads));
  sl_text_append_fact (out, _ ("Events read"), sl_format_count (counts.events));
  sl_text_append_fact (out, _ ("Intervals"), sl_format_count (counts.intervals));
  append_if_any (out, _ ("Unfinished"), counts.unfinished);
  append_if_any (out, _ ("Instants"), counts.instants);
  append_if_any (out, _ ("Counter samples"), counts.counter_samples);
  append_if_any (out, _ ("Flows"), counts.flows);
  append_if_any (out, _ ("Not drawn"), undrawn);
  sl_text_append_fact (out, _ ("Lanes"), sl_format_count (lane_counts.lanes));
  if (sl_trace_is_in_capture_order (trace))
    return;
  /* Translators: a range of time, from its start to its end. */
  sl_text_append_fact (out, _ ("Range"), g_strdup_printf (_ ("%s to %s"), start, end));
  sl_text_append_fact (out, _ ("Duration"), sl_time_format_exact (axis, shown.end - shown.start));
}

void
sl_trace_summary_write_totals (SlTrace *trace, GString *out)
{
  const char *titles[] = { _ ("Count"), _ ("Total"), _ ("The compiler's own sums"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);
  gsize count;
  const SlTotal *totals = sl_trace_get_totals (trace, &count);

  for (gsize i = 0; i < MIN (count, MAX_TOTALS); i++)
    {
      sl_text_table_take (table, sl_format_count ((guint64) totals[i].count));
      sl_text_table_take (table,
                          sl_time_format_cell (sl_trace_get_axis (trace), totals[i].duration));
      sl_text_table_take (table, g_strdup (sl_trace_get_string (trace, totals[i].name)));
    }
  if (count > 0)
    sl_text_table_write (table, sl_terminal_get_width (), g_string_append_c (out, '\n'));
}
