/* With the longest labels and a wide font, everything must still fit a screen of 800x600. */

#include <glib/gi18n.h>
#include <locale.h>

#include "app/dialogs/sl-import-dialog.h"
#include "app/dialogs/sl-merge-dialog.h"
#include "app/sl-application.h"
#include "window/sl-ui.h"

#define WIDTH 800
#define HEIGHT 600
#define WIDE_FONT "DejaVu Sans 11"

static void
speak_german (void)
{
  const char *compile[] = { "localedef", "-i",    "de_DE",
                            "-f",        "UTF-8", sl_ui_get_path ("de_DE.UTF-8"),
                            NULL };
  g_autofree char *catalogs = g_test_build_filename (G_TEST_BUILT, "..", "po", NULL);

  g_assert_true (g_spawn_sync (NULL, (char **) compile, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                               NULL, NULL, NULL));
  g_setenv ("LOCPATH", sl_ui_get_path (""), TRUE);
  g_assert_nonnull (setlocale (LC_MESSAGES, "de_DE.UTF-8"));
  bindtextdomain (GETTEXT_PACKAGE, catalogs);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_assert_cmpstr (_ ("_Cancel"), ==, "_Abbrechen");
}

static void
assert_fits (const char *name)
{
  GdkSurface *top;

  sl_ui_settle ();
  sl_ui_screenshot (name);
  top = gtk_native_get_surface (sl_ui_look_for_type (NULL, GTK_TYPE_WINDOW));
  if (gdk_surface_get_width (top) > WIDTH || gdk_surface_get_height (top) > HEIGHT)
    g_test_fail_printf ("%s takes %dx%d", name, gdk_surface_get_width (top),
                        gdk_surface_get_height (top));
}

static void
assert_filled_dialogs_fit (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_test_get_path ("cases/android-trace.json"));
  g_autoptr (GFile) counters = g_file_new_for_path (sl_test_get_path ("cases/snapdragon.csv"));

  sl_merge_dialog_present (tab, counters);
  assert_fits ("german-merge");
  gtk_window_close (sl_ui_find (NULL, SL_TYPE_MERGE_DIALOG));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.add-trace", NULL);
  sl_ui_choose_file (sl_test_get_path ("cases/rank0.json"));
  assert_fits ("german-combine");
}

static void
assert_in_sight (SlWindow *window, const char *label)
{
  graphene_rect_t box;

  g_assert_true (
      gtk_widget_compute_bounds (sl_ui_find_text (window, label), GTK_WIDGET (window), &box));
  g_assert_true (graphene_rect_contains_rect (&GRAPHENE_RECT_INIT (0, 0, WIDTH, HEIGHT), &box));
}

static void
test_fits (SlWindow *english)
{
  static const char *const panes[] = { "selection", "statistics", "events", "analysis",
                                       "problems" };
  static const char *const dialogs[] = { "time-base", "export-picture", "add-counters", "compare",
                                         "shortcuts" };
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (english));
  SlWindow *window;

  gtk_window_destroy (GTK_WINDOW (english));
  speak_german ();
  g_object_set (gtk_settings_get_default (), "gtk-font-name", WIDE_FONT, NULL);
  window = sl_application_add_window (application);
  gtk_window_set_default_size (GTK_WINDOW (window), WIDTH, HEIGHT);
  gtk_window_present (GTK_WINDOW (window));
  assert_fits ("german-welcome");

  sl_ui_open (window, sl_ui_write ("package.json", "{'name':'x'}"));
  assert_fits ("german-error");
  assert_in_sight (window, "Mit anderer Anwendung öffnen …");

  sl_ui_open (window, sl_ui_write ("tasks.csv", "Who,Task,Start (ms),Took\nmain,load,0,4\n"));
  assert_fits ("german-import");
  gtk_window_close (sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG));

  sl_ui_open_example (window);
  sl_ui_click_item (window, "ProfilerStep#1");
  sl_ui_key ("r ctrl+f");
  for (gsize i = 0; i < G_N_ELEMENTS (panes); i++)
    {
      g_autofree char *name = g_strconcat ("german-", panes[i], NULL);

      gtk_widget_activate_action (GTK_WIDGET (window), "win.show-pane", "s", panes[i]);
      assert_fits (name);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (dialogs); i++)
    {
      g_action_group_activate_action (G_ACTION_GROUP (window), dialogs[i], NULL);
      assert_fits (dialogs[i]);
      gtk_window_close (sl_ui_look_for_type (NULL, GTK_TYPE_WINDOW));
    }
  assert_filled_dialogs_fit (window);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/german/fits", test_fits);
  return sl_ui_run ();
}
