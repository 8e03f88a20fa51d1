#include "app/report/sl-table-view.h"
#include "window/sl-ui.h"

#define EVENTS                                                                                     \
  "[{'ph':'X','name':'step','pid':1,'tid':1,'ts':0,'dur':1000},"                                   \
  "{'ph':'X','name':'gemm','pid':1,'tid':2,'ts':100,'dur':200,'args':{'stream id':7}},"            \
  "{'ph':'X','name':'copy','pid':1,'tid':2,'ts':400,'dur':100,'args':{'stream id':7}},"            \
  "{'ph':'X','name':'sum','pid':1,'tid':3,'ts':600,'dur':350,'args':{'stream id':17}}]"

static SlView *
open_events (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", EVENTS));
  return sl_window_get_view (window);
}

static guint
count_rows (SlWindow *window)
{
  return sl_report_table_get_length (
      sl_table_view_get_shown (sl_ui_find (window, SL_TYPE_TABLE_VIEW)));
}

static gboolean
shows_lane_of (SlView *view, const char *name)
{
  SlTrace *trace = sl_view_get_trace (view);

  return sl_layout_get_track (
             &sl_view_get_chart (view)->layout,
             SL_LANE (sl_trace_get_thread_of (trace, sl_test_find (trace, name)))) != NULL;
}

static void
choose_for_argument (SlWindow *window, const char *label)
{
  sl_ui_key ("ctrl+1");
  sl_ui_move (sl_ui_find_text (window, "stream id"), 5, 5);
  sl_ui_xdotool ("click 3");
  sl_ui_click_text (NULL, label);
}

static void
test_argument_menu (SlWindow *window)
{
  SlView *view = open_events (window);

  sl_ui_click_item (window, "gemm");
  choose_for_argument (window, "Colour by This Argument");
  g_assert_cmpuint (sl_ui_get_color (window, "gemm"), ==, sl_ui_get_color (window, "copy"));
  g_assert_cmpuint (sl_ui_get_color (window, "gemm"), !=, sl_ui_get_color (window, "sum"));
  choose_for_argument (window, "Group by This Argument");
  sl_ui_find_text (window, "300 µs");
  g_assert_cmpuint (count_rows (window), ==, 3);
  sl_ui_screenshot ("grouped");
  choose_for_argument (window, "Show Only This Value");
  sl_ui_find_text (window, "1 of 2");
  g_assert_false (shows_lane_of (view, "sum"));
  sl_ui_key ("ctrl+2");
  g_assert_cmpuint (count_rows (window), ==, 1);

  /* The file reopens as it was left. */
  sl_ui_key ("ctrl+w");
  sl_ui_open (window, sl_ui_get_path ("t.json"));
  view = sl_window_get_view (window);
  sl_ui_find_text (window, "1 of 2");
  g_assert_false (shows_lane_of (view, "sum"));
  g_assert_cmpstr (sl_view_get_chart (view)->settings.color_by, ==, "args.stream id");
}

static void
test_argument_menu_by_keys (SlWindow *window)
{
  SlView *view = open_events (window);

  sl_ui_click_item (window, "gemm");
  sl_ui_key ("ctrl+1");
  sl_ui_click_text (window, "stream id");
  sl_ui_click_text (window, "Filter, Group or Colour by This");
  sl_ui_find_text (NULL, "Colour by This Argument");
  sl_ui_screenshot ("argument-menu");
  sl_ui_key ("Escape");
  sl_ui_wait_until (!sl_ui_shows (NULL, "Colour by This Argument"));

  /* The focus is back on the row. */
  sl_ui_key ("Menu");
  sl_ui_find_text (NULL, "Colour by This Argument");
  sl_ui_key ("Down Return");
  sl_ui_wait_until (!shows_lane_of (view, "gemm"));
  g_assert_true (shows_lane_of (view, "sum"));
}

static gboolean
is_at_top_of_list (GtkWidget *label)
{
  graphene_rect_t box;

  return gtk_widget_compute_bounds (label, gtk_widget_get_ancestor (label, GTK_TYPE_LIST_VIEW),
                                    &box) &&
         box.origin.y >= 0 && box.origin.y < box.size.height;
}

