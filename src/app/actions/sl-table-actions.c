#include "app/actions/sl-actions.h"
#include "app/saving/sl-table-export.h"
#include "app/widgets/sl-widgets.h"

/* In the tab of a build or a comparison, Search and Save are about the table in front. */

SlTableView *
sl_window_reveal_table (SlWindow *window)
{
  SlReportView *report = sl_window_get_report (window);

  if (report != NULL && !gtk_widget_get_visible (GTK_WIDGET (report)))
    g_object_set (sl_window_get_arrangement (window), "show-panes", TRUE, NULL);
  return sl_widget_find_shown (window, SL_TYPE_TABLE_VIEW);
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
