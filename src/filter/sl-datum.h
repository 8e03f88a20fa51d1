#pragma once

#include <glib.h>

/* A value whose type is known only from the data: an argument, or a cell of a query. */

typedef enum
{
  SL_DATUM_NONE,
  SL_DATUM_INTEGER,
  SL_DATUM_REAL, /* also an integer beyond 64 bits, whose text keeps its digits */
  SL_DATUM_TEXT,
  SL_DATUM_JSON, /* true, false, a list or an object */
} SlDatumKind;

/* A number may lack its text. */
typedef struct
{
  SlDatumKind kind;
  union
  {
    gint64 integer;
    double real;
  };
  const char *text;
} SlDatum;

#define SL_NO_DATUM ((SlDatum){ .kind = SL_DATUM_NONE })

static inline SlDatum
sl_datum_of_integer (gint64 integer)
{
  return (SlDatum){ SL_DATUM_INTEGER, .integer = integer };
}

/* Nothing if @text is NULL. */
static inline SlDatum
sl_datum_of_text (const char *text)
{
  return (SlDatum){ text != NULL ? SL_DATUM_TEXT : SL_DATUM_NONE, .text = text };
}

static inline gboolean
sl_datum_is_number (SlDatum datum)
{
  return datum.kind == SL_DATUM_INTEGER || datum.kind == SL_DATUM_REAL;
}

/* A number if @text is one in JSON, and else that text. 7.0 is the integer 7. */
SlDatum sl_datum_parse (const char *text);

/* Nothing comes first, then numbers, then the rest in natural order. */
int sl_datum_compare (SlDatum one, SlDatum other);

/* The first appends nothing for nothing, and the second null. */
void sl_datum_write_text (SlDatum datum, GString *out);
void sl_datum_write_json (SlDatum datum, GString *out);
