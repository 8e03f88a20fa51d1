#include "base/sl-decimal.h"
#include "fuzz/sl-fuzz.h"

static void
check_decimal (const char *text, gsize length, guint scale)
{
  gint64 slow = 0;
  gint64 fast = 0;
  SlDecimalResult result = sl_decimal_parse (text, length, (int) scale, &slow);

  g_assert_cmpint (sl_decimal_parse_padded (text, length, scale, &fast), ==, result);
  g_assert_true (result != SL_DECIMAL_OK || fast == slow);
}

static void
check_time (const char *text, SlAxis axis)
{
  g_autoptr (GError) error = NULL;
  gint64 ticks;

  if (sl_time_parse (text, axis, &ticks, &error))
    {
      g_free (sl_time_format (axis, ticks));
      g_free (sl_time_format_exact (axis, ticks));
    }
  else
    g_assert_nonnull (error);
}

static void
check_written (SlSlice text)
{
  for (SlDateOrder order = SL_DATE_ORDER_UNKNOWN; order <= SL_DATE_ORDER_MDY; order++)
    {
      SlWritingStyle style = { order, "\0.,"[order], order == SL_DATE_ORDER_MDY };
      SlWrittenTime time = sl_written_time_read (text, style);
      g_autofree char *shown = time.kind == SL_WRITTEN_DATE
                                   ? sl_calendar_format (SL_CALENDAR_DATES, time.nanoseconds)
                                   : NULL;

      if (shown != NULL)
        g_assert_cmpint (sl_written_time_read (sl_slice_of (shown), style).nanoseconds, ==,
                         time.nanoseconds);
    }
}

/* The text is a table's cell, and the value of each option that takes a time, unit or clock rate.
 */
int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const char trace[] = "[{\"ph\":\"X\",\"ts\":-4000,\"dur\":9e9},{\"ph\":\"B\",\"ts\":7}]";
  g_autofree char *text = sl_json_pad ((const char *) data, size);
  SlReadOptions options = { .time_base.unit = SL_UNIT_CYCLES };

  for (guint scale = 0; scale <= 9; scale += 3)
    check_decimal (text, size, scale);
  check_time (text, SL_AXIS_TIME);
  check_time (text, SL_AXIS_CYCLES);
  check_written ((SlSlice){ (const char *) data, size });
  if (sl_clock_parse (text, &options.time_base.clock_hz) ||
      sl_unit_parse (text, &options.time_base.unit))
    sl_fuzz_open ((const guint8 *) trace, strlen (trace), &options);
  return 0;
}
