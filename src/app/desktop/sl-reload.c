#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/desktop/sl-file-watch.h"
#include "app/widgets/sl-widgets.h"

static void
reload (SlPage *page)
{
  if (!sl_page_is_busy (page))
    sl_file_watch_accept (page);
  sl_page_reload (page);
}

static void
ask_first (SlWindow *window, SlPage *page)
{
  AdwMessageDialog *dialog = sl_message_dialog_new (
      window, _ ("Discard Changes and Reload?"),
      _ ("This trace has changes that are not saved. Reloading drops them."));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "reload",
                                    _ ("_Discard and Reload"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "reload", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response::reload", G_CALLBACK (reload), page,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SlPage *page = sl_window_get_page (window);

  if (sl_page_is_modified (page))
    ask_first (window, page);
  else
    reload (page);
}

static void
on_page_added (SlWindow *window, SlPage *page)
{
  sl_file_watch_start (page);
}

static void
on_page_changed (SlWindow *window)
{
  SlPage *page = sl_window_get_page (window);

  sl_window_enable_action (window, "reload", page != NULL && !sl_page_is_loading (page));
}

static void
on_focus_changed (SlWindow *window)
{
  if (gtk_window_is_active (GTK_WINDOW (window)) && sl_window_get_page (window) != NULL)
    sl_file_watch_check (sl_window_get_page (window));
}

void
sl_reload_attach (SlWindow *window)
{
  static const GActionEntry entry = { .name = "reload", .activate = on_reload };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
  sl_window_set_accelerator (window, "win.reload", "<Control>r F5");
  g_signal_connect (window, "page-added", G_CALLBACK (on_page_added), NULL);
  g_signal_connect (window, "page-changed", G_CALLBACK (on_page_changed), NULL);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (on_focus_changed), NULL);
}
