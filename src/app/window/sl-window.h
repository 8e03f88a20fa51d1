#pragma once

#include "app/tabs/sl-report-tab.h"
#include "app/tabs/sl-trace-tab.h"

/* The window: a header bar and tabs, or a welcome page. It knows none of the features that
 * sl_application_add_window() attaches to it.
 *
 * Signals: "tab-added", with the SlTraceTab; "tab-changed" when another tab is chosen or the
 * current one changes, if only in its range. */
#define SL_TYPE_WINDOW (sl_window_get_type ())
G_DECLARE_FINAL_TYPE (SlWindow, sl_window, SL, WINDOW, AdwApplicationWindow)

SlWindow *sl_window_new (GtkApplication *application);

/* The one way in for files: it opens a tab or, without @options, goes to the one that has the file.
 */
SlTraceTab *sl_window_open (SlWindow *window, GFile *file, const SlReadOptions *options);

/* For tabs that are not an SlTraceTab. The tab's title heads the window. */
AdwTabPage *sl_window_add_tab (SlWindow *window, GtkWidget *child, const char *title);
AdwTabView *sl_window_get_tabs (SlWindow *window);
SlArrangement *sl_window_get_arrangement (SlWindow *window);

/* NULL unless the current tab is an SlTraceTab; for the view, one that is loaded. */
SlTraceTab *sl_window_get_trace_tab (SlWindow *window);
SlView *sl_window_get_view (SlWindow *window);

/* NULL unless the current tab is an SlReportTab that has one. */
SlReportView *sl_window_get_report (SlWindow *window);

void sl_window_add_toast (SlWindow *window, AdwToast *toast);

/* The places that features fill. The overlay covers the whole window. */
GMenu *sl_window_get_recent_menu (SlWindow *window);
GMenu *sl_window_get_import_menu (SlWindow *window);
GtkBox *sl_window_get_welcome_box (SlWindow *window);
GtkOverlay *sl_window_get_overlay (SlWindow *window);
