#include "app/panes/sl-legend-row.h"
#include "window/sl-ui.h"

#define BAR(name, pid, tid, start, length)                                                         \
  "{'ph':'X','name':'" name "','pid':" #pid ",'tid':" #tid ",'ts':" #start ",'dur':" #length "},"
#define THREE_LANES "[" BAR ("a", 1, 1, 0, 100) BAR ("b", 1, 2, 0, 60) BAR ("c", 1, 3, 0, 30)

static SlScene
get_scene (SlWindow *window)
{
  return sl_timeline_get_scene (sl_ui_find (window, SL_TYPE_TIMELINE));
}

static void
test_panes_open_on_demand (SlWindow *window)
{
  SlScene scene;
  double full;

  sl_ui_open (window, sl_ui_write ("t.json", THREE_LANES));
  scene = get_scene (window);
  full = scene.box.height;
  g_assert_cmpfloat (full, >, gtk_widget_get_height (GTK_WIDGET (window)) * 0.75);
  g_assert_cmpfloat (scene.chart->layout.row_height, >, 40);
  sl_ui_click_item (window, "b");
  sl_ui_find_text (window, "60 µs");
  g_assert_cmpfloat (get_scene (window).box.height, <, full - 200);
  sl_ui_click_text (window, "Close the Pane");
  g_assert_cmpfloat (get_scene (window).box.height, ==, full);
  sl_ui_click_text (window, "Statistics");
  sl_ui_find_text (window, "Whole trace, 100 µs");
}

static void
test_deep_lanes_leave_room (SlWindow *window)
{
  g_autoptr (GString) json =
      g_string_new ("[" BAR ("kernel", 2, 2, 0, 900) BAR ("deepest", 1, 1, 400, 100));
  SlScene scene;
  SlBox box;

  for (int depth = 0; depth < 80; depth++)
    g_string_append_printf (json, "{'ph':'X','name':'call','pid':1,'tid':1,'ts':%d,'dur':%d},",
                            depth, 1000 - 2 * depth);
  sl_ui_open (window, sl_ui_write ("t.json", json->str));
  scene = get_scene (window);
  g_assert_true (sl_scene_locate_item (&scene, sl_test_find (scene.chart->trace, "kernel"), &box));
  g_assert_cmpfloat (box.y + box.height, <=, scene.box.y + scene.box.height);
  g_assert_true (scene.chart->layout.tracks[1].flags & SL_TRACK_SHORTENED);

  sl_ui_key ("ctrl+f");
  sl_ui_type ("deepest");
  sl_ui_key ("Return");
  scene = get_scene (window);
  g_assert_cmpuint (scene.chart->layout.tracks[1].n_rows, ==, 81);
  g_assert_true (sl_scene_locate_item (&scene, sl_test_find (scene.chart->trace, "deepest"), &box));
  g_assert_true (box.y >= scene.box.y && box.y + box.height <= scene.box.y + scene.box.height);
}

static void
assert_order (SlWindow *window, const char *expected)
{
  SlScene scene = get_scene (window);
  g_autoptr (GString) order = g_string_new (NULL);

  for (guint i = 1; i < scene.chart->layout.n_tracks; i++)
    {
      g_autofree char *title = sl_track_dup_title (&scene.chart->layout.tracks[i]);

      g_string_append_printf (order, i > 1 ? ", %s" : "%s", title);
    }
  g_assert_cmpstr (order->str, ==, expected);
}

static void
test_reorder_and_rename (SlWindow *window)
{
  SlScene scene;

  sl_ui_open (window, sl_ui_write ("t.json", THREE_LANES));
  scene = get_scene (window);
  sl_ui_drag (sl_ui_find (window, SL_TYPE_TIMELINE), 40,
              sl_scene_locate_track (&scene, &scene.chart->layout.tracks[1]) + 10, 40,
              scene.box.height - 10);
  assert_order (window, "Thread 2, Thread 3, Thread 1");
  sl_ui_click_item (window, "c");
  sl_ui_key ("alt+Up");
  assert_order (window, "Thread 3, Thread 2, Thread 1");
  sl_ui_key ("F2");
  sl_ui_find (window, GTK_TYPE_POPOVER);
  sl_ui_type ("<i>DMA");
  sl_ui_key ("Return");
  sl_ui_key ("ctrl+r");
  assert_order (window, "<i>DMA, Thread 2, Thread 1");
}

static void
assert_legend_starts (SlWindow *window, const char *words)
{
  gtk_test_accessible_assert_property (sl_ui_find (window, SL_TYPE_LEGEND_ROW),
                                       GTK_ACCESSIBLE_PROPERTY_LABEL, words);
}

