#include "app/dialogs/sl-combine-dialog.h"
#include "app/dialogs/sl-import-dialog.h"
#include "app/dialogs/sl-time-base-dialog.h"
#include "window/sl-ui.h"

#define TILE_NAME "{'ph':'M','name':'process_name','args':{'name':'core_trace for tile2,1'}}"
#define TILE "[" TILE_NAME ",{'ph':'X','name':'kernel','ts':1800,'dur':9000}]"
#define LONG_AND_SHORT                                                                             \
  "[" TILE_NAME ",{'ph':'X','name':'long','ts':0,'dur':9000},"                                     \
  "{'ph':'X','name':'short','ts':6000,'dur':1000}]"
#define RANK_0 "{'beginningOfTime':100,'traceEvents':[{'ph':'X','name':'a','ts':10,'dur':50}]}"
#define RANK_1 "{'beginningOfTime':120,'traceEvents':[{'ph':'X','name':'b','ts':15,'dur':40}]}"

static gint64
get_start (SlTraceTab *tab, const char *name)
{
  SlTrace *trace = sl_view_get_trace (sl_trace_tab_get_view (tab));
  SlAxis axis = sl_trace_get_axis (trace);

  return (gint64) sl_axis_convert (sl_trace_get_spans (trace)[sl_test_find (trace, name)].start,
                                   axis, sl_axis_get_plain (axis));
}

static gpointer
await_dialog (GType type)
{
  GtkWindow *dialog = sl_ui_find (NULL, type);

  sl_ui_wait_until (gtk_window_is_active (dialog));
  return dialog;
}

static gboolean
is_enabled (gpointer dialog, const char *label)
{
  return gtk_widget_is_sensitive (sl_ui_find_text (dialog, label));
}

static void
shoot_light_and_dark (const char *name)
{
  g_autofree char *dark_name = g_strconcat (name, "-dark", NULL);

  sl_ui_screenshot (name);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  sl_ui_settle ();
  sl_ui_screenshot (dark_name);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);
}

static gpointer
add_file (SlTraceTab *tab, const char *path)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_list_store_append (files, file);
  sl_combine_dialog_present (tab, G_LIST_MODEL (files));
  return await_dialog (SL_TYPE_COMBINE_DIALOG);
}

static void
choose (gpointer dialog, const char *row, guint position)
{
  adw_combo_row_set_selected (
      ADW_COMBO_ROW (gtk_widget_get_ancestor (sl_ui_find_text (dialog, row), ADW_TYPE_COMBO_ROW)),
      position);
}

static void
test_clock_rate (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("tile.json", TILE));
  gpointer dialog;

  sl_ui_click_text (window, "Main Menu");
  sl_ui_click_text (window, "Unit and Clock Rate…");
  dialog = await_dialog (SL_TYPE_TIME_BASE_DIALOG);
  g_assert_true (sl_ui_shows (dialog, "lasts 9,000 cycles"));
  g_assert_false (is_enabled (dialog, "Apply"));
  sl_ui_type ("1.8 G");
  g_assert_false (is_enabled (dialog, "Apply"));
  sl_ui_type ("Hz");
  g_assert_true (sl_ui_shows (dialog, "lasts 5 µs"));
  shoot_light_and_dark ("time-base");
  sl_ui_key ("Return");
  sl_ui_find_text (window, "1 interval · 5 µs");
  g_assert_cmpint (get_start (tab, "kernel"), ==, 1000);
  g_assert_true (sl_trace_tab_is_modified (tab));

  sl_ui_click_text (window, "Undo");
  g_assert_cmpint (sl_trace_get_axis (sl_trace_tab_get_trace (tab)), ==, SL_AXIS_CYCLES);
  g_assert_false (sl_trace_tab_is_modified (tab));
}

