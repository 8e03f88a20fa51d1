#include "report/sl-figures.h"

#include <glib/gi18n.h>

#include "base/sl-decimal.h"
#include "base/sl-strings.h"
#include "model/sl-moments.h"

gint64
sl_mean (SlAxis axis, SlTimeSum total, guint64 count)
{
  gint64 step = axis == SL_AXIS_CYCLES ? SL_TICKS_PER_CYCLE : 1;

  if (count == 0)
    return 0;

  if (sl_axis_is_fine (axis))
    return sl_axis_divide (axis, total, count);
  return (gint64) MIN (sl_divide_rounded (total, (SlTimeSum) count * step), G_MAXINT64 / step) *
         step;
}

gint64
sl_mean_between (SlAxis axis, SlTimeSum total, guint64 count, gint64 min, gint64 max)
{
  if (axis == SL_AXIS_CYCLES && count > 0 &&
      (min % SL_TICKS_PER_CYCLE != 0 || max % SL_TICKS_PER_CYCLE != 0))
    return (gint64) sl_divide_rounded (total, count);
  return sl_mean (axis, total, count);
}

char *
sl_format_share (SlTimeSum part, SlTimeSum whole)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE + 16];
  g_autoptr (GString) number = g_string_new (NULL);

  if (whole == 0)
    return g_strdup ("–");
  g_ascii_formatd (digits, sizeof digits, part < 10 * whole ? "%.1f" : "%.0f",
                   100 * (double) part / (double) whole);
  sl_append_localized (number, digits);
  /* Translators: a percentage, such as 24.9%. */
  return g_strdup_printf (_ ("%s%%"), number->str);
}

char *
sl_format_moment (SlTrace *trace, gint64 time)
{
  gint64 start = sl_trace_get_range (trace).start;
  g_autofree char *distance = NULL;

  if (!sl_trace_is_far_from_zero (trace) ||
      sl_trace_get_presentation (trace).calendar != SL_CALENDAR_NONE)
    return sl_trace_format_time (trace, time);
  distance = sl_time_format_exact (sl_trace_get_axis (trace), (SlTimeSum) time - start);
  return g_strconcat (time >= start ? "+" : "", distance, NULL);
}

char *
sl_format_period (SlTrace *trace, SlRange range)
{
  g_autofree char *start = sl_format_moment (trace, range.start);
  g_autofree char *end = sl_format_moment (trace, range.end);

  return range.start == range.end ? g_steal_pointer (&start)
                                  : g_strdup_printf (_ ("%s to %s"), start, end);
}

static const char *
get_sign (SlTimeSum change)
{
  if (change == 0)
    return "";
  return change > 0 ? "+" : "−";
}

char *
sl_format_change (SlAxis axis, SlTimeSum change)
{
  g_autofree char *size = sl_time_format_cell (axis, ABS (change));

  return g_strconcat (get_sign (change), size, NULL);
}

char *
sl_format_count_change (SlTimeSum change)
{
  g_autofree char *size = sl_format_count ((guint64) ABS (change));

  return g_strconcat (get_sign (change), size, NULL);
}

char *
sl_format_growth (SlTimeSum before, SlTimeSum after)
{
  g_autofree char *size = sl_format_share (ABS (after - before), before);

  return g_strconcat (before != 0 ? get_sign (after - before) : "", size, NULL);
}
