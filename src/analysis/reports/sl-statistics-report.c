#include "analysis/reports/sl-statistics-report.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-costs.h"

#define MAX_COMPILER_SUMS 10

typedef struct
{
  SlTrace *trace;
  gint64 length;
} Names;

static SlTimeContext
get_times (SlTrace *trace)
{
  return (SlTimeContext){ sl_trace_get_axis (trace), trace };
}

/* A name's category is that of its longest interval. */
static void
fill_name (gpointer context, gconstpointer data, SlValueList *values)
{
  const Names *self = context;
  const SlNameStatistics *row = data;
  const SlTimeSum times[] = { row->self, row->min, row->mean, row->p50, row->p95, row->max };

  sl_value_list_add_text (values, sl_trace_get_string (self->trace, row->name));
  sl_value_list_add_amount (values, row->count);
  sl_value_list_add_amount (values, row->total);
  sl_value_list_add_share (values, row->total, self->length);
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    sl_value_list_add_amount (values, times[i]);
  sl_value_list_add_share (values, row->total, self->length);
  sl_value_list_add_text (
      values, sl_trace_get_category (self->trace, &sl_trace_get_spans (self->trace)[row->longest]));
}

static void
locate_longest (gpointer context, gconstpointer row, SlTarget *target)
{
  target->item = ((const SlNameStatistics *) row)->longest;
}

SlReportTable *
sl_tabulate_names (SlTrace *trace, SlScope scope, guint top, SlJob *job)
{
  static const SlReportColumn columns[] = {
    { "name", N_ ("Name"), .type = SL_VALUE_TEXT },
    { "count", N_ ("Count"), .type = SL_VALUE_COUNT },
    { "total", N_ ("Total"), .type = SL_VALUE_DURATION },
    /* Translators: a total as a percentage of the measured range. */
    { NULL, N_ ("Share"), SL_VALUE_SHARE, .hidden_in = SL_IN_TERMINAL },
    { "self", N_ ("Self"), .type = SL_VALUE_DURATION },
    { "min", N_ ("Min"), .type = SL_VALUE_DURATION },
    { "mean", N_ ("Mean"), .type = SL_VALUE_DURATION },
    { "p50", N_ ("Median"), .type = SL_VALUE_DURATION },
    { "p95", N_ ("p95"), .type = SL_VALUE_DURATION },
    { "max", N_ ("Max"), .type = SL_VALUE_DURATION },
    /* Programs get the share here, so that the columns before it keep their places. */
    { "share", .type = SL_VALUE_SHARE },
    { "category", N_ ("Category"), SL_VALUE_TEXT, SL_IN_TERMINAL, .is_short = TRUE },
  };
  static const SlTableKind kind = {
    "names",           N_ ("Statistics by name"), SL_COLUMNS (columns),
    .fill = fill_name, .order = "total",          .locate = locate_longest
  };
  SlRange range = sl_range_clip (scope.range, sl_trace_get_range (trace));
  Names context = { trace, range.end - range.start };
  guint n_more = 0;
  g_autoptr (GArray) rows = sl_statistics_of_leading_names (trace, scope, top, &n_more, job);
  SlReportTable *table;

  if (rows == NULL)
    return NULL;
  table = sl_report_table_new (&kind, get_times (trace), rows, g_memdup2 (&context, sizeof context),
                               g_free);
  sl_report_table_set_n_omitted (table, n_more);
  return table;
}

static void
fill_counter (gpointer context, gconstpointer data, SlValueList *values)
{
  const SlCounterStatistics *row = data;
  SlProcess *process = sl_counter_get_process (row->counter);
  g_autofree char *title = sl_process_dup_title (process);

  sl_value_list_take_text (values,
                           g_strdup_printf ("%s / %s", title, sl_counter_get_title (row->counter)));
  sl_value_list_add_text (values, sl_process_get_name (process));
  sl_value_list_add_text (values, sl_counter_get_name (row->counter));
  sl_value_list_add_text (values, sl_counter_get_series (row->counter));
  sl_value_list_add (values)->number = row->min;
  sl_value_list_add (values)->number = row->mean;
  sl_value_list_add (values)->number = row->max;
}

static void
locate_peak (gpointer context, gconstpointer data, SlTarget *target)
{
  const SlCounterStatistics *row = data;

  target->counter = row->counter;
  target->sample = row->peak;
}

SlReportTable *
sl_tabulate_counters (SlTrace *trace, SlScope scope)
{
  static const SlReportColumn columns[] = {
    { NULL, N_ ("Counter"), .type = SL_VALUE_TEXT },
    { "process", .type = SL_VALUE_TEXT },
    { "name", .type = SL_VALUE_TEXT },
    { "series", .type = SL_VALUE_TEXT },
    { "min", N_ ("Min"), .type = SL_VALUE_NUMBER },
    { "mean", N_ ("Mean over time"), .type = SL_VALUE_NUMBER },
    { "max", N_ ("Max"), .type = SL_VALUE_NUMBER },
  };
  static const SlTableKind kind = { "counters", N_ ("Statistics by counter"), SL_COLUMNS (columns),
                                    .fill = fill_counter, .locate = locate_peak };
  g_autoptr (GArray) rows = sl_statistics_by_counter (trace, scope);

  return sl_report_table_new (&kind, get_times (trace), rows, NULL, NULL);
}

static void
fill_sum (gpointer trace, gconstpointer data, SlValueList *values)
{
  const SlTotal *row = data;

  sl_value_list_add_amount (values, row->count);
  sl_value_list_add_amount (values, row->duration);
  sl_value_list_add_text (values, sl_trace_get_string (trace, row->name));
}

SlReportTable *
sl_tabulate_compiler_sums (SlTrace *trace)
{
  static const SlReportColumn columns[] = {
    { NULL, N_ ("Count"), .type = SL_VALUE_COUNT },
    { NULL, N_ ("Total"), .type = SL_VALUE_DURATION },
    { NULL, N_ ("Name"), .type = SL_VALUE_TEXT },
  };
  static const SlTableKind kind = { NULL, N_ ("The compiler's own sums"), SL_COLUMNS (columns),
                                    .fill = fill_sum, .is_never_cut = TRUE };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (SlTotal));
  gsize count;
  const SlTotal *totals = sl_trace_get_totals (trace, &count);

  g_array_append_vals (rows, totals, (guint) MIN (count, MAX_COMPILER_SUMS));
  return sl_report_table_new (&kind, get_times (trace), rows, trace, NULL);
}

static gboolean
applies (const SlRun *run)
{
  return run->trace != NULL;
}

/* Two compiles have their templates and headers in this place. */
static void
measure_names (SlReport *report, const SlRun *run, SlJob *job)
{
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (SlNamedCost));
  g_autoptr (GArray) names = NULL;

  if (sl_report_find_table (report, "names") != NULL)
    return;
  names = sl_statistics_by_name (run->trace, run->scope, job);
  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const SlNameStatistics *row = &g_array_index (names, SlNameStatistics, i);
      SlNamedCost cost = { sl_trace_get_string (run->trace, row->name),
                           SL_SUBJECT_EVENT,
                           { row->count, row->total, row->self } };

      g_array_append_val (costs, cost);
    }
  sl_report_add_leading_costs (report, N_ ("Events"), costs, NULL);
}

const SlAnalysis sl_analysis_names = { applies, NULL, measure_names };
