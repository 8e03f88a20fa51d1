#include "base/sl-sort.h"
#include "model/builder/sl-builder-private.h"
#include "model/builder/sl-draining-array.h"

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
move_points (SlVector *points, SlVector *raw)
{
  for (gsize i = 0; i < raw->len; i++)
    {
      const SlFlowPoint *from = &sl_vector_at (raw, SlFlowPoint, i);

      *sl_vector_push (points, Point) =
          (Point){ (gint64) from->id, from->time, from->source, from->space,
                   from->name,        from->kind, from->place };
    }
  sl_vector_release (raw, sizeof (SlFlowPoint));
}

static gboolean
starts_flow (const Point *point)
{
  return point->kind == SL_POINT_START || point->kind == SL_POINT_LINK_OUT;
}

/* A key's first points may have been written before a start of the same time. That goes first. */
static void
advance_start (const Point *points, guint64 *order, gsize count)
{
  const Point *first = &points[(guint32) order[0]];

  for (gsize i = 1; i < count; i++)
    {
      guint64 entry = order[i];
      const Point *point = &points[(guint32) entry];

      if (point->time != first->time || compare_keys (point, first) != 0)
        return;
      if (starts_flow (point))
        {
          memmove (order + 1, order, i * sizeof *order);
          order[0] = entry;
          return;
        }
    }
}

static void
add_arrow (SlTrace *trace, const Point *from, const Point *to)
{
  *sl_vector_push (&trace->flows, SlFlow) =
      (SlFlow){ from->time,
                to->time,
                from->place,
                to->place,
                is_link (to) ? trace->spans[from->place].name : to->name,
                from->source,
                to->source };
}

/* The point that the key's next arrow leaves. */
typedef struct
{
  Point point;
  gboolean exists;
  gboolean is_used;
  gboolean is_finished; /* only further finishes may join it */
} Source;

/* Returns how many points it made part of an arrow. */
static guint
join_point (SlTrace *trace, Source *source, const Point *point)
{
  gboolean finishes = point->kind == SL_POINT_FINISH || point->kind == SL_POINT_FINISH_AT_NEXT;
  gboolean joins = source->exists && !starts_flow (point) && (finishes || !source->is_finished) &&
                   source->point.place != SL_NO_ITEM && point->place != SL_NO_ITEM;
  guint n_used = joins ? 2 - source->is_used : 0;

  if (joins)
    add_arrow (trace, &source->point, point);
  source->is_used |= joins;
  source->is_finished |= finishes;
  if (!finishes && point->kind != SL_POINT_LINK_IN)
    *source = (Source){ *point, TRUE, joins, FALSE };
  return n_used;
}

/* Uses up the points, and returns how many are part of an arrow. */
static guint64
join_points (SlTrace *trace, const SlVector *points)
{
  g_autofree guint64 *order =
      sl_sort_order (points->data, points->len, sizeof (Point), compare_points, NULL);
  g_auto (SlDrainingArray) stock =
      sl_draining_array_new (points->data, points->len, sizeof (Point));
  Source source = { 0 };
  Point previous = { 0 };
  guint64 n_used = 0;

  for (gsize i = 0; i < points->len; i++)
    {
      const Point *point = &sl_vector_at (points, Point, (guint32) order[i]);
      gboolean is_new_key = i == 0 || compare_keys (&previous, point) != 0;

      source.exists &= !is_new_key;
      if (!source.exists && !starts_flow (point) && (is_new_key || point->time != previous.time))
        advance_start (points->data, order + i, points->len - i);
      previous = sl_vector_at (points, Point, (guint32) order[i]);
      n_used += join_point (trace, &source, &previous);
      sl_draining_array_use_up (&stock, (guint32) order[i]);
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

void
sl_builder_sort_flows (SlBuilder *self)
{
  SlTrace *trace = self->trace;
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

      move_points (&points, &lane->points);
      move_points (&points, &lane->links);
    }
  trace->counts.loose_flow_points = points.len - join_points (trace, &points);
  trace->counts.flows = trace->flows.len;
  sl_vector_release (&points, sizeof (Point));
  sl_builder_sort_flows (self);
}