static void
set_clock_rate (SlTraceTab *tab, const char *rate)
{
  sl_time_base_dialog_present (tab);
  await_dialog (SL_TYPE_TIME_BASE_DIALOG);
  sl_ui_key ("ctrl+a");
  sl_ui_type (rate);
  sl_ui_click_text (NULL, "Apply");
}

/* The range and markers are on the ends of "short", and the view just around it. */
static void
assert_looks_at_short (SlView *view, const char *range)
{
  const GArray *markers = sl_view_get_notes (view);
  SlTrace *trace = sl_view_get_trace (view);
  gint64 start = sl_trace_get_spans (trace)[sl_test_find (trace, "short")].start;
  gint64 end = sl_trace_get_spans (trace)[sl_test_find (trace, "short")].end;

  g_assert_cmpint (sl_view_get_range (view).start, ==, start);
  g_assert_cmpint (sl_view_get_range (view).end, ==, end);
  g_assert_cmpuint (sl_view_get_selection (view).item, ==, sl_test_find (trace, "short"));
  sl_ui_find_text (NULL, range);
  g_assert_cmpuint (markers->len, ==, 2);
  g_assert_cmpint (g_array_index (markers, SlNote, 0).time.start, ==, start);
  g_assert_cmpint (g_array_index (markers, SlNote, 1).time.start, ==, end);
  g_assert_cmpfloat_with_epsilon (sl_viewport_locate (sl_view_get_viewport (view), start), .05,
                                  .01);
  g_assert_cmpfloat_with_epsilon (sl_viewport_locate (sl_view_get_viewport (view), end), .95, .01);
}

static SlView *
look_at_short (SlWindow *window)
{
  SlView *view = sl_window_get_view (window);

  sl_ui_click_item (window, "short");
  sl_ui_key ("f");
  sl_view_add_marker (view, sl_view_get_selection_time (view).start);
  sl_view_add_marker (view, sl_view_get_selection_time (view).end);
  sl_ui_key ("ctrl+2");
  return view;
}

static void
test_clock_rate_keeps_the_view (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("tile.json", LONG_AND_SHORT));
  SlView *view = look_at_short (window);

  set_clock_rate (tab, "1 GHz");
  assert_looks_at_short (view, "Range of 1 µs");
  set_clock_rate (tab, "300 MHz");
  assert_looks_at_short (view, "Range of 3.333 µs");
  sl_ui_screenshot ("clock-rate-keeps-the-view");
  sl_ui_key ("ctrl+z");
  assert_looks_at_short (view, "Range of 1 µs");
  sl_ui_key ("ctrl+shift+z");
  assert_looks_at_short (view, "Range of 3.333 µs");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "redo"));
  sl_ui_key ("ctrl+r");
  sl_ui_answer ("Discard and Reload");
  assert_looks_at_short (view, "Range of 1,000 cycles");
}

static void
test_unit_keeps_the_view (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("tile.json", LONG_AND_SHORT));
  SlView *view = look_at_short (window);
  gpointer dialog;

  sl_time_base_dialog_present (tab);
  dialog = await_dialog (SL_TYPE_TIME_BASE_DIALOG);
  choose (dialog, "Unit", SL_UNIT_MS - SL_UNIT_NS);
  sl_ui_click_text (dialog, "Apply");
  assert_looks_at_short (view, "Range of 1 s");
  sl_ui_key ("ctrl+z");
  assert_looks_at_short (view, "Range of 1,000 cycles");
}

/* In whole nanoseconds, the two are equally long. */
static void
test_clock_rate_keeps_colors (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (
      window, sl_ui_write ("tile.json", "[" TILE_NAME ",{'ph':'X','name':'a','ts':0,'dur':4000},"
                                        "{'ph':'X','name':'b','ts':8000,'dur':4001}]"));
  SlColor a = sl_ui_get_color (window, "a");
  SlColor b = sl_ui_get_color (window, "b");

  set_clock_rate (tab, "4 GHz");
  g_assert_cmpint (get_start (tab, "b"), ==, 2000);
  g_assert_cmphex (sl_ui_get_color (window, "a"), ==, a);
  g_assert_cmphex (sl_ui_get_color (window, "b"), ==, b);
}

