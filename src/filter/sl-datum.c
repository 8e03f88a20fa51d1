#include "filter/sl-datum.h"

#include <math.h>

#include "base/sl-decimal.h"
#include "base/sl-json.h"
#include "base/sl-sort.h"
#include "base/sl-strings.h"

#define LARGEST_EXACT_REAL 0x1p53

static gboolean
is_all_digits (const char *text)
{
  return text != NULL && text[strspn (text, "-0123456789")] == '\0';
}

SlDatum
sl_datum_parse (const char *text)
{
  SlDatum self = { SL_DATUM_INTEGER, .text = text };
  gsize length = strlen (text);
  double real;

  if (!sl_json_is_number (text, length))
    return sl_datum_of_text (text);
  if (is_all_digits (text) && sl_decimal_parse (text, length, 0, &self.integer) == SL_DECIMAL_OK)
    return self;
  real = g_ascii_strtod (text, NULL);
  if (fabs (real) < LARGEST_EXACT_REAL && real == floor (real))
    return sl_datum_of_integer ((gint64) real);
  return (SlDatum){ SL_DATUM_REAL, .real = real,
                    .text = is_all_digits (text) || !isfinite (real) ? text : NULL };
}

static long double
get_number (SlDatum self)
{
  return self.kind == SL_DATUM_INTEGER ? (long double) self.integer : (long double) self.real;
}

static int
compare_numbers (SlDatum one, SlDatum other)
{
  int order = SL_COMPARE (get_number (one), get_number (other));

  if (order != 0 || one.kind != SL_DATUM_REAL || !is_all_digits (one.text) ||
      !is_all_digits (other.text))
    return order;
  return one.real < 0 ? sl_natural_compare (other.text, one.text)
                      : sl_natural_compare (one.text, other.text);
}

int
sl_datum_compare (SlDatum one, SlDatum other)
{
  if (sl_datum_is_number (one) && sl_datum_is_number (other))
    return compare_numbers (one, other);
  if (one.kind != other.kind || one.kind == SL_DATUM_NONE)
    return SL_COMPARE (one.kind, other.kind);
  return sl_natural_compare (one.text, other.text);
}

void
sl_datum_write_text (SlDatum self, GString *out)
{
  if (self.kind == SL_DATUM_INTEGER)
    sl_decimal_write (out, self.integer, 0);
  else if (self.text != NULL)
    g_string_append (out, self.text);
  else if (self.kind == SL_DATUM_REAL && isinf (self.real))
    g_string_append (out, self.real > 0 ? "1e999" : "-1e999");
  else if (self.kind == SL_DATUM_REAL)
    sl_json_write_double (out, self.real);
}

void
sl_datum_write_json (SlDatum self, GString *out)
{
  if (self.kind == SL_DATUM_NONE)
    g_string_append (out, "null");
  else if (self.kind == SL_DATUM_TEXT)
    sl_json_write_string (out, self.text, -1);
  else
    sl_datum_write_text (self, out);
}
