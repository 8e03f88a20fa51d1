#pragma once

#include "report/sl-report-table.h"

typedef struct
{
  char *filter; /* as sl-row-filter.h takes it */
  guint column; /* G_MAXUINT keeps the order */
  gboolean descending;
} SlRowOrder;

/* The rows of @table that pass, in that order. Ties keep theirs. NULL with a mistake in the
 * filter, or if the job was cancelled. */
SlReportTable *sl_report_table_arrange (SlReportTable *table,
                                        const SlRowOrder *order,
                                        SlJob *job,
                                        GError **error);
