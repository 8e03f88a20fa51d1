#include "app/panes/sl-events-pane.h"
#include "app/panes/sl-legend.h"
#include "app/panes/sl-problems-pane.h"
#include "app/panes/sl-selection-pane.h"
#include "app/panes/sl-statistics-pane.h"
#include "app/widgets/sl-table.h"
#include "window/sl-ui.h"

static SlItem
get_item (SlWindow *window)
{
  return sl_view_get_selection (sl_window_get_view (window)).item;
}

static const char *
get_selected (SlWindow *window)
{
  SlTrace *trace = sl_view_get_trace (sl_window_get_view (window));

  return sl_trace_get_string (trace, sl_trace_get_spans (trace)[get_item (window)].name);
}

static const SlChart *
get_chart (SlWindow *window)
{
  return sl_view_get_chart (sl_window_get_view (window));
}

/* Which kernel takes the most time, and which call launched its longest run? */
static void
test_slowest_kernel (SlWindow *window)
{
  sl_ui_open_example (window);
  sl_ui_click_text (window, "Statistics");
  sl_ui_click_text (window, "Filter lanes");
  sl_ui_type ("compute");
  sl_ui_screenshot ("panes-statistics");
  sl_ui_click_text (window, "Go to Longest");
  g_assert_cmpstr (get_selected (window), ==, "conv2d_backward_kernel");
  sl_ui_key ("bracketleft");
  g_assert_cmpstr (get_selected (window), ==, "launch_kernel");
  g_assert_nonnull (
      sl_ui_look_for_text (sl_ui_find (window, SL_TYPE_SELECTION_PANE), "conv2d_backward"));
  g_assert_cmpuint (get_chart (window)->layout.n_left_out, ==, 0);
  sl_ui_screenshot ("panes-selection");
}

/* How many cycles lie between two markers, and what share of them is a stall? */
static void
test_cycles_between_markers (SlWindow *window)
{
  SlTimeline *timeline;
  SlScene scene;
  GtkWidget *pane;
  const char *markers[] = { "INSTR_EVENT_0", "INSTR_EVENT_1" };

  sl_ui_open (
      window,
      sl_ui_write ("aie.json",
                   "[{'ph':'M','name':'process_name','args':{'name':'core_trace for tile2,1'}},"
                   " {'ph':'X','name':'INSTR_EVENT_0','tid':0,'ts':1000,'dur':1},"
                   " {'ph':'X','name':'INSTR_EVENT_1','tid':1,'ts':5000,'dur':1},"
                   " {'ph':'X','name':'MEMORY_STALL','tid':2,'ts':0,'dur':1400},"
                   " {'ph':'X','name':'MEMORY_STALL','tid':2,'ts':3000,'dur':600},"
                   " {'ph':'X','name':'MEMORY_STALL','tid':2,'ts':7000,'dur':2000}]"));
  timeline = sl_ui_find (window, SL_TYPE_TIMELINE);
  scene = sl_timeline_get_scene (timeline);
  for (gsize i = 0; i < G_N_ELEMENTS (markers); i++)
    {
      SlBox box;

      sl_scene_locate_item (&scene, sl_test_find (scene.chart->trace, markers[i]), &box);
      sl_ui_move (timeline, box.x - 2, box.y + 8);
      sl_ui_key ("m");
    }
  sl_ui_key ("ctrl+2");
  pane = sl_ui_find (window, SL_TYPE_STATISTICS_PANE);
  g_assert_nonnull (sl_ui_look_for_text (pane, "Range of 4,000 cycles"));
  g_assert_nonnull (sl_ui_look_for_text (pane, "25.0%"));
  sl_ui_screenshot ("panes-markers");
}

