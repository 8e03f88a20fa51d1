/* Writing over a file that a tab shows, or that holds its only copy. */

#include <unistd.h>

#include "recipe/sl-recipe.h"
#include "window/sl-ui.h"

#define TWO_BARS                                                                                   \
  "[{'ph':'X','name':'early','ts':0,'dur':10},{'ph':'X','name':'late','ts':80,'dur':20}]"
#define CATAPULT_PAGE                                                                              \
  "<!DOCTYPE html>\n<html><script>function viewer () {}</script>\n"                                \
  "<script id='viewer-data' type='application/json'>\n%s\n</script>\n</html>\n"

static void
press (SlWindow *window, const char *keys)
{
  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_key (keys);
}

static void
save_over (SlWindow *window, const char *name)
{
  press (window, "ctrl+s");
  sl_ui_choose_existing_file (sl_ui_get_path (name));
}

static void
save_range_over (SlWindow *window, const char *name)
{
  sl_ui_click_item (window, "late");
  press (window, "r ctrl+shift+s");
  sl_ui_choose_existing_file (sl_ui_get_path (name));
}

static void
assert_closing_asks (SlWindow *window)
{
  g_assert_true (g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (window)), "• "));
  press (window, "ctrl+w");
  sl_ui_find_text (NULL, "Save Changes?");
  sl_ui_answer ("Cancel");
}

static void
change_unit (SlTraceTab *tab, SlUnit unit)
{
  g_autoptr (SlTrace) trace = sl_load_with_time_base (sl_trace_tab_get_trace (tab), NULL,
                                                      (SlTimeBase){ .unit = unit }, NULL, NULL);

  sl_trace_tab_change_trace (tab, trace);
  sl_ui_settle ();
}

static SlTraceTab *
open_with (SlWindow *window, const char *name, const SlReadOptions *options)
{
  g_autoptr (GFile) file = g_file_new_for_path (sl_ui_get_path (name));
  SlTraceTab *tab = sl_window_open (window, file, options);

  sl_ui_settle ();
  return tab;
}

static gint64
get_end_after_reload (SlWindow *window)
{
  g_autoptr (SlTrace) before =
      g_object_ref (sl_trace_tab_get_trace (sl_window_get_trace_tab (window)));

  press (window, "ctrl+r");
  g_assert_null (sl_ui_look_for_type (NULL, ADW_TYPE_MESSAGE_DIALOG));
  g_assert_true (sl_trace_tab_get_trace (sl_window_get_trace_tab (window)) != before);
  return sl_trace_get_range (sl_trace_tab_get_trace (sl_window_get_trace_tab (window))).end;
}

static void
test_range_over_own_file (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.json", TWO_BARS));

  save_range_over (window, "t.json");
  g_assert_false (sl_ui_file_holds ("t.json", "early"));
  assert_closing_asks (window);
  sl_ui_screenshot ("range-over-own-file");
  save_over (window, "t.json");
  g_assert_true (sl_ui_file_holds ("t.json", "early"));
  g_assert_false (sl_trace_tab_is_modified (tab));
}

static void
test_range_over_the_saved_copy (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.json", TWO_BARS));

  sl_ui_write ("copy.json", "old");
  save_over (window, "copy.json");
  save_range_over (window, "copy.json");
  g_assert_false (sl_trace_tab_is_modified (tab));

  change_unit (tab, SL_UNIT_MS);
  save_over (window, "copy.json");
  g_assert_false (sl_trace_tab_is_modified (tab));
  save_range_over (window, "copy.json");
  assert_closing_asks (window);
}

static void
test_other_tabs (SlWindow *window)
{
  SlTraceTab *direct = sl_ui_open (window, sl_ui_write ("t.json", TWO_BARS));
  SlTraceTab *unrelated = sl_ui_open (window, sl_ui_write ("u.json", TWO_BARS));
  SlTraceTab *linked;
  SlTraceTab *hard_linked;

  g_assert_no_errno (symlink ("t.json", sl_ui_get_path ("latest.json")));
  g_assert_no_errno (link (sl_ui_get_path ("t.json"), sl_ui_get_path ("backup.json")));
  linked = sl_ui_open (window, sl_ui_get_path ("latest.json"));
  hard_linked = sl_ui_open (window, sl_ui_get_path ("backup.json"));
  sl_ui_open_example (window);
  save_over (window, "t.json");
  g_assert_true (sl_trace_tab_is_modified (direct));
  g_assert_true (sl_trace_tab_is_modified (linked));
  g_assert_false (sl_trace_tab_is_modified (hard_linked));
  g_assert_false (sl_trace_tab_is_modified (unrelated));
  g_assert_false (sl_trace_tab_is_modified (sl_window_get_trace_tab (window)));
}

