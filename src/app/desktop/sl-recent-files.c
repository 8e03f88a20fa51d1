#include <glib/gi18n.h>

#include "app/build/sl-build-tab.h"
#include "app/desktop/sl-desktop.h"
#include "app/widgets/sl-files.h"
#include "base/sl-strings.h"

#define KEY "recent-files"
#define N_KEPT 10
#define N_ON_WELCOME_PAGE 5

/* The list on the welcome page. It fills the Open menu too. */
G_DECLARE_FINAL_TYPE (SlRecentFiles, sl_recent_files, SL, RECENT_FILES, AdwBin)

struct _SlRecentFiles
{
  AdwBin parent_instance;

  GSettings *settings;
  GMenu *menu;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (SlRecentFiles, sl_recent_files, ADW_TYPE_BIN)

/* Takes @file out of the list and, if @keep, puts it first. */
static void
store (SlRecentFiles *self, GFile *file, gboolean keep)
{
  g_auto (GStrv) old = g_settings_get_strv (self->settings, KEY);
  g_autofree char *uri = g_file_get_uri (file);
  const char *uris[N_KEPT + 1] = { keep ? uri : NULL };
  guint count = keep ? 1 : 0;

  for (guint i = 0; old[i] != NULL && count < N_KEPT; i++)
    if (!g_str_equal (old[i], uri))
      uris[count++] = old[i];
  if (!g_strv_equal (uris, (const char *const *) old))
    g_settings_set_strv (self->settings, KEY, uris);
}

static void
remember (SlRecentFiles *self, GFile *file)
{
  gboolean history_is_on;

  g_object_get (gtk_settings_get_default (), "gtk-recent-files-enabled", &history_is_on, NULL);
  if (history_is_on && !g_file_has_uri_scheme (file, "resource") && !sl_file_is_descriptor (file))
    store (self, file, TRUE);
}

static void
on_loaded (SlRecentFiles *self, SlTraceTab *tab)
{
  remember (self, sl_trace_tab_get_file (tab));
}

static void
on_page_attached (SlRecentFiles *self, AdwTabPage *page)
{
  GFile *folder = sl_build_tab_get_folder (adw_tab_page_get_child (page));

  if (folder != NULL)
    remember (self, folder);
}

static void
on_failed (SlRecentFiles *self, const GError *error, SlTraceTab *tab)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    store (self, sl_trace_tab_get_file (tab), FALSE);
}

static void
on_tab_added (SlRecentFiles *self, SlTraceTab *tab)
{
  g_signal_connect_object (tab, "loaded", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tab, "saved", G_CALLBACK (remember), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (tab, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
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
show_files (SlRecentFiles *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (self->settings, KEY);
  GtkListBoxRow *row;

  g_menu_remove_all (self->menu);
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (uris[i]);
      g_autofree char *base = g_file_get_basename (file);
      g_autofree char *name = sl_printable (base != NULL ? base : uris[i], -1);
      g_autofree char *folder = describe_folder (file);

      add_menu_item (self->menu, uris[i], name, folder);
      if (i < N_ON_WELCOME_PAGE)
        add_row (self->list, uris[i], name, folder);
    }
  if (uris[0] != NULL)
    g_menu_append (self->menu, _ ("C_lear Recent Files"), "win.clear-recent");
  gtk_widget_set_visible (GTK_WIDGET (self), uris[0] != NULL);
}

static void
on_open (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  sl_window_open (window, file, NULL);
}

static void
clear (SlRecentFiles *self)
{
  g_settings_reset (self->settings, KEY);
}

static void
sl_recent_files_dispose (GObject *object)
{
  g_clear_object (&SL_RECENT_FILES (object)->settings);
  G_OBJECT_CLASS (sl_recent_files_parent_class)->dispose (object);
}

static void
sl_recent_files_class_init (SlRecentFilesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = sl_recent_files_dispose;
}

static void
sl_recent_files_init (SlRecentFiles *self)
{
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Recent Files"), NULL);

  self->settings = g_settings_new (APP_ID);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  adw_preferences_group_add (group, GTK_WIDGET (self->list));
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (ADW_TYPE_CLAMP, "maximum-size", 480, "child", group, NULL));
  g_signal_connect_object (self->settings, "changed::" KEY, G_CALLBACK (show_files), self,
                           G_CONNECT_SWAPPED);
}

void
sl_recent_files_attach (SlWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "open-recent", .activate = on_open, .parameter_type = "s" },
    { .name = "clear-recent" },
  };
  SlRecentFiles *self = g_object_new (sl_recent_files_get_type (), NULL);

  self->menu = sl_window_get_recent_menu (window);
  gtk_box_append (sl_window_get_welcome_box (window), GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (g_action_map_lookup_action (G_ACTION_MAP (window), "clear-recent"),
                           "activate", G_CALLBACK (clear), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "tab-added", G_CALLBACK (on_tab_added), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (sl_window_get_tabs (window), "page-attached",
                           G_CALLBACK (on_page_attached), self, G_CONNECT_SWAPPED);
  show_files (self);
}
