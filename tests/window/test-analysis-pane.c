#include <glib/gstdio.h>

#include "app/panes/sl-flame-painter.h"
#include "app/panes/sl-flame-view.h"
#include "app/widgets/sl-table.h"
#include "window/sl-ui.h"

#define SCOPE(name, start, duration, detail)                                                       \
  "{'ph':'X','name':'" name "','ts':" #start ",'dur':" #duration ",'args':{'detail':'" detail "'}" \
  "},"
#define COMPILE(scopes)                                                                            \
  "{'traceEvents':[" scopes "{'ph':'X','name':'ExecuteCompiler','ts':0,'dur':900}]}"

static const char first_compile[] =
    COMPILE (SCOPE ("Source", 0, 300, "app.h") SCOPE ("Source", 10, 200, "big<&>.h")
                 SCOPE ("InstantiateClass", 400, 50, "Box<int>"));
static const char second_compile[] = COMPILE (SCOPE ("Source", 500, 250, "big<&>.h")
                                                  SCOPE ("InstantiateClass", 100, 70, "Box<char>"));

static const char queues[] = "[{'ph':'X','tid':'compute','name':'step','ts':0,'dur':40},"
                             "{'ph':'X','tid':'compute','name':'solve','ts':0,'dur':10},"
                             "{'ph':'X','tid':'compute','name':'step','ts':70,'dur':30},"
                             "{'ph':'X','tid':'copy','name':'send','ts':30,'dur':20},"
                             "{'ph':'X','tid':'host','name':'log','ts':0,'dur':10}]";

static void
double_click_text (gpointer root, const char *text)
{
  sl_ui_click_at (sl_ui_find_text (root, text), 8, 8);
  sl_ui_xdotool ("click 1");
}

static SlView *
open_pane (SlWindow *window, const char *json)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("trace.json", json));

  g_object_set (sl_window_get_arrangement (window), "panes-height", 400, NULL);
  sl_ui_resize (window, 1280, 900);
  sl_ui_key ("ctrl+4");
  return sl_trace_tab_get_view (tab);
}

static void
assert_zoomed_to (SlView *view, gint64 start, gint64 end)
{
  g_assert_cmpfloat_with_epsilon (sl_viewport_locate (sl_view_get_viewport (view), start), 0.05,
                                  0.02);
  g_assert_cmpfloat_with_epsilon (sl_viewport_locate (sl_view_get_viewport (view), end), 0.95,
                                  0.02);
}

static guint
count_rows (SlWindow *window)
{
  return sl_table_get_n_rows (sl_ui_find (window, SL_TYPE_TABLE));
}

static void
test_folder_leads_to_timelines (SlWindow *window)
{
  g_autoptr (GFile) folder = g_file_new_for_path (sl_ui_get_path ("build"));

  g_assert_cmpint (g_mkdir_with_parents (sl_ui_get_path ("build/sub"), 0700), ==, 0);
  sl_ui_write ("build/a.json", first_compile);
  sl_ui_write ("build/sub/b.json", second_compile);
  sl_ui_write ("build/cut.json", "");
  sl_window_open (window, folder, NULL);
  sl_ui_find_text (window, "1.8 ms");
  sl_ui_find_text (window, "app.h includes big<&>.h");
  sl_ui_click_text (window, "Slowest files");
  sl_ui_find_text (window, "sub/b.json");
  g_assert_cmpint (adw_tab_view_get_n_pages (sl_window_get_tabs (window)), ==, 1);
  sl_ui_click_text (window, "Problems (1)");
  g_assert_true (sl_ui_shows (window, "build/cut.json"));

  sl_ui_click_text (window, "Headers");
  sl_ui_click_text (window, "big<&>.h");
  sl_ui_click_text (window, "Occurrences");
  sl_ui_find_text (window, "2 occurrences");
  g_assert_true (sl_ui_shows (window, "1× included through app.h"));
  double_click_text (window, "sub/b.json");
  sl_ui_find (window, SL_TYPE_TIMELINE);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "b.json");
  assert_zoomed_to (sl_window_get_view (window), 500000, 750000);
  g_assert_cmpint (sl_view_get_selection_time (sl_window_get_view (window)).end, ==, 750000);

  sl_ui_write ("build/cut.json", first_compile);
  sl_window_open (window, folder, NULL);
  sl_ui_find_text (window, "2.7 ms");
  g_assert_cmpint (adw_tab_view_get_n_pages (sl_window_get_tabs (window)), ==, 2);
}

static void
test_folder_without_traces (SlWindow *window)
{
  g_assert_cmpint (g_mkdir (sl_ui_get_path ("empty"), 0700), ==, 0);
  sl_ui_key ("ctrl+shift+o");
  sl_ui_choose_file (sl_ui_get_path ("empty"));
  sl_ui_find_text (window, "Cannot Analyze This Folder");
  g_assert_true (sl_ui_shows (window, "-ftime-trace"));
}

static void
test_one_compile (SlWindow *window)
{
  SlView *view = open_pane (window, first_compile);

  sl_ui_click_text (window, "Headers take 33.3% of the compile time, and templates 5.6%. An "
                            "instantiation within a header counts for both.");
  g_assert_cmpint (sl_view_get_selection_time (view).end, ==, 300000);
  sl_ui_click_text (window, "Summary");
  sl_ui_find_text (window, "33.3%");
  sl_ui_click_text (window, "Template families");
  double_click_text (window, "Box<$>");
  sl_ui_click_text (window, "Box<int>");
  assert_zoomed_to (view, 400000, 450000);

  sl_ui_click_text (window, "Headers");
  sl_ui_click_text (window, "Mean");
  sl_ui_click_text (window, "big<&>.h");
  g_assert_cmpuint (sl_table_get_selected (sl_ui_find (window, SL_TYPE_TABLE)), ==, 0);
}

