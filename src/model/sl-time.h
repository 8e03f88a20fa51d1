#pragma once

#include "model/sl-axis.h"

/* What the numbers in a file mean. */
typedef enum
{
  SL_UNIT_AUTO,
  SL_UNIT_NS,
  SL_UNIT_US,
  SL_UNIT_MS,
  SL_UNIT_S,
  SL_UNIT_CYCLES,

  /* These are no power of ten from a tick, and only a table may count in them. */
  SL_UNIT_MIN,
  SL_UNIT_H,
  SL_UNIT_D,
  SL_UNIT_WEEKS,
  SL_N_UNITS,
} SlUnit;

typedef struct
{
  SlUnit unit;
  guint64 clock_hz; /* turns cycles into time; 0 for none */
} SlTimeBase;

typedef struct
{
  gint64 start;
  gint64 end;
} SlRange;

#define SL_RANGE_EMPTY ((SlRange){ G_MAXINT64, G_MININT64 })
#define SL_RANGE_ALL ((SlRange){ G_MININT64, G_MAXINT64 })

static inline void
sl_range_include (SlRange *range, gint64 start, gint64 end)
{
  range->start = MIN (range->start, start);
  range->end = MAX (range->end, end);
}

static inline gboolean
sl_range_is_empty (SlRange range)
{
  return range.start > range.end;
}

static inline gboolean
sl_range_equal (SlRange a, SlRange b)
{
  return a.start == b.start && a.end == b.end;
}

static inline gboolean
sl_range_is_all (SlRange range)
{
  return sl_range_equal (range, SL_RANGE_ALL);
}

static inline gboolean
sl_range_contains (SlRange range, gint64 time)
{
  return time >= range.start && time <= range.end;
}

static inline SlRange
sl_range_clip (SlRange range, SlRange limits)
{
  return (SlRange){ MAX (range.start, limits.start), MIN (range.end, limits.end) };
}

/* "ns", "us", "ms", "s", "min", "h", "d" or "cycles", as options and saved files spell them. */
const char *sl_unit_get_id (SlUnit unit);
gboolean sl_unit_parse (const char *text, SlUnit *unit);
const char *sl_unit_get_label (SlUnit unit);

/* The same for what people write, such as "Seconds" or "hrs". SL_UNIT_AUTO if it is none. */
SlUnit sl_unit_for_word (const char *word, gsize length);

/* In ticks. */
gint64 sl_unit_get_size (SlUnit unit);

/* The power of ten from the unit to ticks. SL_UNIT_AUTO is microseconds, and those above a second
 * have its own. */
guint sl_unit_get_scale (SlUnit unit);

/* The largest unit of which @ticks, on a plain axis, is at least one. */
SlUnit sl_unit_for_size (SlAxis axis, SlTimeSum ticks);

/* The unit of machine-readable output: nanoseconds or cycles. */
SlUnit sl_axis_get_unit (SlAxis axis);

/* Reads "1.8GHz", "800 MHz" or a bare number of hertz. */
gboolean sl_clock_parse (const char *text, guint64 *hz);
char *sl_clock_to_string (guint64 hz);

/* Takes from @fallback whatever @wanted leaves open. */
SlTimeBase sl_time_base_complete (SlTimeBase wanted, SlTimeBase fallback);

/* The plain axis of its figures. */
SlAxis sl_time_base_get_axis (SlTimeBase base);

/* Turns ticks as read into ticks on the base's axis. The result may not fit 64 bits. */
SlTimeSum sl_time_base_apply (SlTimeBase base, gint64 ticks);

/* The reverse: the ticks that a file would hold for @time. */
SlTimeSum sl_time_base_revert (SlTimeBase base, gint64 time);

static inline gboolean
sl_time_base_equal (SlTimeBase a, SlTimeBase b)
{
  return a.unit == b.unit && a.clock_hz == b.clock_hz;
}

/* Reads "1500us", and whatever sl_time_format() gives, such as "2,000 cycles" or "2 d 3 h". A bare
 * number is in the axis's unit. */
gboolean sl_time_parse (const char *text, SlAxis axis, gint64 *ticks, GError **error);

/* A whole number of the axis's unit, for programs. The last is the reverse, held to 64 bits. */
SlTimeSum sl_time_count_units (SlAxis axis, SlTimeSum ticks);
void sl_time_write (GString *out, SlAxis axis, SlTimeSum ticks);
gint64 sl_time_from_units (SlAxis axis, SlTimeSum units);

/* For people, with the unit. The first rounds time to four digits, or a long one to two units; the
 * second keeps every nanosecond. */
char *sl_time_format (SlAxis axis, SlTimeSum ticks);
char *sl_time_format_exact (SlAxis axis, SlTimeSum ticks);

/* As the second, but never in more than seconds: for the reading of some far clock. */
char *sl_time_format_reading (SlAxis axis, SlTimeSum ticks);

/* As sl_time_format(), for a column of figures, where cycles go without their long unit. */
char *sl_time_format_cell (SlAxis axis, SlTimeSum ticks);

/* Appends @ticks exactly, as a localized number of @unit, without naming the unit. */
void sl_time_append_in_unit (GString *out, SlUnit unit, SlTimeSum ticks);
