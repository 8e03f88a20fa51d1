#include <stdlib.h>

#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"

/* Binds flow points to intervals, lane by lane, and then joins those of one key into arrows. */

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

typedef struct
{
  gint64 id;
  const SlFlowPoint *point;
} Keyed;

static gboolean
is_link (const SlFlowPoint *point)
{
  return point->kind >= SL_POINT_LINK_IN;
}

static int
compare_keys (const SlFlowPoint *a, const SlFlowPoint *b)
{
  if (a->id != b->id)
    return SL_COMPARE (a->id, b->id);
  if (a->space != b->space)
    return SL_COMPARE ((guint) a->space, (guint) b->space);
  if (a->name != b->name)
    return SL_COMPARE ((guint) a->name, (guint) b->name);
  return SL_COMPARE (is_link (a), is_link (b));
}

static int
compare_keyed (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlFlowPoint *one = ((const Keyed *) a)->point;
  const SlFlowPoint *other = ((const Keyed *) b)->point;
  int order = compare_keys (one, other);

  if (order == 0)
    order = SL_COMPARE (one->time, other->time);
  return order != 0 ? order : compare_sources (one, other);
}

static void
add_keyed (SlVector *keyed, const SlVector *points)
{
  for (gsize i = 0; i < points->len; i++)
    {
      const SlFlowPoint *point = &sl_vector_at (points, SlFlowPoint, i);

      *sl_vector_push (keyed, Keyed) = (Keyed){ (gint64) point->id, point };
    }
}

/* Returns the number of points that are part of an arrow. */
static guint64
join_points (SlTrace *trace, const SlVector *keyed)
{
  g_autofree guint64 *order =
      sl_sort_order (keyed->data, keyed->len, sizeof (Keyed), compare_keyed, NULL);
  const SlFlowPoint *source = NULL;
  gboolean source_used = FALSE;
  guint64 n_used = 0;

  for (gsize i = 0; i < keyed->len; i++)
    {
      const SlFlowPoint *point = sl_vector_at (keyed, Keyed, (guint32) order[i]).point;
      gboolean starts = point->kind == SL_POINT_START || point->kind == SL_POINT_LINK_OUT;
      gboolean joined = !starts && source != NULL && compare_keys (source, point) == 0 &&
                        source->place != SL_NO_ITEM && point->place != SL_NO_ITEM;

      if (joined)
        {
          *sl_vector_push (&trace->flows, SlFlow) =
              (SlFlow){ source->time,
                        point->time,
                        source->place,
                        point->place,
                        is_link (point) ? trace->spans[source->place].name : point->name,
                        source->source,
                        point->source };
          n_used += source_used ? 1 : 2;
          source_used = TRUE;
        }
      if (point->kind == SL_POINT_FINISH || point->kind == SL_POINT_FINISH_AT_NEXT)
        source = NULL;
      else if (point->kind != SL_POINT_LINK_IN)
        {
          source = point;
          source_used = joined;
        }
    }
  return n_used;
}

static void
unbind (SlVector *points)
{
  for (gsize i = 0; i < points->len; i++)
    sl_vector_at (points, SlFlowPoint, i).place = SL_NO_ITEM;
}

static int
compare_flows (gconstpointer a, gconstpointer b, gpointer data)
{
  const SlFlow *one = a;
  const SlFlow *other = b;

  if (one->end != other->end)
    return SL_COMPARE (one->end, other->end);
  if (one->from != other->from)
    return SL_COMPARE (one->from, other->from);
  if (one->to != other->to)
    return SL_COMPARE (one->to, other->to);
  return strcmp (sl_trace_get_string (data, one->name), sl_trace_get_string (data, other->name));
}

static void
sort_flows (SlTrace *trace)
{
  const SlFlow *flows = trace->flows.data;
  gsize count = trace->flows.len;
  g_autofree guint64 *order = sl_sort_order (flows, count, sizeof *flows, compare_flows, trace);
  SlFlow *sorted = sl_alloc_array (count, sizeof *sorted);

  for (gsize i = 0; i < count; i++)
    sorted[i] = flows[(guint32) order[i]];
  sl_vector_release (&trace->flows, sizeof (SlFlow));
  trace->flows = (SlVector){ sorted, count, count };
}

void
sl_builder_match_flows (SlBuilder *self)
{
  SlTrace *trace = self->trace;
  SlVector keyed = { 0 };

  for (guint32 i = 0; i < self->lanes.len; i++)
    {
      SlRawLane *lane = sl_builder_get_lane (self, i);

      /* A lane with nothing to show was never bound. */
      if (sl_range_is_empty (lane->extent))
        {
          unbind (&lane->points);
          unbind (&lane->links);
        }
      add_keyed (&keyed, &lane->points);
      add_keyed (&keyed, &lane->links);
    }
  trace->counts.loose_flow_points = keyed.len - join_points (trace, &keyed);
  trace->counts.flows = trace->flows.len;

  sl_vector_release (&keyed, sizeof (Keyed));
  for (guint32 i = 0; i < self->lanes.len; i++)
    sl_vector_release (&sl_builder_get_lane (self, i)->points, sizeof (SlFlowPoint));
  sort_flows (trace);
}
