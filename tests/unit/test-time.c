#include "base/sl-decimal.h"
#include "support/sl-test.h"

static SlDecimalResult
parse_both_ways (const char *text, guint scale, gint64 *value)
{
  g_autofree char *padded = sl_json_pad (text, strlen (text));
  SlDecimalResult result = sl_decimal_parse (text, strlen (text), (int) scale, value);
  gint64 fast = 0;

  g_assert_cmpint (sl_decimal_parse_padded (padded, strlen (text), scale, &fast), ==, result);
  if (result == SL_DECIMAL_OK)
    g_assert_cmpint (fast, ==, *value);
  return result;
}

static void
test_decimals (void)
{
  static const struct
  {
    const char *text;
    gint64 thousandths;
  } cases[] = {
    { "0", 0 },
    { "1700000000000000.123", 1700000000000000123 },
    { "0.0005", 1 },
    { "0.00049999999999999999999", 0 },
    { "-0.0005", -1 },
    { "0.9995", 1000 },
    { "1.5e3", 1500000 },
    { "15E-4", 2 },
    { "1e-999999999999", 0 },
    { "0e999999999999", 0 },
    { "000000000000000000000012", 12000 },
    { "9223372036854775.807", G_MAXINT64 },
    { "-9223372036854775.807", -G_MAXINT64 },
  };
  static const char *const invalid[] = { "", "-", ".", "1e", "1,5", "1.2.3", "0x10", "nan", "1 " };
  static const char *const too_large[] = { "9223372036854775.8075", "9999999999999999", "-1e16" };
  gint64 value;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_cmpint (parse_both_ways (cases[i].text, 3, &value), ==, SL_DECIMAL_OK);
      g_assert_cmpint (value, ==, cases[i].thousandths);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (invalid); i++)
    g_assert_cmpint (parse_both_ways (invalid[i], 3, &value), ==, SL_DECIMAL_INVALID);
  for (gsize i = 0; i < G_N_ELEMENTS (too_large); i++)
    g_assert_cmpint (parse_both_ways (too_large[i], 3, &value), ==, SL_DECIMAL_OVERFLOW);
}

static void
test_decimals_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint round = 0; round < 50000; round++)
    {
      gint64 number = (gint64) ((guint64) g_rand_int (random) << 32 | g_rand_int (random)) >>
                      g_rand_int_range (random, 0, 64);
      guint scale = round % 4 * 3;
      gint64 value;

      sl_decimal_write (g_string_truncate (text, 0), number, scale + 2);
      g_assert_cmpint (parse_both_ways (text->str, scale + 2, &value), ==, SL_DECIMAL_OK);
      g_assert_cmpint (value, ==, number);
      g_assert_cmpint (parse_both_ways (text->str, scale, &value), ==, SL_DECIMAL_OK);
      g_assert_cmpint (value, ==, number / 100 + number % 100 / 50);
    }
}

static void
assert_time (const char *text, SlAxis axis, gint64 expected)
{
  gint64 ticks;

  g_assert_true (sl_time_parse (text, axis, &ticks, NULL));
  g_assert_cmpint (ticks, ==, expected);
}

static void
assert_no_time (const char *text, SlAxis axis, const char *reason)
{
  g_autoptr (GError) error = NULL;
  gint64 ticks;

  g_assert_false (sl_time_parse (text, axis, &ticks, &error));
  g_assert_nonnull (strstr (error->message, reason));
}

static void
test_times (void)
{
  assert_time ("1500us", SL_AXIS_TIME, 1500000);
  assert_time ("1.5 µs", SL_AXIS_TIME, 1500);
  assert_time ("-2ms", SL_AXIS_TIME, -2000000);
  assert_time ("1e-3s", SL_AXIS_TIME, 1000000);
  assert_time ("42", SL_AXIS_TIME, 42);
  assert_time ("42", SL_AXIS_CYCLES, 42000);
  assert_time ("2.5 cycles", SL_AXIS_CYCLES, 2500);
  assert_time ("1,750,070,999.80002 s", SL_AXIS_TIME, 1750070999800020000);
  assert_time ("-12,345.5 cycles", SL_AXIS_CYCLES, -12345500);
  assert_time ("1 cycle", SL_AXIS_CYCLES, 1000);
  assert_no_time ("0,500ms", SL_AXIS_TIME, "not a time");
  assert_no_time ("1,5000ms", SL_AXIS_TIME, "not a time");
  assert_no_time ("1,5ms", SL_AXIS_TIME, "not a time");
  assert_no_time ("ms", SL_AXIS_TIME, "not a time");
  assert_no_time ("1e10s", SL_AXIS_TIME, "too large");
  assert_no_time ("3us", SL_AXIS_CYCLES, "the trace counts cycles");
  assert_no_time ("3cycles", SL_AXIS_TIME, "the trace is in time");
}

static void
test_clocks (void)
{
  static const char *const refused[] = { "", "0", "-1GHz", "GHz", "0.1Hz", "1THz", "1e19" };
  guint64 hz;

  g_assert_true (sl_clock_parse ("800 mhz", &hz));
  g_assert_cmpuint (hz, ==, 800000000);
  g_assert_true (sl_clock_parse ("1.8GHz", &hz));
  g_assert_true (sl_time_base_apply ((SlTimeBase){ SL_UNIT_CYCLES, hz }, 10000) == 6);
  g_assert_true (sl_time_base_apply ((SlTimeBase){ SL_UNIT_US, hz }, 10000) == 10000);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (sl_clock_parse (refused[i], &hz));
}

static void
assert_text (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, expected);
  g_free (actual);
}

static void
test_formatting (void)
{
  assert_text (sl_time_format (SL_AXIS_TIME, 999), "999 ns");
  assert_text (sl_time_format (SL_AXIS_TIME, -1234567), "-1.235 ms");
  assert_text (sl_time_format (SL_AXIS_TIME, 999999999), "1 s");
  assert_text (sl_time_format_exact (SL_AXIS_TIME, 1234567), "1.234567 ms");
  assert_text (sl_time_format (SL_AXIS_CYCLES, 1000), "1 cycle");
  assert_text (sl_clock_to_string (1800000000), "1.8 GHz");
}

int
main (int argc, char **argv)
{
  sl_test_init (&argc, &argv);
  g_test_add_func ("/time/decimals", test_decimals);
  g_test_add_func ("/time/decimals-round-trip", test_decimals_round_trip);
  g_test_add_func ("/time/times", test_times);
  g_test_add_func ("/time/clocks", test_clocks);
  g_test_add_func ("/time/formatting", test_formatting);
  return g_test_run ();
}
