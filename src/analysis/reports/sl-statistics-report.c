#include "analysis/reports/sl-statistics-report.h"

#include <glib/gi18n.h>

#include "analysis/reports/sl-costs.h"
#include "base/sl-sort.h"

#define MAX_COMPILER_SUMS 10

typedef struct
{
  SlTrace *trace;
  SlTimeSum whole; /* of the shares */
} Names;

static SlTimeContext
get_times (SlTrace *trace)
{
  return (SlTimeContext){ sl_trace_get_axis (trace), trace };
}

static void
fill_figures (const SlNameStatistics *row, SlTimeSum whole, SlValueList *values)
{
  const SlTimeSum times[] = { row->self, row->min, row->mean, row->p50, row->p95, row->max };

  sl_value_list_add_amount (values, row->count);
  sl_value_list_add_amount (values, row->total);
  sl_value_list_add_share (values, row->total, whole);
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    sl_value_list_add_amount (values, times[i]);
  sl_value_list_add_share (values, row->total, whole);
}

/* A name's category is that of its longest interval. */
static void
fill_name (gpointer context, gconstpointer data, SlValueList *values)
{
  const Names *self = context;
  const SlNameStatistics *row = data;

  sl_value_list_add_text (values, sl_trace_get_string (self->trace, row->name));
  fill_figures (row, self->whole, values);
  sl_value_list_add_text (
      values, sl_trace_get_category (self->trace, &sl_trace_get_spans (self->trace)[row->longest]));
}

static void
locate_longest (gpointer context, gconstpointer row, SlTarget *target)
{
  target->item = ((const SlNameStatistics *) row)->longest;
}

static const SlReportColumn name_columns[] = {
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

SlReportTable *
sl_tabulate_names (SlTrace *trace, SlScope scope, guint top, SlJob *job)
{
  static const SlTableKind kind = {
    "names",           N_ ("Statistics by name"), SL_COLUMNS (name_columns),
    .fill = fill_name, .order = "total",          .locate = locate_longest
  };
  SlRange range = sl_range_clip (scope.range, sl_trace_get_range (trace));
  Names context = { trace, range.end - range.start };
  guint n_more = 0;
  g_autoptr (GArray) rows = sl_statistics_of_leading (trace, scope, NULL, top, &n_more, job);
  SlReportTable *table;

  if (rows == NULL)
    return NULL;
  table = sl_report_table_new (&kind, get_times (trace), rows, g_memdup2 (&context, sizeof context),
                               g_free);
  sl_report_table_set_n_omitted (table, n_more);
  return table;
}

typedef struct
{
  SlGrouping *grouping;
  SlTimeSum whole;
  GArray *columns;
} Groups;

static void
groups_free (gpointer data)
{
  Groups *self = data;

  sl_grouping_unref (self->grouping);
  g_array_unref (self->columns);
  g_free (self);
}

static void
fill_group (gpointer context, gconstpointer data, SlValueList *values)
{
  const Groups *self = context;
  const SlNameStatistics *row = data;
  const GPtrArray *keys = self->grouping->columns;
  GString *list = g_string_new ("[");

  for (guint i = 0; i < keys->len; i++)
    {
      sl_value_list_add (values)->datum = sl_column_get (keys->pdata[i], row->longest);
      sl_datum_write_json (sl_column_get (keys->pdata[i], row->longest), list);
      g_string_append (list, i + 1 < keys->len ? ", " : "]");
    }
  sl_value_list_take_text (values, g_string_free (list, FALSE));
  fill_figures (row, self->whole, values);
}

static GArray *
make_group_columns (const SlGrouping *grouping)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (SlReportColumn));

  for (guint i = 0; i < grouping->columns->len; i++)
    {
      const char *key = ((const SlColumn *) grouping->columns->pdata[i])->key;
      SlReportColumn column = { key,
                                sl_key_get_title (key),
                                SL_VALUE_DATUM,
                                SL_IN_JSON,
                                .is_short = sl_key_get_kind (key) != SL_KEY_NAME &&
                                            grouping->columns->len > 1,
                                .is_verbatim = TRUE };

      g_array_append_val (columns, column);
    }
  g_array_append_vals (
      columns, &(SlReportColumn){ "key", .type = SL_VALUE_JSON, .hidden_in = SL_IN_CSV }, 1);
  return g_array_append_vals (columns, name_columns + 1, G_N_ELEMENTS (name_columns) - 2);
}

