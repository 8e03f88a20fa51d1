#include "app/sl-application.h"

#include <glib/gi18n.h>

#include "app/actions/sl-actions.h"
#include "app/desktop/sl-desktop.h"
#include "app/desktop/sl-settings.h"
#include "app/dialogs/sl-combine-dialog.h"
#include "app/widgets/sl-files.h"
#include "views/sl-remembered.h"

/* Options, and the hints by which they reach a running Spanlane. */
#define FOLLOW "follow"
#define COMBINE "combine"

struct _SlApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (SlApplication, sl_application, ADW_TYPE_APPLICATION)

SlWindow *
sl_application_add_window (GtkApplication *application)
{
  SlWindow *window = sl_window_new (application);

  sl_drop_attach (window);
  sl_help_attach (window);
  sl_shortcuts_attach (window);
  sl_analysis_actions_attach (window);
  sl_open_actions_attach (window);
  sl_import_actions_attach (window);
  sl_picture_actions_attach (window);
  sl_view_actions_attach (window);
  sl_save_actions_attach (window);
  sl_table_actions_attach (window);
  sl_query_actions_attach (window);
  sl_change_actions_attach (window);
  sl_close_guard_attach (window);
  sl_recent_files_attach (window);
  sl_reload_attach (window);
  sl_open_elsewhere_attach (window);
  sl_action_states_attach (window);
  return window;
}

static SlWindow *
present_window (GApplication *application)
{
  GList *windows = gtk_application_get_windows (GTK_APPLICATION (application));
  SlWindow *window;

  while (windows != NULL && !SL_IS_WINDOW (windows->data))
    windows = windows->next;
  window =
      windows != NULL ? windows->data : sl_application_add_window (GTK_APPLICATION (application));
  if (windows == NULL)
    sl_settings_remember_window (window);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
apply_style (GSettings *settings)
{
  g_autofree char *style = g_settings_get_string (settings, "style");
  AdwColorScheme scheme =
      g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT : ADW_COLOR_SCHEME_DEFAULT;

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (style, "dark") ? ADW_COLOR_SCHEME_FORCE_DARK
                                                                  : scheme);
}

static void
sl_application_startup (GApplication *application)
{
  SlApplication *self = SL_APPLICATION (application);
  g_autoptr (GAction) style = NULL;

  G_APPLICATION_CLASS (sl_application_parent_class)->startup (application);
  gtk_window_set_default_icon_name (APP_ID);
  self->settings = g_settings_new (APP_ID);
  style = g_settings_create_action (self->settings, "style");
  g_action_map_add_action (G_ACTION_MAP (self), style);
  g_signal_connect (self->settings, "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (self->settings);
}

static void
sl_application_activate (GApplication *application)
{
  present_window (application);
}

static void
open_combined (SlWindow *window, GFile **files, int n_files)
{
  g_autoptr (GListStore) others = g_list_store_new (G_TYPE_FILE);

  g_list_store_splice (others, 0, 0, (gpointer *) files + 1, (guint) n_files - 1);
  sl_combine_when_loaded (sl_window_open (window, files[0], NULL), G_LIST_MODEL (others));
}

static void
sl_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  SlWindow *window = present_window (application);

  if (g_str_equal (hint, COMBINE) && n_files > 1)
    {
      open_combined (window, files, n_files);
      return;
    }
  for (int i = 0; i < n_files; i++)
    {
      SlTraceTab *tab = sl_window_open (window, files[i], NULL);

      if (g_str_equal (hint, FOLLOW) && !sl_trace_tab_is_modified (tab) &&
          !sl_file_is_descriptor (files[i]))
        sl_trace_tab_set_following (tab, TRUE);
    }
}

static gboolean
names_a_descriptor (char **arguments)
{
  for (; *arguments != NULL; arguments++)
    {
      g_autoptr (GFile) file = g_file_new_for_commandline_arg (*arguments);

      if (sl_file_is_descriptor (file))
        return TRUE;
    }
  return FALSE;
}

/* A running Spanlane cannot read this process's pipes, so they get a window of their own. */
static gboolean
sl_application_local_command_line (GApplication *application, char ***arguments, int *status)
{
  if (names_a_descriptor (*arguments))
    g_application_set_flags (application,
                             g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
  return G_APPLICATION_CLASS (sl_application_parent_class)
      ->local_command_line (application, arguments, status);
}

static int
sl_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean follows = g_variant_dict_contains (options, FOLLOW);
  gboolean combines = g_variant_dict_contains (options, COMBINE);
  g_autofree const char **paths = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("spanlane %s\n", PACKAGE_VERSION);
      return 0;
    }
  if (follows && combines)
    {
      g_printerr ("spanlane: %s\n", _ ("--follow and --combine do not go together"));
      return 2;
    }
  if (!g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &paths) ||
      !g_application_register (application, NULL, NULL))
    return -1;
  for (gsize i = 0; paths[i] != NULL; i++)
    g_ptr_array_add (files, g_file_new_for_commandline_arg (paths[i]));
  g_application_open (application, (GFile **) files->pdata, (int) files->len,
                      follows    ? FOLLOW
                      : combines ? COMBINE
                                 : "");
  return -1;
}

/* Abandoned work is cancelled, but its threads must be done with the data before the process ends.
 */
static void
sl_application_shutdown (GApplication *application)
{
  gint64 deadline = g_get_monotonic_time () + 2 * G_TIME_SPAN_SECOND;

  while (sl_task_count_running () > 0 && g_get_monotonic_time () < deadline)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (G_TIME_SPAN_MILLISECOND);
  sl_remembered_flush ();
  g_clear_object (&SL_APPLICATION (application)->settings);
  G_APPLICATION_CLASS (sl_application_parent_class)->shutdown (application);
}

static void
sl_application_class_init (SlApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = sl_application_startup;
  application_class->activate = sl_application_activate;
  application_class->open = sl_application_open;
  application_class->local_command_line = sl_application_local_command_line;
  application_class->handle_local_options = sl_application_handle_local_options;
  application_class->shutdown = sl_application_shutdown;
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
sl_application_init (SlApplication *self)
{
  static const GActionEntry entries[] = {
    { .name = "quit", .activate = on_quit },
  };
  GApplication *application = G_APPLICATION (self);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_application_add_main_option (application, G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
                                 "", _ ("[FILE|FOLDER…]"));
  g_application_add_main_option (application, FOLLOW, 'f', 0, G_OPTION_ARG_NONE,
                                 _ ("Show traces as they are being written"), NULL);
  g_application_add_main_option (application, COMBINE, 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Show the files on one timeline"), NULL);
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}

SlApplication *
sl_application_new (void)
{
  return g_object_new (SL_TYPE_APPLICATION, "application-id", APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
