#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-stock.h"

/* Joins the bound flow points of one key into arrows. */

/* An SlFlowPoint with its id first, to be sorted by that. */
typedef struct
{
  gint64 id;
  gint64 time;
  guint64 source : 40;
  guint64 space : 24;
  guint32 name : 28;
  guint32 kind : 4;
  SlItem place;
} Point;

static gboolean
is_link (const Point *point)
{
  return point->kind >= SL_POINT_LINK_IN;
}

static int
compare_keys (const Point *a, const Point *b)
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
compare_points (gconstpointer a, gconstpointer b, gpointer data)
{
  const Point *one = a;
  const Point *other = b;
  int order = compare_keys (one, other);

  if (order == 0)
    order = SL_COMPARE (one->time, other->time);
  return order != 0 ? order : SL_COMPARE ((guint64) one->source, (guint64) other->source);
}

static void
move_points (SlVector *points, SlVector *raw, gboolean are_bound)
{
  for (gsize i = 0; i < raw->len; i++)
    {
      const SlFlowPoint *from = &sl_vector_at (raw, SlFlowPoint, i);

      *sl_vector_push (points, Point) = (Point){ (gint64) from->id,
                                                 from->time,
                                                 from->source,
                                                 from->space,
                                                 from->name,
                                                 from->kind,
                                                 are_bound ? from->place : SL_NO_ITEM };
    }
  sl_vector_release (raw, sizeof (SlFlowPoint));
}

/* Uses up the points, and returns how many are part of an arrow. */
static guint64
join_points (SlTrace *trace, const SlVector *points)
{
  g_autofree guint64 *order =
      sl_sort_order (points->data, points->len, sizeof (Point), compare_points, NULL);
  g_auto (SlStock) stock = sl_stock_new (points->data, points->len, sizeof (Point));
  Point source = { .place = SL_NO_ITEM };
  gboolean source_used = FALSE;
  guint64 n_used = 0;

  for (gsize i = 0; i < points->len; i++)
    {
      const Point *point = &sl_vector_at (points, Point, (guint32) order[i]);
      gboolean starts = point->kind == SL_POINT_START || point->kind == SL_POINT_LINK_OUT;
      gboolean joined = !starts && compare_keys (&source, point) == 0 &&
                        source.place != SL_NO_ITEM && point->place != SL_NO_ITEM;

      if (joined)
        {
          *sl_vector_push (&trace->flows, SlFlow) =
              (SlFlow){ source.time,
                        point->time,
                        source.place,
                        point->place,
                        is_link (point) ? trace->spans[source.place].name : point->name,
                        source.source,
                        point->source };
          n_used += source_used ? 1 : 2;
          source_used = TRUE;
        }
      if (point->kind == SL_POINT_FINISH || point->kind == SL_POINT_FINISH_AT_NEXT)
        source.place = SL_NO_ITEM;
      else if (point->kind != SL_POINT_LINK_IN)
        {
          source = *point;
          source_used = joined;
        }
      sl_stock_use_up (&stock, (guint32) order[i]);
    }
  return n_used;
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
  SlVector points = { 0 };

  for (guint32 i = 0; i < self->lanes.len; i++)
    {
      SlRawLane *lane = sl_builder_get_lane (self, i);
      gboolean is_shown = !sl_range_is_empty (lane->extent);

      move_points (&points, &lane->points, is_shown);
      move_points (&points, &lane->links, is_shown);
    }
  trace->counts.loose_flow_points = points.len - join_points (trace, &points);
  trace->counts.flows = trace->flows.len;
  sl_vector_release (&points, sizeof (Point));
  sort_flows (trace);
}
