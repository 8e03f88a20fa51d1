#include <stdlib.h>

#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"

/* Binds one lane's flow points to its intervals. */

static int
compare_sources (const void *a, const void *b)
{
  return SL_COMPARE ((guint64) ((const SlFlowPoint *) a)->source,
                     (guint64) ((const SlFlowPoint *) b)->source);
}

static void
bind_links (SlVector *links, const SlSpan *spans, const guint64 *sequence, gsize count)
{
  for (gsize i = 0; i < links->len; i++)
    sl_vector_at (links, SlFlowPoint, i).place = SL_NO_ITEM;
  for (gsize i = 0; links->len > 0 && i < count; i++)
    if (spans[sequence[i]].flags & SL_SPAN_LINKED)
      {
        SlFlowPoint wanted = { .source = spans[sequence[i]].source };
        SlFlowPoint *link =
            bsearch (&wanted, links->data, links->len, sizeof wanted, compare_sources);

        if (link != NULL)
          link->place = (SlItem) sequence[i];
      }
}

static void
bind_points (SlVector *points, const SlSpan *spans, const guint64 *sequence, gsize count)
{
  g_autofree guint64 *order =
      sl_sort_order (points->data, points->len, sizeof (SlFlowPoint), NULL, NULL);
  SlItem innermost = SL_NO_ITEM;
  gsize n_started = 0;
  gsize n_before = 0;

  for (gsize i = 0; i < points->len; i++)
    {
      SlFlowPoint *point = &sl_vector_at (points, SlFlowPoint, (guint32) order[i]);

      if (point->kind == SL_POINT_FINISH_AT_NEXT)
        {
          while (n_before < count && spans[sequence[n_before]].start < point->time)
            n_before++;
          point->place = n_before < count ? (SlItem) sequence[n_before] : SL_NO_ITEM;
          continue;
        }
      while (n_started < count && spans[sequence[n_started]].start <= point->time)
        innermost = (SlItem) sequence[n_started++];
      while (innermost != SL_NO_ITEM && spans[innermost].end < point->time)
        innermost = spans[innermost].parent;
      point->place = innermost;
    }
}

void
sl_raw_lane_bind (SlRawLane *raw, const SlSpan *spans, const guint64 *sequence, gsize count)
{
  bind_links (&raw->links, spans, sequence, count);
  bind_points (&raw->points, spans, sequence, count);
}