/* What was running when a counter peaked? */
static void
test_counter_peak (SlWindow *window)
{
  GtkWidget *pane;

  sl_ui_open (
      window,
      sl_ui_write (
          "build.json",
          "[{'ph':'C','name':'CPU','ts':0,'args':{'cores':1}},{'ph':'C','name':'CPU','ts':40,'args'"
          ":{'cores':7.50}},"
          " {'ph':'C','name':'CPU','ts':60,'args':{'cores':2}},{'ph':'X','name':'fetch','ts':0,'"
          "dur':30},"
          " {'ph':'X','name':'link','ts':35,'dur':30},{'ph':'X','name':'pack','ts':70,'dur':30}]"));
  sl_ui_key ("ctrl+2");
  sl_ui_click_text (window, "Counters");
  sl_ui_find_text (window, "2.7");
  sl_ui_screenshot ("panes-counters");
  sl_ui_click_text (window, "Go to Peak");
  sl_ui_find_text (window, "7.50");
  sl_ui_click_text (window, "Show what was running");
  pane = sl_ui_find (window, SL_TYPE_STATISTICS_PANE);
  g_assert_nonnull (sl_ui_look_for_text (pane, "link"));
  g_assert_null (sl_ui_look_for_text (pane, "fetch"));
}

static void
test_statistics_csv (SlWindow *window)
{
  g_autofree char *text = NULL;

  sl_ui_open (
      window,
      sl_ui_write (
          "t.json",
          "[{'ph':'X','name':'z','ts':0,'dur':9},{'ph':'X','name':'=1+1','ts':1,'dur':2}]"));
  sl_ui_key ("ctrl+2");
  sl_ui_click_text (sl_ui_find (window, SL_TYPE_STATISTICS_PANE), "Name");
  sl_ui_click_text (window, "Export Table");
  sl_ui_click_text (window, "Export Table as CSV…");
  sl_ui_choose_file (sl_ui_get_path ("out.csv"));
  g_assert_true (g_file_get_contents (sl_ui_get_path ("out.csv"), &text, NULL, NULL));
  g_assert_cmpstr (text, ==,
                   "name,count,total,self,min,mean,p50,p95,max,share,category\n"
                   "'=1+1,1,2000,2000,2000,2000,2000,2000,2000,0.222222,\n"
                   "z,1,9000,7000,9000,9000,9000,9000,9000,1,\n");
}

static void
test_arguments (SlWindow *window)
{
  g_autofree char *copied = NULL;

  sl_ui_open (window, sl_ui_write ("t.json", "[{'ph':'X','name':'a','ts':0,'dur':9,'args':{'big':"
                                             "18446744073709551615,'dims':{'x':1.50}}}]"));
  sl_ui_click_item (window, "a");
  sl_ui_click_text (window, "18446744073709551615");
  sl_ui_key ("ctrl+c");
  copied = sl_ui_paste ();
  g_assert_cmpstr (copied, ==, "18446744073709551615");
  sl_ui_key ("Down Return");
  sl_ui_find_text (window, "1.50");
}

static void
test_events (SlWindow *window)
{
  GtkWidget *pane;
  SlTable *table;

  sl_ui_open_example (window);
  sl_ui_key ("ctrl+3");
  pane = sl_ui_find (window, SL_TYPE_EVENTS_PANE);
  table = sl_ui_find (pane, SL_TYPE_TABLE);
  g_assert_cmpuint (sl_table_get_n_rows (table), ==,
                    sl_trace_get_counts (get_chart (window)->trace)->intervals);
  sl_ui_click_text (pane, "Filter events");
  sl_ui_type ("read_");
  g_assert_cmpuint (sl_table_get_n_rows (table), ==, 6);

  sl_ui_click_item (window, "read_files");
  g_assert_cmpuint (sl_table_get_selected (table), ==, 0);
  sl_ui_click_text (pane, "Duration");
  sl_ui_click_text (pane, "Duration");
  sl_ui_click_at (table, 100, 40);
  g_assert_cmpint (sl_trace_get_spans (get_chart (window)->trace)[get_item (window)].self, >,
                   6000000);
  sl_ui_screenshot ("panes-events");
}

static gboolean
is_in_sight (gpointer table, const char *text)
{
  GtkWidget *cell = sl_ui_look_for_text (table, text);
  graphene_rect_t box;

  return cell != NULL && gtk_widget_compute_bounds (cell, table, &box) && box.origin.y >= 0 &&
         box.origin.y + box.size.height <= (float) gtk_widget_get_height (table);
}

