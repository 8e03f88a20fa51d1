#include <glib/gi18n.h>

#include "app/desktop/sl-desktop.h"
#include "app/widgets/sl-widgets.h"

static void
ask_first (SlWindow *window, SlTraceTab *tab)
{
  AdwMessageDialog *dialog = sl_message_dialog_new (
      window, _ ("Discard Changes and Reload?"),
      _ ("This trace has changes that are not saved. Reloading drops them."));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "reload",
                                    _ ("_Discard and Reload"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "reload", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "cancel");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response::reload", G_CALLBACK (sl_trace_tab_reload), tab,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SlTraceTab *tab = sl_window_get_trace_tab (window);

  if (sl_trace_tab_is_modified (tab))
    ask_first (window, tab);
  else
    sl_trace_tab_reload (tab);
}

/* Once it is no longer followed, the file counts as finished. */
static void
on_follow (GSimpleAction *action, GVariant *state, gpointer window)
{
  SlTraceTab *tab = sl_window_get_trace_tab (window);

  sl_trace_tab_set_following (tab, g_variant_get_boolean (state));
  if (!g_variant_get_boolean (state) && !sl_trace_tab_is_busy (tab))
    sl_trace_tab_reload (tab);
}

static void
on_focus_changed (SlWindow *window)
{
  if (gtk_window_is_active (GTK_WINDOW (window)) && sl_window_get_trace_tab (window) != NULL)
    sl_file_watch_check (sl_trace_tab_get_watch (sl_window_get_trace_tab (window)));
}

void
sl_reload_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "reload", .activate = on_reload },
    { .name = "follow", .state = "false", .change_state = on_follow },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (window, "notify::is-active", G_CALLBACK (on_focus_changed), NULL);
}
