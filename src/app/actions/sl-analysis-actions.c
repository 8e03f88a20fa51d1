#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/build/sl-build-tab.h"
#include "app/build/sl-build-watch.h"
#include "app/compare/sl-compare-dialog.h"
#include "app/widgets/sl-files.h"

static void
open_chosen (gpointer window, GListModel *folders, gpointer data)
{
  g_autoptr (GFile) folder = g_list_model_get_item (folders, 0);

  sl_window_open (window, folder, NULL);
}

static void
on_open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SlFileChoice choice = { .title = _ ("Open Build Folder"),
                          .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER };

  sl_widget_choose_files (window, &choice, open_chosen);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_compare_dialog_present (window);
}

/* Only the loading thread may ask what a file is, so a folder starts out as a file's tab. */
static void
replace_if_folder (SlWindow *window, const GError *error, SlTraceTab *tab)
{
  AdwTabView *tabs = sl_window_get_tabs (window);

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY) ||
      !gtk_widget_is_ancestor (GTK_WIDGET (tab), GTK_WIDGET (tabs)))
    return;
  g_signal_stop_emission_by_name (tab, "failed");
  sl_build_tab_open (window, sl_trace_tab_get_file (tab));
  adw_tab_view_close_page (tabs, adw_tab_view_get_page (tabs, GTK_WIDGET (tab)));
}

static gboolean
reload_timeline (GtkWidget *widget)
{
  SlTraceTab *tab = SL_TRACE_TAB (widget);

  if (sl_trace_tab_is_busy (tab) || sl_trace_tab_is_modified (tab))
    return FALSE;
  sl_trace_tab_reload (tab);
  return TRUE;
}

static void
on_analyze_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SlTraceTab *tab = sl_window_get_trace_tab (window);

  if (tab != NULL)
    sl_build_tab_open (window, sl_trace_tab_get_file (tab));
}

/* A folder's log is named as if the folder were its archive. */
static void
offer_whole_folder (SlTraceTab *tab, SlBanner *banner)
{
  const GPtrArray *parts = sl_trace_get_parts (sl_trace_tab_get_trace (tab));
  const SlPart *log = parts->pdata[0];
  g_autofree char *title = sl_trace_tab_dup_title (tab);
  g_autofree char *name = sl_document_dup_file_name (log->document);
  gboolean is_partial =
      log->n_earlier_runs > 0 && log->document->archive_length > 0 && g_str_equal (name, title);

  sl_banner_show (
      banner,
      is_partial
          ? _ ("This is the folder’s last build, so it has only the files that were compiled in it")
          : NULL);
}

static void
on_tab_added (SlWindow *window, SlTraceTab *tab)
{
  SlBanner *banner = sl_banner_new (_ ("_Analyze All Files"), "win.analyze-folder");

  sl_trace_tab_add_banner (tab, banner);
  sl_build_watch_attach (GTK_WIDGET (tab), sl_trace_tab_get_file (tab), reload_timeline);
  g_signal_connect (tab, "loaded", G_CALLBACK (offer_whole_folder), banner);
  g_signal_connect_object (tab, "failed", G_CALLBACK (replace_if_folder), window,
                           G_CONNECT_SWAPPED);
}

void
sl_analysis_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "open-folder", .activate = on_open_folder },
    { .name = "analyze-folder", .activate = on_analyze_folder },
    { .name = "compare", .activate = on_compare },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (window, "tab-added", G_CALLBACK (on_tab_added), NULL);
}
