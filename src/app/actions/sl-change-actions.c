#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/dialogs/sl-combine-dialog.h"
#include "app/dialogs/sl-time-base-dialog.h"
#include "app/widgets/sl-files.h"

static void
on_time_base (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_time_base_dialog_present (sl_window_get_trace_tab (window));
}

static void
on_files_chosen (gpointer tab, GListModel *files, gpointer data)
{
  sl_combine_dialog_present (tab, files);
}

static void
on_add_trace (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SlTraceTab *tab = sl_window_get_trace_tab (window);
  SlFileChoice choice = { _ ("Add to This Trace"), GTK_FILE_CHOOSER_ACTION_OPEN, .multiple = TRUE,
                          .beside = sl_trace_tab_get_file (tab) };

  sl_widget_choose_files (GTK_WIDGET (tab), &choice, on_files_chosen);
}

void
sl_change_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "time-base", .activate = on_time_base },
    { .name = "add-trace", .activate = on_add_trace },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
