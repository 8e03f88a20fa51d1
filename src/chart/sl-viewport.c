#include "chart/sl-viewport.h"

#include <math.h>

#define MIN_UNITS_IN_VIEW 4

static gint64
saturate (SlTimeSum time)
{
  return (gint64) CLAMP (time, -G_MAXINT64, G_MAXINT64);
}

SlViewport
sl_viewport_for_range (SlRange range)
{
  return (SlViewport){ range.start, 0, MAX ((double) ((SlTimeSum) range.end - range.start), 1) };
}

SlRange
sl_viewport_get_range (const SlViewport *self)
{
  return (SlRange){ self->origin,
                    saturate (self->origin + (SlTimeSum) ceil (self->shift + self->length)) };
}

gint64
sl_viewport_get_time (const SlViewport *self, double position)
{
  return saturate (self->origin + (SlTimeSum) round (self->shift + position * self->length));
}

SlViewport
sl_viewport_convert (const SlViewport *self, SlAxis from, SlAxis to)
{
  double ratio = sl_axis_get_ratio (from, to);
  gint64 origin = saturate (sl_axis_convert (self->origin, from, to));
  /* What rounding took from the origin, to the nearest tick of the finer axis. */
  double lost = ratio < 1 ? (double) (self->origin - sl_axis_convert (origin, to, from)) : 0;
  double shift = (self->shift + lost) * ratio;

  return (SlViewport){ saturate (origin + (SlTimeSum) floor (shift)), shift - floor (shift),
                       self->length * ratio };
}

static double
clamp_length (double length, SlRange limits, SlAxis axis)
{
  double shortest = MIN_UNITS_IN_VIEW * (double) sl_axis_get_step (axis);
  double longest = (double) ((SlTimeSum) limits.end - limits.start);

  return MAX (MIN (length, longest), shortest);
}

void
sl_viewport_clamp (SlViewport *self, SlRange limits, SlAxis axis)
{
  double whole = floor (self->shift);
  SlTimeSum origin = self->origin + (SlTimeSum) whole;
  SlTimeSum latest;

  self->length = clamp_length (self->length, limits, axis);
  self->shift -= whole;
  latest = limits.end - (SlTimeSum) ceil (self->length);
  if (origin > latest || (origin == latest && self->shift > ceil (self->length) - self->length))
    {
      origin = latest;
      self->shift = ceil (self->length) - self->length;
    }
  if (origin < limits.start)
    {
      origin = limits.start;
      self->shift = 0;
    }
  self->origin = (gint64) origin;
}

void
sl_viewport_zoom (SlViewport *self, double factor, double position, SlRange limits, SlAxis axis)
{
  double length = clamp_length (self->length / factor, limits, axis);

  self->shift += position * (self->length - length);
  self->length = length;
  sl_viewport_clamp (self, limits, axis);
}

SlProjection
sl_projection_new (const SlViewport *viewport, SlRange trace_range, int n_columns)
{
  /* With the origin inside the trace, no difference of times overflows. */
  gint64 origin = CLAMP (viewport->origin, trace_range.start, trace_range.end);

  return (SlProjection){
    .origin = origin,
    .shift = viewport->shift + (double) ((SlTimeSum) viewport->origin - origin),
    .columns_per_tick = n_columns / viewport->length,
    .n_columns = n_columns,
    .range = sl_viewport_get_range (viewport),
  };
}
