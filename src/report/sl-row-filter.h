#pragma once

#include "report/sl-report-table.h"

/* A filter over the rows of a table. Its words are found in any text that the window shows, and its
 * fields are the columns, by id or by title. */
typedef struct _SlRowFilter SlRowFilter;

/* NULL with a mistake. */
SlRowFilter *sl_row_filter_new (SlReportTable *table, const char *text, GError **error);
void sl_row_filter_free (SlRowFilter *filter);
gboolean sl_row_filter_passes (const SlRowFilter *filter, const SlValueList *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SlRowFilter, sl_row_filter_free)
