#include <fcntl.h>
#include <sys/stat.h>

#include "window/sl-ui.h"

#define TWO_BARS                                                                                   \
  "[{'ph':'X','name':'a<b>&','ts':1,'dur':8},{'ph':'X','name':'inner','ts':2,'dur':3}]"

static void
test_welcome_and_example (SlWindow *window)
{
  sl_ui_screenshot ("welcome");
  sl_ui_click_text (window, "Try an Example");
  sl_ui_find (window, SL_TYPE_TIMELINE);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "pipeline.json");
  sl_ui_screenshot ("example");
  sl_ui_key ("ctrl+w");
  g_assert_nonnull (sl_ui_look_for_text (window, "Open a Trace"));
}

static void
test_file_dialog (SlWindow *window)
{
  sl_ui_key ("ctrl+o");
  sl_ui_choose_file (sl_ui_write ("two.json", TWO_BARS));
  sl_ui_find_text (window, "2 intervals · 8 µs");
  sl_ui_open (window, sl_ui_get_path ("two.json"));
  g_assert_cmpint (adw_tab_view_get_n_pages (sl_window_get_tabs (window)), ==, 1);
}

static void
test_error_page (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_get_path ("<late>&.json"));

  g_assert_true (sl_ui_shows (tab, "<late>&.json: there is no such file"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "fit-all"));
  sl_ui_screenshot ("error");
  g_assert_true (sl_ui_shows (sl_ui_open (window, sl_ui_write ("empty.json", "")), "empty"));
  g_assert_true (sl_ui_shows (sl_ui_open (window, sl_ui_write ("package.json", "{'name':'x'}")),
                              "not a trace"));

  sl_ui_write ("<late>&.json", TWO_BARS);
  adw_tab_view_select_previous_page (sl_window_get_tabs (window));
  adw_tab_view_select_previous_page (sl_window_get_tabs (window));
  sl_ui_click_text (tab, "Try Again");
  g_assert_nonnull (sl_trace_tab_get_trace (tab));
}

/* A pipe that stays open is a load that never ends by itself. */
static void
test_cancel_loading (SlWindow *window)
{
  g_autoptr (GFile) file = g_file_new_for_path (sl_ui_get_path ("pipe.json"));
  GtkWidget *button;
  SlTraceTab *tab;
  int pipe;

  g_assert_cmpint (mkfifo (g_file_peek_path (file), 0600), ==, 0);
  pipe = open (g_file_peek_path (file), O_RDWR | O_NONBLOCK | O_CLOEXEC);
  tab = sl_window_open (window, file, NULL);
  sl_ui_wait_until ((button = sl_ui_look_for_text (tab, "Cancel")) != NULL);
  g_assert_true (sl_ui_shows (tab, "Reading pipe.json…"));
  gtk_widget_activate (gtk_widget_get_ancestor (button, GTK_TYPE_BUTTON));
  sl_ui_wait_until (write (pipe, " ", 1) != 0 && !sl_trace_tab_is_loading (tab));
  close (pipe);
  g_assert_true (sl_ui_shows (tab, "Loading Was Cancelled"));
}

static void
test_tab_dragged_away (SlWindow *window)
{
  AdwTabView *tabs = sl_window_get_tabs (window);
  GtkWidget *bar;

  sl_ui_open_example (window);
  sl_ui_open (window, sl_ui_write ("other.json", "[{'ph':'X','name':'a','ts':0,'dur':1}]"));
  bar = sl_ui_find (window, ADW_TYPE_TAB_BAR);
  sl_ui_move (bar, 900, 15);
  sl_ui_xdotool ("mousedown 1");
  for (int y = 40; y < 400; y += 40)
    sl_ui_move (bar, 850, y);
  sl_ui_wait_until (adw_tab_view_get_n_pages (tabs) == 1);
  sl_ui_xdotool ("mouseup 1");
  sl_ui_wait_until (adw_tab_view_get_n_pages (tabs) == 2);
  sl_ui_click_text (bar, "other.json");
  sl_ui_find_text (window, "1 interval · 1 µs");
  sl_ui_key ("ctrl+w");
  g_assert_cmpint (adw_tab_view_get_n_pages (tabs), ==, 1);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/open/welcome-and-example", test_welcome_and_example);
  sl_ui_add_test ("/open/file-dialog", test_file_dialog);
  sl_ui_add_test ("/open/error-page", test_error_page);
  sl_ui_add_test ("/open/cancel-loading", test_cancel_loading);
  sl_ui_add_test ("/open/tab-dragged-away", test_tab_dragged_away);
  return sl_ui_run ();
}
