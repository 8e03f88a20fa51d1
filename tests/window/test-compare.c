#include <glib/gstdio.h>

#include "app/compare/sl-compare-dialog.h"
#include "app/compare/sl-compare-tab.h"
#include "app/compare/sl-linked-timelines.h"
#include "app/widgets/sl-table.h"
#include "window/sl-ui.h"

static const char before[] = "[{'ph':'X','name':'load','ts':1000,'dur':30},"
                             "{'ph':'X','name':'solve<&>','ts':1030,'dur':60}]";
static const char after[] = "[{'ph':'X','name':'log','ts':5000,'dur':5},"
                            "{'ph':'X','name':'log','ts':5005,'dur':5},"
                            "{'ph':'X','name':'load','ts':5010,'dur':40},"
                            "{'ph':'X','name':'solve<&>','ts':5050,'dur':130}]";

static void
compare_paths (SlWindow *window, const char *one, const char *other)
{
  g_autoptr (GFile) first = g_file_new_for_path (one);
  g_autoptr (GFile) second = g_file_new_for_path (other);

  sl_compare_tab_open (window, sl_compare_side_new (first, NULL, NULL),
                       sl_compare_side_new (second, NULL, NULL));
  sl_ui_settle ();
}

static SlView *
get_view (SlWindow *window, guint side)
{
  return sl_linked_timelines_get_view (sl_ui_find (window, SL_TYPE_LINKED_TIMELINES), side);
}

static GtkWidget *
get_run (SlWindow *window, guint side)
{
  GtkWidget *both = sl_ui_find (window, SL_TYPE_LINKED_TIMELINES);

  return side == 0 ? gtk_widget_get_first_child (both) : gtk_widget_get_last_child (both);
}

static void
assert_level (SlWindow *window, gint64 time_before, gint64 time_after)
{
  const SlViewport *one = sl_view_get_viewport (get_view (window, 0));
  const SlViewport *other = sl_view_get_viewport (get_view (window, 1));

  g_assert_cmpfloat (one->length, ==, other->length);
  g_assert_cmpfloat_with_epsilon (sl_viewport_locate (one, time_before),
                                  sl_viewport_locate (other, time_after), 1e-9);
}

static SlColor
get_color (SlView *view, const char *name)
{
  SlTrace *trace = sl_view_get_trace (view);

  return sl_palette_get_color (sl_view_get_chart (view)->palette,
                               &sl_trace_get_spans (trace)[sl_test_find (trace, name)], 0);
}

static SlCompareDialog *
open_dialog (SlWindow *window)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "compare", NULL);
  return sl_ui_find (NULL, SL_TYPE_COMPARE_DIALOG);
}

static void
test_two_tabs (SlWindow *window)
{
  GtkWindow *dialog;

  sl_ui_open (window, sl_ui_write ("before.json", before));
  sl_ui_open (window, sl_ui_write ("after.json", after));
  dialog = GTK_WINDOW (open_dialog (window));
  sl_ui_wait_until (gtk_window_is_active (dialog));
  sl_ui_key ("Return");
  sl_ui_find_text (window, "Before: before.json");
  g_assert_true (sl_ui_shows (window, "from 90 µs to 180 µs (+100.0%)"));
  g_assert_cmpfloat (sl_view_get_viewport (get_view (window, 0))->length, ==, 180000);
  assert_level (window, 1000000, 5000000);
  g_assert_cmphex (get_color (get_view (window, 0), "load"), ==,
                   get_color (get_view (window, 1), "load"));

  sl_ui_click_text (window, "+70 µs");
  g_assert_cmpuint (sl_table_get_selected (sl_ui_find (window, SL_TYPE_TABLE)), ==, 0);
  for (guint side = 0; side < 2; side++)
    {
      const SlChart *chart = sl_view_get_chart (get_view (window, side));

      g_assert_nonnull (chart->highlight);
      g_assert_cmpuint (sl_view_get_selection (get_view (window, side)).item, ==,
                        sl_test_find (chart->trace, "solve<&>"));
      g_assert_cmpuint (sl_item_set_count (chart->settings.matches), ==, 1);
      g_assert_true (
          sl_item_set_has (chart->settings.matches, sl_test_find (chart->trace, "solve<&>")));
    }
}