static void
show_many_arguments (SlWindow *window)
{
  g_autoptr (GString) events =
      g_string_new ("[{'ph':'X','name':'gemm','ts':0,'dur':9,'args':{'first':1");

  for (int i = 0; i < 600; i++)
    g_string_append_printf (events, ",'other %d':0", i);
  sl_ui_open (window, sl_ui_write ("t.json", g_string_append (events, "}}]")->str));
  sl_ui_click_item (window, "gemm");
  sl_ui_key ("ctrl+1");
}

static gboolean
points_at_row_of (GtkPopover *menu, GtkWidget *label)
{
  GdkRectangle target;
  graphene_rect_t row;

  return gtk_widget_get_mapped (label) && gtk_popover_get_pointing_to (menu, &target) &&
         gtk_widget_compute_bounds (label, gtk_widget_get_parent (GTK_WIDGET (menu)), &row) &&
         graphene_rect_contains_point (
             &row, &GRAPHENE_POINT_INIT (row.origin.x, (float) (2 * target.y + target.height) / 2));
}

static void
test_menu_after_a_far_scroll (SlWindow *window)
{
  GtkWidget *label;
  GtkAdjustment *scroll;

  show_many_arguments (window);
  label = sl_ui_find_text (window, "other 1");
  sl_ui_click (label);
  scroll = gtk_scrollable_get_vadjustment (
      GTK_SCROLLABLE (gtk_widget_get_ancestor (label, GTK_TYPE_LIST_VIEW)));
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll));
  sl_ui_find_text (window, "other 599");
  sl_ui_key ("Menu");
  sl_ui_find_text (NULL, "Copy Value");
  sl_ui_wait_until (points_at_row_of (sl_ui_find (window, GTK_TYPE_POPOVER), label));
  sl_ui_screenshot ("far-menu");

  /* As a glide does that starts after the key. */
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll));
  sl_ui_settle ();
  sl_ui_wait_until (points_at_row_of (sl_ui_find (window, GTK_TYPE_POPOVER), label));
  sl_ui_key ("Escape");
}

static void
test_menu_of_a_row_out_of_sight (SlWindow *window)
{
  GtkWidget *first;

  show_many_arguments (window);
  first = sl_ui_find_text (window, "first");
  sl_ui_click (first);
  sl_ui_xdotool ("click --repeat 5 5");
  sl_ui_wait_until (!gtk_widget_get_mapped (first) || !is_at_top_of_list (first));
  sl_ui_key ("Menu");
  sl_ui_find_text (NULL, "Copy Value");
  sl_ui_wait_until (gtk_widget_get_mapped (first) && is_at_top_of_list (first));
  sl_ui_screenshot ("scrolled-menu");
  sl_ui_key ("Escape");

  /* The row's very edge has the menu too. */
  sl_ui_wait_until (!sl_ui_shows (NULL, "Copy Value"));
  sl_ui_move (gtk_widget_get_ancestor (first, GTK_TYPE_LIST_VIEW), 60, 1);
  sl_ui_xdotool ("click 3");
  sl_ui_find_text (NULL, "Copy Value");
  sl_ui_key ("Escape");
}

static void
close_tab_under_popover (SlWindow *window)
{
  sl_ui_find (window, GTK_TYPE_POPOVER);
  g_action_group_activate_action (G_ACTION_GROUP (window), "close-tab", NULL);
  sl_ui_wait_until (sl_window_get_view (window) == NULL);

  /* The window still takes clicks. */
  open_events (window);
  sl_ui_click_item (window, "gemm");
  sl_ui_wait_until (!sl_selection_is_empty (sl_view_get_selection (sl_window_get_view (window))));
  sl_ui_key ("Escape");
}

static void
test_closing_a_tab_under_a_popover (SlWindow *window)
{
  open_events (window);
  sl_ui_click_text (window, "Choose Lanes");
  close_tab_under_popover (window);
  sl_ui_click_item (window, "gemm");
  sl_ui_key ("ctrl+1");
  sl_ui_click_text (window, "stream id");
  sl_ui_key ("Menu");
  close_tab_under_popover (window);
  sl_ui_click_item (window, "copy");
  sl_ui_key ("n");
  close_tab_under_popover (window);
}

