#include "app/actions/sl-actions.h"
#include "app/saving/sl-table-export.h"
#include "app/tabs/sl-report-tab.h"

/* In the tab of a build or a comparison, Search and Save are about the table in front. */

static SlReportView *
get_report (SlWindow *window)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (sl_window_get_tabs (window));
  gpointer child = page != NULL ? adw_tab_page_get_child (page) : NULL;

  return SL_IS_REPORT_TAB (child) ? sl_report_tab_get_report (child) : NULL;
}

static SlTableView *
find_table (GtkWidget *widget)
{
  SlTableView *found = SL_IS_TABLE_VIEW (widget) ? SL_TABLE_VIEW (widget) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); found == NULL && child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      found = find_table (child);
  return found;
}

SlTableView *
sl_window_reveal_table (SlWindow *window)
{
  SlReportView *report = get_report (window);

  if (report != NULL && !gtk_widget_get_visible (GTK_WIDGET (report)))
    g_object_set (sl_window_get_arrangement (window), "show-panes", TRUE, NULL);
  return find_table (GTK_WIDGET (window));
}

static void
on_export (GSimpleAction *action, GVariant *extension, gpointer window)
{
  SlTableView *table = sl_window_reveal_table (window);

  if (table != NULL)
    sl_table_export (table, g_variant_get_string (extension, NULL));
}

static void
update (SlWindow *window)
{
  gboolean has_report = get_report (window) != NULL;
  gboolean is_enabled = has_report || sl_window_get_view (window) != NULL;
  g_autoptr (GMenuModel) menu = has_report
                                    ? sl_table_export_menu_new ()
                                    : g_object_ref (sl_window_get_slot (window, "save_menu"));
  GtkMenuButton *button = sl_window_get_slot (window, "save_button");

  if (has_report || gtk_menu_button_get_menu_model (button) != menu)
    gtk_menu_button_set_menu_model (button, menu);
  gtk_widget_set_sensitive (GTK_WIDGET (button), is_enabled);
  sl_window_enable_action (window, "search", is_enabled);
  sl_window_enable_action (window, "save-as", is_enabled);
  sl_window_enable_action (window, "export-table", is_enabled);
}

static void
on_content_changed (GtkWidget *tab)
{
  if (gtk_widget_get_root (tab) != NULL && adw_bin_get_child (ADW_BIN (tab)) != NULL)
    update (SL_WINDOW (gtk_widget_get_root (tab)));
}

static void
on_tab_attached (AdwTabView *tabs, AdwTabPage *page)
{
  if (SL_IS_REPORT_TAB (adw_tab_page_get_child (page)) &&
      !adw_tab_view_get_is_transferring_page (tabs))
    g_signal_connect (adw_tab_page_get_child (page), "notify::child",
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
  g_signal_connect (window, "tab-changed", G_CALLBACK (update), NULL);
}
