#include "analysis/sl-distribution.h"

#include <math.h>

#define LOGARITHMIC_RATIO 50

static void
choose_edges (SlHistogram *self, gint64 min, gint64 max, gint64 unit)
{
  double low = (double) MAX (min, unit);
  gint64 limit = max < G_MAXINT64 - unit ? max + unit : G_MAXINT64;

  self->is_logarithmic = (double) max / low > LOGARITHMIC_RATIO;
  self->edges[0] = min;
  for (guint step = 1; step < SL_HISTOGRAM_MAX_BINS; step++)
    {
      double share = (double) step / SL_HISTOGRAM_MAX_BINS;
      double exact = self->is_logarithmic ? low * pow ((double) limit / low, share)
                                          : (double) min + (double) (limit - min) * share;
      gint64 edge = (gint64) (exact / (double) unit) * unit;

      if (edge > self->edges[self->n_bins] && edge <= max)
        self->edges[++self->n_bins] = edge;
    }
  self->edges[++self->n_bins] = limit;
}

static void
count_duration (SlHistogram *self, gint64 duration)
{
  guint bin = 0;

  for (guint step = SL_HISTOGRAM_MAX_BINS / 2; step > 0; step /= 2)
    if (bin + step < self->n_bins && self->edges[bin + step] <= duration)
      bin += step;
  self->counts[bin]++;
}

SlHistogram
sl_histogram_new (SlTrace *trace,
                  const SlNameStatistics *row,
                  SlScope scope,
                  const SlGrouping *grouping)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlHistogram self = { 0 };

  choose_edges (&self, row->min, row->max, sl_axis_get_step (sl_trace_get_axis (trace)));
  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);

      if (!sl_scope_has_intervals_of (scope, threads->pdata[i]))
        continue;
      for (SlItem item = rows->first; item < rows->first + rows->n_intervals; item++)
        if (sl_grouping_get_code (grouping, spans, item) == row->name &&
            sl_item_set_has (scope.items, item) && sl_span_reaches (&spans[item], scope.range))
          count_duration (&self, sl_span_get_clipped_duration (&spans[item], scope.range));
    }
  return self;
}

static SlCounterStatistics
measure_counter (SlCounter *counter, SlRange range, gint64 trace_end)
{
  SlCounterStatistics result = { counter, INFINITY, -INFINITY, 0, 0 };
  gsize count;
  const SlSample *samples = sl_counter_get_samples (counter, &count);
  gsize first = sl_counter_count_until (counter, range.start - 1);
  long double area = 0; /* a large value times its nanoseconds is beyond a double */
  double length = 0;
  double last_value = 0;

  /* The sample before the range reaches into it, unless another replaces it right at the start. */
  if (first > 0 && (first == count || samples[first].time > range.start))
    first--;
  for (gsize i = first; i < count && samples[i].time <= range.end; i++)
    {
      gint64 end = i + 1 < count ? MIN (samples[i + 1].time, range.end) : range.end;
      double held = (double) (end - MAX (samples[i].time, range.start));

      /* One that starts where the range ends belongs to what follows, if anything does. */
      if (isnan (samples[i].value) || (samples[i].time == range.end && range.end < trace_end))
        continue;
      result.peak = samples[i].value > result.max ? i : result.peak;
      result.min = MIN (result.min, samples[i].value);
      result.max = MAX (result.max, samples[i].value);
      area += (long double) samples[i].value * (long double) held;
      length += held;
      last_value = samples[i].value;
    }
  result.mean = length > 0 ? (double) (area / (long double) length) : last_value;
  return result;
}

GArray *
sl_statistics_by_counter (SlTrace *trace, SlScope scope)
{
  const GPtrArray *counters = sl_trace_get_counters (trace);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (SlCounterStatistics));
  SlRange range = sl_range_clip (scope.range, sl_trace_get_range (trace));

  for (guint i = 0; i < counters->len && !sl_range_is_empty (range); i++)
    if (sl_lane_set_has (scope.lanes, counters->pdata[i]))
      {
        SlCounterStatistics row =
            measure_counter (counters->pdata[i], range, sl_trace_get_range (trace).end);

        if (row.min <= row.max)
          g_array_append_val (rows, row);
      }
  return rows;
}
