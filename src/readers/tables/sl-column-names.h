#pragma once

#include "readers/sl-read-options.h"
#include "readers/tables/sl-row.h"

/* What the usual names of columns mean. */

/* The column of @header that suits each role, or SL_NO_COLUMN. */
void sl_column_names_propose (const SlRow *header, guint columns[SL_N_ROLES]);

/* Whether @name suits @role, though another column's may suit it better. */
gboolean sl_column_name_suits (SlSlice name, SlRole role);

/* Whether it only says "date". */
gboolean sl_column_name_counts_months (SlSlice name); /* or years */
gboolean sl_column_name_is_day (SlSlice name);

/* As in "Start (ms)", "start_ns", "durationUs" or "Hours". SL_UNIT_AUTO if it names none. */
SlUnit sl_column_name_get_unit (SlSlice name);

/* How clearly @row names columns, by the usual names and those in @options. 0 if it does not. */
guint sl_column_names_rate (const SlRow *row, const SlReadOptions *options);
