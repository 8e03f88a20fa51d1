#include "app/actions/sl-actions.h"
#include "app/analysis/sl-slow-page.h"

/* In the tab of a build or a comparison, Search and Save are about the table in front. */

static SlReportView *
get_report (SlWindow *window)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (sl_window_get_tabs (window));
  gpointer child = tab != NULL ? adw_tab_page_get_child (tab) : NULL;

  return SL_IS_SLOW_PAGE (child) ? sl_slow_page_get_report (child) : NULL;
}

SlTableView *
sl_window_reveal_table (SlWindow *window)
{
  SlReportView *report = get_report (window);

  if (report != NULL && !gtk_widget_get_visible (GTK_WIDGET (report)))
    g_object_set (sl_window_get_arrangement (window), "show-panes", TRUE, NULL);
  return report != NULL ? sl_report_view_get_table (report) : NULL;
}

static void
on_export (GSimpleAction *action, GVariant *extension, gpointer window)
{
  SlTableView *table = sl_window_reveal_table (window);

  if (table != NULL)
    sl_table_view_export (table, g_variant_get_string (extension, NULL));
}

static void
update (SlWindow *window)
{
  gboolean has_report = get_report (window) != NULL;
  gboolean is_enabled = has_report || sl_window_get_view (window) != NULL;
  g_autoptr (GMenuModel) menu = has_report
                                    ? sl_table_export_menu_new ("win.export-table")
                                    : g_object_ref (sl_window_get_slot (window, "save_menu"));
  GtkMenuButton *button = sl_window_get_slot (window, "save_button");

  if (has_report || gtk_menu_button_get_menu_model (button) != menu)
    gtk_menu_button_set_menu_model (button, menu);
  gtk_widget_set_sensitive (GTK_WIDGET (button), is_enabled);
  sl_window_enable_action (window, "search", is_enabled);
  sl_window_enable_action (window, "save-as", is_enabled);
  sl_window_enable_action (window, "export-table", has_report);
}

static void
on_content_changed (GtkWidget *page)
{
  if (gtk_widget_get_root (page) != NULL && adw_bin_get_child (ADW_BIN (page)) != NULL)
    update (SL_WINDOW (gtk_widget_get_root (page)));
}

static void
on_tab_attached (AdwTabView *tabs, AdwTabPage *tab)
{
  if (SL_IS_SLOW_PAGE (adw_tab_page_get_child (tab)) &&
      !adw_tab_view_get_is_transferring_page (tabs))
    g_signal_connect (adw_tab_page_get_child (tab), "notify::child",
                      G_CALLBACK (on_content_changed), NULL);
}

void
sl_table_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "export-table", .activate = on_export, .parameter_type = "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (sl_window_get_tabs (window), "page-attached", G_CALLBACK (on_tab_attached),
                    NULL);
  g_signal_connect (window, "page-changed", G_CALLBACK (update), NULL);
}