SlReportTable *
sl_tabulate_groups (SlTrace *trace, SlScope scope, SlGrouping *grouping, guint top, SlJob *job)
{
  SlRange range = sl_range_clip (scope.range, sl_trace_get_range (trace));
  guint n_more = 0;
  g_autoptr (GArray) rows = sl_statistics_of_leading (trace, scope, grouping, top, &n_more, job);
  SlTableKind kind = { "groups", N_ ("Statistics by group"), .fill = fill_group, .order = "total",
                       .locate = locate_longest };
  SlReportTable *table;
  Groups *context;

  if (rows == NULL)
    return NULL;
  context = g_new (Groups, 1);
  *context = (Groups){ sl_grouping_ref (grouping), range.end - range.start,
                       make_group_columns (grouping) };
  kind.columns = (gconstpointer) context->columns->data;
  kind.n_columns = context->columns->len;
  table = sl_report_table_new (&kind, get_times (trace), rows, context, groups_free);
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

static void
fill_self_time (gpointer context, gconstpointer data, SlValueList *values)
{
  const Names *self = context;
  const SlNameStatistics *row = data;

  sl_value_list_add_text (values, sl_trace_get_string (self->trace, row->name));
  sl_value_list_add_amount (values, row->count);
  sl_value_list_add_amount (values, row->self);
  sl_value_list_add_share (values, row->self, self->whole);
}

static int
more_self_time_first (gconstpointer a, gconstpointer b)
{
  return SL_COMPARE (((const SlNameStatistics *) b)->self, ((const SlNameStatistics *) a)->self);
}

/* For a trace of which no other analysis has had anything to say. */
static void
report_names (SlReport *report, const SlRun *run, SlJob *job)
{
  static const SlReportColumn columns[] = {
    { "name", N_ ("Name"), .type = SL_VALUE_TEXT },
    { "count", N_ ("Count"), .type = SL_VALUE_COUNT },
    { "self", N_ ("Self"), .type = SL_VALUE_DURATION },
    { "share", N_ ("Share"), .type = SL_VALUE_SHARE },
  };
  static const SlTableKind kind = {
    "self_times",
    N_ ("Self time"),
    N_ ("The time in intervals of each name, without that of the intervals within them."),
    SL_COLUMNS (columns),
    .fill = fill_self_time,
    .order = "self",
    .locate = locate_longest
  };
  gboolean is_wanted = report->tables->len == 0 && !sl_run_is_build (run);
  g_autoptr (GArray) rows = is_wanted ? sl_statistics_by_name (run->trace, run->scope, job) : NULL;
  Names context = { .trace = run->trace };
  SlNameStatistics top;
  SlReportTable *table;
  guint n_names;

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    context.whole += g_array_index (rows, SlNameStatistics, i).self;
  if (rows == NULL || context.whole == 0)
    return;
  g_array_sort (rows, more_self_time_first);
  top = g_array_index (rows, SlNameStatistics, 0);
  n_names = rows->len;
  table = sl_report_table_new (&kind, report->times,
                               g_array_set_size (rows, MIN (n_names, run->max_rows)),
                               g_memdup2 (&context, sizeof context), g_free);
  sl_report_table_set_n_omitted (table, n_names - rows->len);
  sl_report_take_table (report, table);
  sl_report_add_finding (
      report, "self_times", (SlTarget){ SL_RANGE_EMPTY, .item = top.longest },
      run->scope.items != NULL
          ? ngettext ("“%s” has the most self time: %s in %s interval, which is %s of that of all "
                      "matches.",
                      "“%s” has the most self time: %s in %s intervals, which is %s of that of all "
                      "matches.",
                      top.count)
          : ngettext ("“%s” has the most self time: %s in %s interval, which is %s of "
                      "all lanes’ time in intervals.",
                      "“%s” has the most self time: %s in %s intervals, which is %s "
                      "of all lanes’ time in intervals.",
                      top.count),
      sl_report_spell_name (report, sl_trace_get_string (run->trace, top.name)),
      sl_report_spell_time (report, top.self), sl_report_spell_count (report, top.count),
      sl_report_spell_share (report, top.self, context.whole));
}

const SlAnalysis sl_analysis_names = { applies, report_names, .measure = measure_names };
