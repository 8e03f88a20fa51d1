#include <glib/gstdio.h>

#include "window/sl-ui.h"

#define FIRST_BUILD                                                                                \
  "# ninja log v7\n0\t400\t1700000000000000000\ta.cc.o\t1\n"                                       \
  "0\t300\t1700000000000000000\tb.cc.o\t2\n400\t900\t1700000000400000000\tapp\t3\n"
#define SECOND_BUILD "0\t350\t1700000060000000000\tb.cc.o\t2\n"

static void
write_compile (const char *name, const char *begin, const char *header)
{
  g_autofree char *text = g_strdup_printf (
      "{'traceEvents':[{'ph':'X','name':'Source','ts':10,'dur':90000,'args':{'detail':'/p/"
      "common.h'}},"
      "{'ph':'X','name':'Source','ts':20,'dur':80000,'args':{'detail':'/usr/include/%s'}},"
      "{'ph':'X','name':'ExecuteCompiler','ts':0,'dur':200000}],'beginningOfTime':%s}",
      header, begin);

  sl_ui_write (name, text);
}

static void
write_build (void)
{
  g_assert_cmpint (g_mkdir (sl_ui_get_path ("out"), 0700), ==, 0);
  write_compile ("out/a.cc.json", "1700000000050000", "regex");
  write_compile ("out/b.cc.json", "1700000000050000", "regex");
}

static void
test_timeline_and_rebuild (SlWindow *window)
{
  SlView *view;

  write_build ();
  sl_ui_write ("out/.ninja_log", FIRST_BUILD);
  view = sl_trace_tab_get_view (sl_ui_open (window, sl_ui_get_path ("out")));
  sl_ui_wait_until (sl_ui_shows (window, "The build waits for app: it takes 500 ms"));
  sl_ui_screenshot ("build");
  g_assert_false (sl_ui_shows (window, "Analyze All Files"));
  sl_ui_click_text (window, "What to cut");
  sl_ui_click_text (window, "common.h includes regex");
  g_assert_cmpint (sl_view_get_selection_time (view).start, ==, 50020000);

  write_compile ("out/b.cc.json", "1700000060050000", "map");
  sl_ui_write ("out/.ninja_log", FIRST_BUILD SECOND_BUILD);
  sl_ui_find_text (window, "common.h includes map");
  g_assert_false (sl_ui_shows (window, "common.h includes regex"));
  sl_ui_click_text (window, "Analyze All Files");
  sl_ui_find_text (window, "common.h includes regex");
  sl_ui_find_text (window, "common.h includes map");
}

static void
test_rebuild_without_a_log (SlWindow *window)
{
  g_autoptr (GFile) folder = g_file_new_for_path (sl_ui_get_path ("out"));

  write_build ();
  sl_window_open (window, folder, NULL);
  sl_ui_click_text (window, "Slowest files");
  sl_ui_find_text (window, "b.cc.json");
  write_compile ("out/c.cc.json", "0", "map");
  sl_ui_find_text (window, "c.cc.json");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/build/timeline-and-rebuild", test_timeline_and_rebuild);
  sl_ui_add_test ("/build/rebuild-without-a-log", test_rebuild_without_a_log);
  return sl_ui_run ();
}