static void
test_events_open_at_the_selection (SlWindow *window)
{
  g_autoptr (GString) text = g_string_new (NULL);
  GtkWidget *table;

  for (int i = 0; i < 2000; i++)
    g_string_append_printf (text, "{'ph':'X','name':'k%d','ts':%d,'dur':%d}\n", i,
                            i > 1500 ? i + 500 : i, i == 1500 ? 500 : 1);
  sl_ui_open (window, sl_ui_write ("t.json", text->str));
  sl_ui_click_item (window, "k1500");
  sl_ui_key ("ctrl+3");
  table = sl_ui_find (sl_ui_find (window, SL_TYPE_EVENTS_PANE), SL_TYPE_TABLE);
  sl_ui_screenshot ("panes-events-at-selection");
  g_assert_true (is_in_sight (table, "k1500"));
  g_assert_true (is_in_sight (table, "k1497") || is_in_sight (table, "k1503"));
}

static void
hide_lane_of (SlWindow *window, const char *name)
{
  sl_ui_key ("ctrl+1");
  sl_ui_click_item (window, name);
  sl_ui_key ("h");
}

static void
test_hiding_another_lane (SlWindow *window)
{
  GtkWidget *pane;

  sl_ui_open (window, sl_ui_write ("t.json", "[{'ph':'X','name':'on a','tid':1,'ts':0,'dur':9},"
                                             "{'ph':'X','name':'on b','tid':2,'ts':0,'dur':5},"
                                             "{'ph':'X','name':'on c','tid':3,'ts':0,'dur':1}]"));
  hide_lane_of (window, "on a");
  sl_ui_key ("ctrl+3");
  sl_ui_key ("ctrl+2");
  g_assert_false (sl_ui_shows (sl_ui_find (window, SL_TYPE_STATISTICS_PANE), "on a"));
  sl_ui_key ("ctrl+1");
  sl_ui_click_item (window, "on b");
  sl_ui_key ("shift+h");
  hide_lane_of (window, "on b");

  sl_ui_key ("ctrl+2");
  pane = sl_ui_find (window, SL_TYPE_STATISTICS_PANE);
  g_assert_true (sl_ui_shows (pane, "on a"));
  g_assert_false (sl_ui_shows (pane, "on b"));
  sl_ui_key ("ctrl+3");
  pane = sl_ui_find (window, SL_TYPE_EVENTS_PANE);
  g_assert_true (sl_ui_shows (pane, "on a"));
  g_assert_false (sl_ui_shows (pane, "on b"));
}

static void
test_search (SlWindow *window)
{
  sl_ui_open_example (window);
  sl_ui_key ("ctrl+f");
  sl_ui_type ("READ_f");
  sl_ui_find_text (window, "6 matches");
  g_assert_nonnull (get_chart (window)->highlight);
  sl_ui_key ("Return Return");
  sl_ui_find_text (window, "2 of 6");
  sl_ui_screenshot ("panes-search");
  sl_ui_key ("shift+Return shift+Return");
  sl_ui_find_text (window, "6 of 6");

  sl_ui_key ("ctrl+a");
  sl_ui_type ("^385351");
  sl_ui_find_text (window, "0 matches");
  sl_ui_click_text (window, "Regex");
  sl_ui_click_text (window, "Search Arguments Too");
  sl_ui_find_text (window, "6 matches");
  sl_ui_type ("(");
  sl_ui_find_text (window, "Not applied");
  sl_ui_key ("BackSpace Escape");
  g_assert_null (get_chart (window)->highlight);
}

