#include <glib/gi18n.h>

#include "analysis/reports/sl-kernel-findings.h"
#include "analysis/sl-analyses.h"
#include "base/sl-sort.h"
#include "report/sl-figures.h"
#include "report/sl-render.h"

#define BAR_LENGTH 24

static SlTimeContext
get_times (SlTrace *trace)
{
  return (SlTimeContext){ sl_trace_get_axis (trace), trace };
}

typedef struct
{
  SlSignal signal;
  gint64 in_calls;
  gint64 between_calls;
} SignalRow;

static const SlReportColumn signal_columns[] = {
  /* Translators: a column: for how long a signal is on during kernel calls. */
  { "time", N_ ("In calls"), .type = SL_VALUE_DURATION },
  { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
  { "name", N_ ("Signal"), .type = SL_VALUE_TEXT },
  { "process", N_ ("Tile"), .type = SL_VALUE_TEXT },
};

static void
fill_signal (gpointer context, gconstpointer data, SlValueList *values)
{
  const SignalRow *row = data;

  sl_value_list_add_amount (values, row->signal.time);
  sl_value_list_add_share (values, row->signal.time, row->in_calls);
  sl_value_list_add_text (values, sl_thread_get_name (row->signal.thread));
  sl_value_list_add_text (values, sl_process_get_name (sl_thread_get_process (row->signal.thread)));
}

static void
fill_whole_signal (gpointer context, gconstpointer data, SlValueList *values)
{
  const SignalRow *row = data;

  sl_value_list_add_amount (values, row->signal.time);
  sl_value_list_add_share (values, row->signal.time, row->in_calls);
  sl_value_list_add_amount (values, row->signal.between);
  sl_value_list_add_share (values, row->signal.between, row->between_calls);
  sl_value_list_add_amount (values, row->signal.total);
  sl_value_list_add_text (values, sl_thread_get_name (row->signal.thread));
  sl_value_list_add_text (values, sl_process_get_name (sl_thread_get_process (row->signal.thread)));
}

static void
list_signals (GArray *rows, const SlKernel *kernel)
{
  for (guint i = 0; i < kernel->signals->len; i++)
    g_array_append_vals (rows,
                         &(SignalRow){ g_array_index (kernel->signals, SlSignal, i), kernel->total,
                                       kernel->between },
                         1);
}

static const SlTableKind nested_signals = { "signals", SL_COLUMNS (signal_columns),
                                            .fill = fill_signal };

static SlReportTable *
nest_signals (gpointer trace, gconstpointer kernel)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SignalRow));

  list_signals (rows, kernel);
  return sl_report_table_new (&nested_signals, get_times (trace), rows, NULL, NULL);
}

static int
longer_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SignalRow *) b)->signal.time, ((const SignalRow *) a)->signal.time);
}

static char *
dup_between (SlTrace *trace, const SlKernel *kernel)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SignalRow));
  g_autoptr (SlReportTable) table = NULL;
  GString *out = g_string_new ("{\"time\": ");

  list_signals (rows, kernel);
  for (guint i = 0; i < rows->len; i++)
    {
      SignalRow *row = &g_array_index (rows, SignalRow, i);

      row->signal.time = row->signal.between;
      row->in_calls = row->between_calls;
    }
  g_array_sort (rows, longer_first);
  table = sl_report_table_new (&nested_signals, get_times (trace), rows, NULL, NULL);
  sl_time_write (out, sl_trace_get_axis (trace), kernel->between);
  sl_render_json_member (table, out);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

static void
fill_kernel (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlKernel *row = data;
  const gint64 times[] = { row->first, row->min, row->mean, row->max, row->total };

  sl_value_list_add_amount (values, row->count);
  sl_value_list_add_amount (values, row->median);
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    sl_value_list_add_amount (values, times[i]);
  sl_value_list_add_amount (values, row->n_warm_up);
  sl_value_list_add_amount (values, row->steady);
  sl_value_list_add_text (values, sl_process_get_name (row->process));
  sl_value_list_take_text (values, dup_between (trace, row));
}

static void
locate_call (SlTrace *trace, SlItem call, SlTarget *target)
{
  target->item = call;
  target->range =
      (SlRange){ sl_trace_get_spans (trace)[call].start, sl_trace_get_spans (trace)[call].end };
}

