#include "report/sl-value.h"

#include <math.h>

#include "base/sl-decimal.h"
#include "base/sl-strings.h"
#include "report/sl-figures.h"

#define SHARE_DIGITS 6
#define SHARE_FACTOR 1000000

SlValue *
sl_value_list_add (SlValueList *self)
{
  g_assert (self->length < SL_MAX_COLUMNS);
  self->values[self->length] = (SlValue){ 0 };
  return &self->values[self->length++];
}

void
sl_value_list_add_amount (SlValueList *self, SlTimeSum amount)
{
  sl_value_list_add (self)->amount = amount;
}

void
sl_value_list_add_share (SlValueList *self, SlTimeSum part, SlTimeSum whole)
{
  *sl_value_list_add (self) = (SlValue){ .amount = part, .whole = whole };
}

void
sl_value_list_add_lane (SlValueList *self, SlThread *lane)
{
  sl_value_list_add (self)->lane = lane;
}

void
sl_value_list_add_text (SlValueList *self, const char *text)
{
  sl_value_list_add (self)->text = text;
}

void
sl_value_list_take_text (SlValueList *self, char *text)
{
  if (self->owned == NULL)
    self->owned = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->owned, text);
  sl_value_list_add_text (self, text);
}

void
sl_value_list_clear (SlValueList *self)
{
  self->length = 0;
  g_clear_pointer (&self->owned, g_ptr_array_unref);
}

static char *
format_number (double number)
{
  const char *format = fabs (number) >= 1e6 && fabs (number) < 1e15 ? "%.0f" : "%.6g";
  GString *out = g_string_new (NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  sl_append_localized (out, g_ascii_formatd (digits, sizeof digits, format, number));
  return g_string_free (out, FALSE);
}

static char *
format_datum (SlDatum datum)
{
  GString *out = g_string_new (datum.kind == SL_DATUM_NONE ? "–" : "");

  sl_datum_write_text (datum, out);
  return g_string_free (out, FALSE);
}

char *
sl_value_format (const SlValue *value, SlValueType type, SlTimeContext times)
{
  if (value->is_absent)
    return g_strdup ("–");
  switch (type)
    {
    case SL_VALUE_LANE:
      return sl_thread_dup_title (value->lane);
    case SL_VALUE_COUNT:
      return sl_format_count ((guint64) value->amount);
    case SL_VALUE_SIZE:
      return g_format_size ((guint64) value->amount);
    case SL_VALUE_DURATION:
      return sl_time_format_cell (times.axis, value->amount);
    case SL_VALUE_MOMENT:
      return times.trace != NULL ? sl_format_moment (times.trace, (gint64) value->amount)
                                 : sl_time_format_exact (times.axis, value->amount);
    case SL_VALUE_CHANGE:
      return sl_format_change (times.axis, value->amount);
    case SL_VALUE_COUNT_CHANGE:
      return sl_format_count_change (value->amount);
    case SL_VALUE_SHARE:
      return sl_format_share (value->amount, value->whole);
    case SL_VALUE_NUMBER:
      return format_number (value->number);
    case SL_VALUE_DATUM:
    case SL_VALUE_NUMERIC_DATUM:
      return format_datum (value->datum);
    default:
      return g_strdup (value->text);
    }
}

void
sl_value_write_figure (const SlValue *value, SlValueType type, SlAxis axis, GString *out)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (type == SL_VALUE_COUNT || type == SL_VALUE_COUNT_CHANGE || type == SL_VALUE_SIZE)
    sl_decimal_write (out, value->amount, 0);
  else if (type == SL_VALUE_SHARE)
    sl_decimal_write (
        out, value->whole > 0 ? sl_divide_rounded (value->amount * SHARE_FACTOR, value->whole) : 0,
        SHARE_DIGITS);
  else if (type == SL_VALUE_NUMBER)
    g_string_append (out, g_ascii_formatd (digits, sizeof digits, "%.15g", value->number));
  else
    sl_time_write (out, axis, value->amount);
}
