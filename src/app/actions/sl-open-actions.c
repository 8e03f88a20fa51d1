#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/widgets/sl-files.h"
#include "views/sl-view-loading.h"

static void
open_files (gpointer window, GListModel *files, gpointer data)
{
  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      sl_window_open (window, file, NULL);
    }
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const char *const patterns[] = {
    "*.json",     "*.jsonl",  "*.gz",         "*.zst",       "*.html",     "*.csv",
    "*.tsv",      "*.trace",  "*.profile",    "*.xz",        "*.bz2",      "*.zip",
    "*.tar",      "*.tgz",    "*.spanlane",   "*.ninja_log", "*.ctrace",   "*.atrace",
    "*.systrace", "*.ftrace", "*.txt",        "*.pftrace",   "*.perfetto", "*.perfetto-trace",
    "*.pb",       "*.proto",  "*.cpuprofile", NULL
  };
  SlTraceTab *tab = sl_window_get_trace_tab (window);
  SlFileChoice choice = { _ ("Open Trace"), GTK_FILE_CHOOSER_ACTION_OPEN, TRUE,
                          .filter_name = _ ("Traces and Tables"), .patterns = patterns };

  if (tab != NULL)
    choice.beside = sl_trace_tab_get_file (tab);
  sl_widget_choose_files (window, &choice, open_files);
}

static void
on_open_example (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri ("resource:///org/spanlane/Spanlane/pipeline.json");

  sl_window_open (window, file, NULL);
}

static void
on_close_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  AdwTabView *tabs = sl_window_get_tabs (window);

  if (adw_tab_view_get_selected_page (tabs) != NULL)
    adw_tab_view_close_page (tabs, adw_tab_view_get_selected_page (tabs));
  else
    gtk_window_close (window);
}

static void
on_located (gpointer tab, GListModel *files, gpointer data)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  sl_trace_tab_locate (tab, file);
}

static void
locate (SlTraceTab *tab)
{
  sl_widget_choose_files (GTK_WIDGET (tab),
                          &(SlFileChoice){ _ ("Locate the Trace"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                           .beside = sl_trace_tab_get_file (tab) },
                          on_located);
}

static void
on_failed (SlTraceTab *tab, const GError *error, GtkWidget *remedy)
{
  gtk_widget_set_visible (remedy, error->domain == SL_VIEW_ERROR);
}

static void
on_tab_added (SlWindow *window, SlTraceTab *tab)
{
  g_signal_connect (tab, "failed", G_CALLBACK (on_failed),
                    sl_trace_tab_add_remedy (tab, _ ("_Locate the Trace…"), locate));
}

void
sl_open_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "open", .activate = on_open },
    { .name = "open-example", .activate = on_open_example },
    { .name = "close-tab", .activate = on_close_tab },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (window, "tab-added", G_CALLBACK (on_tab_added), NULL);
}
