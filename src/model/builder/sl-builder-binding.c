#include <stdlib.h>

#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"

/* Binds a thread's flow points to its intervals, its instants and the async items that it began.
 * They are offered in that order. */

static int
compare_sources (const void *a, const void *b)
{
  return SL_COMPARE ((guint64) ((const SlFlowPoint *) a)->source,
                     (guint64) ((const SlFlowPoint *) b)->source);
}

static void
bind_links (SlVector *links, const SlSpan *spans, const guint64 *sequence, gsize count)
{
  for (gsize i = 0; links->len > 0 && i < count; i++)
    if (spans[sequence[i]].flags & SL_SPAN_LINKED)
      {
        SlFlowPoint wanted = { .source = spans[sequence[i]].source };
        SlFlowPoint *all = links->data;
        SlFlowPoint *link = bsearch (&wanted, all, links->len, sizeof wanted, compare_sources);

        while (link != NULL && link > all && link[-1].source == wanted.source)
          link--;
        for (; link != NULL && link < all + links->len && link->source == wanted.source; link++)
          link->place = (SlItem) sequence[i];
      }
}

/* An item of a later offer wins by starting right at the point, or by being the thread's next. */
static void
offer (SlFlowPoint *point, const SlSpan *spans, SlItem item, gboolean is_async)
{
  gint64 start = spans[item].start;

  if (point->place == SL_NO_ITEM || (start == point->time && spans[point->place].start != start) ||
      (point->kind == SL_POINT_FINISH_AT_NEXT && !is_async && start < spans[point->place].start))
    point->place = item;
}

void
sl_raw_lane_bind (SlRawLane *raw,
                  const SlSpan *spans,
                  const guint64 *sequence,
                  gsize count,
                  gboolean is_async)
{
  g_autofree guint64 *order = NULL;
  g_auto (SlVector) open = { 0 };
  gsize n_started = 0;
  gsize n_before = 0;

  if (count == 0)
    return;
  bind_links (&raw->links, spans, sequence, count);
  order = sl_sort_order (raw->points.data, raw->points.len, sizeof (SlFlowPoint), NULL, NULL);
  for (gsize i = 0; i < raw->points.len; i++)
    {
      SlFlowPoint *point = &sl_vector_at (&raw->points, SlFlowPoint, (guint32) order[i]);

      if (point->kind == SL_POINT_FINISH_AT_NEXT)
        {
          while (n_before < count && spans[sequence[n_before]].start < point->time)
            n_before++;
          if (n_before < count)
            offer (point, spans, (SlItem) sequence[n_before], is_async);
          continue;
        }
      for (; n_started < count && spans[sequence[n_started]].start <= point->time; n_started++)
        if (spans[sequence[n_started]].end >= point->time)
          *sl_vector_push (&open, SlItem) = (SlItem) sequence[n_started];
      while (open.len > 0 && spans[sl_vector_last (&open, SlItem)].end < point->time)
        open.len--;
      if (open.len > 0)
        offer (point, spans, sl_vector_last (&open, SlItem), is_async);
    }
}

static int
compare_origins (const void *a, const void *b)
{
  return SL_COMPARE (((const SlAsyncOrigin *) a)->source, ((const SlAsyncOrigin *) b)->source);
}

static void
return_to_origins (SlBuilder *self, const SlRows *rows, SlVector *items_by_lane)
{
  for (SlItem item = rows->first; item < rows->first + rows->n_intervals + rows->n_instants; item++)
    {
      SlAsyncOrigin wanted = { .source = (gint64) self->trace->spans[item].source };
      const SlAsyncOrigin *origin =
          bsearch (&wanted, self->async_origins.data, self->async_origins.len, sizeof wanted,
                   compare_origins);

      if (origin != NULL)
        *sl_vector_push (&items_by_lane[origin->lane], guint64) = item;
    }
}

void
sl_builder_bind_async (SlBuilder *self)
{
  const SlTrace *trace = self->trace;
  g_autofree SlVector *items_by_lane = NULL;

  if (self->async_origins.len == 0)
    return;
  items_by_lane = g_new0 (SlVector, self->lanes.len);
  sl_sort_records (self->async_origins.data, self->async_origins.len, sizeof (SlAsyncOrigin), NULL);
  for (guint i = 0; i < trace->threads->len; i++)
    if (sl_thread_is_async (trace->threads->pdata[i]))
      return_to_origins (self, sl_thread_get_rows (trace->threads->pdata[i]), items_by_lane);
  for (guint32 i = 0; i < self->lanes.len; i++)
    {
      SlVector *items = &items_by_lane[i];

      sl_sequence_sort (trace->spans, items->data, items->len);
      sl_raw_lane_bind (sl_builder_get_lane (self, i), trace->spans, items->data, items->len, TRUE);
      sl_vector_clear (items);
    }
}
