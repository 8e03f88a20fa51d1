#include "analysis/sl-item-order.h"

#include <stdlib.h>

#include "analysis/sl-statistics.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"

static void
choose_items (const SlItemOrder *order, SlTrace *trace, SlVector *items)
{
  const GPtrArray *threads = sl_trace_get_threads (trace);
  gsize capacity =
      order->within != NULL ? sl_item_set_count (order->within) : sl_trace_get_n_items (trace);
  SlItem *chosen = sl_alloc_array (capacity, sizeof (SlItem));

  *items = (SlVector){ chosen, 0, capacity };
  for (guint i = 0; i < threads->len; i++)
    {
      const SlRows *rows = sl_thread_get_rows (threads->pdata[i]);
      guint n_rows =
          sl_lane_set_has (order->scope.lanes, threads->pdata[i]) &&
                  !sl_process_holds_results (sl_thread_get_process (threads->pdata[i])) &&
                  (order->within != NULL || order->scope.items != NULL ||
                   sl_lane_is_listed (threads->pdata[i]))
              ? rows->n_rows + (order->with_instants != FALSE)
              : 0;

      for (guint row = 0; row < n_rows; row++)
        {
          SlItem item;
          SlItem last;

          sl_rows_find_in_range (rows, sl_trace_get_spans (trace), row, order->scope.range, &item,
                                 &last);
          for (; item < last; item++)
            if (sl_item_set_has (order->within, item) && sl_item_set_has (order->scope.items, item))
              chosen[items->len++] = item;
        }
    }
}

static int
compare_strings (const void *a, const void *b, void *trace)
{
  return sl_natural_compare (sl_trace_get_string (trace, *(const guint32 *) a),
                             sl_trace_get_string (trace, *(const guint32 *) b));
}

/* Replaces string numbers by their places in natural order. */
static void
rank_strings (SlTrace *trace, gint64 *keys, gsize count)
{
  g_autofree guint32 *ranks = g_new0 (guint32, sl_trace_get_n_strings (trace));
  g_auto (SlVector) used = { 0 };

  for (gsize i = 0; i < count; i++)
    if (ranks[keys[i]] == 0)
      {
        ranks[keys[i]] = 1;
        *sl_vector_push (&used, guint32) = (guint32) keys[i];
      }
  if (used.len > 0)
    qsort_r (used.data, used.len, sizeof (guint32), compare_strings, trace);
  for (guint32 rank = 0; rank < used.len; rank++)
    ranks[sl_vector_at (&used, guint32, rank)] = rank;
  for (gsize i = 0; i < count; i++)
    keys[i] = ranks[keys[i]];
}

static inline gint64
get_key (SlTrace *trace, const SlSpan *spans, SlItem item, SlOrderBy order_by)
{
  const SlSpan *span = &spans[item];

  switch (order_by)
    {
    case SL_ORDER_NAME:
      return span->name;
    case SL_ORDER_START:
      return span->start;
    case SL_ORDER_DURATION:
      return span->end - span->start;
    case SL_ORDER_SELF:
      return span->self;
    case SL_ORDER_CATEGORY:
      return sl_trace_get_traits (trace, span->traits)->category;
    default:
      return sl_thread_get_index (sl_trace_get_thread_of (trace, item));
    }
}

void
sl_item_order_apply (const SlItemOrder *order, SlTrace *trace, SlJob *job, SlVector *items)
{
  const SlSpan *spans = sl_trace_get_spans (trace);
  g_autofree gint64 *keys = NULL;
  g_autofree guint64 *places = NULL;
  SlItem *chosen;

  choose_items (order, trace, items);
  chosen = items->data;
  keys = sl_alloc_array (items->len, sizeof *keys);
  for (gsize i = 0; i < items->len; i++)
    keys[i] = get_key (trace, spans, chosen[i], order->order_by);
  if (order->order_by == SL_ORDER_NAME || order->order_by == SL_ORDER_CATEGORY)
    rank_strings (trace, keys, items->len);
  for (gsize i = 0; order->descending && i < items->len; i++)
    keys[i] = ~keys[i];
  if (sl_job_is_cancelled (job))
    {
      sl_vector_clear (items);
      return;
    }

  places = sl_sort_order (keys, items->len, sizeof *keys, NULL, NULL);
  for (gsize i = 0; i < items->len; i++)
    places[i] = chosen[(guint32) places[i]];
  for (gsize i = 0; i < items->len; i++)
    chosen[i] = (SlItem) places[i];
}

guint
sl_items_find (const SlVector *items, SlItem item)
{
  for (gsize i = 0; item != SL_NO_ITEM && i < items->len; i++)
    if (sl_vector_at (items, SlItem, i) == item)
      return (guint) i;
  return G_MAXUINT;
}
