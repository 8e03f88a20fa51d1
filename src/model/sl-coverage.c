#include "model/sl-coverage.h"

#include "base/sl-parallel.h"
#include "base/sl-sort.h"

void
sl_coverage_unite (SlVector *ranges)
{
  SlRange *all = ranges->data;
  gsize kept = 0;

  sl_sort_records (all, ranges->len, sizeof *all, NULL);
  for (gsize i = 0; i < ranges->len; i++)
    if (kept > 0 && all[i].start <= all[kept - 1].end)
      all[kept - 1].end = MAX (all[kept - 1].end, all[i].end);
    else if (all[i].start < all[i].end)
      all[kept++] = all[i];
  ranges->len = kept;
}

void
sl_coverage_of_thread (SlVector *coverage,
                       SlTrace *trace,
                       SlThread *thread,
                       SlRange range,
                       const SlItemSet *items)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *spans = sl_trace_get_spans (trace);

  coverage->len = 0;
  for (guint row = 0; row < rows->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      for (sl_rows_find_in_range (rows, spans, row, range, &item, &last); item < last; item++)
        if (sl_item_set_has (items, item) &&
            (spans[item].parent == SL_NO_ITEM || !sl_item_set_has (items, spans[item].parent)))
          *sl_vector_push (coverage, SlRange) =
              sl_range_clip ((SlRange){ spans[item].start, spans[item].end }, range);
    }
  sl_coverage_unite (coverage);
}

gint64
sl_coverage_get_length (const SlVector *coverage)
{
  const SlRange *all = coverage->data;
  gint64 length = 0;

  for (gsize i = 0; i < coverage->len; i++)
    length += all[i].end - all[i].start;
  return length;
}

gint64
sl_coverage_get_overlap (const SlVector *one, const SlVector *other)
{
  gint64 length = 0;

  for (gsize i = 0, k = 0; i < one->len && k < other->len;)
    {
      SlRange a = sl_vector_at (one, SlRange, i);
      SlRange b = sl_vector_at (other, SlRange, k);
      SlRange both = sl_range_clip (a, b);

      length += MAX (both.end - both.start, 0);
      i += a.end <= b.end;
      k += b.end <= a.end;
    }
  return length;
}

static gint64
measure_busy (SlTrace *trace, SlThread *thread, SlRange range, const SlItemSet *items)
{
  const SlRows *rows = sl_thread_get_rows (thread);
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_auto (SlVector) coverage = { 0 };
  gint64 busy = 0;
  SlItem item;
  SlItem last;

  if (rows->n_rows != 1 || items != NULL)
    {
      sl_coverage_of_thread (&coverage, trace, thread, range, items);
      return sl_coverage_get_length (&coverage);
    }
  for (sl_rows_find_in_range (rows, spans, 0, range, &item, &last); item < last; item++)
    busy += sl_span_get_clipped_duration (&spans[item], range);
  return busy;
}

typedef struct
{
  SlTrace *trace;
  SlRange range;
  const SlItemSet *items;
  double *shares;
} Survey;

static void
survey_thread (gsize index, guint worker, gpointer data)
{
  const Survey *survey = data;
  SlThread *thread = sl_trace_get_threads (survey->trace)->pdata[index];

  survey->shares[index] =
      (double) measure_busy (survey->trace, thread, survey->range, survey->items) /
      (double) MAX (survey->range.end - survey->range.start, 1);
}

double *
sl_busy_shares_new (SlTrace *trace, SlRange range, const SlItemSet *items)
{
  guint count = sl_trace_get_threads (trace)->len;
  Survey survey = { trace, sl_range_clip (range, sl_trace_get_range (trace)), items,
                    g_new (double, count) };

  sl_parallel_for (count, survey_thread, &survey);
  return survey.shares;
}
