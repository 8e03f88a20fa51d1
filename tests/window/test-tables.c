#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#include "app/compare/sl-compare-tab.h"
#include "app/report/sl-sections.h"
#include "app/report/sl-table-view.h"
#include "app/widgets/sl-table.h"
#include "window/sl-ui.h"

static const char before[] = "[{'ph':'X','name':'load','ts':0,'dur':30},"
                             "{'ph':'X','name':'solve<&>','ts':30,'dur':60},"
                             "{'ph':'X','name':'solve twice','ts':90,'dur':5}]";
static const char after[] = "[{'ph':'X','name':'load','ts':0,'dur':40},"
                            "{'ph':'X','name':'solve<&>','ts':40,'dur':130},"
                            "{'ph':'X','name':'solve twice','ts':170,'dur':5}]";
static const char compile[] =
    "[{'ph':'X','name':'Source','ts':0,'dur':300,'args':{'detail':'zoo.h'}},"
    "{'ph':'X','name':'Source','ts':300,'dur':200,'args':{'detail':'ant.h'}},"
    "{'ph':'X','name':'Source','ts':500,'dur':100,'args':{'detail':'<vector>'}},"
    "{'ph':'X','name':'ExecuteCompiler','ts':0,'dur':900}]";

static guint
count_rows (SlWindow *window)
{
  return sl_table_get_n_rows (sl_ui_find (window, SL_TYPE_TABLE));
}

static void
type_filter (SlWindow *window, const char *text, guint n_rows)
{
  sl_ui_type (text);
  sl_ui_wait_until (count_rows (window) == n_rows);
}

static void
assert_copied (const char *pattern)
{
  g_autofree char *copied = sl_ui_paste ();

  if (!g_regex_match_simple (pattern, copied, G_REGEX_DOTALL, 0))
    g_error ("“%s” was copied", copied);
}

static void
test_in_a_trace (SlWindow *window)
{
  GtkWidget *view;

  sl_ui_open (window, sl_ui_write ("t.json", before));
  sl_ui_key ("ctrl+2");
  view = sl_ui_find (window, SL_TYPE_TABLE_VIEW);
  sl_ui_click (sl_ui_find (view, GTK_TYPE_SEARCH_ENTRY));
  type_filter (window, "SOLVE", 2);
  sl_ui_click_text (view, "Copy Table");
  assert_copied ("^Name\tCount\t[^\n]*\nsolve<&>\t1\t[^\n]*\nsolve twice\t[^\n]*\n$");
  sl_ui_screenshot ("tables-trace");

  sl_ui_click_text (view, "solve twice");
  sl_ui_key ("ctrl+c");
  assert_copied ("^solve twice\t1\t[^\n]*\n?$");

  sl_ui_click_text (view, "Export Table");
  sl_ui_click_text (view, "Export Table as Web Page…");
  sl_ui_choose_file (sl_ui_get_path ("names"));
  g_assert_true (sl_ui_file_holds ("names", ">solve&lt;&amp;&gt;<"));
  g_assert_false (sl_ui_file_holds ("names", ">load<"));
  g_assert_true (sl_ui_file_holds ("names", ">SOLVE<"));
}

static void
test_many_rows (SlWindow *window)
{
  g_autoptr (GString) json = g_string_new ("[");
  g_autofree char *copied = NULL;
  GtkWidget *view;

  for (int i = 0; i < 1501; i++)
    g_string_append_printf (json, "{'ph':'X','name':'µ%0400d','ts':%d,'dur':1},", i, 2 * i);
  sl_ui_open (window,
              sl_ui_write ("t.json",
                           g_string_append_c (g_string_truncate (json, json->len - 1), ']')->str));
  sl_ui_key ("ctrl+2");
  sl_ui_click_text (window, "Copy Table");
  copied = sl_ui_paste ();
  g_assert_cmpuint (strlen (copied), >, 1501 * 400);

  sl_ui_key ("ctrl+4");
  sl_ui_click_text (window, "Idle gaps");
  sl_ui_find_text (window, "Top 1,000 of 1,500");
  sl_ui_screenshot ("tables-many-rows");
  sl_view_set_range (sl_window_get_view (window), (SlRange){ 0, 2402000 });
  sl_ui_find_text (window, "Top 1,000 of 1,200");
  view = sl_ui_find (window, SL_TYPE_TABLE_VIEW);
  sl_ui_click_text (view, "Export Table");
  sl_ui_click_text (view, "Export Table as JSON…");
  sl_ui_choose_file (sl_ui_get_path ("gaps.json"));
  g_assert_true (sl_ui_file_holds ("gaps.json", "\"end\": 2402000"));
  g_assert_true (sl_ui_file_holds ("gaps.json", "\"omitted_rows\": 200"));
}

