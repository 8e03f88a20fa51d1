#include "app/sl-time-map.h"

#include "base/sl-decimal.h"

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

static int
rate (const SlTimeMap *self, SlRange shown)
{
  gboolean is_in_view = !sl_range_is_empty (sl_range_clip (self->from->extent, shown));

  return 2 * is_in_view + keeps_times (self);
}

gboolean
sl_time_map_init (SlTimeMap *self, SlTrace *from, SlTrace *to, SlRange shown)
{
  const GPtrArray *old_parts = sl_trace_get_parts (from);
  const GPtrArray *new_parts = sl_trace_get_parts (to);

  *self = (SlTimeMap){ 0 };
  for (guint i = 0; i < MIN (old_parts->len, new_parts->len); i++)
    {
      SlTimeMap candidate = { old_parts->pdata[i], new_parts->pdata[i] };

      if (have_same_numbers (candidate.from, candidate.to) &&
          (self->from == NULL || rate (&candidate, shown) > rate (self, shown)))
        *self = candidate;
    }
  if (self->from != NULL && keeps_times (self))
    *self = (SlTimeMap){ 0 };
  return self->from != NULL || sl_trace_get_axis (from) == sl_trace_get_axis (to);
}

static gint64
saturate (SlTimeSum time)
{
  return (gint64) CLAMP (time, -G_MAXINT64, G_MAXINT64);
}

static SlTimeSum
get_ticks_per_unit (SlUnit unit)
{
  SlTimeSum ticks = 1;

  for (guint i = 0; i < sl_unit_get_scale (unit); i++)
    ticks *= 10;
  return ticks;
}

gint64
sl_time_map_apply (const SlTimeMap *self, gint64 time)
{
  SlTimeBase from;
  SlTimeBase to;
  SlTimeSum ticks;

  if (self->from == NULL)
    return time;
  from = self->from->time_base;
  to = self->to->time_base;
  ticks = sl_time_base_revert (from, saturate ((SlTimeSum) time - self->from->placement.offset));

  /* Under a clock rate, a whole cycle was rounded to a whole nanosecond. */
  if (from.clock_hz != 0 && sl_time_base_get_axis (to) == SL_AXIS_CYCLES)
    ticks = sl_divide_rounded (ticks, SL_TICKS_PER_CYCLE) * SL_TICKS_PER_CYCLE;
  ticks = sl_divide_rounded (saturate (ticks) * get_ticks_per_unit (to.unit),
                             get_ticks_per_unit (from.unit));
  return saturate (sl_time_base_apply (to, saturate (ticks)) + self->to->placement.offset);
}

SlRange
sl_time_map_apply_to_range (const SlTimeMap *self, SlRange range)
{
  if (sl_range_is_empty (range))
    return range;
  return (SlRange){ sl_time_map_apply (self, range.start), sl_time_map_apply (self, range.end) };
}
