#include "base/sl-decimal.h"

#define MAX_EXPONENT 1000000000

static const char *
skip_digits (const char *p, const char *end)
{
  while (p < end && (guint8) (*p - '0') <= 9)
    p++;
  return p;
}

static const char *
skip_sign (const char *p, const char *end, gboolean *negative)
{
  *negative = p < end && *p == '-';
  return p < end && (*p == '-' || *p == '+') ? p + 1 : p;
}

static gboolean
parse_exponent (const char *p, const char *end, gint64 *exponent)
{
  gboolean negative;

  *exponent = 0;
  if (p == end)
    return TRUE;
  if (*p != 'e' && *p != 'E')
    return FALSE;
  p = skip_sign (p + 1, end, &negative);
  if (p == end || skip_digits (p, end) != end)
    return FALSE;
  for (; p < end; p++)
    *exponent = MIN (*exponent * 10 + (*p - '0'), MAX_EXPONENT);
  if (negative)
    *exponent = -*exponent;
  return TRUE;
}

static gboolean
push_digit (gint64 *value, int digit)
{
  return !__builtin_mul_overflow (*value, 10, value) &&
         !__builtin_add_overflow (*value, digit, value);
}

SlDecimalResult
sl_decimal_parse (const char *text, gsize length, int scale, gint64 *value)
{
  const char *end = text + length;
  gboolean negative;
  const char *p = skip_sign (text, end, &negative);
  const char *point = skip_digits (p, end);
  gboolean has_point = point < end && *point == '.';
  const char *digits_end = has_point ? skip_digits (point + 1, end) : point;
  gint64 magnitude = 0;
  gint64 wanted;

  if (digits_end - p == has_point || !parse_exponent (digits_end, end, &wanted))
    return SL_DECIMAL_INVALID;

  /* The result is the first `wanted` digits, and the next one rounds it. */
  for (wanted += scale + (point - p); p < digits_end && wanted >= 0; p++)
    {
      if (p == point)
        continue;
      if (wanted-- > 0 ? !push_digit (&magnitude, *p - '0')
                       : __builtin_add_overflow (magnitude, *p >= '5', &magnitude))
        return SL_DECIMAL_OVERFLOW;
    }
  for (; wanted > 0 && magnitude != 0; wanted--)
    if (!push_digit (&magnitude, 0))
      return SL_DECIMAL_OVERFLOW;

  *value = negative ? -magnitude : magnitude;
  return SL_DECIMAL_OK;
}

static guint
pop_digit (__uint128_t *value)
{
  /* Dividing 128 bits is a library call, and few values need it. */
  __uint128_t rest = *value >> 64 == 0 ? (guint64) *value / 10 : *value / 10;
  guint digit = (guint) (*value - rest * 10);

  *value = rest;
  return digit;
}

void
sl_decimal_write (GString *out, __int128_t value, guint scale)
{
  __uint128_t magnitude = value < 0 ? -(__uint128_t) value : (__uint128_t) value;
  char buffer[96];
  char *end = buffer + sizeof buffer;
  char *p = end;

  g_return_if_fail (scale <= 40);
  for (; scale > 0; scale--)
    {
      guint digit = pop_digit (&magnitude);

      if (digit != 0 || p != end)
        *--p = (char) ('0' + digit);
    }
  if (p != end)
    *--p = '.';
  do
    *--p = (char) ('0' + pop_digit (&magnitude));
  while (magnitude != 0);
  if (value < 0)
    *--p = '-';
  g_string_append_len (out, p, end - p);
}

__int128_t
sl_divide_rounded (__int128_t dividend, __int128_t divisor)
{
  return (dividend < 0 ? dividend - divisor / 2 : dividend + divisor / 2) / divisor;
}

SlDecimalResult
sl_decimal_parse_times (const char *text, gsize length, gint64 factor, gint64 *value)
{
  gint64 whole;
  gint64 fraction = 0;
  __int128_t product;
  SlDecimalResult result = sl_decimal_parse (text, length, 0, &whole);
  int scale = 18;

  if (result != SL_DECIMAL_OK)
    return result;
  while (sl_decimal_parse (text, length, scale, &fraction) != SL_DECIMAL_OK)
    scale--;
  product = (__int128_t) fraction * factor;
  for (whole = 1; scale > 0; scale--)
    whole *= 10;
  product = sl_divide_rounded (product, whole);
  *value = (gint64) product;
  return product >= -G_MAXINT64 && product <= G_MAXINT64 ? SL_DECIMAL_OK : SL_DECIMAL_OVERFLOW;
}
