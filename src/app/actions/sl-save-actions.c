#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/saving/sl-save-task.h"
#include "app/widgets/sl-widgets.h"

static void
on_save_as (GSimpleAction *action, GVariant *extension, gpointer window)
{
  SlSaveRequest request = { .extension = g_intern_string (g_variant_get_string (extension, NULL)) };

  if (sl_window_get_view (window) != NULL)
    sl_save_task_begin (sl_window_get_trace_tab (window), &request);
  else
    g_action_group_activate_action (window, "export-table", g_variant_new_string (".csv"));
}

static void
save_range (SlTraceTab *tab, SlSaveScope scope)
{
  sl_save_task_begin (tab, &(SlSaveRequest){ .extension = ".json", .scope = scope });
}

static void
on_lanes_chosen (SlTraceTab *tab, const char *response)
{
  if (!g_str_equal (response, "cancel"))
    save_range (tab, g_str_equal (response, "all") ? SL_SAVE_RANGE : SL_SAVE_RANGE_OF_SHOWN_LANES);
}

static void
ask_about_lanes (SlWindow *window, guint n_left_out)
{
  AdwMessageDialog *dialog = sl_message_dialog_new (window, _ ("Save Which Lanes?"), NULL);

  adw_message_dialog_format_body (dialog,
                                  ngettext ("%u lane is hidden or filtered out.",
                                            "%u lanes are hidden or filtered out.", n_left_out),
                                  n_left_out);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "all", _ ("_All Lanes"),
                                    "shown", _ ("_Visible Lanes"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "shown", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "shown");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_lanes_chosen),
                           sl_window_get_trace_tab (window), G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_save_range (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  guint n_left_out = sl_view_get_chart (sl_window_get_view (window))->layout.n_left_out;

  if (n_left_out > 0)
    ask_about_lanes (window, n_left_out);
  else
    save_range (sl_window_get_trace_tab (window), SL_SAVE_RANGE);
}

void
sl_save_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "save-as", .activate = on_save_as, .parameter_type = "s" },
    { .name = "save-range", .activate = on_save_range },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