static void
locate_slowest_call (gpointer trace, gconstpointer row, SlTarget *target)
{
  locate_call (trace, ((const SlKernel *) row)->slowest, target);
}

static void
add_calls (SlReport *report, const GArray *kernels)
{
  static const SlReportColumn columns[] = {
    { "count", N_ ("Calls"), .type = SL_VALUE_COUNT },
    { "median", N_ ("Median"), .type = SL_VALUE_DURATION },
    /* Translators: a column: the duration of a kernel's first call. */
    { "first", N_ ("First"), .type = SL_VALUE_DURATION },
    { "min", N_ ("Min"), .type = SL_VALUE_DURATION },
    { "mean", N_ ("Mean"), .type = SL_VALUE_DURATION },
    { "max", N_ ("Max"), .type = SL_VALUE_DURATION },
    { "total", .type = SL_VALUE_DURATION },
    { "warm_up", N_ ("Warm-up"), .type = SL_VALUE_COUNT },
    /* Translators: a column: the median duration of the calls after the warm-up. */
    { "steady_median", N_ ("Steady"), .type = SL_VALUE_DURATION },
    { "process", N_ ("Tile"), .type = SL_VALUE_TEXT },
    { "between", .type = SL_VALUE_JSON },
  };
  static const SlTableKind kind = {
    "kernels",
    N_ ("Kernel calls"),
    N_ ("A call runs from INSTR_EVENT_0 to the next INSTR_EVENT_1. “Warm-up” counts the slow first "
        "calls, and “Steady” is the median of the rest."),
    SL_COLUMNS (columns),
    .fill = fill_kernel,
    .is_never_cut = TRUE,
    .locate = locate_slowest_call,
    .nest = nest_signals
  };

  sl_report_take_table (
      report, sl_report_table_new (&kind, report->times, kernels, report->times.trace, NULL));
}

typedef struct
{
  SlCallGroup group;
  guint64 n_calls;
  SlProcess *tile;
} GroupRow;

static void
fill_group (gpointer trace, gconstpointer data, SlValueList *values)
{
  const GroupRow *row = data;
  GString *bar = g_string_new (NULL);

  for (guint64 i = 0; i < MAX (row->group.count * BAR_LENGTH / row->n_calls, 1); i++)
    g_string_append (bar, "█");
  sl_value_list_add_amount (values, row->group.min);
  sl_value_list_add_amount (values, row->group.max);
  sl_value_list_add_amount (values, row->group.count);
  sl_value_list_add_share (values, row->group.count, row->n_calls);
  sl_value_list_take_text (values, g_string_free (bar, FALSE));
  sl_value_list_add_text (values, sl_process_get_name (row->tile));
}

static void
locate_group (gpointer trace, gconstpointer row, SlTarget *target)
{
  locate_call (trace, ((const GroupRow *) row)->group.first, target);
}

