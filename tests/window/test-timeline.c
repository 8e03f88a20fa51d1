#include "app/timeline/sl-overview.h"
#include "window/sl-ui.h"

#define CALLS                                                                                      \
  "[{'ph':'X','name':'outer','pid':1,'tid':1,'ts':1750000000000000,'dur':1000},"                   \
  " {'ph':'X','name':'first','pid':1,'tid':1,'ts':1750000000000100,'dur':200},"                    \
  " {'ph':'X','name':'second','pid':1,'tid':1,'ts':1750000000000500,'dur':300},"                   \
  " {'ph':'X','name':'other','pid':2,'tid':2,'ts':1750000000000600,'dur':100},"                    \
  " {'ph':'s','name':'go','id':1,'pid':1,'tid':1,'ts':1750000000000150},"                          \
  " {'ph':'f','name':'go','id':1,'pid':2,'tid':2,'ts':1750000000000600,'bp':'e'}]"

#define START G_GINT64_CONSTANT (1750000000000000000)

typedef struct
{
  SlView *view;
  SlTimeline *timeline;
  SlBox plot;
} Shown;

static Shown
show (SlWindow *window, const char *json)
{
  Shown shown = { .view =
                      sl_trace_tab_get_view (sl_ui_open (window, sl_ui_write ("t.json", json))) };
  SlScene scene;

  shown.timeline = sl_ui_find (window, SL_TYPE_TIMELINE);
  scene = sl_timeline_get_scene (shown.timeline);
  shown.plot = sl_scene_get_plot (&scene);
  return shown;
}

static double
x_at (const Shown *shown, double share)
{
  return shown->plot.x + shown->plot.width * share;
}

static double
get_length (const Shown *shown)
{
  return sl_view_get_viewport (shown->view)->length;
}

static gint64
time_at (const Shown *shown, double share)
{
  return sl_viewport_get_time (sl_view_get_viewport (shown->view), share) - START;
}

static const char *
get_selected (const Shown *shown)
{
  SlTrace *trace = sl_view_get_trace (shown->view);
  SlItem item = sl_view_get_selection (shown->view).item;

  return item != SL_NO_ITEM ? sl_trace_get_string (trace, sl_trace_get_spans (trace)[item].name)
                            : NULL;
}

static const SlLayout *
get_layout (const Shown *shown)
{
  return &sl_view_get_chart (shown->view)->layout;
}

static void
test_zoom_and_pan (SlWindow *window)
{
  Shown shown = show (window, CALLS);
  gint64 before;

  sl_ui_move (shown.timeline, x_at (&shown, 0.25), 200);
  sl_ui_xdotool ("keydown ctrl click --repeat 5 --delay 5 4 keyup ctrl");
  g_assert_cmpfloat (get_length (&shown), <, 500000);
  g_assert_cmpfloat_with_epsilon ((double) time_at (&shown, 0.25), 250000, 2000);

  before = time_at (&shown, 0.5);
  sl_ui_drag (shown.timeline, x_at (&shown, 0.5), 250, x_at (&shown, 0.3), 250);
  g_assert_cmpfloat_with_epsilon ((double) time_at (&shown, 0.3), (double) before, 2000);

  sl_ui_xdotool ("keydown d");
  sl_ui_wait_until (time_at (&shown, 1) == 1000000);
  sl_ui_xdotool ("keyup d keydown w");
  sl_ui_wait_until (get_length (&shown) == 4);
  sl_ui_xdotool ("keyup w");
  sl_ui_screenshot ("timeline-nanoseconds");
  sl_ui_key ("Home");
  g_assert_cmpfloat (get_length (&shown), ==, 1000000);
}

static void
test_overview (SlWindow *window)
{
  Shown shown = show (window, CALLS);
  GtkWidget *overview = sl_ui_find (window, SL_TYPE_OVERVIEW);
  double width = gtk_widget_get_width (overview);

  sl_ui_drag (overview, width * 0.2, 15, width * 0.4, 15);
  g_assert_cmpfloat_with_epsilon ((double) time_at (&shown, 0), 200000, 3000);
  g_assert_cmpfloat_with_epsilon (get_length (&shown), 200000, 3000);
  sl_ui_drag (overview, width * 0.3, 15, width * 0.6, 15);
  g_assert_cmpfloat_with_epsilon ((double) time_at (&shown, 0), 500000, 5000);
  g_assert_cmpfloat_with_epsilon (get_length (&shown), 200000, 3000);
}

