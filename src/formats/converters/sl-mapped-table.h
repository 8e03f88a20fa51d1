#pragma once

#include "formats/sl-conversion.h"

/* Tables whose columns the user maps to roles. */

/* The row of column names, or NULL if the table starts with its data. */
const SlRow *sl_mapped_table_get_header (const SlTableHead *head);

/* The converter of every format that has propose_columns. Without columns in the options it uses
 * the proposal, and only if the user chose the format. */
void sl_mapped_table_convert (SlConversion *conversion);

/* The column that @wanted, a name or a number from 1, stands for. @header may be NULL. */
guint sl_mapped_table_find_column (const SlRow *header, const char *wanted);