static void
test_filter (SlWindow *window)
{
  SlView *view = open_events (window);

  sl_ui_key ("ctrl+2 ctrl+f");
  sl_ui_type ("-step duration>150xs");
  sl_ui_wait_until (sl_ui_shows (NULL, "“150xs” is not a time"));
  g_assert_cmpuint (count_rows (window), ==, 4);
  sl_ui_key ("BackSpace BackSpace u s");
  g_assert_cmpuint (count_rows (window), ==, 2);
  g_assert_true (shows_lane_of (view, "step"));
  sl_ui_click_text (window, "Hide Others");
  g_assert_false (shows_lane_of (view, "step"));

  sl_ui_key ("ctrl+shift+s");
  sl_ui_choose_file (sl_ui_get_path ("slow.json"));
  g_assert_true (sl_ui_file_holds ("slow.json", "gemm") && !sl_ui_file_holds ("slow.json", "copy"));

  sl_ui_click_text (window, "Filter rows");
  sl_ui_type ("total>300us OR nothing");
  g_assert_cmpuint (count_rows (window), ==, 1);
  sl_view_reveal_item (view, sl_test_find (sl_view_get_trace (view), "step"), SL_REVEAL_PAN);
  sl_ui_settle ();
  g_assert_true (shows_lane_of (view, "step"));
}

static void
type_query (SlWindow *window, const char *sql)
{
  sl_ui_click (sl_ui_find (window, GTK_TYPE_TEXT_VIEW));
  sl_ui_key ("ctrl+a");
  sl_ui_type (sql);
  sl_ui_key ("ctrl+Return");
}

static void
test_query (SlWindow *window)
{
  SlView *view = open_events (window);
  SlItem copy = sl_test_find (sl_view_get_trace (view), "copy");

  sl_ui_key ("ctrl+7");
  g_assert_true (GTK_IS_TEXT_VIEW (gtk_window_get_focus (GTK_WINDOW (window))));
  sl_ui_click_text (window, "Examples");
  sl_ui_click_text (NULL, "Time by name");
  sl_ui_find_text (window, "4 rows");
  g_assert_null (sl_ui_look_for_text (window, "Show as Lane"));
  type_query (window, "select nme from slice");
  sl_ui_find_text (window, "no such column: nme");
  type_query (window, "select id, dur from slice where dur < 300000");
  sl_ui_click_text (window, "100000");
  g_assert_cmpuint (sl_view_get_selection (view).item, ==, copy);

  sl_ui_click_text (window, "Show as Lane");
  g_assert_cmpuint (sl_trace_get_n_items (sl_view_get_trace (view)), ==, 6);
  g_assert_true (
      sl_process_holds_results (SL_PROCESS (sl_view_get_chart (view)->layout.tracks->lane)));
  g_assert_cmpuint (sl_test_find (sl_view_get_trace (view), "copy"), ==, copy);
  g_assert_null (sl_ui_look_for_text (window, "6 intervals"));
  sl_ui_find_text (window, "2 rows");
  sl_ui_screenshot ("query");
  sl_ui_key ("ctrl+2");
  g_assert_null (sl_ui_look_for_text (sl_ui_find (window, SL_TYPE_TABLE_VIEW), "400 µs"));
  sl_ui_key ("ctrl+z");
  g_assert_cmpuint (sl_trace_get_n_items (sl_view_get_trace (view)), ==, 4);

  sl_ui_key ("ctrl+7");
  sl_ui_allow_stalled_tasks (1);
  type_query (window, "with n(i) as (select 1 union all select i from n) select count(*) from n");
  sl_ui_click_text (window, "Cancel");
  sl_ui_allow_stalled_tasks (0);
  sl_ui_settle ();
  sl_ui_find_text (window, "The query was cancelled");
  sl_ui_click_text (window, "Earlier Queries");
  sl_ui_click_text (NULL, "select id, dur from slice where dur < 300000");
  sl_ui_find_text (window, "2 rows");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/query/menu-after-a-far-scroll", test_menu_after_a_far_scroll);
  sl_ui_add_test ("/query/argument-menu", test_argument_menu);
  sl_ui_add_test ("/query/argument-menu-by-keys", test_argument_menu_by_keys);
  sl_ui_add_test ("/query/menu-of-a-row-out-of-sight", test_menu_of_a_row_out_of_sight);
  sl_ui_add_test ("/query/closing-a-tab-under-a-popover", test_closing_a_tab_under_a_popover);
  sl_ui_add_test ("/query/filter", test_filter);
  sl_ui_add_test ("/query/query", test_query);
  return sl_ui_run ();
}