static void
test_selection_and_keys (SlWindow *window)
{
  static const char *const steps[][2] = {
    { "Right", "second" },       { "Up", "outer" },          { "Down", "first" },
    { "bracketright", "other" }, { "bracketleft", "first" }, { "Down", "other" },
    { "Escape", NULL },          { "Right", "outer" },
  };
  Shown shown = show (window, CALLS);

  sl_ui_click_item (window, "first");
  g_assert_cmpstr (get_selected (&shown), ==, "first");
  gtk_test_accessible_assert_property (
      GTK_ACCESSIBLE (shown.timeline), GTK_ACCESSIBLE_PROPERTY_LABEL,
      "first\nDuration: 200 µs\nStart: +100 µs\nProcess 1 / Thread 1");
  sl_ui_screenshot ("timeline-selection");
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      sl_ui_key (steps[i][0]);
      g_assert_cmpstr (get_selected (&shown), ==, steps[i][1]);
    }
  sl_ui_key ("Down f");
  g_assert_cmpfloat_with_epsilon (get_length (&shown), 222222, 1);
  sl_ui_key ("0");
  sl_ui_click_item (window, "second");
  sl_ui_xdotool ("click 1");
  g_assert_cmpfloat_with_epsilon (get_length (&shown), 333333, 1);
}

static void
test_tooltip (SlWindow *window)
{
  Shown shown = show (window, "[{'ph':'X','name':'<b>&','ts':0,'dur':5}]");

  sl_ui_move (shown.timeline, x_at (&shown, 0.5), SL_TIMELINE_RULER_HEIGHT + 42);
  sl_ui_wait_until (sl_ui_shows (window, "<b>&\nDuration: 5 µs"));
}

static void
test_measuring (SlWindow *window)
{
  Shown shown = show (window, CALLS);
  SlScene scene = sl_timeline_get_scene (shown.timeline);
  SlBox bar;

  sl_ui_drag (shown.timeline, x_at (&shown, 0.6), 20, x_at (&shown, 0.2), 20);
  g_assert_cmpfloat_with_epsilon ((double) (sl_view_get_range (shown.view).start - START), 200000,
                                  2000);
  g_assert_cmpfloat_with_epsilon ((double) (sl_view_get_range (shown.view).end - START), 600000,
                                  2000);

  /* The gap between two bars, to the nanosecond, because the ends are drawn to their edges. */
  sl_scene_locate_item (&scene, sl_test_find (scene.chart->trace, "first"), &bar);
  sl_ui_xdotool ("keydown shift");
  sl_ui_drag (shown.timeline, x_at (&shown, 0.3) + 2, bar.y + 8, x_at (&shown, 0.5) - 2, bar.y + 8);
  sl_ui_xdotool ("keyup shift");
  g_assert_cmpint (sl_view_get_range (shown.view).start - START, ==, 300000);
  g_assert_cmpint (sl_view_get_range (shown.view).end - START, ==, 500000);
  sl_ui_key ("Escape");
  g_assert_true (sl_range_is_empty (sl_view_get_range (shown.view)));
}

static void
test_lanes (SlWindow *window)
{
  Shown shown = show (window, CALLS);
  double height = get_layout (&shown)->height;
  double names = shown.plot.x;

  sl_ui_click_at (shown.timeline, 60, SL_TIMELINE_RULER_HEIGHT + 40);
  g_assert_cmpfloat (get_layout (&shown)->height, ==, height - get_layout (&shown)->row_height);
  sl_ui_click_at (shown.timeline, 60, SL_TIMELINE_RULER_HEIGHT + 12);
  g_assert_cmpuint (get_layout (&shown)->n_tracks, ==, 3);
  sl_ui_screenshot ("timeline-collapsed");

  sl_ui_move (shown.timeline, 60, SL_TIMELINE_RULER_HEIGHT + 66);
  sl_ui_xdotool ("click 3");
  sl_ui_click_text (window, "Pin to Top");
  g_assert_cmpuint (get_layout (&shown)->n_pinned, ==, 1);
  g_assert_cmpstr (sl_lane_get_name (get_layout (&shown)->tracks[0].lane), ==, "Thread 2");
  sl_ui_click_item (window, "other");
  sl_ui_key ("p h");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 1);
  sl_ui_click_text (window, "Show 1 Hidden Lane");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 0);

  sl_ui_click_text (window, "Filter lanes");
  sl_ui_type ("process 2");
  g_assert_cmpuint (get_layout (&shown)->n_tracks, ==, 2);
  sl_ui_drag (shown.timeline, names - 3, 200, names + 80, 200);
  g_assert_cmpfloat (sl_view_get_name_width (shown.view), ==, names + 80);
}

static void
test_lane_chooser (SlWindow *window)
{
  Shown shown = show (window, CALLS);
  gpointer list;

  sl_ui_click_text (window, "Choose Lanes");
  list = sl_ui_find (sl_ui_find (window, GTK_TYPE_POPOVER), GTK_TYPE_LIST_VIEW);
  sl_ui_click_text (list, "Thread 2");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 1);
  sl_ui_click_text (list, "Process 1");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 2);
  g_assert_false (gtk_widget_is_sensitive (sl_ui_find_text (list, "Thread 1")));
  sl_ui_screenshot ("lane-chooser");
  sl_ui_click_text (list, "Process 1");
  sl_ui_click_text (list, "Thread 2");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 0);
  sl_ui_key ("Return");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, >, 0);
  sl_ui_key ("Escape");
  sl_ui_wait_until (!gtk_widget_get_mapped (list));
}