static void
test_legend (SlWindow *window)
{
  GtkWidget *legend;
  GtkWidget *list;
  guint count;

  sl_ui_open_example (window);
  legend = sl_ui_find (window, SL_TYPE_LEGEND);
  list = sl_ui_find (legend, GTK_TYPE_LIST_VIEW);
  sl_ui_click_text (legend, "Find in legend");
  sl_ui_type ("aug");
  sl_ui_click_at (list, 100, 12);
  g_assert_cmpuint (sl_item_set_count (sl_summary_get_included (get_chart (window)->highlight)), ==,
                    6);
  sl_ui_screenshot ("panes-legend");
  sl_ui_click_at (list, 20, 12);
  g_assert_null (get_chart (window)->highlight);
  g_assert_false (sl_item_set_has (sl_summary_get_included (get_chart (window)->summary),
                                   sl_test_find (get_chart (window)->trace, "augment")));
  sl_ui_key ("h");
  g_assert_null (sl_summary_get_included (get_chart (window)->summary));

  sl_ui_click_text (legend, "By name");
  sl_ui_click_text (legend, "By lane");
  sl_palette_get_entries (get_chart (window)->palette, &count);
  g_assert_cmpuint (count, ==, 5); /* four threads, and the strip of the GPU */
}

static void
test_problems (SlWindow *window)
{
  GtkWidget *pane;

  sl_ui_open (
      window,
      sl_ui_write ("bad.json",
                   "{'device':{'id':7},'traceEvents':[\n{'ph':'X','name':'a','ts':0,'dur':9},\n"
                   "{'ph':'X','name':'b'c','ts':1},\n{'ph':'P','ts':2}]}"));
  sl_ui_click_text (window, "Show Problems");
  pane = sl_ui_find (window, SL_TYPE_PROBLEMS_PANE);
  g_assert_true (sl_ui_shows (pane, "Line 3, column 21"));
  g_assert_true (sl_ui_shows (pane, "Phase P, samples: 1"));
  g_assert_nonnull (sl_ui_look_for_text (pane, "device"));
  sl_ui_screenshot ("panes-problems");
}

/* Tasks of every kind are still running when their owners go away. */
static void
test_close_while_busy (SlWindow *window)
{
  g_autoptr (GString) json = g_string_new ("[");
  g_autoptr (GFile) file = NULL;
  gpointer tab;

  for (int i = 0; i < 200000; i++)
    g_string_append_printf (json, "{'ph':'X','name':'n%d','ts':%d,'dur':1,'args':{'k':%d}},",
                            i % 999, i, i);
  tab = sl_ui_open (window, sl_ui_write ("big.json", json->str));
  file = g_object_ref (sl_trace_tab_get_file (tab));
  g_object_add_weak_pointer (tab, &tab);
  sl_workspace_start_search (sl_trace_tab_get_workspace (tab));
  gtk_editable_set_text (GTK_EDITABLE (gtk_root_get_focus (GTK_ROOT (window))), "n1");
  sl_workspace_show_pane (sl_trace_tab_get_workspace (tab), "statistics");
  sl_workspace_show_pane (sl_trace_tab_get_workspace (tab), "events");
  sl_trace_tab_reload (tab);
  g_assert_cmpuint (sl_task_count_running (), >=, 4);
  g_action_group_activate_action (G_ACTION_GROUP (window), "close-tab", NULL);
  sl_ui_settle ();
  sl_ui_wait_until (g_atomic_pointer_get (&tab) == NULL);

  sl_window_open (window, file, NULL);
  g_action_group_activate_action (G_ACTION_GROUP (window), "close-tab", NULL);
  sl_ui_find_text (window, "Open a Trace");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/panes/slowest-kernel", test_slowest_kernel);
  sl_ui_add_test ("/panes/cycles-between-markers", test_cycles_between_markers);
  sl_ui_add_test ("/panes/counter-peak", test_counter_peak);
  sl_ui_add_test ("/panes/statistics-csv", test_statistics_csv);
  sl_ui_add_test ("/panes/arguments", test_arguments);
  sl_ui_add_test ("/panes/events", test_events);
  sl_ui_add_test ("/panes/search", test_search);
  sl_ui_add_test ("/panes/legend", test_legend);
  sl_ui_add_test ("/panes/problems", test_problems);
  sl_ui_add_test ("/panes/close-while-busy", test_close_while_busy);
  sl_ui_add_test ("/panes/events-open-at-the-selection", test_events_open_at_the_selection);
  sl_ui_add_test ("/panes/hiding-another-lane", test_hiding_another_lane);
  return sl_ui_run ();
}
