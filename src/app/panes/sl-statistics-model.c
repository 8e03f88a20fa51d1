#include "app/panes/sl-statistics-model.h"

#include <glib/gi18n.h>

#include "analysis/sl-figures.h"
#include "analysis/sl-search.h"
#include "app/sl-describe.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"

enum
{
  NAME,
  COUNT,
  TOTAL,
  SHARE,
  SELF,
  SHORTEST,
  MEAN,
  MEDIAN,
  P95,
  LONGEST,
  CATEGORY,
};

const SlTableColumn sl_name_columns[SL_N_NAME_COLUMNS] = {
  { N_ ("Name"), SL_COLUMN_MAIN, 170 },
  { N_ ("Count"), SL_COLUMN_FIGURE, 82 },
  { N_ ("Total"), SL_COLUMN_FIGURE, 84 },
  /* Translators: a total as a percentage of the measured range. */
  { N_ ("Share"), SL_COLUMN_FIGURE, 72 },
  { N_ ("Self"), SL_COLUMN_FIGURE, 84 },
  { N_ ("Min"), SL_COLUMN_FIGURE, 84 },
  { N_ ("Mean"), SL_COLUMN_FIGURE, 84 },
  { N_ ("Median"), SL_COLUMN_FIGURE, 84 },
  { N_ ("p95"), SL_COLUMN_FIGURE, 84 },
  { N_ ("Max"), SL_COLUMN_FIGURE, 84 },
  { N_ ("Category"), SL_COLUMN_TEXT, 100 },
};

const SlTableColumn sl_counter_columns[SL_N_COUNTER_COLUMNS] = {
  { N_ ("Counter"), SL_COLUMN_MAIN, 200 },
  { N_ ("Min"), SL_COLUMN_FIGURE, 130 },
  { N_ ("Mean over time"), SL_COLUMN_FIGURE, 130 },
  { N_ ("Max"), SL_COLUMN_FIGURE, 130 },
};

SlStatisticsModel *
sl_statistics_model_new (SlView *view, const SlStatisticsModel *same_scope)
{
  SlStatisticsModel *self = g_atomic_rc_box_new0 (SlStatisticsModel);

  sl_pane_scope_init (&self->scope, view);
  self->names = g_array_new (FALSE, FALSE, sizeof (SlNameStatistics));
  if (same_scope != NULL)
    {
      self->all_names = g_array_ref (same_scope->all_names);
      self->counters = g_array_ref (same_scope->counters);
    }
  return self;
}

SlStatisticsModel *
sl_statistics_model_ref (SlStatisticsModel *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
model_clear (gpointer data)
{
  SlStatisticsModel *self = data;

  g_clear_pointer (&self->lanes, g_hash_table_unref);
  g_clear_pointer (&self->all_names, g_array_unref);
  g_clear_pointer (&self->counters, g_array_unref);
  g_array_unref (self->names);
  sl_pane_scope_clear (&self->scope);
}

void
sl_statistics_model_unref (SlStatisticsModel *self)
{
  g_atomic_rc_box_release_full (self, model_clear);
}

/* A name's category is that of its longest interval. */
static const char *
get_text (SlTrace *trace, const SlNameStatistics *row, guint column)
{
  if (column == NAME)
    return sl_trace_get_string (trace, row->name);
  return sl_trace_get_category (trace, &sl_trace_get_spans (trace)[row->longest]);
}

static SlTimeSum
get_figure (const SlNameStatistics *row, guint column)
{
  const SlTimeSum figures[] = { [COUNT] = row->count, [TOTAL] = row->total,  [SHARE] = row->total,
                                [SELF] = row->self,   [SHORTEST] = row->min, [MEAN] = row->mean,
                                [MEDIAN] = row->p50,  [P95] = row->p95,      [LONGEST] = row->max };

  return figures[column];
}

typedef struct
{
  SlTrace *trace;
  const SlStatisticsOrder *order;
} Sorting;

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *sorting = data;
  guint column = sorting->order->column;
  int order = column == NAME || column == CATEGORY
                  ? sl_natural_compare (get_text (sorting->trace, a, column),
                                        get_text (sorting->trace, b, column))
                  : SL_COMPARE (get_figure (a, column), get_figure (b, column));

  return sorting->order->descending ? -order : order;
}

void
sl_statistics_model_fill (SlStatisticsModel *self, const SlStatisticsOrder *order, SlJob *job)
{
  SlTrace *trace = self->scope.trace;
  g_autoptr (SlMatcher) matcher = sl_matcher_new (&(SlQuery){ .text = order->filter }, NULL);

  self->lanes = sl_pane_scope_dup_lanes (&self->scope);
  if (self->all_names == NULL)
    {
      self->all_names = sl_statistics_by_name (trace, self->scope.range, self->lanes, job);
      self->counters = sl_statistics_by_counter (trace, self->scope.range, self->lanes);
    }
  for (guint i = 0; matcher != NULL && self->all_names != NULL && i < self->all_names->len; i++)
    {
      const SlNameStatistics *row = &g_array_index (self->all_names, SlNameStatistics, i);

      if (sl_matcher_matches (matcher, get_text (trace, row, NAME)) ||
          sl_matcher_matches (matcher, get_text (trace, row, CATEGORY)))
        g_array_append_vals (self->names, row, 1);
    }
  g_array_sort_with_data (self->names, compare_rows, &(Sorting){ trace, order });
}

static char *
format_double (const char *format, double value)
{
  GString *out = g_string_new (NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  sl_append_localized (out, g_ascii_formatd (digits, sizeof digits, format, value));
  return g_string_free (out, FALSE);
}

char *
sl_statistics_model_dup_name_cell (const SlStatisticsModel *self, guint index, guint column)
{
  const SlNameStatistics *row = &g_array_index (self->names, SlNameStatistics, index);
  SlTrace *trace = self->scope.trace;
  SlRange range = sl_range_clip (self->scope.range, sl_trace_get_range (trace));

  if (column == NAME || column == CATEGORY)
    return g_strdup (get_text (trace, row, column));
  if (column == COUNT)
    return sl_format_count (row->count);
  if (column == SHARE)
    return sl_format_share (row->total, range.end - range.start);
  return sl_time_format_cell (sl_trace_get_axis (trace), get_figure (row, column));
}

char *
sl_statistics_model_dup_counter_cell (const SlStatisticsModel *self, guint index, guint column)
{
  const SlCounterStatistics *row = &g_array_index (self->counters, SlCounterStatistics, index);
  const double figures[] = { 0, row->min, row->mean, row->max };

  if (column == NAME)
    return sl_describe_lane (row->counter);
  return format_double (fabs (figures[column]) >= 1e6 && fabs (figures[column]) < 1e15 ? "%.0f"
                                                                                       : "%.6g",
                        figures[column]);
}
