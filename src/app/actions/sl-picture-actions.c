#include "app/actions/sl-actions.h"
#include "app/compare/sl-compare-tab.h"
#include "app/dialogs/sl-export-dialog.h"

/* Of a comparison, that of the first run. */
static SlView *
get_view (SlWindow *window)
{
  SlLinkedTimelines *timelines = sl_compare_tab_get_timelines (window);

  return timelines != NULL ? sl_linked_timelines_get_view (timelines, 0)
                           : sl_window_get_view (window);
}

static SlPictureRequest *
make_request (SlWindow *window)
{
  SlLinkedTimelines *timelines = sl_compare_tab_get_timelines (window);
  SlFigureComparison comparison = timelines != NULL ? sl_linked_timelines_get_comparison (timelines)
                                                    : (SlFigureComparison){ 0 };

  return sl_picture_request_new (get_view (window), timelines != NULL ? &comparison : NULL);
}

static GtkWidget *
get_tab (SlWindow *window)
{
  return adw_tab_page_get_child (adw_tab_view_get_selected_page (sl_window_get_tabs (window)));
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_window_present (
      sl_export_dialog_new (get_tab (window), get_view (window), make_request (window)));
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_picture_request_copy (make_request (window), get_tab (window));
}

void
sl_picture_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "export-picture", .activate = on_export },
    { .name = "copy-picture", .activate = on_copy },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
