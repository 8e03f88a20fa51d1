#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/dialogs/sl-combine-dialog.h"
#include "app/dialogs/sl-import-dialog.h"
#include "app/dialogs/sl-merge-dialog.h"
#include "app/widgets/sl-files.h"
#include "base/sl-error.h"

static void
open_with_options (gpointer window, GFile *file, const SlReadOptions *options)
{
  sl_window_open (window, file, options);
}

static void
on_chosen (gpointer window, GListModel *files, gpointer data)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  sl_import_dialog_present (window, file, &(SlReadOptions){ .format = data }, open_with_options);
}

/* The parameter is a format's id, or "any". */
static void
on_import (GSimpleAction *action, GVariant *id, gpointer window)
{
  SlFileChoice choice = { .title = _ ("Import"),
                          .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                          .data = (gpointer) sl_format_find (g_variant_get_string (id, NULL)) };

  sl_widget_choose_files (window, &choice, on_chosen);
}

static void
on_merge (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  sl_merge_dialog_present (sl_window_get_trace_tab (window), NULL);
}

/* The old tab goes first, so that the new one finds its notes. */
static void
replace_tab (gpointer tab, GFile *file, const SlReadOptions *options)
{
  SlWindow *window = SL_WINDOW (gtk_widget_get_root (tab));
  AdwTabView *tabs = sl_window_get_tabs (window);
  g_autoptr (GListModel) waiting = sl_combine_steal_waiting (tab);
  gboolean follows = sl_trace_tab_is_following (tab);

  adw_tab_view_close_page (tabs, adw_tab_view_get_page (tabs, tab));
  tab = sl_window_open (window, file, options);
  sl_trace_tab_set_following (tab, follows);
  if (waiting != NULL)
    sl_combine_when_loaded (tab, waiting);
}

static void
import_again (SlTraceTab *tab)
{
  sl_import_dialog_present (GTK_WIDGET (tab), sl_trace_tab_get_file (tab),
                            sl_trace_tab_get_options (tab), replace_tab);
}

static void
on_change_columns (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  import_again (sl_window_get_trace_tab (window));
}

static void
on_failed (SlTraceTab *tab, const GError *error, GtkWidget *remedy)
{
  gtk_widget_set_visible (remedy, error->domain == SL_ERROR);

  /* Of several files opened at once, only the one in front asks. One that is followed fails at each
   * change, and asks once. */
  if (g_error_matches (error, SL_ERROR, SL_ERROR_AMBIGUOUS) &&
      !(sl_trace_tab_is_following (tab) && g_object_get_data (G_OBJECT (remedy), "has-asked")) &&
      gtk_widget_get_root (remedy) != NULL &&
      tab == sl_window_get_trace_tab (SL_WINDOW (gtk_widget_get_root (remedy))))
    {
      g_object_set_data (G_OBJECT (remedy), "has-asked", remedy);
      import_again (tab);
    }
}

static void
on_tab_added (SlWindow *window, SlTraceTab *tab)
{
  g_signal_connect (tab, "failed", G_CALLBACK (on_failed),
                    sl_trace_tab_add_remedy (tab, _ ("Import with _Options…"), import_again));
}

static void
add_menu_item (GMenu *menu, const char *label, const char *id)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "win.import", "s", id);
  g_menu_append_item (menu, item);
}

static int
compare_titles (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (_ (((const SlFormat *) a)->title), _ (((const SlFormat *) b)->title));
}

static void
fill_menu (GMenu *menu)
{
  g_autoptr (GSList) formats = NULL;

  for (guint i = 0; sl_format_get (i) != NULL; i++)
    formats = g_slist_insert_sorted (formats, (gpointer) sl_format_get (i), compare_titles);
  add_menu_item (menu, _ ("_Any Format…"), "any");
  for (const GSList *link = formats; link != NULL; link = link->next)
    {
      const SlFormat *format = link->data;
      /* Translators: a menu item; %s is the name of a file format. */
      g_autofree char *label = g_strdup_printf (_ ("%s…"), _ (format->title));

      add_menu_item (menu, label, format->id);
    }
}

void
sl_import_actions_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "import", .activate = on_import, .parameter_type = "s" },
    { .name = "add-counters", .activate = on_merge },
    { .name = "change-columns", .activate = on_change_columns },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  fill_menu (sl_window_get_import_menu (window));
  g_signal_connect (window, "tab-added", G_CALLBACK (on_tab_added), NULL);
}
