#include "model/sl-time.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "base/sl-strings.h"

#define NS_PER_SECOND 1000000000

/* From here on, a length is spelled in minutes, hours and days. */
#define LONG_TIME (G_GINT64_CONSTANT (100) * NS_PER_SECOND)
#define NUMBER_BYTES "0123456789.+-eE"

static const struct
{
  const char *id;
  const char *label;
  guint scale;
  gint64 multiple;   /* of that power of ten */
  const char *words; /* each between spaces */
} units[] = {
  [SL_UNIT_AUTO] = { "auto", N_ ("automatic"), 3, 1, "" },
  [SL_UNIT_NS] = { "ns", N_ ("ns"), 0, 1, " ns nsec nanos nanosecond nanoseconds nanosekunden " },
  [SL_UNIT_US] = { "us", N_ ("µs"), 3, 1,
                   " us µs μs usec micros microsecond microseconds mikrosekunden " },
  [SL_UNIT_MS] = { "ms", N_ ("ms"), 6, 1,
                   " ms msec millis millisecond milliseconds millisekunden 毫秒 " },
  [SL_UNIT_S] = { "s", N_ ("s"), 9, 1, " s sec secs second seconds sek sekunde sekunden 秒 " },
  [SL_UNIT_CYCLES] = { "cycles", N_ ("cycles"), 3, 1, " cycle cycles zyklen " },
  /* Translators: short for minutes, hours and days. */
  [SL_UNIT_MIN] = { "min", N_ ("min"), 9, 60, " m min mins minute minutes minuten 分钟 " },
  [SL_UNIT_H] = { "h", N_ ("h"), 9, 3600, " h hr hrs hour hours std stunde stunden 小时 " },
  [SL_UNIT_D] = { "d", N_ ("d"), 9, 86400, " d day days tag tage 天 " },
  [SL_UNIT_WEEKS] = { "weeks", N_ ("weeks"), 9, 604800, " wk wks week weeks woche wochen 周 " },
};

static const char *const clock_units[] = { "Hz", "kHz", "MHz", "GHz" };

const char *
sl_unit_get_id (SlUnit unit)
{
  return units[unit].id;
}

gboolean
sl_unit_parse (const char *text, SlUnit *unit)
{
  if (g_str_equal (text, "µs") || g_str_equal (text, "μs"))
    text = "us";
  for (SlUnit candidate = SL_UNIT_NS; candidate < SL_N_UNITS; candidate++)
    if (g_ascii_strcasecmp (text, units[candidate].id) == 0)
      {
        *unit = candidate;
        return TRUE;
      }
  return FALSE;
}

const char *
sl_unit_get_label (SlUnit unit)
{
  return _ (units[unit].label);
}

SlUnit
sl_unit_for_word (const char *word, gsize length)
{
  char spaced[20] = " ";

  if (length == 0 || length + 3 > sizeof spaced || memchr (word, ' ', length) != NULL ||
      memchr (word, '\0', length) != NULL)
    return SL_UNIT_AUTO;
  for (gsize i = 0; i < length; i++)
    spaced[i + 1] = g_ascii_tolower (word[i]);
  spaced[length + 1] = ' ';
  for (SlUnit unit = SL_UNIT_NS; unit < SL_N_UNITS; unit++)
    if (strstr (units[unit].words, spaced) != NULL)
      return unit;
  return SL_UNIT_AUTO;
}

gint64
sl_unit_get_size (SlUnit unit)
{
  static const gint64 powers[] = { 1, 1000, 1000000, NS_PER_SECOND };

  return powers[units[unit].scale / 3] * units[unit].multiple;
}

guint
sl_unit_get_scale (SlUnit unit)
{
  return units[unit].scale;
}

SlUnit
sl_unit_for_size (SlAxis axis, SlTimeSum ticks)
{
  SlUnit unit = SL_UNIT_NS;

  if (axis == SL_AXIS_CYCLES)
    return SL_UNIT_CYCLES;
  for (ticks = ABS (ticks); ticks >= 1000 && unit < SL_UNIT_S; ticks /= 1000)
    unit++;
  return unit;
}

SlUnit
sl_axis_get_unit (SlAxis axis)
{
  return axis == SL_AXIS_CYCLES ? SL_UNIT_CYCLES : SL_UNIT_NS;
}