static void
align_on (SlWindow *window, guint side, const char *name)
{
  SlTimeline *timeline = sl_ui_find (get_run (window, side), SL_TYPE_TIMELINE);
  SlScene scene = sl_timeline_get_scene (timeline);
  SlBox box;

  g_assert_true (sl_scene_locate_item (&scene, sl_test_find (scene.chart->trace, name), &box));
  sl_ui_click_at (timeline, box.x + 20, box.y + box.height / 2);
  sl_ui_click_text (get_run (window, side), "Align");
}

static void
test_zoom_and_align (SlWindow *window)
{
  compare_paths (window, sl_ui_write ("before.json", before), sl_ui_write ("after.json", after));
  align_on (window, 1, "load");
  assert_level (window, 1000000, 5010000);
  align_on (window, 0, "solve<&>");
  align_on (window, 1, "solve<&>");
  assert_level (window, 1030000, 5050000);

  sl_ui_move (sl_ui_find (get_run (window, 1), SL_TYPE_TIMELINE), 700, 60);
  sl_ui_xdotool ("keydown ctrl click 4 click 4 keyup ctrl");
  g_assert_cmpfloat (sl_view_get_viewport (get_view (window, 0))->length, <, 170000);
  assert_level (window, 1030000, 5050000);
  sl_ui_click_text (window, "Reset");
  assert_level (window, 1000000, 5000000);
}

static void
test_a_file_from_the_dialog (SlWindow *window)
{
  SlCompareDialog *dialog;

  sl_ui_open (window, sl_ui_write ("after.json", after));
  dialog = open_dialog (window);
  g_assert_false (gtk_widget_get_sensitive (gtk_window_get_default_widget (GTK_WINDOW (dialog))));
  sl_ui_click_text (dialog, "Choose a File");
  sl_ui_choose_file (sl_ui_write ("before.json", before));
  sl_ui_click_text (dialog, "Compare");
  sl_ui_find_text (window, "+70 µs");
}

static void
test_folders (SlWindow *window)
{
  const char *old =
      sl_ui_write ("old.json", "[{'ph':'X','name':'ExecuteCompiler','ts':0,'dur':9}]");

  g_assert_cmpint (g_mkdir (sl_ui_get_path ("new"), 0700), ==, 0);
  sl_ui_write ("new/a.json",
               "[{'ph':'X','name':'InstantiateClass','ts':1,'dur':7,'args':{'detail':'Slow<1>'}}]");
  compare_paths (window, old, sl_ui_get_path ("new"));
  sl_ui_find_text (window, "a.json (added)");
  sl_ui_click_text (window, "Root instantiations");
  sl_ui_click_text (window, "Slow<1>");
  sl_ui_click_text (window, "Template families");
  sl_ui_find_text (window, "Slow<$>");

  compare_paths (window, sl_ui_write ("before.json", before), sl_ui_get_path ("new"));
  sl_ui_find_text (window, "Cannot Compare These");
}

static void
test_small_window (SlWindow *window)
{
  SlScene scenes[2];

  sl_ui_resize (window, 800, 600);
  compare_paths (window, sl_ui_write ("before.json", before), sl_ui_write ("after.json", after));
  for (guint side = 0; side < 2; side++)
    scenes[side] = sl_timeline_get_scene (sl_ui_find (get_run (window, side), SL_TYPE_TIMELINE));
  g_assert_cmpfloat (scenes[0].box.height, >, 100);
  g_assert_cmpfloat_with_epsilon (scenes[0].box.height, scenes[1].box.height, 2);
  sl_ui_click_text (window, "By total time");
  g_assert_true (sl_ui_shows (window, "that of the total time"));
  sl_ui_key ("ctrl+F9");
  g_assert_null (sl_ui_look_for_type (window, SL_TYPE_TABLE));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/compare/two-tabs", test_two_tabs);
  sl_ui_add_test ("/compare/zoom-and-align", test_zoom_and_align);
  sl_ui_add_test ("/compare/a-file-from-the-dialog", test_a_file_from_the_dialog);
  sl_ui_add_test ("/compare/folders", test_folders);
  sl_ui_add_test ("/compare/small-window", test_small_window);
  return sl_ui_run ();
}
