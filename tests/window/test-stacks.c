#include "app/panes/sl-flame-painter.h"
#include "app/panes/sl-flame-view.h"
#include "window/sl-ui.h"

static const char profile[] =
    "{'nodes':[{'id':1,'callFrame':{'functionName':'(root)'},'children':[2]},"
    "{'id':2,'callFrame':{'functionName':'main','url':'a.js','lineNumber':0},'children':[3]},"
    "{'id':3,'callFrame':{'functionName':'<b>parse','url':'a.js','lineNumber':6}}],"
    "'startTime':0,'samples':[2,3,3,3],'timeDeltas':[0,1000,1000,1000]}";

static void
point_at_first_row (SlWindow *window, const char *section)
{
  sl_ui_click_text (window, section);
  sl_ui_move (sl_ui_find (window, SL_TYPE_FLAME_VIEW), 40, 1.5 * SL_FLAME_ROW_HEIGHT);
}

static void
test_a_profile (SlWindow *window)
{
  SlView *view = sl_trace_tab_get_view (sl_ui_open (window, sl_ui_write ("a.cpuprofile", profile)));

  g_object_set (sl_window_get_arrangement (window), "panes-height", 360, NULL);
  sl_ui_click_item (window, "<b>parse");
  sl_ui_find_text (window, "a.js:7");
  sl_ui_find_text (window, "JavaScript / JavaScript (samples)");

  sl_ui_key ("ctrl+4");
  point_at_first_row (window, "Samples, top-down");
  sl_ui_find_text (window, "4 ms (100.0%) · self 1 ms · 4 samples");
  point_at_first_row (window, "Samples, bottom-up");
  sl_ui_find_text (window, "3 ms (75.0%) · 3 samples");
  sl_ui_screenshot ("stacks-bottom-up");

  sl_view_set_range (view, (SlRange){ 0, 1500000 });
  sl_ui_find_text (window, "Self times first, with their callers below");
  point_at_first_row (window, "Samples, top-down");
  sl_ui_find_text (window, "1.5 ms (100.0%) · self 1 ms · 2 samples");
}

static void
test_protobuf_arguments_are_shown_and_found (SlWindow *window)
{
  static const char trace[] = "\n\x1a\x40\x01\x5a\x16\x48\x01\xba\x01\x04"
                              "draw"
                              "\x22\x0b\x52\x01k\x32\x06needle"
                              "\n\x06\x40\x64\x5a\x02\x48\x02"
                              "\n\x05\x40\x01\xe2\x04\x00";
  const char *path = sl_ui_get_path ("t.pftrace");
  g_autoptr (SlItemSet) found = NULL;
  SlView *view;

  g_assert_true (g_file_set_contents (path, trace, sizeof trace - 1, NULL));
  view = sl_trace_tab_get_view (sl_ui_open (window, path));
  sl_ui_click_item (window, "draw");
  sl_ui_wait_until (sl_ui_shows (window, "needle"));
  found = sl_test_filter (sl_view_get_trace (view), "NEEDLE", SL_FILTER_IN_ARGUMENTS, NULL);
  g_assert_cmpuint (sl_item_set_count (found), ==, 1);
  sl_ui_key ("ctrl+5");
  sl_ui_find_text (window, "frame_timeline_event: 1");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/stacks/profile", test_a_profile);
  sl_ui_add_test ("/stacks/protobuf", test_protobuf_arguments_are_shown_and_found);
  return sl_ui_run ();
}