/* Returns the length of the number that starts @text, and what follows it in @suffix. */
static gsize
split_quantity (const char *text, const char **suffix)
{
  gsize length = strspn (text, NUMBER_BYTES);

  *suffix = text + length + strspn (text + length, " ");
  return length;
}

gboolean
sl_clock_parse (const char *text, guint64 *hz)
{
  const char *suffix;
  gsize length = split_quantity (text, &suffix);
  gint64 value;

  for (guint i = 0; i < G_N_ELEMENTS (clock_units); i++)
    if (*suffix == '\0' || g_ascii_strcasecmp (suffix, clock_units[i]) == 0)
      {
        if (sl_decimal_parse (text, length, (int) i * 3, &value) != SL_DECIMAL_OK || value <= 0 ||
            value > SL_MAX_CLOCK_HZ)
          return FALSE;
        *hz = (guint64) value;
        return TRUE;
      }
  return FALSE;
}

char *
sl_clock_to_string (guint64 hz)
{
  GString *out = g_string_new (NULL);
  guint step = 0;

  for (guint64 rest = hz; rest >= 1000 && step + 1 < G_N_ELEMENTS (clock_units); rest /= 1000)
    step++;
  sl_decimal_write (out, hz, step * 3);
  g_string_append_printf (out, " %s", clock_units[step]);
  return g_string_free (out, FALSE);
}

SlTimeBase
sl_time_base_complete (SlTimeBase wanted, SlTimeBase fallback)
{
  /* Whoever names the unit also decides on the clock, or a stored one could not be dropped. */
  if (wanted.unit != SL_UNIT_AUTO)
    return wanted;
  return (SlTimeBase){ fallback.unit, wanted.clock_hz != 0 ? wanted.clock_hz : fallback.clock_hz };
}

SlAxis
sl_time_base_get_axis (SlTimeBase base)
{
  return base.unit == SL_UNIT_CYCLES && base.clock_hz == 0 ? SL_AXIS_CYCLES : SL_AXIS_TIME;
}

SlTimeSum
sl_time_base_apply (SlTimeBase base, gint64 ticks)
{
  if (base.unit != SL_UNIT_CYCLES)
    return ticks;
  return sl_axis_convert (ticks, sl_axis_for_clock (base.clock_hz), SL_AXIS_TIME);
}

SlTimeSum
sl_time_base_revert (SlTimeBase base, gint64 time)
{
  if (base.unit != SL_UNIT_CYCLES)
    return time;
  return sl_axis_convert (time, SL_AXIS_TIME, sl_axis_for_clock (base.clock_hz));
}

/* Whether @word is what @format, such as "%s cycles", puts after its number. */
static gboolean
follows_number_in (const char *format, const char *word)
{
  return g_str_has_prefix (format, "%s") &&
         g_str_equal (format + 2 + strspn (format + 2, " "), word);
}

static gboolean
parse_printed_unit (const char *word, SlUnit *unit)
{
  if ((*unit = sl_unit_for_word (word, strlen (word))) != SL_UNIT_AUTO)
    return TRUE;
  for (*unit = SL_UNIT_NS; *unit < SL_N_UNITS; (*unit)++)
    if (g_str_equal (word, sl_unit_get_label (*unit)))
      return TRUE;
  *unit = SL_UNIT_CYCLES;
  return follows_number_in (ngettext ("%s cycle", "%s cycles", 1), word) ||
         follows_number_in (ngettext ("%s cycle", "%s cycles", 2), word);
}

/* Reads the number that starts @text as sl_append_localized() writes it, or else in the plain form,
 * and returns what follows. */
static const char *
read_printed_number (const char *text, GString *plain)
{
  const char *rest = sl_scan_localized (text, g_string_truncate (plain, 0));
  const char *plain_rest = text + strspn (text, NUMBER_BYTES);

  /* In German "1.500" could be either. Only a space before the unit shows that we printed it. */
  if (plain_rest < rest || (plain_rest == rest && *rest == ' '))
    return rest;
  g_string_append_len (g_string_truncate (plain, 0), text, plain_rest - text);
  return plain_rest;
}

