#pragma once

#include <glib.h>

/* A time is a gint64 count of ticks. A sum of times may need more bits. */
typedef __int128_t SlTimeSum;

/* What a tick is. Other than the two below, an axis is the number of ticks in a second. Cycles that
 * have a clock rate stay on such an axis, so that a figure is rounded only when it is printed. */
typedef gint64 SlAxis;

enum
{
  SL_AXIS_TIME,   /* nanoseconds */
  SL_AXIS_CYCLES, /* thousandths of a cycle of unknown length */
};

#define SL_TICKS_PER_CYCLE 1000
#define SL_MAX_CLOCK_HZ G_GINT64_CONSTANT (1000000000000000)
#define SL_AXIS_MAX_DIGITS 6

/* Thousandths of a cycle at @clock_hz, which may be 0. */
SlAxis sl_axis_for_clock (guint64 clock_hz);

/* Nanoseconds with this many decimals, and the reverse. */
SlAxis sl_axis_for_digits (guint digits);
guint sl_axis_get_digits (SlAxis axis);

/* The one of the two named axes on which figures are printed. */
static inline SlAxis
sl_axis_get_plain (SlAxis axis)
{
  return axis == SL_AXIS_CYCLES ? SL_AXIS_CYCLES : SL_AXIS_TIME;
}

/* Whether a nanosecond has more than one tick. */
gboolean sl_axis_is_fine (SlAxis axis);

/* To the nearest tick. Cycles of unknown length stay as they are. */
SlTimeSum sl_axis_convert (SlTimeSum ticks, SlAxis from, SlAxis to);

/* The quotient on a fine axis, as a tick that rounds to the same nanosecond as the exact one. */
gint64 sl_axis_divide (SlAxis axis, SlTimeSum ticks, guint64 divisor);

/* How many ticks of @to make one of @from. */
double sl_axis_get_ratio (SlAxis from, SlAxis to);

/* The ticks in the least step worth showing: a cycle of unknown length, or about a nanosecond. */
gint64 sl_axis_get_step (SlAxis axis);
