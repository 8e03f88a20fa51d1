#include "cli/sl-lane-report.h"

#include "analysis/sl-advice.h"
#include "analysis/sl-figures.h"
#include "base/sl-strings.h"
#include "cli/sl-terminal.h"
#include "cli/sl-text-table.h"

static void
write_lanes (const SlLaneUse *use, guint top, GString *out)
{
  const char *titles[] = { _ ("Busy"), _ ("Utilization"), _ ("Lane"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);
  g_autoptr (GArray) lanes = sl_lane_use_dup_ranked (use);

  for (guint i = 0; i < MIN (lanes->len, top); i++)
    {
      const SlBusyLane *lane = &g_array_index (lanes, SlBusyLane, i);

      sl_text_table_take (table, sl_time_format_cell (sl_trace_get_axis (use->trace), lane->busy));
      sl_text_table_take (table, sl_format_share (lane->busy, use->range.end - use->range.start));
      sl_text_table_take (table, sl_lane_dup_title (use->trace, lane->thread));
    }
  sl_text_table_write_section (table, _ ("Busiest lanes"), _ (SL_ADVICE_LANES),
                               sl_terminal_get_width (), out);
}

static void
write_gaps (const SlLaneUse *use, GString *out)
{
  const char *titles[] = { _ ("Idle"), _ ("Start"), _ ("Lane"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);
  SlAxis axis = sl_trace_get_axis (use->trace);

  for (guint i = 0; i < use->gaps->len; i++)
    {
      const SlGap *gap = &g_array_index (use->gaps, SlGap, i);

      sl_text_table_take (table, sl_time_format_cell (axis, gap->range.end - gap->range.start));
      sl_text_table_take (table, sl_time_format_exact (axis, gap->range.start));
      sl_text_table_take (table, sl_lane_dup_title (use->trace, gap->thread));
    }
  sl_text_table_write_section (table, _ ("Longest idle gaps"), _ (SL_ADVICE_GAPS),
                               sl_terminal_get_width (), out);
}

static void
write_overlaps (SlTrace *trace, const GArray *overlaps, guint top, GString *out)
{
  const char *titles[] = { _ ("Both busy"), _ ("Hidden"), _ ("Lanes"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);

  for (guint i = 0; i < MIN (overlaps->len, top); i++)
    {
      const SlOverlap *overlap = &g_array_index (overlaps, SlOverlap, i);
      SlThread *other = overlap->other.thread;
      gboolean share_process =
          sl_thread_get_process (overlap->one.thread) == sl_thread_get_process (other);
      g_autofree char *first = sl_lane_dup_title (trace, overlap->one.thread);
      g_autofree char *second =
          share_process ? g_strdup (sl_thread_get_name (other)) : sl_lane_dup_title (trace, other);

      sl_text_table_take (table, sl_time_format_cell (sl_trace_get_axis (trace), overlap->both));
      sl_text_table_take (table, sl_format_share (overlap->both, overlap->one.busy));
      /* Translators: the names of two lanes that are busy at the same time. */
      sl_text_table_take (table, g_strdup_printf (_ ("%s behind %s"), first, second));
    }
  sl_text_table_write_section (table, _ ("Overlaps"), _ (SL_ADVICE_OVERLAPS),
                               sl_terminal_get_width (), out);
}

void
sl_lane_report_write (const SlLaneUse *use, const GArray *overlaps, guint top, GString *out)
{
  write_lanes (use, top, out);
  write_gaps (use, out);
  write_overlaps (use->trace, overlaps, top, out);
}

static void
write_signals (SlAxis axis, const SlKernel *kernel, const char *advice, GString *out)
{
  const char *titles[] = { _ ("Raised"), _ ("Share"), _ ("Signal"), NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);
  g_autofree char *tile = sl_printable (sl_process_get_name (kernel->process), -1);
  g_autofree char *title = g_strdup_printf (_ ("Signals during the calls of %s"), tile);

  for (guint i = 0; i < kernel->signals->len; i++)
    {
      const SlSignal *signal = &g_array_index (kernel->signals, SlSignal, i);

      sl_text_table_take (table, sl_time_format_cell (axis, signal->time));
      sl_text_table_take (table, sl_format_share (signal->time, kernel->total));
      sl_text_table_take (table, g_strdup (sl_thread_get_name (signal->thread)));
    }
  sl_text_table_write_section (table, title, advice, sl_terminal_get_width (), out);
}

void
sl_kernel_report_write (SlAxis axis, const GArray *kernels, GString *out)
{
  const char *titles[] = { _ ("Calls"), _ ("First"), _ ("Min"), _ ("Mean"),
                           _ ("Max"),   _ ("Tile"),  NULL };
  g_autoptr (SlTextTable) table = sl_text_table_new (titles);

  for (guint i = 0; i < kernels->len; i++)
    {
      const SlKernel *kernel = &g_array_index (kernels, SlKernel, i);
      const gint64 times[] = { kernel->first, kernel->min, kernel->mean, kernel->max };

      sl_text_table_take (table, sl_format_count (kernel->count));
      for (gsize k = 0; k < G_N_ELEMENTS (times); k++)
        sl_text_table_take (table, sl_time_format_cell (axis, times[k]));
      sl_text_table_take (table, g_strdup (sl_process_get_name (kernel->process)));
    }
  sl_text_table_write_section (table, _ ("Kernel calls"), _ (SL_ADVICE_KERNELS),
                               sl_terminal_get_width (), out);
  if (kernels->len == 0)
    g_string_append_printf (out, "\n%s\n  %s\n", _ ("No kernel calls"), _ (SL_ADVICE_KERNELS));
  for (guint i = 0; i < kernels->len; i++)
    write_signals (axis, &g_array_index (kernels, SlKernel, i),
                   i == 0 ? _ (SL_ADVICE_SIGNALS) : NULL, out);
}