static SlDecimalResult
parse_ticks (const GString *number, SlUnit unit, SlAxis axis, gint64 *ticks)
{
  guint digits = sl_axis_is_fine (axis) ? SL_AXIS_MAX_DIGITS : 0;
  SlDecimalResult result;
  SlTimeSum converted;

  if (units[unit].multiple > 1)
    {
      digits = 0;
      result = sl_decimal_parse_times (number->str, number->len, sl_unit_get_size (unit), ticks);
    }
  else
    while ((result = sl_decimal_parse (number->str, number->len, (int) (units[unit].scale + digits),
                                       ticks)) == SL_DECIMAL_OVERFLOW &&
           digits > 0)
      digits--;
  if (result != SL_DECIMAL_OK)
    return result;
  converted = sl_axis_convert (*ticks, sl_axis_for_digits (digits), axis);
  *ticks = (gint64) CLAMP (converted, -G_MAXINT64, G_MAXINT64);
  return result;
}

/* A sign before "2 d 3 h" holds for all of it. */
static SlDecimalResult
parse_sum (const char *text, SlAxis axis, SlUnit *unit, gint64 *ticks)
{
  g_autoptr (GString) number = g_string_new (NULL);
  gboolean is_negative = FALSE;
  SlTimeSum sum = 0;

  for (const char *p = text; p == text || *p != '\0';)
    {
      const char *suffix = read_printed_number (p, number);
      gsize length = strcspn (suffix, "0123456789");
      g_autofree char *word = g_strstrip (g_strndup (suffix, length));
      SlDecimalResult result = SL_DECIMAL_INVALID;
      SlUnit last = *unit;

      if (*word == '\0' ? p == text && suffix[length] == '\0' : parse_printed_unit (word, unit))
        result = parse_ticks (number, *unit, axis, ticks);
      if (p > text && (last == SL_UNIT_CYCLES || *unit == SL_UNIT_CYCLES ||
                       sl_unit_get_size (*unit) >= sl_unit_get_size (last)))
        result = SL_DECIMAL_INVALID;
      if (result != SL_DECIMAL_OK)
        return result;
      sum += is_negative ? -*ticks : *ticks;
      is_negative |= *number->str == '-';
      p = suffix + length;
    }
  *ticks = (gint64) sum;
  return *ticks == sum ? SL_DECIMAL_OK : SL_DECIMAL_OVERFLOW;
}

gboolean
sl_time_parse (const char *text, SlAxis axis, gint64 *ticks, GError **error)
{
  g_autofree char *shown = sl_printable (text, -1);
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  SlUnit unit = sl_axis_get_unit (axis);
  SlDecimalResult result = parse_sum (trimmed, axis, &unit, ticks);

  if (result == SL_DECIMAL_INVALID)
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("“%s” is not a time. Write a number and ns, us, ms, s, min, h, d or cycles"),
                 shown);
  else if (result == SL_DECIMAL_OVERFLOW)
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID, _ ("“%s” is too large a time"), shown);
  else if ((unit == SL_UNIT_CYCLES) != (axis == SL_AXIS_CYCLES))
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 axis == SL_AXIS_CYCLES ? _ ("“%s” is a time, but the trace counts cycles")
                                        : _ ("“%s” counts cycles, but the trace is in time"),
                 shown);
  else
    return TRUE;
  return FALSE;
}

SlTimeSum
sl_time_count_units (SlAxis axis, SlTimeSum ticks)
{
  if (axis == SL_AXIS_TIME)
    return ticks;
  return axis == SL_AXIS_CYCLES ? sl_divide_rounded (ticks, SL_TICKS_PER_CYCLE)
                                : sl_axis_convert (ticks, axis, SL_AXIS_TIME);
}

void
sl_time_write (GString *out, SlAxis axis, SlTimeSum ticks)
{
  sl_decimal_write (out, sl_time_count_units (axis, ticks), 0);
}

gint64
sl_time_from_units (SlAxis axis, SlTimeSum count)
{
  SlTimeSum ticks = axis == SL_AXIS_CYCLES ? count * SL_TICKS_PER_CYCLE
                                           : sl_axis_convert (count, SL_AXIS_TIME, axis);

  return (gint64) CLAMP (ticks, -G_MAXINT64, G_MAXINT64);
}

void
sl_time_append_in_unit (GString *out, SlUnit unit, SlTimeSum ticks)
{
  g_autoptr (GString) plain = g_string_new (NULL);

  sl_decimal_write (plain, ticks / units[unit].multiple, units[unit].scale);
  sl_append_localized (out, plain->str);
}