static void
add_lengths (SlReport *report, const GArray *kernels)
{
  static const SlReportColumn columns[] = {
    { "min", N_ ("Min"), .type = SL_VALUE_DURATION },
    { "max", N_ ("Max"), .type = SL_VALUE_DURATION },
    { "count", N_ ("Calls"), .type = SL_VALUE_COUNT },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
    { NULL, N_ ("Histogram"), .type = SL_VALUE_TEXT },
    { "process", N_ ("Tile"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind kind = {
    "call_lengths",        N_ ("Call lengths"), N_ ("Calls of about one length share a row."),
    SL_COLUMNS (columns),  .fill = fill_group,  .is_never_cut = TRUE,
    .locate = locate_group
  };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (GroupRow));

  for (guint i = 0; i < kernels->len; i++)
    {
      const SlKernel *kernel = &g_array_index (kernels, SlKernel, i);

      for (guint k = 0; k < kernel->groups->len; k++)
        g_array_append_vals (rows,
                             &(GroupRow){ g_array_index (kernel->groups, SlCallGroup, k),
                                          kernel->count, kernel->process },
                             1);
    }
  sl_report_take_table (
      report, sl_report_table_new (&kind, report->times, rows, report->times.trace, NULL));
}

static void
add_signals (SlReport *report, const GArray *kernels)
{
  static const SlReportColumn columns[] = {
    { "time", N_ ("In calls"), .type = SL_VALUE_DURATION },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
    /* Translators: a column: for how long a signal is on between kernel calls. */
    { "between", N_ ("Between"), .type = SL_VALUE_DURATION },
    { "between_share", N_ ("Share"), .type = SL_VALUE_SHARE },
    { "total", N_ ("Total"), .type = SL_VALUE_DURATION },
    { "name", N_ ("Signal"), .type = SL_VALUE_TEXT },
    { "process", N_ ("Tile"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind kind = { "signals",
                                    N_ ("Signals"),
                                    N_ ("How long each signal is raised in calls, between them, "
                                        "and in all. Signals can overlap; stalls are lost time."),
                                    SL_COLUMNS (columns),
                                    .fill = fill_whole_signal,
                                    .hidden_in = SL_IN_JSON,
                                    .is_never_cut = TRUE };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SignalRow));

  for (guint i = 0; i < kernels->len; i++)
    list_signals (rows, &g_array_index (kernels, SlKernel, i));
  for (guint i = rows->len; i-- > 0;)
    if (sl_signal_get_kind (sl_thread_get_name (
            g_array_index (rows, SignalRow, i).signal.thread)) == SL_SIGNAL_MARKER)
      g_array_remove_index (rows, i);
  sl_report_take_table (report, sl_report_table_new (&kind, report->times, rows, NULL, NULL));
}

static gboolean
applies (const SlRun *run)
{
  return run->trace != NULL && sl_trace_has_producer (run->trace, &sl_producer_ai_engine);
}

static void
report_kernels (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (GArray) kernels = sl_kernels_find (run->trace, run->scope, job);

  if (kernels == NULL)
    return;
  sl_report_add_kernel_findings (report, kernels, run->scope);
  add_calls (report, kernels);
  add_lengths (report, kernels);
  add_signals (report, kernels);
}

static void
measure_kernels (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (GArray) kernels = sl_kernels_find (run->trace, run->scope, job);

  for (guint i = 0; kernels != NULL && i < kernels->len; i++)
    {
      const SlKernel *kernel = &g_array_index (kernels, SlKernel, i);
      const char *name = kernels->len > 1 ? sl_process_get_name (kernel->process) : "";
      const char *mark = strstr (name, SL_FILE_MARK);
      g_autofree char *tile =
          g_strndup (name, mark != NULL ? (gsize) (mark - name) : strlen (name));
      const SlKeyFigure figures[] = {
        { "median_call", N_ ("Median kernel call"), tile, kernel->median, kernel->count,
          SL_FIGURE_TYPICAL },
        { "max_call", N_ ("Longest kernel call"), tile, kernel->max, kernel->count,
          SL_FIGURE_EXTREME },
        { "in_calls", N_ ("Time in calls"), tile, kernel->total, kernel->count, SL_FIGURE_TOTAL },
        { "between_calls", N_ ("Time between calls"), tile, kernel->between, kernel->count,
          SL_FIGURE_TOTAL },
      };

      for (gsize k = 0; k < G_N_ELEMENTS (figures); k++)
        sl_report_add_key_figure (report, figures[k]);
    }
}

static void
explain_call (SlExplanation *explanation)
{
  SlTrace *trace = explanation->trace;
  const SlSpan *call = &sl_trace_get_spans (trace)[explanation->item];
  SlThread *lane = sl_trace_get_thread_of (trace, explanation->item);
  g_autoptr (GArray) signals = NULL;

  if (sl_lane_get_role (SL_LANE (lane)) != &sl_role_kernel_calls)
    return;
  signals = sl_kernels_measure_call (trace, explanation->item);
  for (guint i = 0; i < signals->len; i++)
    {
      const SlSignal *signal = &g_array_index (signals, SlSignal, i);
      const char *name = sl_thread_get_name (signal->thread);
      g_autofree char *time = sl_time_format_exact (sl_trace_get_axis (trace), signal->time);
      g_autofree char *share = sl_format_share (signal->time, call->end - call->start);

      if (signal->time > 0 && sl_signal_get_kind (name) != SL_SIGNAL_MARKER)
        sl_explanation_add (explanation, name, g_strdup_printf ("%s (%s)", time, share),
                            SL_NO_ITEM);
    }
}

const SlAnalysis sl_analysis_kernels = { applies, report_kernels, measure_kernels, explain_call };
