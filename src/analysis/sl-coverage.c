#include "analysis/sl-coverage.h"

#include "analysis/sl-statistics.h"
#include "base/sl-sort.h"

static void
sort_if_needed (SlVector *ranges)
{
  const SlRange *all = ranges->data;

  for (gsize i = 1; i < ranges->len; i++)
    if (all[i].start < all[i - 1].start)
      {
        sl_sort_records (ranges->data, ranges->len, sizeof (SlRange), NULL);
        return;
      }
}

void
sl_coverage_unite (SlVector *ranges)
{
  SlRange *all = ranges->data;
  gsize kept = 0;

  sort_if_needed (ranges);
  for (gsize i = 0; i < ranges->len; i++)
    if (kept > 0 && all[i].start <= all[kept - 1].end)
      all[kept - 1].end = MAX (all[kept - 1].end, all[i].end);
    else if (all[i].start < all[i].end)
      all[kept++] = all[i];
  ranges->len = kept;
}

void
sl_coverage_of_thread (SlVector *coverage, SlTrace *trace, SlThread *thread, SlRange range)
{
  const SlLane *lane = sl_thread_get_lane (thread);
  const SlSpan *spans = sl_trace_get_spans (trace);

  coverage->len = 0;
  for (guint row = 0; row < lane->n_rows; row++)
    {
      SlItem item;
      SlItem last;

      for (sl_lane_find_in_range (lane, spans, row, range, &item, &last); item < last; item++)
        if (spans[item].parent == SL_NO_ITEM)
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
