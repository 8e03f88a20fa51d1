#include "readers/tables/sl-number.h"

#include <math.h>
#include <string.h>

#define GROUP_SIZE 3
#define SPREADSHEET_MANTISSA_LENGTH 7
#define SPREADSHEET_MIN_EXPONENT 11

typedef struct
{
  const char *next;
  const char *end;
  SlNumber *number;
} Reader;

static gboolean
skip_byte (Reader *self, char byte)
{
  if (self->next == self->end || *self->next != byte)
    return FALSE;
  self->next++;
  return TRUE;
}

static gboolean
skip_text (Reader *self, const char *text)
{
  gsize length = strlen (text);

  if ((gsize) (self->end - self->next) < length || memcmp (self->next, text, length) != 0)
    return FALSE;
  self->next += length;
  return TRUE;
}

static void
put (Reader *self, char byte)
{
  self->number->text[self->number->length++] = byte;
}

static gsize
copy_digits (Reader *self)
{
  const char *start = self->next;
  const char *p = start;

  while (p < self->end && (guint8) (*p - '0') <= 9)
    p++;
  memcpy (self->number->text + self->number->length, start, (gsize) (p - start));
  self->number->length += (gsize) (p - start);
  self->next = p;
  return (gsize) (p - start);
}

static void
copy_sign (Reader *self)
{
  if (skip_byte (self, '-') || skip_text (self, "\u2212"))
    put (self, '-');
  else
    skip_byte (self, '+');
}

static gboolean
skip_group_mark (Reader *self, char decimal_mark)
{
  return skip_byte (self, decimal_mark == '.' ? ',' : '.') || skip_byte (self, ' ') ||
         skip_byte (self, '\'') || skip_text (self, "\u00a0") || skip_text (self, "\u202f") ||
         skip_text (self, "\u2009") || skip_text (self, "\u2019");
}

static gboolean
copy_mantissa (Reader *self, char decimal_mark)
{
  const char *first = self->next;
  gsize n_digits = copy_digits (self);

  if (n_digits > 0 && n_digits <= GROUP_SIZE && *first != '0')
    while (skip_group_mark (self, decimal_mark))
      if (copy_digits (self) != GROUP_SIZE)
        return FALSE;
  if (skip_byte (self, decimal_mark))
    {
      put (self, '.');
      n_digits += copy_digits (self);
    }
  return n_digits > 0;
}

static gboolean
copy_exponent (Reader *self)
{
  if (!skip_byte (self, 'e') && !skip_byte (self, 'E'))
    return TRUE;
  put (self, 'e');
  copy_sign (self);
  return copy_digits (self) > 0;
}

static gboolean
read_with_mark (SlNumber *number, SlSlice text, char decimal_mark)
{
  Reader self = { text.data, text.data + text.length, number };

  number->length = 0;
  if (text.length == 0 || text.length >= sizeof number->text)
    return FALSE;
  copy_sign (&self);
  if (!copy_mantissa (&self, decimal_mark) || !copy_exponent (&self))
    return FALSE;
  number->text[number->length] = '\0';
  return self.next == self.end;
}

SlNumberResult
sl_number_read (SlNumber *number, SlSlice text, SlDecimalMark mark)
{
  char first = mark == SL_MARK_COMMA ? ',' : '.';
  char second = mark == SL_MARK_COMMA ? '.' : ',';
  SlNumber other;

  if (!read_with_mark (number, text, first))
    return read_with_mark (number, text, second) ? SL_NUMBER_OK : SL_NUMBER_INVALID;
  if (mark == SL_MARK_POINT || mark == SL_MARK_COMMA ||
      (mark == SL_MARK_LIKELY_POINT && memchr (text.data, ',', text.length) == NULL))
    return SL_NUMBER_OK;
  return read_with_mark (&other, text, second) && !g_str_equal (number->text, other.text)
             ? SL_NUMBER_AMBIGUOUS
             : SL_NUMBER_OK;
}

gboolean
sl_number_is_valid (SlSlice text)
{
  SlNumber number;

  return sl_number_read (&number, text, SL_MARK_POINT) == SL_NUMBER_OK;
}

SlDecimalMark
sl_number_reveal_mark (SlSlice text)
{
  SlNumber number;
  gboolean with_point = read_with_mark (&number, text, '.');

  if (with_point == read_with_mark (&number, text, ','))
    return SL_MARK_UNKNOWN;
  return with_point ? SL_MARK_POINT : SL_MARK_COMMA;
}

gboolean
sl_number_is_whole (const SlNumber *number)
{
  double value;

  if (strpbrk (number->text, ".e") == NULL)
    return TRUE;
  value = g_ascii_strtod (number->text, NULL);
  return value == floor (value);
}

gboolean
sl_number_looks_rounded (const SlNumber *number)
{
  const char *exponent = memchr (number->text, 'e', number->length);

  return exponent != NULL && exponent - number->text <= SPREADSHEET_MANTISSA_LENGTH &&
         g_ascii_strtoll (exponent + 1, NULL, 10) >= SPREADSHEET_MIN_EXPONENT;
}

void
sl_number_make_json (SlNumber *number)
{
  double value;

  if (sl_json_is_number (number->text, number->length))
    return;
  value = g_ascii_strtod (number->text, NULL);
  g_ascii_dtostr (number->text, sizeof number->text, CLAMP (value, -G_MAXDOUBLE, G_MAXDOUBLE));
  number->length = strlen (number->text);
}

double
sl_number_get_value (const char *json)
{
  double value = g_str_equal (json, "null") ? NAN : g_ascii_strtod (json, NULL);

  return isfinite (value) ? value : NAN;
}