static void
test_add_and_undo (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("rank0.json", RANK_0));
  gpointer dialog;

  sl_ui_click_text (window, "Import");
  sl_ui_click_text (window, "Add to This Trace…");
  sl_ui_choose_file (sl_ui_write ("<b>&.json", RANK_1));
  dialog = await_dialog (SL_TYPE_COMBINE_DIALOG);
  sl_ui_find_text (dialog, "35 µs to 75 µs");
  g_assert_true (sl_ui_shows (dialog, "<b>&.json"));
  shoot_light_and_dark ("combine");
  sl_ui_click_text (dialog, "Keep the Times");
  sl_ui_find_text (dialog, "15 µs to 55 µs");
  sl_ui_click_text (dialog, "Align the Starts");
  sl_ui_click (sl_ui_find (dialog, GTK_TYPE_ENTRY));
  sl_ui_type ("-2u");
  g_assert_false (is_enabled (dialog, "Add"));
  sl_ui_type ("s");
  sl_ui_click_text (dialog, "Add");
  sl_ui_find_text (window, "Added 1 trace");
  g_assert_cmpint (get_start (tab, "a"), ==, 10000);
  g_assert_cmpint (get_start (tab, "b"), ==, 8000);
  sl_ui_screenshot ("combined");

  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_key ("ctrl+z");
  g_assert_cmpuint (sl_trace_get_counts (sl_trace_tab_get_trace (tab))->intervals, ==, 1);
}

static void
test_unit_of_one_file (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("rank0.json", RANK_0));
  gpointer dialog = add_file (tab, sl_ui_write ("rank1.json", RANK_1));

  sl_ui_click_text (dialog, "Add");
  sl_time_base_dialog_present (tab);
  dialog = await_dialog (SL_TYPE_TIME_BASE_DIALOG);
  choose (dialog, "File", 1);
  choose (dialog, "Unit", SL_UNIT_CYCLES - SL_UNIT_NS);
  sl_ui_click_text (dialog, "Apply");
  dialog = sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG);
  g_assert_true (sl_ui_shows (dialog, "rank0.json counts cycles"));
  sl_ui_click_text (dialog, "Close");

  sl_time_base_dialog_present (tab);
  dialog = await_dialog (SL_TYPE_TIME_BASE_DIALOG);
  choose (dialog, "File", 1);
  choose (dialog, "Unit", 0);
  sl_ui_find_text (dialog, "Read this way, rank0.json lasts 50 ns.");
  sl_ui_screenshot ("time-base-of-one");
  sl_ui_click_text (dialog, "Apply");
  g_assert_cmpint (get_start (tab, "a"), ==, 10);
  g_assert_cmpint (get_start (tab, "b"), ==, 35000);

  sl_time_base_dialog_present (tab);
  g_assert_false (is_enabled (await_dialog (SL_TYPE_TIME_BASE_DIALOG), "Apply"));
}

static void
test_add_cycles_to_time (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("host.json", RANK_0));
  gpointer dialog = add_file (tab, sl_ui_write ("tile.json", TILE));

  g_assert_false (is_enabled (dialog, "Add"));
  g_assert_false (is_enabled (dialog, "By the Recorded Clocks"));
  sl_ui_screenshot ("combine-cycles");
  sl_ui_type ("1.8GHz");
  sl_ui_find_text (dialog, "1 µs to 6 µs");
  sl_ui_click_text (dialog, "Align the Starts");
  sl_ui_click_text (dialog, "Add");
  g_assert_cmpint (get_start (tab, "kernel"), ==, 10000);
}

