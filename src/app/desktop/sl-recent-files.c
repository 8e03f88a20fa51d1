#include <glib/gi18n.h>

#include "app/build/sl-build-tab.h"
#include "app/desktop/sl-desktop.h"
#include "app/desktop/sl-settings.h"
#include "app/widgets/sl-files.h"
#include "base/sl-strings.h"

#define KEY "recent-files"
#define N_KEPT 10
#define N_ON_WELCOME_PAGE 5

typedef struct
{
  GSettings *settings;
  GMenu *menu;
  GtkWidget *group;
  GtkListBox *list;
} Recent;

static Recent *
get_recent (gpointer window)
{
  return g_object_get_data (window, KEY);
}

static void
recent_free (gpointer data)
{
  Recent *recent = data;

  g_object_unref (recent->settings);
  g_free (recent);
}

/* Takes @file out of the list and, if @keep, puts it first. */
static void
store (SlWindow *window, GFile *file, gboolean keep)
{
  GSettings *settings = get_recent (window)->settings;
  g_auto (GStrv) old = g_settings_get_strv (settings, KEY);
  g_autofree char *uri = g_file_get_uri (file);
  const char *uris[N_KEPT + 1] = { keep ? uri : NULL };
  guint count = keep ? 1 : 0;

  for (guint i = 0; old[i] != NULL && count < N_KEPT; i++)
    if (!g_str_equal (old[i], uri))
      uris[count++] = old[i];
  if (!g_strv_equal (uris, (const char *const *) old))
    g_settings_set_strv (settings, KEY, uris);
}

static void
remember (SlWindow *window, GFile *file)
{
  gboolean history_is_on;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &history_is_on, NULL);
  if (history_is_on && !g_file_has_uri_scheme (file, "resource") && !sl_file_is_descriptor (file))
    store (window, file, TRUE);
}

static void
on_loaded (SlWindow *window, SlTraceTab *tab)
{
  remember (window, sl_trace_tab_get_file (tab));
}

static void
on_page_attached (SlWindow *window, AdwTabPage *page)
{
  GFile *folder = sl_build_tab_get_folder (adw_tab_page_get_child (page));

  if (folder != NULL)
    remember (window, folder);
}

static void
on_failed (SlWindow *window, const GError *error, SlTraceTab *tab)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    store (window, sl_trace_tab_get_file (tab), FALSE);
}

static void
on_tab_added (SlWindow *window, SlTraceTab *tab)
{
  g_signal_connect_object (tab, "loaded", G_CALLBACK (on_loaded), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (tab, "failed", G_CALLBACK (on_failed), window, G_CONNECT_SWAPPED);
}

static char *
describe_folder (GFile *file)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *inside = folder != NULL ? g_file_get_relative_path (home, folder) : NULL;
  g_autofree char *place = inside != NULL ? g_strconcat ("~/", inside, NULL)
                                          : g_file_get_parse_name (folder != NULL ? folder : file);

  return sl_printable (place, -1);
}

/* Most traces have the same few names, so the folder's name goes with it. */
static void
add_menu_item (GMenu *menu, const char *uri, const char *name, const char *folder)
{
  g_autofree char *last = g_path_get_basename (folder);
  g_autofree char *short_name = sl_shorten (name, 48);
  g_autofree char *short_folder = sl_shorten (last, 24);
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GMenuItem) item = NULL;

  g_string_printf (label, "%s — %s", short_name, short_folder);
  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.open-recent", "s", uri);
  g_menu_append_item (menu, item);
}

static void
add_row (GtkListBox *list, const char *uri, const char *name, const char *folder)
{
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *subtitle = g_markup_escape_text (folder, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "title-lines", 1, "subtitle-lines", 1, "activatable", TRUE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-recent");
  gtk_list_box_append (list, row);
}

static void
show_files (SlWindow *window)
{
  const Recent *recent = get_recent (window);
  g_auto (GStrv) uris = g_settings_get_strv (recent->settings, KEY);
  GtkListBoxRow *row;

  g_menu_remove_all (recent->menu);
  while ((row = gtk_list_box_get_row_at_index (recent->list, 0)) != NULL)
    gtk_list_box_remove (recent->list, GTK_WIDGET (row));
  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (uris[i]);
      g_autofree char *base = g_file_get_basename (file);
      g_autofree char *name = sl_printable (base != NULL ? base : uris[i], -1);
      g_autofree char *folder = describe_folder (file);

      add_menu_item (recent->menu, uris[i], name, folder);
      if (i < N_ON_WELCOME_PAGE)
        add_row (recent->list, uris[i], name, folder);
    }
  if (uris[0] != NULL)
    g_menu_append (recent->menu, _ ("C_lear Recent Files"), "win.clear-recent");
  gtk_widget_set_visible (recent->group, uris[0] != NULL);
}

static void
on_open (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  sl_window_open (window, file, NULL);
}

static void
on_clear (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_settings_reset (get_recent (window)->settings, KEY);
}

static GtkWidget *
make_group (GtkListBox *list)
{
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Recent Files"), NULL);

  gtk_list_box_set_selection_mode (list, GTK_SELECTION_NONE);
  gtk_widget_add_css_class (GTK_WIDGET (list), "boxed-list");
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), GTK_WIDGET (list));
  return g_object_new (ADW_TYPE_CLAMP, "maximum-size", 480, "child", group, NULL);
}

static void
stop_following (SlWindow *window)
{
  g_signal_handlers_disconnect_by_data (get_recent (window)->settings, window);
}

void
sl_recent_files_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "open-recent", .activate = on_open, .parameter_type = "s" },
    { .name = "clear-recent", .activate = on_clear },
  };
  Recent *recent = g_new (Recent, 1);

  recent->settings = sl_settings_new ();
  recent->menu = sl_window_get_recent_menu (window);
  recent->list = GTK_LIST_BOX (gtk_list_box_new ());
  recent->group = make_group (recent->list);
  g_object_set_data_full (G_OBJECT (window), KEY, recent, recent_free);
  gtk_box_append (sl_window_get_welcome_box (window), recent->group);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (window, "tab-added", G_CALLBACK (on_tab_added), NULL);
  g_signal_connect_object (sl_window_get_tabs (window), "page-attached",
                           G_CALLBACK (on_page_attached), window, G_CONNECT_SWAPPED);
  g_signal_connect (window, "destroy", G_CALLBACK (stop_following), NULL);
  g_signal_connect_swapped (recent->settings, "changed::" KEY, G_CALLBACK (show_files), window);
  show_files (window);
}
