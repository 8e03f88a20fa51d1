#pragma once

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

/* The mark that @text can only have been written with, if there is one. */
SlDecimalMark sl_number_reveal_mark (SlSlice text);

gboolean sl_number_is_whole (const SlNumber *number);

/* Whether it is like 1.75007E+15, which is what a spreadsheet leaves of a long integer. */
gboolean sl_number_looks_rounded (const SlNumber *number);

/* Rewrites forms such as .5 and 007, which JSON does not have. */
void sl_number_make_json (SlNumber *number);

/* Of such a JSON number. null and what is too large are NaN. */
double sl_number_get_value (const char *json);