/* A cycle of 0.556 ns must not read as 1 ns beside a total that says otherwise. NULL from 1 µs. */
static char *
format_fraction (SlAxis axis, SlTimeSum ticks)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  g_autoptr (GString) number = g_string_new (NULL);
  SlTimeSum whole = ABS (sl_axis_convert (ticks, axis, SL_AXIS_TIME));
  guint digits = 3 - (whole >= 10) - (whole >= 100);

  if (whole >= 1000)
    return NULL;
  sl_decimal_write (plain, sl_axis_convert (ticks, axis, sl_axis_for_digits (digits)), digits);
  sl_append_localized (number, plain->str);
  return g_strdup_printf ("%s %s", number->str, sl_unit_get_label (SL_UNIT_NS));
}

char *
sl_time_format_reading (SlAxis axis, SlTimeSum ticks)
{
  g_autoptr (GString) number = g_string_new (NULL);
  char *fraction = sl_axis_is_fine (axis) ? format_fraction (axis, ticks) : NULL;
  SlUnit unit;

  if (fraction != NULL)
    return fraction;
  ticks = sl_axis_convert (ticks, axis, SL_AXIS_TIME);
  unit = sl_unit_for_size (axis, ticks);
  sl_time_append_in_unit (number, unit, ticks);
  if (unit == SL_UNIT_CYCLES)
    return g_strdup_printf (ngettext ("%s cycle", "%s cycles", ticks == SL_TICKS_PER_CYCLE ? 1 : 2),
                            number->str);
  return g_strdup_printf ("%s %s", number->str, sl_unit_get_label (unit));
}

static const SlUnit long_units[] = { SL_UNIT_D, SL_UNIT_H, SL_UNIT_MIN, SL_UNIT_S };

static gboolean
is_long (SlAxis axis, SlTimeSum ticks)
{
  return axis != SL_AXIS_CYCLES && ABS (sl_axis_convert (ticks, axis, SL_AXIS_TIME)) >= LONG_TIME;
}

static char *
format_long (SlTimeSum nanoseconds)
{
  GString *text = g_string_new (NULL);
  SlTimeSum rest = nanoseconds;

  for (gsize i = 0; i < G_N_ELEMENTS (long_units); i++)
    {
      SlUnit unit = long_units[i];
      SlTimeSum part = unit == SL_UNIT_S ? rest : rest - rest % sl_unit_get_size (unit);

      if (part == 0)
        continue;
      sl_time_append_in_unit (g_string_append (text, text->len > 0 ? " " : ""), unit, part);
      g_string_append_printf (text, " %s", sl_unit_get_label (unit));
      rest = ABS (rest - part);
    }
  return g_string_free (text, FALSE);
}

char *
sl_time_format_exact (SlAxis axis, SlTimeSum ticks)
{
  return is_long (axis, ticks) ? format_long (sl_axis_convert (ticks, axis, SL_AXIS_TIME))
                               : sl_time_format_reading (axis, ticks);
}

/* The size of the second of the two units that a long time is rounded to. */
static SlTimeSum
find_long_step (SlTimeSum nanoseconds)
{
  gsize i = 0;

  while (i + 2 < G_N_ELEMENTS (long_units) && ABS (nanoseconds) < sl_unit_get_size (long_units[i]))
    i++;
  return sl_unit_get_size (long_units[i + 1]);
}

char *
sl_time_format (SlAxis axis, SlTimeSum ticks)
{
  SlTimeSum largest_step = axis == SL_AXIS_CYCLES ? SL_TICKS_PER_CYCLE : NS_PER_SECOND;
  SlTimeSum plain = sl_axis_convert (ticks, axis, SL_AXIS_TIME);
  SlTimeSum step = 1;

  while (ABS (plain) / step >= 10000 && step < largest_step)
    step *= 10;
  if (is_long (axis, ticks))
    step = find_long_step (plain);
  if (step == 1)
    return sl_time_format_exact (axis, ticks);
  return sl_time_format_exact (sl_axis_get_plain (axis), sl_divide_rounded (plain, step) * step);
}

char *
sl_time_format_cell (SlAxis axis, SlTimeSum ticks)
{
  GString *out;

  if (axis != SL_AXIS_CYCLES)
    return sl_time_format (axis, ticks);
  out = g_string_new (NULL);
  sl_time_append_in_unit (out, SL_UNIT_CYCLES, ticks);
  return g_string_free (out, FALSE);
}
