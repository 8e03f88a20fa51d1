#pragma once

#include "app/tabs/sl-trace-tab.h"

/* The window: a header bar and tabs, or a welcome page. It knows none of the features that
 * sl_application_add_window() attaches to it.
 *
 * Signals: "tab-added", with the SlTraceTab; "tab-changed" when another tab is chosen or the
 * current one changes. */
#define SL_TYPE_WINDOW (sl_window_get_type ())
G_DECLARE_FINAL_TYPE (SlWindow, sl_window, SL, WINDOW, AdwApplicationWindow)

SlWindow *sl_window_new (GtkApplication *application);

/* Brings the title and the actions up to date with the current tab. */
void sl_window_refresh (SlWindow *window);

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

/* Adds actions, with the window as their data, that are enabled while the current tab has a trace.
 */
void sl_window_add_trace_actions (SlWindow *window, const GActionEntry *entries, gsize n_entries);
void sl_window_enable_action (SlWindow *window, const char *name, gboolean enabled);

/* @accelerator may be several, separated by spaces. */
void sl_window_set_accelerator (SlWindow *window,
                                const char *detailed_action,
                                const char *accelerator);
void sl_window_add_toast (SlWindow *window, AdwToast *toast);

/* The places that features fill: "recent_menu" and "import_menu" are GMenu sections, "welcome_box"
 * is a GtkBox, "overlay" is a GtkOverlay over the whole window, and "save_button" is a
 * GtkMenuButton whose usual menu is "save_menu". */
gpointer sl_window_get_slot (SlWindow *window, const char *name);
