#include "model/sl-calendar.h"
#include "model/sl-written-time.h"
#include "support/sl-test.h"

#define N_TRIES 20000

static SlWrittenTime
read_time (const char *text, SlDateOrder order)
{
  return sl_written_time_read (sl_slice_of (text), (SlWritingStyle){ .order = order });
}

static void
test_dates_agree_with_glib (void)
{
  static const struct
  {
    const char *format;
    SlDateOrder order;
  } forms[] = {
    { "%Y-%m-%dT%H:%M:%S", SL_DATE_ORDER_UNKNOWN },
    { "%d.%m.%Y %H:%M:%S", SL_DATE_ORDER_UNKNOWN },
    { "%-m/%-d/%Y %-I:%M:%S %p", SL_DATE_ORDER_MDY },
    { "%d/%m/%Y %H:%M:%S", SL_DATE_ORDER_DMY },
    { "%b %-d, %Y %H:%M:%S", SL_DATE_ORDER_UNKNOWN },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (18);

  for (guint i = 0; i < N_TRIES; i++)
    {
      gint64 second = (gint64) g_rand_double_range (random, -9e9, 9e9);
      g_autoptr (GDateTime) moment = g_date_time_new_from_unix_utc (second);
      g_autoptr (GTimeZone) zone =
          g_time_zone_new_offset (g_rand_int_range (random, -48, 56) * 900);
      g_autoptr (GDateTime) abroad = g_date_time_to_timezone (moment, zone);
      g_autofree char *plain = g_date_time_format (moment, forms[i % G_N_ELEMENTS (forms)].format);
      g_autofree char *zoned = g_date_time_format_iso8601 (abroad);

      g_assert_cmpint (read_time (plain, forms[i % G_N_ELEMENTS (forms)].order).nanoseconds, ==,
                       second * SL_SECOND);
      g_assert_cmpint (read_time (zoned, SL_DATE_ORDER_UNKNOWN).nanoseconds, ==,
                       second * SL_SECOND);
    }
}

static void
test_what_is_shown_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);

  for (guint i = 0; i < N_TRIES; i++)
    {
      gint64 time =
          (gint64) (((guint64) g_rand_int (random) << 31 | g_rand_int (random)) >> (1 + i % 40));
      g_autofree char *date = sl_calendar_format (SL_CALENDAR_DATES, time);
      g_autofree char *length = sl_time_format_exact (SL_AXIS_TIME, time);
      gint64 parsed = 0;

      g_assert_cmpint (read_time (date, SL_DATE_ORDER_UNKNOWN).nanoseconds, ==, time);
      g_assert_true (sl_time_parse (length, SL_AXIS_TIME, &parsed, NULL));
      g_assert_cmpint (parsed, ==, time);
    }
}

static void
test_what_is_no_time (void)
{
  static const char *const texts[] = {
    "",      "2025-02-29", "31.04.2026", "13/13/2026", "1677-01-01",           "2263-01-01",
    "10:60", "13:00 PM",   "P1M",        "1.2.3",      "2026-03-01 and later", "3 apples"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (read_time (texts[i], SL_DATE_ORDER_UNKNOWN).kind != SL_WRITTEN_NONE)
      g_test_fail_printf ("“%s” was read", texts[i]);
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/dates/agree-with-glib", test_dates_agree_with_glib);
  g_test_add_func ("/dates/read-back", test_what_is_shown_reads_back);
  g_test_add_func ("/dates/no-time", test_what_is_no_time);
  return g_test_run ();
}
