#pragma once

#include <adwaita.h>

#include "app/widgets/sl-table.h"
#include "report/sl-report-row.h"

/* A report's table under a bar, to be sorted, filtered, copied and exported.
 *
 * Signals: "row-selected", with the SlReportRow or NULL, also when new rows replace the selected
 * one; "row-activated", with the row; "order-changed" when the user filters or sorts. */
#define SL_TYPE_TABLE_VIEW (sl_table_view_get_type ())
G_DECLARE_FINAL_TYPE (SlTableView, sl_table_view, SL, TABLE_VIEW, GtkBox)

/* With @selects_first, a row is always selected while there is one. */
SlTableView *sl_table_view_new (gboolean selects_first);

/* For more rows than can be arranged by their cells. All its tables are of @kind, and it shows them
 * as they are: on "order-changed", the owner sets one that is filtered and sorted. */
SlTableView *sl_table_view_new_prearranged (const SlTableKind *kind, const char *filter_name);
SlTable *sl_table_view_get_table (SlTableView *view);

/* The filter stays, and so does the order while the columns do. @subject names exported files. */
void sl_table_view_set_table (SlTableView *view, SlReportTable *table, const char *subject);

/* A sentence that heads an exported page, or NULL. */
void sl_table_view_set_summary (SlTableView *view, const char *summary);
const char *sl_table_view_get_summary (SlTableView *view);

/* The label at the start of the bar. */
GtkLabel *sl_table_view_get_caption (SlTableView *view);

/* For more widgets: at either end of the bar, above the table, and beside it. */
void sl_table_view_add_start (SlTableView *view, GtkWidget *widget);
void sl_table_view_add_end (SlTableView *view, GtkWidget *widget);
void sl_table_view_add_above (SlTableView *view, GtkWidget *widget);
void sl_table_view_add_beside (SlTableView *view, GtkWidget *widget);

/* A new reference, or NULL. */
SlReportRow *sl_table_view_dup_selected (SlTableView *view);
void sl_table_view_focus_filter (SlTableView *view);

/* In the filter; @error may be NULL. */
void sl_table_view_show_mistake (SlTableView *view, const GError *error);

/* The rows as they are filtered and sorted, or NULL before they are. */
SlReportTable *sl_table_view_get_shown (SlTableView *view);
const char *sl_table_view_get_filter (SlTableView *view);
const char *sl_table_view_get_subject (SlTableView *view);

/* A menu with an item for each kind of file, for the window's action "export-table". */
GMenuModel *sl_table_export_menu_new (void);
