#include "model/sl-time.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/sl-decimal.h"
#include "base/sl-error.h"
#include "base/sl-strings.h"

#define NS_PER_SECOND 1000000000
#define NUMBER_BYTES "0123456789.+-eE"

static const struct
{
  const char *id;
  const char *label;
  guint scale;
} units[] = {
  [SL_UNIT_AUTO] = { "auto", N_ ("automatic"), 3 },
  [SL_UNIT_NS] = { "ns", N_ ("ns"), 0 },
  [SL_UNIT_US] = { "us", N_ ("µs"), 3 },
  [SL_UNIT_MS] = { "ms", N_ ("ms"), 6 },
  [SL_UNIT_S] = { "s", N_ ("s"), 9 },
  [SL_UNIT_CYCLES] = { "cycles", N_ ("cycles"), 3 },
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
  for (SlUnit candidate = SL_UNIT_NS; candidate <= SL_UNIT_CYCLES; candidate++)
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
  if (sl_unit_parse (word, unit))
    return TRUE;
  for (*unit = SL_UNIT_NS; *unit < SL_UNIT_CYCLES; (*unit)++)
    if (g_str_equal (word, sl_unit_get_label (*unit)))
      return TRUE;
  return g_str_equal (word, sl_unit_get_label (SL_UNIT_CYCLES)) || g_str_equal (word, "cycle") ||
         follows_number_in (ngettext ("%s cycle", "%s cycles", 1), word) ||
         follows_number_in (ngettext ("%s cycle", "%s cycles", 2), word);
}

/* Reads the number that starts @text as sl_append_localized() writes it, or else in the plain form,
 * and returns what follows. */
static const char *
read_printed_number (const char *text, GString *plain)
{
  const char *rest = sl_scan_localized (text, plain);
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

gboolean
sl_time_parse (const char *text, SlAxis axis, gint64 *ticks, GError **error)
{
  g_autofree char *shown = sl_printable (text, -1);
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  g_autoptr (GString) number = g_string_new (NULL);
  const char *suffix = read_printed_number (trimmed, number);
  SlUnit unit = sl_axis_get_unit (axis);
  SlDecimalResult result = SL_DECIMAL_INVALID;

  if (*suffix == '\0' || parse_printed_unit (suffix + strspn (suffix, " "), &unit))
    result = parse_ticks (number, unit, axis, ticks);

  if (result == SL_DECIMAL_INVALID)
    g_set_error (error, SL_ERROR, SL_ERROR_INVALID,
                 _ ("“%s” is not a time. Write a number and ns, us, ms, s or cycles"), shown);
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

gboolean
sl_time_parse_moment (const char *text, SlAxis axis, gint64 start, gint64 *ticks, GError **error)
{
  if (!sl_time_parse (text, axis, ticks, error))
    return FALSE;
  if (text[strspn (text, " ")] == '+')
    *ticks = (gint64) MIN ((SlTimeSum) start + *ticks, G_MAXINT64);
  return TRUE;
}

void
sl_time_write (GString *out, SlAxis axis, SlTimeSum ticks)
{
  sl_decimal_write (out,
                    axis == SL_AXIS_CYCLES ? sl_divide_rounded (ticks, SL_TICKS_PER_CYCLE)
                                           : sl_axis_convert (ticks, axis, SL_AXIS_TIME),
                    0);
}

void
sl_time_append_in_unit (GString *out, SlUnit unit, SlTimeSum ticks)
{
  g_autoptr (GString) plain = g_string_new (NULL);

  sl_decimal_write (plain, ticks, units[unit].scale);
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
sl_time_format_exact (SlAxis axis, SlTimeSum ticks)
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

char *
sl_time_format (SlAxis axis, SlTimeSum ticks)
{
  SlTimeSum largest_step = axis == SL_AXIS_CYCLES ? SL_TICKS_PER_CYCLE : NS_PER_SECOND;
  SlTimeSum plain = sl_axis_convert (ticks, axis, SL_AXIS_TIME);
  SlTimeSum step = 1;

  while (ABS (plain) / step >= 10000 && step < largest_step)
    step *= 10;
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
