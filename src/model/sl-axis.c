#include "model/sl-axis.h"

#include "base/sl-decimal.h"

#define NS_PER_SECOND 1000000000

static gint64
get_rate (SlAxis axis)
{
  return axis == SL_AXIS_TIME ? NS_PER_SECOND : axis;
}

static SlAxis
axis_for_rate (gint64 rate)
{
  return rate == NS_PER_SECOND ? SL_AXIS_TIME : rate;
}

SlAxis
sl_axis_for_clock (guint64 clock_hz)
{
  return clock_hz == 0 ? SL_AXIS_CYCLES : axis_for_rate ((gint64) clock_hz * SL_TICKS_PER_CYCLE);
}

SlAxis
sl_axis_for_digits (guint digits)
{
  gint64 rate = NS_PER_SECOND;

  while (digits-- > 0)
    rate *= 10;
  return axis_for_rate (rate);
}

guint
sl_axis_get_digits (SlAxis axis)
{
  guint digits = 0;

  for (gint64 rate = axis; rate > NS_PER_SECOND; rate /= 10)
    digits++;
  return digits;
}

gboolean
sl_axis_is_fine (SlAxis axis)
{
  return axis > NS_PER_SECOND;
}

SlTimeSum
sl_axis_convert (SlTimeSum ticks, SlAxis from, SlAxis to)
{
  if (from == to || from == SL_AXIS_CYCLES || to == SL_AXIS_CYCLES)
    return ticks;
  return ticks / get_rate (from) * get_rate (to) +
         sl_divide_rounded (ticks % get_rate (from) * get_rate (to), get_rate (from));
}

gint64
sl_axis_divide (SlAxis axis, SlTimeSum ticks, guint64 divisor)
{
  SlTimeSum nanoseconds = sl_divide_rounded (ticks * NS_PER_SECOND, (SlTimeSum) divisor * axis);
  SlTimeSum below = ticks / divisor;

  return (gint64) below + (sl_axis_convert (below, axis, SL_AXIS_TIME) < nanoseconds);
}

double
sl_axis_get_ratio (SlAxis from, SlAxis to)
{
  if (from == SL_AXIS_CYCLES || to == SL_AXIS_CYCLES)
    return 1;
  return (double) get_rate (to) / (double) get_rate (from);
}

gint64
sl_axis_get_step (SlAxis axis)
{
  return axis == SL_AXIS_CYCLES ? SL_TICKS_PER_CYCLE : MAX (get_rate (axis) / NS_PER_SECOND, 1);
}
