#include <glib/gi18n.h>

#include "analysis/sl-analyses.h"
#include "analysis/sl-kernels.h"

typedef struct
{
  SlSignal signal;
  gint64 time_in_calls;
} SignalRow;

static const SlReportColumn signal_columns[] = {
  /* Translators: a column: for how long a signal is on. */
  { "time", N_ ("Raised"), .type = SL_VALUE_DURATION },
  { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
  { "name", N_ ("Signal"), .type = SL_VALUE_TEXT },
  { "process", N_ ("Tile"), .type = SL_VALUE_TEXT },
};

static void
fill_signal (gpointer context, gconstpointer data, SlValueList *values)
{
  const SignalRow *row = data;

  sl_value_list_add_amount (values, row->signal.time);
  sl_value_list_add_share (values, row->signal.time, row->time_in_calls);
  sl_value_list_add_text (values, sl_thread_get_name (row->signal.thread));
  sl_value_list_add_text (values, sl_process_get_name (sl_thread_get_process (row->signal.thread)));
}

static SlReportTable *
tabulate_signals (const SlTableKind *kind, SlTrace *trace, const SlKernel *kernels, guint count)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SignalRow));

  for (guint i = 0; i < count; i++)
    for (guint k = 0; k < kernels[i].signals->len; k++)
      g_array_append_vals (
          rows, &(SignalRow){ g_array_index (kernels[i].signals, SlSignal, k), kernels[i].total },
          1);
  return sl_report_table_new (kind, (SlTimeContext){ sl_trace_get_axis (trace), trace }, rows, NULL,
                              NULL);
}

static SlReportTable *
nest_signals (gpointer trace, gconstpointer kernel)
{
  static const SlTableKind kind = { "signals", SL_COLUMNS (signal_columns), .fill = fill_signal };

  return tabulate_signals (&kind, trace, kernel, 1);
}

static void
fill_kernel (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlKernel *row = data;
  const gint64 times[] = { row->first, row->min, row->mean, row->max, row->total };

  sl_value_list_add_amount (values, row->count);
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    sl_value_list_add_amount (values, times[i]);
  sl_value_list_add_text (values, sl_process_get_name (row->process));
}

static void
locate_slowest_call (gpointer trace, gconstpointer row, SlTarget *target)
{
  target->range = ((const SlKernel *) row)->slowest;
}

static gboolean
applies (const SlRun *run)
{
  return run->trace != NULL && sl_trace_has_producer (run->trace, &sl_producer_ai_engine);
}

static void
report_kernels (SlReport *report, const SlRun *run, SlJob *job)
{
  static const SlReportColumn columns[] = {
    { "count", N_ ("Calls"), .type = SL_VALUE_COUNT },
    /* Translators: a column: the duration of a kernel's first call. */
    { "first", N_ ("First"), .type = SL_VALUE_DURATION },
    { "min", N_ ("Min"), .type = SL_VALUE_DURATION },
    { "mean", N_ ("Mean"), .type = SL_VALUE_DURATION },
    { "max", N_ ("Max"), .type = SL_VALUE_DURATION },
    { "total", .type = SL_VALUE_DURATION },
    { "process", N_ ("Tile"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind calls = {
    "kernels",
    N_ ("Kernel calls"),
    N_ ("A call runs from the start of INSTR_EVENT_0 to the next start of INSTR_EVENT_1."),
    SL_COLUMNS (columns),
    .fill = fill_kernel,
    .is_never_cut = TRUE,
    .empty_title = N_ ("No kernel calls"),
    .locate = locate_slowest_call,
    .nest = nest_signals
  };
  static const SlTableKind signals = { "signals",
                                       N_ ("Signals"),
                                       N_ ("How much of the calls’ time each signal is raised. "
                                           "Signals can overlap; stalls are lost time."),
                                       SL_COLUMNS (signal_columns),
                                       .fill = fill_signal,
                                       .hidden_in = SL_IN_JSON,
                                       .is_never_cut = TRUE };
  g_autoptr (GArray) kernels = sl_kernels_find (run->trace, run->scope.range, job);

  if (kernels == NULL)
    return;
  sl_report_take_table (report,
                        sl_report_table_new (&calls, report->times, kernels, run->trace, NULL));
  sl_report_take_table (
      report, tabulate_signals (&signals, run->trace, (gconstpointer) kernels->data, kernels->len));
}

const SlAnalysis sl_analysis_kernels = { applies, report_kernels, NULL };
