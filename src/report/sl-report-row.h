#pragma once

#include "report/sl-report-table.h"

/* One row of a table, which it holds. */
#define SL_TYPE_REPORT_ROW (sl_report_row_get_type ())
G_DECLARE_FINAL_TYPE (SlReportRow, sl_report_row, SL, REPORT_ROW, GObject)

SlReportRow *sl_report_row_new (SlReportTable *table, guint position);
SlReportTable *sl_report_row_get_table (SlReportRow *row);
guint sl_report_row_get_position (SlReportRow *row);

/* NULL if the table has no such column. */
const SlValue *sl_report_row_get_value (SlReportRow *row, const char *column_id);

/* For people. */
char *sl_report_row_dup_cell (SlReportRow *row, guint column);

/* NULL unless the cell shows a short form. */
char *sl_report_row_dup_tip (SlReportRow *row, guint column);
