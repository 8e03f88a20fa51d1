#pragma once

#include "report/sl-report-table.h"

typedef struct
{
  char *filter; /* found in any text that the window shows, whatever its case; NULL for all rows */
  guint column; /* G_MAXUINT keeps the order */
  gboolean descending;
} SlRowOrder;

/* The rows of @table that pass, in that order. Ties keep theirs. NULL if the job was cancelled. */
SlReportTable *sl_report_table_arrange (SlReportTable *table, const SlRowOrder *order, SlJob *job);