static void
test_picture_over_own_file (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", TWO_BARS));
  sl_ui_key ("ctrl+e");
  sl_ui_click_text (NULL, "Export…");
  sl_ui_choose_existing_file (sl_ui_get_path ("t.json"));
  g_assert_true (sl_ui_file_holds ("t.json", "PNG"));
  assert_closing_asks (window);
}

static void
test_csv_over_own_file (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.tsv", "queue\t100\t200\tblur\n"));
  sl_ui_key ("ctrl+2");
  sl_ui_click_text (window, "Export Table");
  sl_ui_click_text (window, "Export Table as CSV…");
  sl_ui_choose_existing_file (sl_ui_get_path ("t.tsv"));
  g_assert_true (sl_ui_file_holds ("t.tsv", "name,count"));
  assert_closing_asks (window);
}

static void
test_input_of_another_format (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.tsv", "queue\t100\t200\tblur\n"));
  save_over (window, "t.tsv");
  g_assert_true (sl_ui_shows (NULL, "“t.tsv” is a table or an archive"));
  sl_ui_answer ("Cancel");
  g_assert_true (sl_ui_file_holds ("t.tsv", "queue\t100"));
}

static void
test_catapult_page (SlWindow *window)
{
  g_autofree char *json = g_strdelimit (g_strdup (TWO_BARS), "'", '"');
  g_autofree char *block = g_base64_encode ((const guchar *) json, strlen (json));
  g_autofree char *html = g_strdup_printf (CATAPULT_PAGE, block);

  sl_ui_open (window, sl_ui_write ("<b>&.html", html));
  save_over (window, "<b>&.html");
  g_assert_true (sl_ui_shows (NULL, "“<b>&.html” is a web page that another program made"));
  sl_ui_screenshot ("remove-viewer");
  sl_ui_answer ("Cancel");
  g_assert_true (sl_ui_file_holds ("<b>&.html", "function viewer"));
  g_assert_false (sl_trace_tab_is_modified (sl_window_get_trace_tab (window)));

  save_over (window, "<b>&.html");
  sl_ui_answer ("Replace");
  g_assert_true (sl_ui_file_holds ("<b>&.html", "Open it in Spanlane"));

  save_range_over (window, "<b>&.html");
  g_assert_null (sl_ui_look_for_type (NULL, ADW_TYPE_MESSAGE_DIALOG));
  g_assert_false (sl_ui_file_holds ("<b>&.html", "<td>early"));
}

static void
test_reload_after_saving_a_unit (SlWindow *window)
{
  sl_ui_write ("t.json", TWO_BARS);
  change_unit (open_with (window, "t.json", &(SlReadOptions){ .time_base.unit = SL_UNIT_NS }),
               SL_UNIT_MS);
  save_over (window, "t.json");
  g_assert_cmpint (get_end_after_reload (window), ==, 100000000);
}

static void
test_reload_after_saving_a_table (SlWindow *window)
{
  g_auto (SlReadOptions) options = { .encoding = g_strdup ("ISO-8859-1"),
                                     .time_base.unit = SL_UNIT_MS,
                                     .format = sl_format_find ("table") };

  g_assert_true (sl_read_options_parse_columns (&options, "name=Task,start=From,end=To"));
  sl_ui_write ("t.csv", "Task,From,To\nGr\xf6\xdf"
                        "e,1,3\n");
  open_with (window, "t.csv", &options);
  sl_ui_write ("elsewhere.json", "old");
  save_over (window, "elsewhere.json");
  g_assert_cmpint (get_end_after_reload (window), ==, 3000000);

  save_over (window, "t.csv");
  sl_ui_answer ("Replace");
  g_assert_cmpint (get_end_after_reload (window), ==, 3000000);
  g_assert_cmpuint (
      sl_test_find (sl_trace_tab_get_trace (sl_window_get_trace_tab (window)), "Größe"), ==, 0);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/replace/range-over-own-file", test_range_over_own_file);
  sl_ui_add_test ("/replace/range-over-the-saved-copy", test_range_over_the_saved_copy);
  sl_ui_add_test ("/replace/other-tabs", test_other_tabs);
  sl_ui_add_test ("/replace/picture-over-own-file", test_picture_over_own_file);
  sl_ui_add_test ("/replace/csv-over-own-file", test_csv_over_own_file);
  sl_ui_add_test ("/replace/catapult-page", test_catapult_page);
  sl_ui_add_test ("/replace/reload-after-saving-a-unit", test_reload_after_saving_a_unit);
  sl_ui_add_test ("/replace/reload-after-saving-a-table", test_reload_after_saving_a_table);
  sl_ui_add_test ("/replace/input-of-another-format", test_input_of_another_format);
  return sl_ui_run ();
}