static void
test_add_what_is_no_trace (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("host.json", RANK_0));
  gpointer dialog = add_file (tab, sl_ui_write ("<b>&.json", "{'name':'x'}"));

  g_assert_true (sl_ui_shows (dialog, "<b>&.json: this is not a trace"));
  g_assert_false (is_enabled (dialog, "Add"));
  sl_ui_screenshot ("combine-failed");
  sl_ui_key ("Escape");
  g_assert_null (sl_ui_look_for_type (NULL, SL_TYPE_COMBINE_DIALOG));
  g_assert_false (sl_trace_tab_is_modified (tab));
}

static void
test_add_a_table_that_needs_options (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("host.json", RANK_0));
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  const char *paths[] = { sl_ui_write ("rank1.json", RANK_1),
                          sl_ui_write ("tasks.csv", "Name,Thread,Start,End\nt,m,2000,3000\n"),
                          sl_ui_write ("queue.tsv", "q\t100\t200\tblur\n") };
  gpointer dialog;

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (paths[i]);

      g_list_store_append (files, file);
    }
  sl_combine_dialog_present (tab, G_LIST_MODEL (files));
  sl_ui_click_text (await_dialog (SL_TYPE_IMPORT_DIALOG), "Cancel");
  dialog = await_dialog (SL_TYPE_COMBINE_DIALOG);
  sl_ui_screenshot ("combine-needs-options");
  sl_ui_click_text (dialog, "Import with Options…");
  await_dialog (SL_TYPE_IMPORT_DIALOG);
  sl_ui_key ("alt+i");
  sl_ui_click_text (await_dialog (SL_TYPE_COMBINE_DIALOG), "Add");
  sl_ui_find_text (window, "Added 3 traces");
  g_assert_cmpint (get_start (tab, "b"), ==, 15000);
  g_assert_cmpint (get_start (tab, "t"), ==, 2000000);
  g_assert_cmpint (get_start (tab, "blur"), ==, 100);
}

static void
test_decimal_comma (SlWindow *window)
{
  gpointer dialog;

  sl_time_base_dialog_present (sl_ui_open (window, sl_ui_write ("tile.json", TILE)));
  dialog = await_dialog (SL_TYPE_TIME_BASE_DIALOG);
  sl_ui_type ("1,8 GHz");
  g_assert_true (sl_ui_shows (dialog, "lasts 5 µs"));
  sl_ui_key ("ctrl+a");
  sl_ui_type ("1,800 MHz");
  g_assert_false (is_enabled (dialog, "Apply"));
}

static void
test_undo_keeps_the_banner (SlWindow *window)
{
  SlTraceTab *tab =
      sl_ui_open (window, sl_ui_write ("cut.json", "[{'ph':'X','ts':1,'dur':2},{'ph"));

  sl_ui_click_text (add_file (tab, sl_ui_write ("rank1.json", RANK_1)), "Add");
  sl_ui_click_text (window, "Undo");
  g_assert_false (sl_trace_tab_is_modified (tab));
  g_assert_true (sl_ui_shows (window, "skipped or guessed"));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/change/clock-rate", test_clock_rate);
  sl_ui_add_test ("/change/clock-rate-keeps-the-view", test_clock_rate_keeps_the_view);
  sl_ui_add_test ("/change/unit-keeps-the-view", test_unit_keeps_the_view);
  sl_ui_add_test ("/change/clock-rate-keeps-colors", test_clock_rate_keeps_colors);
  sl_ui_add_test ("/change/add-and-undo", test_add_and_undo);
  sl_ui_add_test ("/change/unit-of-one-file", test_unit_of_one_file);
  sl_ui_add_test ("/change/add-cycles-to-time", test_add_cycles_to_time);
  sl_ui_add_test ("/change/add-what-is-no-trace", test_add_what_is_no_trace);
  sl_ui_add_test ("/change/add-a-table-that-needs-options", test_add_a_table_that_needs_options);
  sl_ui_add_test ("/change/decimal-comma", test_decimal_comma);
  sl_ui_add_test ("/change/undo-keeps-the-banner", test_undo_keeps_the_banner);
  return sl_ui_run ();
}
