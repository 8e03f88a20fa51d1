#pragma once

#include <gtk/gtk.h>

#include "report/sl-report-table.h"

/* How a table leaves the window. @widget is the one that shows it. */

/* Asks for a file named after @subject, and writes CSV, JSON or HTML, as @extension says. */
void sl_table_export (gpointer widget,
                      SlReportTable *table,
                      const char *subject,
                      const char *extension);

/* Copies one row or, with G_MAXUINT, all under their titles. @slot is @widget's, for the task. */
void sl_table_copy (SlJob **slot, gpointer widget, SlReportTable *table, guint row);
