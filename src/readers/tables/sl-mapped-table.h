#pragma once

#include "readers/tables/sl-conversion.h"

/* Tables whose columns the user maps to roles. */

/* The row of column names, or NULL if the table starts with its data. */
const SlRow *sl_mapped_table_get_header (const SlTableHead *head);

/* The converter of every format that has propose_columns. Without columns in the options it uses
 * the proposal, and only if the user chose the format. */
void sl_mapped_table_convert (SlConversion *conversion);

/* What one program's export needs beyond its mapping. */
typedef struct
{
  guint context_column; /* each of its values has lanes and counters of its own */
  const SlRow *(*repair) (const SlRow *row, gpointer data); /* valid until the next call */
  gpointer data;
} SlTableQuirks;

void sl_mapped_table_convert_with (SlConversion *conversion, const SlTableQuirks *quirks);

/* The column that @wanted, a name or a number from 1, stands for. @header may be NULL. */
guint sl_mapped_table_find_column (const SlRow *header, const char *wanted);