static void
test_lane_chooser_keys (SlWindow *window)
{
  Shown shown = show (window, CALLS);
  gpointer list;
  int height;

  sl_ui_click_text (window, "Choose Lanes");
  list = sl_ui_find (sl_ui_find (window, GTK_TYPE_POPOVER), GTK_TYPE_LIST_VIEW);
  height = gtk_widget_get_height (list);
  sl_ui_key ("Down space");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 1);
  sl_ui_key ("Return");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 0);

  /* The lanes of a hidden process are as fixed for the keys as for the pointer. */
  sl_ui_key ("Up space Down space Up space");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 0);
  sl_ui_key ("Left");
  g_assert_null (sl_ui_look_for_text (list, "Thread 1"));
  sl_ui_key ("Right");
  sl_ui_find_text (list, "Thread 1");

  sl_ui_key ("Escape");
  sl_ui_wait_until (!gtk_widget_get_mapped (list));
  sl_ui_key ("space");
  sl_ui_wait_until (gtk_widget_get_mapped (list));
  g_assert_cmpint (gtk_widget_get_height (list), ==, height);
  sl_ui_key ("space");
  g_assert_cmpuint (get_layout (&shown)->n_left_out, ==, 1);
  sl_ui_key ("Escape");
}

static void
test_scrolling (SlWindow *window)
{
  g_autoptr (GString) json = g_string_new ("[");
  Shown shown;
  SlScene scene;
  SlBox box;

  for (int i = 0; i < 200; i++)
    g_string_append_printf (json, "{'ph':'X','name':'n%d','tid':%d,'ts':%d,'dur':50},", i, i, i);
  shown = show (window, json->str);
  sl_ui_move (shown.timeline, x_at (&shown, 0.5), 200);
  sl_ui_xdotool ("click --repeat 3 --delay 5 5");
  g_assert_cmpfloat (gtk_adjustment_get_value (sl_timeline_get_scroll (shown.timeline)), ==, 180);

  sl_ui_key ("ctrl+f");
  sl_ui_type ("n170");
  sl_ui_key ("Return");
  scene = sl_timeline_get_scene (shown.timeline);
  g_assert_cmpstr (get_selected (&shown), ==, "n170");
  g_assert_true (sl_scene_locate_item (&scene, scene.selection.item, &box));
  g_assert_true (box.y > scene.box.y && box.y + box.height < scene.box.y + scene.box.height);
}

static void
test_actions_follow_the_current_view (SlWindow *window)
{
  GActionGroup *actions = G_ACTION_GROUP (window);
  SlView *first = sl_trace_tab_get_view (sl_ui_open_example (window));
  gboolean shows_flows;
  const SlScope *scope;

  sl_ui_key ("ctrl+shift+f");
  sl_view_set_range (first, (SlRange){ 10, 2000 });
  g_object_get (first, "shows-all-flows", &shows_flows, "scope", &scope, NULL);
  g_assert_true (shows_flows);
  g_assert_cmpint (scope->range.end, ==, 2000);
  g_assert_true (g_action_group_get_action_enabled (actions, "save-range"));

  show (window, CALLS);
  sl_view_set_range (first, (SlRange){ 10, 3000 });
  g_assert_false (g_action_group_get_action_enabled (actions, "save-range"));
  g_assert_false (sl_view_get_shows_all_flows (sl_window_get_view (window)));
  sl_ui_key ("ctrl+w");
  g_assert_true (g_action_group_get_action_enabled (actions, "save-range"));
  g_assert_true (sl_view_get_shows_all_flows (first));
}

static void
test_misspelt_property (void)
{
  if (g_test_subprocess ())
    sl_view_watch (g_object_new (SL_TYPE_VIEW, NULL), "selektion", G_CALLBACK (g_free), NULL);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr ("*no property called selektion*");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/timeline/zoom-and-pan", test_zoom_and_pan);
  sl_ui_add_test ("/timeline/overview", test_overview);
  sl_ui_add_test ("/timeline/selection-and-keys", test_selection_and_keys);
  sl_ui_add_test ("/timeline/tooltip", test_tooltip);
  sl_ui_add_test ("/timeline/measuring", test_measuring);
  sl_ui_add_test ("/timeline/lane-chooser", test_lane_chooser);
  sl_ui_add_test ("/timeline/lane-chooser-keys", test_lane_chooser_keys);
  sl_ui_add_test ("/timeline/lanes", test_lanes);
  sl_ui_add_test ("/timeline/scrolling", test_scrolling);
  sl_ui_add_test ("/timeline/actions-follow-the-current-view",
                  test_actions_follow_the_current_view);
  g_test_add_func ("/timeline/misspelt-property", test_misspelt_property);
  return sl_ui_run ();
}