static void
test_lanes_gaps_and_overlaps (SlWindow *window)
{
  SlView *view = open_pane (window, queues);

  sl_ui_click_text (window, "Busiest lanes");
  sl_ui_find_text (window, "70.0%");
  sl_ui_click_text (window, "Idle gaps");
  sl_ui_click_text (window, "30 µs");
  assert_zoomed_to (view, 40000, 70000);

  sl_ui_click_text (window, "Overlaps");
  g_assert_cmpuint (count_rows (window), ==, 3);
  sl_ui_click (sl_ui_find (window, GTK_TYPE_SEARCH_ENTRY));
  sl_ui_type ("cop|comp");
  sl_ui_wait_until (count_rows (window) == 1);
  sl_ui_find_text (window, "50.0%");

  sl_view_set_range (view, (SlRange){ 35000, 45000 });
  sl_ui_find_text (window, "5 µs");
  sl_ui_click_text (window, "Whole Trace");
  sl_ui_find_text (window, "10 µs");
}

static void
test_kernels (SlWindow *window)
{
  SlView *view = open_pane (
      window, "[{'ph':'M','name':'process_name','args':{'name':'core_trace for tile2,1'}},"
              "{'ph':'X','tid':0,'name':'INSTR_EVENT_0','ts':10,'dur':1},"
              "{'ph':'X','tid':1,'name':'INSTR_EVENT_1','ts':90,'dur':1},"
              "{'ph':'X','tid':2,'name':'LOCK_STALL','ts':0,'dur':5},"
              "{'ph':'X','tid':2,'name':'LOCK_STALL','ts':70,'dur':500}]");

  sl_ui_click_text (sl_ui_find (window, GTK_TYPE_STACK_SIDEBAR), "Kernel calls");
  double_click_text (window, "80");
  assert_zoomed_to (view, 10000, 90000);
  sl_ui_click_text (window, "Signals");
  sl_ui_find_text (window, "25.0%");
}

static void
test_flame_graph (SlWindow *window)
{
  SlView *view = open_pane (window, queues);
  GtkWidget *graph;
  double width;

  sl_ui_click_text (window, "Flame graph");
  graph = sl_ui_find (window, SL_TYPE_FLAME_VIEW);
  width = gtk_widget_get_width (graph);
  sl_ui_move (graph, width * 0.8, SL_FLAME_ROW_HEIGHT * 1.5);
  sl_ui_find_text (graph, "send");
  sl_ui_click_at (graph, width * 0.3, SL_FLAME_ROW_HEIGHT * 1.5);
  sl_ui_move (graph, width * 0.8, SL_FLAME_ROW_HEIGHT * 1.5);
  sl_ui_find_text (graph, "70 µs (70.0%) · self 60 µs · 2 intervals");
  sl_ui_key ("Down");
  sl_ui_find_text (graph, "solve");
  sl_ui_key ("Escape Down Right ctrl+Return");
  assert_zoomed_to (view, 30000, 50000);

  sl_view_set_range (view, (SlRange){ 40000, 45000 });
  sl_ui_find_text (window, "Only the selected range");
  graph = sl_ui_find (window, SL_TYPE_FLAME_VIEW);
  sl_ui_move (graph, width * 0.1, SL_FLAME_ROW_HEIGHT * 1.5);
  sl_ui_find_text (graph, "5 µs (100.0%) · self 5 µs · 1 interval");

  sl_view_set_range (view, SL_RANGE_EMPTY);
  sl_ui_wait_until (sl_ui_look_for_text (window, "Only the selected range") == NULL);
  sl_ui_click_text (window, "Busiest lanes");
  sl_ui_find_text (window, "70.0%");
  sl_ui_click (sl_ui_find (window, GTK_TYPE_SEARCH_ENTRY));
  sl_ui_type ("host");
  sl_ui_wait_until (sl_ui_look_for_text (window, "70.0%") == NULL && count_rows (window) == 1);
  sl_ui_click_text (window, "Flame graph");
  graph = sl_ui_find (window, SL_TYPE_FLAME_VIEW);
  sl_ui_move (graph, width * 0.1, SL_FLAME_ROW_HEIGHT * 1.5);
  sl_ui_find_text (graph, "10 µs (100.0%) · self 10 µs · 1 interval");
}

static void
test_pane_follows_a_reload (SlWindow *window)
{
  open_pane (window, first_compile);
  sl_ui_click_text (window, "Busiest lanes");
  sl_ui_write ("trace.json", queues);
  sl_trace_tab_reload (sl_window_get_trace_tab (window));
  sl_ui_find_text (window, "70.0%");
  g_assert_null (sl_ui_look_for_text (window, "Headers"));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/analysis/folder-leads-to-timelines", test_folder_leads_to_timelines);
  sl_ui_add_test ("/analysis/folder-without-traces", test_folder_without_traces);
  sl_ui_add_test ("/analysis/one-compile", test_one_compile);
  sl_ui_add_test ("/analysis/lanes-gaps-and-overlaps", test_lanes_gaps_and_overlaps);
  sl_ui_add_test ("/analysis/kernels", test_kernels);
  sl_ui_add_test ("/analysis/flame-graph", test_flame_graph);
  sl_ui_add_test ("/analysis/follows-a-reload", test_pane_follows_a_reload);
  return sl_ui_run ();
}
