#pragma once

#include "readers/tables/sl-mapping.h"

/* Tables whose columns the user maps to roles. */

/* The converter of every format that has propose_columns. Without columns in the options it uses
 * those that the names give, if they are enough or the user chose the format. */
void sl_mapped_table_convert (SlConversion *conversion);

void sl_mapped_table_visit_arguments (SlLookup *lookup);

/* What one program's export needs beyond its mapping. */
typedef struct _SlTableQuirks SlTableQuirks;

struct _SlTableQuirks
{
  guint context_column; /* each of its values has lanes and counters of its own */

  /* Optional. It may put a cell's new text into @buffer, and the columns are for it alone. */
  void (*repair) (SlRow *row, const SlTableQuirks *quirks, GString *buffer);
  guint columns[3];
};

void sl_mapped_table_convert_with (SlConversion *conversion, const SlTableQuirks *quirks);
