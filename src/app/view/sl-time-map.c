#include "app/view/sl-time-map.h"

/* A file that was read again is another document, but its cycles are the same cycles. */
static gboolean
have_same_numbers (const SlPart *one, const SlPart *other)
{
  return one->document == other->document ||
         (one->time_base.unit == SL_UNIT_CYCLES && other->time_base.unit == SL_UNIT_CYCLES &&
          !sl_time_base_equal (one->time_base, other->time_base));
}

static gboolean
keeps_times (const SlTimeMap *self)
{
  return sl_time_base_equal (self->from->time_base, self->to->time_base) &&
         self->from->placement.offset == self->to->placement.offset;
}

/* Best is a file that is in view, then one that did not move. */
static int
rate (const SlTimeMap *self, SlRange shown)
{
  SlRange extent = self->from->extent;
  SlAxis plain = sl_axis_get_plain (self->from_axis);
  gboolean is_in_view = sl_axis_convert (shown.start, self->from_axis, plain) <= extent.end &&
                        sl_axis_convert (shown.end, self->from_axis, plain) >= extent.start;

  return 2 * is_in_view + keeps_times (self);
}

gboolean
sl_time_map_init (SlTimeMap *self, SlTrace *from, SlTrace *to, SlRange shown)
{
  const GPtrArray *old_parts = sl_trace_get_parts (from);
  const GPtrArray *new_parts = sl_trace_get_parts (to);

  *self = (SlTimeMap){ .from_axis = sl_trace_get_axis (from), .to_axis = sl_trace_get_axis (to) };
  for (guint i = 0; i < MIN (old_parts->len, new_parts->len); i++)
    {
      SlTimeMap candidate = { self->from_axis, self->to_axis, old_parts->pdata[i],
                              new_parts->pdata[i] };

      if (have_same_numbers (candidate.from, candidate.to) &&
          (self->from == NULL || rate (&candidate, shown) > rate (self, shown)))
        *self = candidate;
    }
  if (self->from != NULL && keeps_times (self))
    self->from = self->to = NULL;
  return self->from != NULL ||
         sl_axis_get_plain (self->from_axis) == sl_axis_get_plain (self->to_axis);
}

gboolean
sl_time_map_is_identity (const SlTimeMap *self)
{
  return self->from == NULL && self->from_axis == self->to_axis;
}

static gint64
saturate (SlTimeSum time)
{
  return (gint64) CLAMP (time, -G_MAXINT64, G_MAXINT64);
}

gint64
sl_time_map_apply (const SlTimeMap *self, gint64 time)
{
  SlTimeSum ticks;

  if (self->from == NULL)
    return saturate (sl_axis_convert (time, self->from_axis, self->to_axis));
  ticks = saturate (sl_axis_convert (time - sl_part_place (self->from, 0, self->from_axis),
                                     self->from_axis, sl_part_get_axis (self->from)));
  for (guint scale = self->from->scale; scale < self->to->scale; scale++)
    ticks *= 10;
  for (guint scale = self->from->scale; scale > self->to->scale; scale--)
    ticks /= 10;
  return saturate (sl_part_place (self->to, saturate (ticks), self->to_axis));
}

SlRange
sl_time_map_apply_to_range (const SlTimeMap *self, SlRange range)
{
  if (sl_range_is_empty (range))
    return range;
  return (SlRange){ sl_time_map_apply (self, range.start), sl_time_map_apply (self, range.end) };
}
