#include <unistd.h>

#include "app/saving/sl-save-task.h"
#include "window/sl-ui.h"

#define ONE "[{'ph':'X','name':'old','ts':0,'dur':800}]"
#define TWO "[{'ph':'X','name':'new','ts':0,'dur':800},{'ph':'X','name':'b','ts':900,'dur':9}]"
#define NOTICE "The file has changed on disk"

static void
assert_no_notice_comes (SlWindow *window)
{
  gint64 deadline = g_get_monotonic_time () + G_TIME_SPAN_SECOND;

  sl_ui_wait_until (g_get_monotonic_time () > deadline);
  sl_ui_settle ();
  g_assert_null (sl_ui_look_for_text (window, NOTICE));
}

static void
test_banner (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.json", ONE));
  SlView *view = sl_trace_tab_get_view (tab);
  SlViewport zoomed;

  sl_ui_key ("plus plus");
  assert_no_notice_comes (window);
  zoomed = *sl_view_get_viewport (view);
  sl_ui_write ("t.json", TWO);
  sl_ui_find_text (window, NOTICE);
  sl_ui_screenshot ("changed");
  g_assert_true (sl_ui_shows (window, "1 interval "));
  sl_ui_click_text (tab, "Reload");
  g_assert_true (sl_ui_shows (window, "2 intervals"));
  g_assert_cmpfloat (zoomed.length, <, 400000);
  g_assert_cmpfloat (sl_view_get_viewport (view)->length, ==, zoomed.length);
  g_assert_cmpint (sl_view_get_viewport (view)->origin, ==, zoomed.origin);
  assert_no_notice_comes (window);
}

static void
test_failure_keeps_trace (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.json", ONE));
  SlTrace *trace = sl_trace_tab_get_trace (tab);

  g_assert_cmpint (unlink (sl_ui_get_path ("t.json")), ==, 0);
  assert_no_notice_comes (window);
  sl_ui_key ("ctrl+r");
  sl_ui_find_text (NULL, "Could Not Reload");
  g_assert_true (sl_trace_tab_get_trace (tab) == trace);
  sl_ui_write ("t.json", TWO);
  sl_ui_find_text (window, NOTICE);
}

static void
test_behind_link (SlWindow *window)
{
  g_assert_cmpint (symlink (sl_ui_write ("t.json", ONE), sl_ui_get_path ("latest.json")), ==, 0);
  sl_ui_open (window, sl_ui_get_path ("latest.json"));
  sl_ui_open_example (window);
  sl_ui_write ("t.json", TWO);
  sl_ui_key ("ctrl+w");
  sl_ui_find_text (window, NOTICE);
}

static void
test_own_save (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.json", ONE));
  g_autofree char *saved = NULL;

  sl_save_task_start (tab, &(SlSaveRequest){ .extension = ".json" }, sl_trace_tab_get_file (tab));
  assert_no_notice_comes (window);
  g_assert_true (g_file_get_contents (sl_ui_get_path ("t.json"), &saved, NULL, NULL));
  g_assert_nonnull (strstr (saved, "old"));
  sl_ui_find_text (window, "Saved t.json");
  sl_ui_write ("t.json", TWO);
  sl_ui_find_text (window, NOTICE);
}

static void
test_unsaved_changes (SlWindow *window)
{
  g_autoptr (SlTrace) other = g_object_ref (sl_trace_tab_get_trace (sl_ui_open_example (window)));
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.json", ONE));

  sl_trace_tab_change_trace (tab, other);
  sl_ui_key ("ctrl+r");
  sl_ui_click_text (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG), "Cancel");
  g_assert_true (sl_trace_tab_get_trace (tab) == other);
  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_key ("ctrl+r");
  sl_ui_click_text (NULL, "Discard and Reload");
  sl_ui_wait_until (!sl_trace_tab_is_modified (tab));
}

#define WORKER(tid) "{'ph':'M','name':'thread_name','tid':" #tid ",'args':{'name':'worker'}},"
#define BAR(name, tid, dur) "{'ph':'X','name':'" name "','tid':" #tid ",'ts':0,'dur':" #dur "},"

static void
assert_reload_keeps_colors (SlWindow *window, const char *color_by)
{
  SlView *view = sl_trace_tab_get_view (sl_ui_open (
      window, sl_ui_write ("t.json", "[" WORKER (1) WORKER (2) BAR ("a", 1, 9) BAR ("b", 2, 5))));
  SlColor a;
  SlColor b;

  sl_chart_settings_set_color_by (sl_view_get_settings (view), color_by);
  sl_view_apply_settings (view);
  sl_ui_settle ();
  a = sl_ui_get_color (window, "a");
  b = sl_ui_get_color (window, "b");
  g_assert_cmphex (a, !=, b);
  sl_ui_write ("t.json",
               "[" WORKER (1) WORKER (2) BAR ("new", 0, 99) BAR ("a", 1, 9) BAR ("b", 2, 50));
  sl_ui_key ("ctrl+r");
  g_assert_cmphex (sl_ui_get_color (window, "a"), ==, a);
  g_assert_cmphex (sl_ui_get_color (window, "b"), ==, b);
  g_assert_cmphex (sl_ui_get_color (window, "new"), ==, sl_palette_get_nth (2));
}

static void
test_colors_of_names (SlWindow *window)
{
  assert_reload_keeps_colors (window, "name");
}

static void
test_colors_of_lanes (SlWindow *window)
{
  assert_reload_keeps_colors (window, "lane");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/reload/banner", test_banner);
  sl_ui_add_test ("/reload/failure-keeps-trace", test_failure_keeps_trace);
  sl_ui_add_test ("/reload/behind-link", test_behind_link);
  sl_ui_add_test ("/reload/own-save", test_own_save);
  sl_ui_add_test ("/reload/unsaved-changes", test_unsaved_changes);
  sl_ui_add_test ("/reload/colors-of-names", test_colors_of_names);
  sl_ui_add_test ("/reload/colors-of-lanes", test_colors_of_lanes);
  return sl_ui_run ();
}
