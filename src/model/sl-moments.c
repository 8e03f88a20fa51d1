#include "model/sl-moments.h"

#include <glib/gi18n.h>

#include "base/sl-error.h"
#include "base/sl-strings.h"
#include "model/sl-written-time.h"

#define FAR_RATIO 100

gboolean
sl_trace_is_far_from_zero (SlTrace *trace)
{
  SlRange range = sl_trace_get_range (trace);

  return range.start / FAR_RATIO > range.end - range.start &&
         sl_trace_get_axis (trace) != SL_AXIS_CYCLES;
}

char *
sl_trace_format_time (SlTrace *trace, gint64 time)
{
  SlCalendar calendar = sl_trace_get_presentation (trace).calendar;
  SlAxis axis = sl_trace_get_axis (trace);

  if (calendar != SL_CALENDAR_NONE)
    return sl_calendar_format (calendar, (gint64) sl_axis_convert (time, axis, SL_AXIS_TIME));
  return sl_trace_is_far_from_zero (trace) ? sl_time_format_reading (axis, time)
                                           : sl_time_format_exact (axis, time);
}

gboolean
sl_trace_parse_time (SlTrace *trace, const char *text, gint64 *ticks, GError **error)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  gboolean is_relative = *trimmed == '+';
  SlWrittenTime written =
      sl_written_time_read (sl_slice_of (trimmed + is_relative), (SlWritingStyle){ 0 });
  SlAxis axis = sl_trace_get_axis (trace);
  SlTimeSum start = sl_trace_get_range (trace).start;
  SlTimeSum time = written.nanoseconds;

  if (written.kind == SL_WRITTEN_NONE &&
      sl_trace_get_presentation (trace).calendar >= SL_CALENDAR_DATES &&
      !sl_time_parse (text, axis, ticks, NULL))
    {
      g_autofree char *shown = sl_printable (trimmed, -1);

      g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                   _ ("“%s” is not a time. Write a date as in 2026-03-01 10:15, or count from the "
                      "start as in +2d"),
                   shown);
      return FALSE;
    }
  if (written.needs_order)
    {
      g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                   _ ("“%s” may have its day or its month first. Write it as in 2026-03-01"),
                   trimmed);
      return FALSE;
    }
  if (written.kind == SL_WRITTEN_CLOCK && !is_relative &&
      sl_trace_get_presentation (trace).calendar >= SL_CALENDAR_DATES)
    {
      SlTimeSum first = sl_axis_convert (start, axis, SL_AXIS_TIME);

      time += first - (first % SL_DAY + SL_DAY) % SL_DAY;
    }
  if (axis != SL_AXIS_CYCLES &&
      (written.kind == SL_WRITTEN_CLOCK || (written.kind == SL_WRITTEN_DATE && !is_relative)))
    time = sl_axis_convert (time, SL_AXIS_TIME, axis);
  else if (sl_time_parse (text, axis, ticks, error))
    time = *ticks;
  else
    return FALSE;
  *ticks = (gint64) CLAMP (time + (is_relative ? start : 0), -G_MAXINT64, G_MAXINT64);
  return TRUE;
}
