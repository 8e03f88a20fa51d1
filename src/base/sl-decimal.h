#pragma once

#include "base/sl-bytes.h"

typedef enum
{
  SL_DECIMAL_OK,
  SL_DECIMAL_INVALID,
  SL_DECIMAL_OVERFLOW,
} SlDecimalResult;

/* Reads an integer, fraction or exponent form from its digits, times ten to the @scale, rounded to
 * the nearest integer with halves away from zero. No double is involved and the locale is ignored.
 */
SlDecimalResult sl_decimal_parse (const char *text, gsize length, int scale, gint64 *value);

/* The same times any @factor, from the first 18 or 19 digits. */
SlDecimalResult sl_decimal_parse_times (const char *text,
                                        gsize length,
                                        gint64 factor,
                                        gint64 *value);

/* Appends @value divided by ten to the @scale, exactly and without trailing zeros. */
void sl_decimal_write (GString *out, __int128_t value, guint scale);

/* @dividend over a positive @divisor, with halves away from zero. */
__int128_t sl_divide_rounded (__int128_t dividend, __int128_t divisor);

/* The value of @count digits, from 1 to 8, where eight bytes can be read. */
static inline guint64
sl_decimal_read_word (const char *p, guint count)
{
  guint64 word = (sl_load_word (p) << (8 * (8 - count))) & 0x0f0f0f0f0f0f0f0fU;

  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ffU;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffffU;
  return (word * 10000 + (word >> 32)) & 0xffffffffU;
}

/* The value of @count digits, from 1 to 16. */
static inline guint64
sl_decimal_read_digits (const char *p, guint count)
{
  if (count <= 8)
    return sl_decimal_read_word (p, count);
  return sl_decimal_read_word (p, count - 8) * 100000000 + sl_decimal_read_word (p + count - 8, 8);
}

/* As sl_decimal_parse(), and much faster on plain numbers. 16 bytes after the text must be
 * readable. */
G_ALWAYS_INLINE static inline SlDecimalResult
sl_decimal_parse_padded (const char *text, gsize length, guint scale, gint64 *value)
{
  static const gint64 powers[] = { 1, 10, 100, 1000, 10000, 100000, 1000000 };
  guint whole = (guint) __builtin_ctz (~sl_bytes_digits (text));
  guint fraction = 0;
  guint kept;
  gint64 rest = 0;

  if (whole < length && text[whole] == '.')
    fraction = (guint) __builtin_ctz (~sl_bytes_digits (text + whole + 1));
  if (G_UNLIKELY (whole == 0 || whole + (fraction > 0) + fraction != length ||
                  scale >= G_N_ELEMENTS (powers)))
    return sl_decimal_parse (text, length, (int) scale, value);

  kept = MIN (fraction, scale);
  if (kept > 0)
    rest = (gint64) sl_decimal_read_word (text + whole + 1, kept) * powers[scale - kept];
  if (fraction > scale)
    rest += text[whole + 1 + scale] >= '5';
  if (__builtin_mul_overflow (sl_decimal_read_digits (text, whole), powers[scale], value) ||
      __builtin_add_overflow (*value, rest, value))
    return SL_DECIMAL_OVERFLOW;
  return SL_DECIMAL_OK;
}