static void
export_as (SlWindow *window, const char *item, const char *name)
{
  sl_ui_click_text (window, "Export Table");
  sl_ui_click_text (window, item);
  sl_ui_choose_file (sl_ui_get_path (name));
}

static void
test_statistics_export_every_column (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", "[{'ph':'X','name':'a','cat':'io','ts':0,'dur':1},"
                                             "{'ph':'X','name':'b','ts':1,'dur':3}]"));
  sl_ui_key ("ctrl+2");
  export_as (window, "Export Table as CSV…", "s.csv");
  g_assert_true (
      sl_ui_file_holds ("s.csv", "name,count,total,self,min,mean,p50,p95,max,share,category\n"));
  g_assert_true (sl_ui_file_holds ("s.csv", ",1000,0.25,io\n"));
  export_as (window, "Export Table as JSON…", "s.json");
  g_assert_true (sl_ui_file_holds ("s.json", "\"share\": 0.25, \"category\": \"io\"}"));
  export_as (window, "Export Table as Web Page…", "s.html");
  g_assert_true (sl_ui_file_holds ("s.html", "<td>25.0%</td>"));
  g_assert_true (sl_ui_file_holds ("s.html", ">io</td>"));
}

static void
test_events (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", before));
  sl_ui_key ("ctrl+3");
  sl_ui_click_text (window, "Filter events");
  type_filter (window, "solve", 2);
  sl_ui_click_text (window, "Duration");
  sl_ui_click_text (window, "Copy Table");
  assert_copied ("^Name\tStart\tDuration\tSelf\tLane\tCategory\n"
                 "solve twice\t[^\t]*\t5 µs\t[^\n]*\nsolve<&>\t[^\n]*\n$");
  export_as (window, "Export Table as CSV…", "e.csv");
  g_assert_true (sl_ui_file_holds (
      "e.csv", "name,start,duration,self,lane,category,detail\nsolve twice,90000,5000,5000,"));
  g_assert_false (sl_ui_file_holds ("e.csv", "load"));

  sl_ui_click_text (sl_ui_find (window, SL_TYPE_TABLE), "solve<&>");
  sl_ui_key ("ctrl+c");
  assert_copied ("^solve<&>\t[^\n]*\n?$");
}

static void
open_events (SlWindow *window, guint count)
{
  g_autoptr (GString) json = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (json, "{'ph':'X','name':'e','ts':%u,'dur':1}\n", i);
  sl_ui_open (window, sl_ui_write ("t.json", json->str));
  sl_ui_key ("ctrl+3");
}

static void
test_export_in_pieces (SlWindow *window)
{
  g_autoptr (JsonParser) parser = json_parser_new ();

  open_events (window, 3000);
  export_as (window, "Export Table as JSON…", "e.json");
  g_assert_true (json_parser_load_from_file (parser, sl_ui_get_path ("e.json"), NULL));
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (
                        json_node_get_object (json_parser_get_root (parser)), "events")),
                    ==, 3000);
}

static void
test_a_million_events (SlWindow *window)
{
  open_events (window, 1000001);
  sl_ui_click_text (window, "Copy Table");
  sl_ui_click_text (window, "Export Table");
  sl_ui_find_text (window, "Copied the first million rows. Export the table to get all");
  sl_ui_click_text (window, "Export Table as CSV…");
  sl_ui_choose_file (sl_ui_get_path ("e.csv"));
  g_assert_true (sl_ui_file_holds ("e.csv", "\ne,1000000000,1000,"));
}

static void
assert_caption_is_whole (SlWindow *window, const char *shot, const char *ending)
{
  GtkLabel *caption = sl_table_view_get_caption (sl_ui_find (window, SL_TYPE_TABLE_VIEW));

  sl_ui_screenshot (shot);
  g_assert_true (g_str_has_suffix (gtk_label_get_text (caption), ending));
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (caption)));
}

