#include <glib/gstdio.h>

#include "app/desktop/sl-settings.h"
#include "window/sl-ui.h"

#define BAR "[{'ph':'X','name':'bar','ts':1,'dur':8}]"

static guint
count_recent_files (void)
{
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);
  g_auto (GStrv) uris = g_settings_get_strv (settings, "recent-files");

  return g_strv_length (uris);
}

static void
test_recent_files (SlWindow *window)
{
  static const char *const names[] = { "gone.json", "a_<b>&.json" };
  g_autofree char *folder = g_path_get_basename (sl_ui_get_path (""));
  g_autofree char *item = g_strconcat (names[0], " — ", folder, NULL);

  g_assert_null (sl_ui_look_for_text (window, "Recent Files"));
  sl_ui_open_example (window);
  sl_ui_open (window, sl_ui_write ("package.json", "{}"));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    sl_ui_open (window, sl_ui_write (names[i], BAR));
  g_assert_cmpuint (count_recent_files (), ==, 2);
  sl_ui_key ("ctrl+w ctrl+w ctrl+w ctrl+w");
  sl_ui_screenshot ("recent");
  sl_ui_click_text (window, names[1]);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, names[1]);

  g_assert_cmpint (g_unlink (sl_ui_get_path (names[0])), ==, 0);
  sl_ui_click_text (window, "More Ways to Open");
  g_assert_true (sl_ui_shows (sl_ui_find (window, GTK_TYPE_POPOVER), "a_<b>&.json — spanlane-"));
  sl_ui_click_text (window, item);
  g_assert_cmpuint (count_recent_files (), ==, 1);
  sl_ui_click_text (window, "More Ways to Open");
  sl_ui_click_text (window, "Clear Recent Files");
  g_assert_cmpuint (count_recent_files (), ==, 0);
}

static void
test_recent_limit_and_privacy (SlWindow *window)
{
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-enabled", FALSE, NULL);
  sl_ui_open (window, sl_ui_write ("private.json", BAR));
  g_assert_cmpuint (count_recent_files (), ==, 0);
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-enabled", TRUE, NULL);
  for (char name[] = "a.json"; name[0] <= 'l'; name[0]++)
    sl_ui_open (window, sl_ui_write (name, BAR));
  g_assert_cmpuint (count_recent_files (), ==, 10);
}

static GtkWindow *
start_again (GtkApplication *application)
{
  gtk_window_destroy (gtk_application_get_windows (application)->data);
  g_application_activate (G_APPLICATION (application));
  return sl_ui_find (NULL, SL_TYPE_WINDOW);
}

static void
test_window_is_remembered (SlWindow *first)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (first));
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);
  g_autofree char *style = NULL;
  GtkWindow *window = start_again (application);
  gboolean shows_legend;
  int panes_height;

  sl_ui_resize (window, 900, 640);
  g_object_set (sl_window_get_arrangement (SL_WINDOW (window)), "show-legend", FALSE,
                "panes-height", 180, NULL);
  gtk_widget_activate_action (GTK_WIDGET (window), "app.style", "s", "dark");
  window = start_again (application);
  g_object_get (sl_window_get_arrangement (SL_WINDOW (window)), "show-legend", &shows_legend,
                "panes-height", &panes_height, NULL);
  style = g_settings_get_string (settings, "style");
  g_assert_cmpint (gdk_surface_get_width (gtk_native_get_surface (GTK_NATIVE (window))), ==, 900);
  g_assert_false (shows_legend);
  g_assert_cmpint (panes_height, ==, 180);
  g_assert_cmpstr (style, ==, "dark");
  g_assert_true (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

static void
gather_keys (GtkWidget *widget, GString *keys)
{
  if (GTK_IS_SHORTCUT_LABEL (widget))
    g_string_append_printf (keys, " %s ",
                            gtk_shortcut_label_get_accelerator (GTK_SHORTCUT_LABEL (widget)));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gather_keys (child, keys);
}

static void
test_shortcuts_list_every_accelerator (SlWindow *window)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (window));
  g_auto (GStrv) actions = gtk_application_list_action_descriptions (application);
  g_autoptr (GString) listed = g_string_new (NULL);

  sl_ui_key ("ctrl+question");
  gather_keys (sl_ui_find (NULL, ADW_TYPE_PREFERENCES_WINDOW), listed);
  sl_ui_screenshot ("shortcuts");
  g_string_replace (listed, "<Control><Shift>", "<Shift><Control>", 0);
  g_assert_cmpuint (g_strv_length (actions), >, 10);
  for (guint i = 0; actions[i] != NULL; i++)
    {
      g_auto (GStrv) keys = gtk_application_get_accels_for_action (application, actions[i]);
      g_autofree char *word = g_strdup_printf (" %s ", keys[0]);

      if (strstr (listed->str, word) == NULL)
        g_test_fail_printf ("%s of %s is not in the shortcuts window", keys[0], actions[i]);
    }
}

static void
test_about (SlWindow *window)
{
  sl_ui_click_text (window, "Main Menu");
  sl_ui_click_text (window, "About Spanlane");
  sl_ui_find_text (sl_ui_find (NULL, ADW_TYPE_ABOUT_WINDOW), PACKAGE_VERSION);
  sl_ui_screenshot ("about");
  g_assert_true (gtk_icon_theme_has_icon (
      gtk_icon_theme_get_for_display (gdk_display_get_default ()), APP_ID));
}

static void
test_open_elsewhere (SlWindow *window)
{
  g_autofree char *command = g_strdup_printf ("sh -c 'cp $0 %s'", sl_ui_get_path ("received"));
  g_autoptr (GAppInfo) app = g_app_info_create_from_commandline (command, "Copier", 0, NULL);

  g_assert_true (g_app_info_set_as_default_for_type (app, "application/json", NULL));
  sl_ui_open (window, sl_ui_get_path ("missing.json"));
  g_assert_false (sl_ui_shows (window, "Another App"));
  sl_ui_open (window, sl_ui_write ("package.json", "{'name':'x'}"));
  sl_ui_resize (window, 800, 600);
  sl_ui_screenshot ("not-a-trace");
  sl_ui_click_text (window, "Open With Another App…");
  sl_ui_click_text (sl_ui_find (NULL, GTK_TYPE_APP_CHOOSER_DIALOG), "Select");
  sl_ui_wait_until (g_file_test (sl_ui_get_path ("received"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/desktop/recent-files", test_recent_files);
  sl_ui_add_test ("/desktop/recent-limit-and-privacy", test_recent_limit_and_privacy);
  sl_ui_add_test ("/desktop/window-is-remembered", test_window_is_remembered);
  sl_ui_add_test ("/desktop/shortcuts", test_shortcuts_list_every_accelerator);
  sl_ui_add_test ("/desktop/about", test_about);
  sl_ui_add_test ("/desktop/open-elsewhere", test_open_elsewhere);
  return sl_ui_run ();
}
