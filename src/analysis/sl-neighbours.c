#include "analysis/sl-neighbours.h"

SlItem
sl_neighbour_in_row (SlTrace *trace, SlItem item, gboolean later)
{
  const SlRows *rows = sl_thread_get_rows (sl_trace_get_thread_of (trace, item));
  SlItem first;
  SlItem last;

  sl_rows_get_items (rows, sl_rows_locate (rows, item), &first, &last);
  if (later)
    return item + 1 < last ? item + 1 : SL_NO_ITEM;
  return item > first ? item - 1 : SL_NO_ITEM;
}

SlItem
sl_neighbour_first_child (SlTrace *trace, SlItem item)
{
  const SlRows *rows = sl_thread_get_rows (sl_trace_get_thread_of (trace, item));
  const SlSpan *spans = sl_trace_get_spans (trace);

  /* Partial overlaps can push a child further down than the next row. */
  for (guint row = sl_rows_locate (rows, item) + 1; row < rows->n_rows; row++)
    {
      SlItem child;
      SlItem last;

      sl_rows_get_items (rows, row, &child, &last);
      for (child = sl_spans_find (spans, child, last, spans[item].start);
           child < last && spans[child].start <= spans[item].end; child++)
        if (spans[child].parent == item)
          return child;
    }
  return SL_NO_ITEM;
}

SlItem
sl_neighbour_in_thread (SlTrace *trace, SlThread *thread, gint64 time)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  SlItem first;
  SlItem last;
  SlItem item;

  sl_rows_get_items (sl_thread_get_rows (thread), 0, &first, &last);
  if (first == last)
    return SL_NO_ITEM;
  item = sl_spans_find (spans, first, last, time);
  if (item == last || (item > first && (SlTimeSum) time - spans[item - 1].end <
                                           (SlTimeSum) spans[item].start - time))
    return item - 1;
  return item;
}

void
sl_neighbour_find_flows (SlTrace *trace, SlItem item, SlVector *found)
{
  gsize count;
  const SlFlow *flows = sl_trace_get_flows (trace, &count);

  for (gsize i = 0; i < count; i++)
    if (flows[i].from == item || flows[i].to == item)
      *sl_vector_push (found, gsize) = i;
}
