#pragma once

#include "readers/sl-read-options.h"
#include "readers/tables/sl-row.h"

/* What the usual names of columns mean. */

/* The column of @header that suits each role, or SL_NO_COLUMN. */
void sl_column_names_propose (const SlRow *header, guint columns[SL_N_ROLES]);

/* How clearly @row names columns, by the usual names and those in @options. 0 if it does not. */
guint sl_column_names_rate (const SlRow *row, const SlReadOptions *options);
