#pragma once

#include "base/sl-decimal.h"
#include "base/sl-json.h"

/* Numbers as spreadsheets write them: with a decimal point or comma, and digits in groups. */

/* It decides only for numbers such as 1.234 and 1,234. All others speak for themselves. */
typedef enum
{
  SL_MARK_UNKNOWN,
  SL_MARK_POINT,
  SL_MARK_COMMA,
  SL_MARK_LIKELY_POINT, /* 1.234 is a fraction, but 1,234 is in doubt */
} SlDecimalMark;

typedef enum
{
  SL_NUMBER_INVALID,
  SL_NUMBER_OK,
  SL_NUMBER_AMBIGUOUS,
} SlNumberResult;

/* In the plain form that sl_decimal_parse() reads. */
typedef struct
{
  char text[128];
  gsize length;
} SlNumber;

SlNumberResult sl_number_read (SlNumber *number, SlSlice text, SlDecimalMark mark);
gboolean sl_number_is_valid (SlSlice text);

/* The quick way for most times: FALSE unless @text is nothing but 1 to 16 digits. */
static inline gboolean
sl_number_read_digits (SlSlice text, guint64 *value)
{
  if (text.length >= 8 && text.length <= SL_BYTES_WIDTH)
    {
      const guint64 zeros = 0x3030303030303030U;
      guint64 head = sl_load_word (text.data) ^ zeros;
      guint64 tail = sl_load_word (text.data + text.length - 8) ^ zeros;

      *value = sl_decimal_read_digits (text.data, (guint) text.length);
      return ((head | tail | (head + 0x7676767676767676U) | (tail + 0x7676767676767676U)) &
              0x8080808080808080U) == 0;
    }
  *value = 0;
  for (gsize i = 0; i < MIN (text.length, 8); i++)
    if ((guint8) (text.data[i] - '0') <= 9)
      *value = *value * 10 + (guint64) (text.data[i] - '0');
    else
      return FALSE;
  return text.length > 0 && text.length < 8;
}

/* The mark that @text can only have been written with, if there is one. */
SlDecimalMark sl_number_reveal_mark (SlSlice text);

gboolean sl_number_is_whole (const SlNumber *number);

/* Whether it is like 1.75007E+15, which is what a spreadsheet leaves of a long integer. */
gboolean sl_number_looks_rounded (const SlNumber *number);

/* Rewrites forms such as .5 and 007, which JSON does not have. */
void sl_number_make_json (SlNumber *number);

/* Of such a JSON number. null and what is too large are NaN. */
double sl_number_get_value (const char *json);
