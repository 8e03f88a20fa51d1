#include "app/actions/sl-actions.h"
#include "app/saving/sl-table-export.h"

/* In the tab of a build or a comparison, Search and Save are about the table in front. */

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
  SlReportView *report = sl_window_get_report (window);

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

void
sl_table_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "export-table", .activate = on_export, .parameter_type = "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
