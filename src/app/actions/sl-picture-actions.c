#include "app/actions/sl-actions.h"
#include "app/dialogs/sl-export-dialog.h"
#include "app/saving/sl-picture-tasks.h"

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_window_present (sl_export_dialog_new (sl_window_get_trace_tab (window)));
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SlView *view = sl_window_get_view (window);
  g_autofree char *title = sl_figure_dup_default_title (sl_view_get_trace (view));

  sl_picture_request_copy (sl_picture_request_new (view, title), sl_window_get_trace_tab (window));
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