static void
test_legend_follows_the_view (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json",
                                   "[" BAR ("long", 1, 1, 0, 500) BAR ("between", 1, 1, 1, 400)
                                       BAR ("long", 1, 1, 2, 300) BAR ("often", 1, 1, 600, 10)
                                           BAR ("often", 1, 1, 620, 10) BAR ("often", 1, 1, 640, 10)
                                               BAR ("last", 1, 1, 900, 100)));
  assert_legend_starts (window, "long, 500 µs");
  sl_ui_click_text (window, "Time in view");
  sl_ui_key ("Down Return");
  assert_legend_starts (window, "often, 3");
  sl_ui_click_item (window, "last");
  sl_ui_key ("f");
  assert_legend_starts (window, "last, 1");
}

static void
test_legend_counts_whole_cycles (SlWindow *window)
{
  SlView *view;

  sl_ui_open (window, sl_ui_write ("t.json", "{'spanlane':{'version':1,'unit':'cycles'},"
                                             "'traceEvents':[" BAR ("kernel", 1, 1, 0, 5000)
                                                 BAR ("later", 1, 1, 9000, 10) "]}"));
  view = sl_window_get_view (window);
  sl_view_set_viewport (view, sl_viewport_for_range ((SlRange){ 0, 123756 }));
  sl_ui_settle ();
  assert_legend_starts (window, "kernel, 124");
  sl_view_set_viewport (view, sl_viewport_for_range ((SlRange){ 4999750, 5100000 }));
  sl_ui_settle ();
  assert_legend_starts (window, "kernel, 0.25");
}

static void
test_colors_across_tabs (SlWindow *window)
{
  SlColor color;

  sl_ui_open (window, sl_ui_write ("one.json", THREE_LANES));
  color = sl_ui_get_color (window, "c");
  sl_ui_open (window,
              sl_ui_write ("two.json", "[" BAR ("c", 1, 1, 0, 100) BAR ("d", 1, 1, 100, 9)));
  g_assert_cmphex (sl_ui_get_color (window, "c"), ==, color);
  g_assert_cmphex (sl_ui_get_color (window, "d"), !=, color);
}

static void
test_column_titles_are_legible (SlWindow *window)
{
  GdkRGBA color;

  sl_ui_open (window, sl_ui_write ("t.json", THREE_LANES));
  sl_ui_key ("ctrl+2");
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_style_context_get_color (gtk_widget_get_style_context (sl_ui_find_text (window, "Median")),
                               &color);
  G_GNUC_END_IGNORE_DEPRECATIONS

  /* On white, a grey has a contrast of 4.5 up to this lightness. */
  g_assert_cmpfloat (color.green * color.alpha + 1 - color.alpha, <, 0.46);
}

static void
test_parent_is_named_by_its_subject (SlWindow *window)
{
  sl_ui_open (
      window,
      sl_ui_write ("t.json",
                   "{'beginningOfTime':1,'traceEvents':[" BAR (
                       "ExecuteCompiler", 1, 1, 0,
                       100) "{'ph':'X','name':'Source','pid':1,'tid':1,'ts':1,'dur':90,'args':{'"
                            "detail':'outer.h'}},"
                            "{'ph':'X','name':'ParseClass','pid':1,'tid':1,'ts':9,'dur':50,'args':{"
                            "'detail':'Box'}},"
                            "{'ph':'M','name':'process_name','pid':1,'args':{'name':'clang'}}]}"));
  sl_ui_click_item (window, "ParseClass");
  sl_ui_find_text (window, "Parent");
  g_assert_true (sl_ui_shows (window, "outer.h"));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/first-look/panes-open-on-demand", test_panes_open_on_demand);
  sl_ui_add_test ("/first-look/deep-lanes-leave-room", test_deep_lanes_leave_room);
  sl_ui_add_test ("/first-look/reorder-and-rename", test_reorder_and_rename);
  sl_ui_add_test ("/first-look/legend-follows-the-view", test_legend_follows_the_view);
  sl_ui_add_test ("/first-look/legend-counts-whole-cycles", test_legend_counts_whole_cycles);
  sl_ui_add_test ("/first-look/colors-across-tabs", test_colors_across_tabs);
  sl_ui_add_test ("/first-look/column-titles-are-legible", test_column_titles_are_legible);
  sl_ui_add_test ("/first-look/parent-is-named-by-its-subject",
                  test_parent_is_named_by_its_subject);
  return sl_ui_run ();
}