static void
test_captions_in_a_small_window (SlWindow *window)
{
  g_autoptr (GFile) folder = g_file_new_for_path (sl_ui_get_path ("build"));

  sl_ui_resize (window, 800, 600);
  sl_ui_open_example (window);
  sl_ui_key ("ctrl+2");
  assert_caption_is_whole (window, "tables-small-statistics", " ms");
  sl_ui_key ("ctrl+3");
  assert_caption_is_whole (window, "tables-small-events", " ms");
  sl_ui_open (window, sl_ui_write (
                          "two.json",
                          "[{'ph':'X','tid':1,'ts':0,'dur':9},{'ph':'X','tid':2,'ts':5,'dur':9}]"));
  sl_ui_key ("ctrl+4");
  sl_sections_choose (sl_ui_find (window, SL_TYPE_SECTIONS), "overlaps");
  sl_ui_settle ();
  assert_caption_is_whole (window, "tables-small-overlaps", "hide them in the timeline.");

  g_assert_cmpint (g_mkdir (sl_ui_get_path ("build"), 0700), ==, 0);
  sl_ui_write ("build/a.json", compile);
  sl_window_open (window, folder, NULL);
  sl_ui_click_text (window, "Headers");
  assert_caption_is_whole (window, "tables-small-headers", ".");
  sl_ui_click_text (window, "Instantiations");
  assert_caption_is_whole (window, "tables-small-instantiations", "its place in the timeline.");
}

static void
test_in_a_build (SlWindow *window)
{
  g_autoptr (GFile) folder = g_file_new_for_path (sl_ui_get_path ("build"));

  g_assert_cmpint (g_mkdir (sl_ui_get_path ("build"), 0700), ==, 0);
  sl_ui_write ("build/a.json", compile);
  sl_window_open (window, folder, NULL);
  sl_ui_click_text (window, "Headers");
  g_assert_cmpuint (count_rows (window), ==, 3);
  sl_ui_key ("ctrl+f");
  type_filter (window, ".h", 2);
  sl_ui_click_text (window, "Copy Table");
  assert_copied ("zoo\\.h.*ant\\.h");
  sl_ui_click_text (sl_ui_find (window, SL_TYPE_TABLE), "Name");
  sl_ui_click_text (window, "Copy Table");
  assert_copied ("ant\\.h.*zoo\\.h");
  sl_ui_screenshot ("tables-build");

  sl_ui_key ("ctrl+s");
  sl_ui_choose_file (sl_ui_get_path ("headers.csv"));
  g_assert_true (sl_ui_file_holds ("headers.csv", "\n200000,200000,1,200000,ant.h\n300000,"));
  g_assert_false (sl_ui_file_holds ("headers.csv", "vector"));
}

static void
test_in_a_comparison (SlWindow *window)
{
  g_autoptr (GFile) first = g_file_new_for_path (sl_ui_write ("before.json", before));
  g_autoptr (GFile) second = g_file_new_for_path (sl_ui_write ("after.json", after));

  sl_ui_resize (window, 800, 600);
  sl_compare_tab_open (window, sl_compare_side_new (first, NULL, NULL),
                       sl_compare_side_new (second, NULL, NULL));
  sl_ui_find_text (window, "+70 µs");
  sl_ui_key ("ctrl+F9");
  sl_ui_key ("ctrl+f");
  type_filter (window, "load", 1);
  sl_ui_screenshot ("tables-comparison");

  sl_ui_click_text (window, "Save");
  sl_ui_click_text (window, "Export Table as JSON…");
  sl_ui_choose_file (sl_ui_get_path ("changes.json"));
  g_assert_true (sl_ui_file_holds ("changes.json", "\"total\": 40000"));
  g_assert_false (sl_ui_file_holds ("changes.json", "solve"));

  sl_ui_open (window, sl_ui_get_path ("before.json"));
  sl_ui_click_text (window, "Save");
  g_assert_null (sl_ui_look_for_text (window, "Export Table as JSON…"));
  sl_ui_key ("Escape");
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/tables/in-a-trace", test_in_a_trace);
  sl_ui_add_test ("/tables/many-rows", test_many_rows);
  sl_ui_add_test ("/tables/statistics-export-every-column", test_statistics_export_every_column);
  sl_ui_add_test ("/tables/events", test_events);
  sl_ui_add_test ("/tables/export-in-pieces", test_export_in_pieces);
  if (g_test_thorough ())
    sl_ui_add_test ("/tables/a-million-events", test_a_million_events);
  sl_ui_add_test ("/tables/captions-in-a-small-window", test_captions_in_a_small_window);
  sl_ui_add_test ("/tables/in-a-build", test_in_a_build);
  sl_ui_add_test ("/tables/in-a-comparison", test_in_a_comparison);
  return sl_ui_run ();
}
