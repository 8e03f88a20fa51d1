#include "model/sl-span.h"

guint
sl_rows_locate (const SlRows *rows, SlItem item)
{
  guint low = 0;
  guint high = rows->n_rows;

  while (low < high)
    {
      guint middle = low + (high - low + 1) / 2;

      if (rows->row_starts[middle] <= item)
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

SlItem
sl_spans_find (const SlSpan *spans, SlItem first, SlItem last, gint64 time)
{
  while (first < last)
    {
      SlItem middle = first + (last - first) / 2;

      if (spans[middle].end < time)
        first = middle + 1;
      else
        last = middle;
    }
  return first;
}

gsize
sl_items_count_before (const SlSpan *spans, const SlItem *items, gsize count, gint64 time)
{
  gsize low = 0;

  while (low < count)
    {
      gsize middle = low + (count - low) / 2;

      if (spans[items[middle]].start < time)
        low = middle + 1;
      else
        count = middle;
    }
  return low;
}

void
sl_rows_find_in_range (const SlRows *rows,
                       const SlSpan *spans,
                       guint row,
                       SlRange range,
                       SlItem *first,
                       SlItem *last)
{
  SlItem end;

  sl_rows_get_items (rows, row, first, &end);
  *first = sl_spans_find (spans, *first, end, range.start);
  *last = range.end == G_MAXINT64 ? end : sl_spans_find (spans, *first, end, range.end + 1);
  if (*last < end)
    (*last)++;
  while (*first < *last && !sl_span_reaches (&spans[*first], range))
    (*first)++;
  while (*first < *last && !sl_span_reaches (&spans[*last - 1], range))
    (*last)--;
}
