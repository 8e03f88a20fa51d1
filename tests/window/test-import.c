#include <sqlite3.h>

#include "app/dialogs/sl-import-dialog.h"
#include "app/dialogs/sl-merge-dialog.h"
#include "app/sl-application.h"
#include "readers/snapdragon/sl-readings.h"
#include "recipe/sl-preview.h"
#include "window/sl-ui.h"

#define TASKS                                                                                      \
  "Who,Task,Start (ms),Took,Bytes\n"                                                               \
  "main,<b>load&,0,4,64\nmain,parse,4,2.5,8\nworker,=1+1,1,7,0\nworker,late,soon,1,0\n"

static const char *
get_choice (GtkWidget *row)
{
  return gtk_string_object_get_string (adw_combo_row_get_selected_item (ADW_COMBO_ROW (row)));
}

static void
choose (gpointer dialog, const char *title, const char *choice)
{
  GtkWidget *row = gtk_widget_get_ancestor (sl_ui_find_text (dialog, title), ADW_TYPE_COMBO_ROW);

  sl_ui_wait_until (gtk_window_is_active (dialog));
  gtk_widget_grab_focus (row);
  sl_ui_key ("space");
  sl_ui_click_text (sl_ui_find (row, GTK_TYPE_POPOVER), choice);
  g_assert_cmpstr (get_choice (row), ==, choice);
}

static void
shoot_light_and_dark (const char *name)
{
  g_autofree char *dark = g_strconcat (name, "-dark", NULL);

  sl_ui_screenshot (name);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  sl_ui_settle ();
  sl_ui_screenshot (dark);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);
  sl_ui_settle ();
}

static SlTrace *
get_shown_trace (SlWindow *window)
{
  return sl_timeline_get_scene (sl_ui_find (window, SL_TYPE_TIMELINE)).chart->trace;
}

static SlTrace *
confirm (SlWindow *window, gpointer dialog)
{
  GType type = G_OBJECT_TYPE (dialog);

  sl_ui_click (gtk_window_get_default_widget (dialog));
  sl_ui_wait_until (sl_ui_look_for_type (NULL, type) == NULL);
  return get_shown_trace (window);
}

static gboolean
can_confirm (gpointer dialog)
{
  return gtk_widget_get_sensitive (gtk_window_get_default_widget (dialog));
}

static const SlSpan *
find_span (SlTrace *trace, const char *name)
{
  return &sl_trace_get_spans (trace)[sl_test_find (trace, name)];
}

static void
test_ambiguous_table (SlWindow *window)
{
  gpointer dialog;
  SlTrace *trace;

  sl_ui_open (window, sl_ui_write ("<tasks>&.csv", TASKS));
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  choose (dialog, "End", "None");
  g_assert_true (sl_ui_shows (dialog, "need a start and an end or duration"));
  g_assert_true (sl_ui_shows (dialog, "4  |  2.5  |  7"));
  g_assert_false (can_confirm (dialog));
  sl_ui_screenshot ("import-incomplete");

  choose (dialog, "Duration", "Took");
  choose (dialog, "Lane", "Who");
  g_assert_true (sl_ui_shows (dialog, "<b>load&"));
  g_assert_true (sl_ui_shows (dialog, "2.5 ms"));
  g_assert_true (sl_ui_shows (dialog, "time is not a number\nLine 5: soon"));
  shoot_light_and_dark ("import");
  sl_ui_resize (dialog, 800, 560);
  sl_ui_screenshot ("import-small");

  trace = confirm (window, dialog);
  g_assert_cmpint (find_span (trace, "parse")->end, ==, 6500000);
  g_assert_cmpstr (
      sl_thread_get_name (sl_trace_get_thread_of (trace, sl_test_find (trace, "=1+1"))), ==,
      "worker");
  g_assert_cmpint (adw_tab_view_get_n_pages (sl_window_get_tabs (window)), ==, 1);
}

#define PLAN_HEADER "What,Who,Kicked off,Wrapped up\n"
#define MARCH_2 (G_GINT64_CONSTANT (1772409600) * SL_SECOND)

static void
assert_nothing_is_cut (GtkWidget *widget, GtkWidget *dialog)
{
  graphene_rect_t box;

  if (GTK_IS_LABEL (widget) && gtk_widget_get_mapped (widget))
    {
      g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (widget))));
      g_assert_true (gtk_widget_compute_bounds (widget, dialog, &box));
      g_assert_cmpfloat (box.origin.x + box.size.width, <=, gtk_widget_get_width (dialog));
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    assert_nothing_is_cut (child, dialog);
}

static void
test_dates_are_proposed_and_remembered (SlWindow *window)
{
  gpointer dialog;
  SlTrace *trace;

  sl_ui_resize (window, 800, 600);
  sl_ui_open (window, sl_ui_write ("plan.csv", PLAN_HEADER
                                   "Draft,Ann,03/02/2026 9:05 AM,03/04/2026 12:05 PM\n"));
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  sl_ui_find_text (dialog, "03/02/2026 9:05 AM");
  sl_ui_find_text (dialog, "2026-03-02 09:05");
  g_assert_true (sl_ui_shows (dialog, "2 d 3 h"));
  assert_nothing_is_cut (dialog, dialog);
  sl_ui_screenshot ("import-dates");
  choose (dialog, "Dates", "Day first");
  sl_ui_find_text (dialog, "2026-02-03 09:05");
  choose (dialog, "Lane", "Who");
  confirm (window, dialog);

  sl_ui_open (window, sl_ui_write ("next.csv", PLAN_HEADER "Test,Bob,02/03/2026,04/03/2026\n"));
  trace = get_shown_trace (window);
  g_assert_cmpint (find_span (trace, "Test")->start, ==, MARCH_2);
  g_assert_cmpstr (sl_thread_get_name (sl_trace_get_thread_of (trace, 0)), ==, "Bob");
  g_assert_true (sl_ui_shows (window, "with the day first"));
  sl_ui_open (window, sl_ui_write ("other.csv", PLAN_HEADER "Ship,Cy,03/02/2026,03/20/2026\n"));
  g_assert_cmpint (find_span (get_shown_trace (window), "Ship")->start, ==, MARCH_2);
  g_assert_null (sl_ui_look_for_type (NULL, SL_TYPE_IMPORT_DIALOG));
}

static void
test_a_guessed_unit_follows_the_columns (SlWindow *window)
{
  gpointer dialog;

  sl_ui_open (window, sl_ui_write ("a.csv", "Task,Start,End,In (s),Out (s)\na,1,2,3,5\n"));
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  sl_ui_find_text (dialog, "A guess");
  choose (dialog, "End", "Out (s)");
  choose (dialog, "Start or Time", "In (s)");
  g_assert_cmpint (find_span (confirm (window, dialog), "a")->end, ==, 5 * SL_SECOND);
}

static void
test_a_remembered_unit_is_said (SlWindow *window)
{
  gpointer dialog;

  sl_ui_open (window, sl_ui_write ("a.csv", "Task,Start,End\na,1,2\n"));
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  choose (dialog, "Unit", "Hours");
  confirm (window, dialog);
  sl_ui_open (window, sl_ui_write ("b.csv", "Task,Start,End\nb,0,24\n"));
  g_assert_cmpint (find_span (get_shown_trace (window), "b")->end, ==, SL_DAY);
  g_assert_true (sl_ui_shows (window, "with its numbers in h"));
  sl_ui_open (window, sl_ui_write ("c.csv", "Task,Start,End\nc,1772409600000,1772409600500\n"));
  sl_ui_find_text (sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG), "Milliseconds");
  sl_ui_key ("Escape");
}

static void
test_changing_columns (SlWindow *window)
{
  gpointer dialog;

  sl_ui_open (window, sl_ui_write ("plan.csv", "Task,Risk,Start,End\nDraft,high,2026-03-02,2026-03-"
                                               "09\nShip,low,2026-03-09,2026-03-09\n"));
  sl_ui_screenshot ("tasks");
  sl_ui_click_text (window, "Import");
  sl_ui_click_text (window, "Change Columns…");
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  choose (dialog, "Colour By", "Risk");
  confirm (window, dialog);
  g_assert_cmpstr (sl_view_get_chart (sl_window_get_view (window))->settings.color_by, ==,
                   "category");
  g_assert_cmpint (adw_tab_view_get_n_pages (sl_window_get_tabs (window)), ==, 1);
}

static void
test_ambiguous_number (SlWindow *window)
{
  gpointer dialog;

  sl_ui_open (window, sl_ui_write ("regions.csv", ";a;\n0;454;1.327\n"));
  sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  sl_ui_key ("Escape");
  g_assert_null (sl_ui_look_for_type (NULL, SL_TYPE_IMPORT_DIALOG));
  g_assert_true (sl_ui_shows (window, "1.327") && !sl_ui_shows (window, "--decimal-mark"));
  sl_ui_click_text (window, "Import with Options…");
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  choose (dialog, "Decimal Mark", "Comma (1,5)");
  g_assert_cmpint (find_span (confirm (window, dialog), "a")->end, ==, 1327);
}

static void
test_long_table_without_names (SlWindow *window)
{
  g_autoptr (GString) table = g_string_new (NULL);
  gpointer dialog;

  for (guint i = 1; i <= SL_PREVIEW_MAX_ROWS + 5; i++)
    g_string_append_printf (table, "1750070999%06u,%u.5\n", i, i / 1000);
  sl_ui_open (window, sl_ui_write ("power.csv", table->str));
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  choose (dialog, "Start or Time", "Column 1 (1750070999000001)");
  choose (dialog, "Counter Value", "Column 2 (0.5)");
  g_assert_true (sl_ui_shows (dialog, "in the first"));
  sl_ui_screenshot ("import-counters");
  g_assert_cmpuint (sl_trace_get_counts (confirm (window, dialog))->counter_samples, ==,
                    SL_PREVIEW_MAX_ROWS + 5);
}

static void
test_menu_and_clock (SlWindow *window)
{
  SlTrace *trace;
  gpointer dialog;

  sl_ui_click_text (window, "Import");
  sl_ui_screenshot ("import-menu");
  sl_ui_click_text (window, "cf4ocl Events…");
  sl_ui_choose_file (sl_ui_write ("queues.txt", "q:1000:3000:gr\xf6\xdf"
                                                "e\n"));
  dialog = sl_ui_find (NULL, SL_TYPE_IMPORT_DIALOG);
  g_assert_false (can_confirm (dialog));
  choose (dialog, "Separator", "Colon");
  g_assert_true (sl_ui_shows (dialog, "not UTF-8"));
  choose (dialog, "Encoding", "Western");
  choose (dialog, "Unit", "Cycles");
  g_assert_true (sl_ui_shows (dialog, "2000 cycles") || sl_ui_shows (dialog, "2,000 cycles"));

  sl_ui_click (sl_ui_find (dialog, ADW_TYPE_ENTRY_ROW));
  sl_ui_type ("2 G");
  g_assert_false (can_confirm (dialog));
  sl_ui_type ("Hz");
  sl_ui_screenshot ("import-clock");
  trace = confirm (window, dialog);
  g_assert_cmpint (
      sl_axis_convert (find_span (trace, "größe")->end, sl_trace_get_axis (trace), SL_AXIS_TIME),
      ==, 1500);
}

/* The text of a database is the SQL that makes it. */
static const char *
write_input (const char *format, const char *text)
{
  gboolean is_database = g_str_equal (format, "sqlite");
  const char *path = sl_ui_write (format, is_database ? "" : text);
  sqlite3 *connection;

  if (!is_database)
    return path;
  g_assert_cmpint (sqlite3_open (path, &connection), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (connection, text, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (connection);
  return path;
}

static void
test_every_format (SlWindow *window)
{
  static const char *const files[][2] = {
    { "json", "[{'ph':'X','name':'7','ts':1,'dur':2}]" },
    { "html",
      "<script id='viewer-data' "
      "type='text/plain'>\nW3sicGgiOiJYIiwibmFtZSI6IjciLCJ0cyI6MSwiZHVyIjoyfV0=\n</script>\n" },
    { "snitch", ",7,\n0,1000,3000\n" },
    { "snitch-perf", ",7_tstart,7_tend\n0,1000,3000\n" },
    { "snitch-roi", "{'hart_0':[{'label':'7','tstart':1000,'tend':3000}]}" },
    { "cf4ocl", "q\t1000\t3000\t7\n" },
    { "snapdragon", "Process,Metric,TimestampRaw,Value\np,m,1,5\np,m,3,6\n" },
    { "snapdragon-trace", "Track,Block Name,TimestampStart,TimestampEnd\nt,7,1,3\n" },
    { "ninja", "# ninja log v5\n1\t3\t0\t7\tf00d\n" },
    { "perfetto", "\n\x0b\x40\xe8\x07\x5a\x06\x48\x01\xba\x01\x01"
                  "7\n\x07\x40\xb8\x17\x5a\x02\x48\x02" },
    { "ftrace", "a-1 [000] 0.000001: 0: B|1|7\na-1 [000] 0.000003: 0: E\n" },
    { "table", "name,start,end\n7,1,3\n" },
    { "sqlite", "CREATE TABLE kernels AS SELECT 7 AS name, 1 AS pid, 1000 AS start, 3000 AS end" },
  };

  g_assert_null (sl_format_get (G_N_ELEMENTS (files)));
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (write_input (files[i][0], files[i][1]));
      gpointer dialog = sl_import_dialog_present (GTK_WIDGET (window), file, NULL, sl_ui_open_with);
      gint64 tick = g_str_equal (files[i][0], "ninja") ? 1000000 : 1000;
      SlRange range;

      sl_ui_find_text (dialog, sl_format_find (files[i][0])->title);
      range = sl_trace_get_range (confirm (window, dialog));
      g_assert_cmpint (range.start, ==, tick);
      g_assert_cmpint (range.end, ==, 3 * tick);
      g_assert_cmpstr (sl_trace_tab_get_options (sl_window_get_trace_tab (window))->format->id, ==,
                       files[i][0]);
    }
}

static gpointer
open_merge_dialog (SlWindow *window, const char *trace, const char *csv)
{
  g_autoptr (GFile) file = g_file_new_for_path (csv);

  sl_merge_dialog_present (sl_ui_open (window, sl_test_get_path (trace)), file);
  return sl_ui_find (NULL, SL_TYPE_MERGE_DIALOG);
}

static void
test_merge_and_undo (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_test_get_path ("cases/android-trace.json"));
  g_autofree char *csv = g_canonicalize_filename (sl_test_get_path ("cases/snapdragon.csv"), NULL);
  gpointer dialog;
  SlTrace *trace;

  sl_ui_click_text (window, "Import");
  sl_ui_click_text (window, "Add Snapdragon Counters…");
  dialog = sl_ui_find (NULL, SL_TYPE_MERGE_DIALOG);
  sl_ui_screenshot ("merge-empty");
  sl_ui_click_text (dialog, "Choose File…");
  sl_ui_choose_file (csv);
  sl_ui_find_text (dialog, "150 of 210 samples fall inside the trace");
  g_assert_true (sl_ui_shows (dialog, "1749990000000000 µs"));
  sl_ui_click_text (dialog, "All");
  g_assert_false (can_confirm (dialog));
  sl_ui_click_text (dialog, "FPS[1]");
  sl_ui_click_text (dialog, "GPU % Utilization");
  shoot_light_and_dark ("merge");

  trace = confirm (window, dialog);
  g_assert_cmpuint (sl_trace_get_counts (trace)->counter_samples, ==, 100);
  g_assert_cmpstr (sl_process_get_name (sl_trace_get_processes (trace)->pdata[0]), ==, "Global");
  g_assert_true (sl_trace_tab_is_modified (tab));
  sl_ui_screenshot ("merged");
  sl_ui_click_text (window, "Undo");
  g_assert_cmpuint (sl_trace_get_counts (get_shown_trace (window))->counter_samples, ==, 0);
  g_assert_false (sl_trace_tab_is_modified (tab));
}

static void
test_merge_without_offset (SlWindow *window)
{
  gpointer dialog = open_merge_dialog (window, "cases/android-trace-no-offset.json",
                                       sl_test_get_path ("cases/snapdragon.csv"));

  g_assert_true (sl_ui_shows (dialog, "It states none"));
  g_assert_true (can_confirm (dialog));
  sl_ui_click (sl_ui_find (dialog, GTK_TYPE_ENTRY));
  sl_ui_key ("ctrl+a");
  sl_ui_type ("17499900");
  sl_ui_find_text (dialog, "0 of 210 samples fall inside the trace");
  g_assert_false (can_confirm (dialog));
  sl_ui_screenshot ("merge-apart");
  sl_ui_type ("00000000x");
  sl_ui_find_text (dialog, "The offset must be a number of microseconds");
  sl_ui_key ("BackSpace");
  g_assert_cmpuint (sl_trace_get_counts (confirm (window, dialog))->counter_samples, ==, 150);
}

static void
test_merge_with_nudge (SlWindow *window)
{
  g_autoptr (GFile) csv =
      g_file_new_for_path (sl_ui_write ("s.csv", "Process,Metric,TimestampRaw,Value\np,m,5,1\n"));
  gpointer dialog = sl_merge_dialog_present (
      sl_ui_open (window, sl_ui_write ("t.json", "[{'ph':'X','ts':0,'dur':50000}]")), csv);
  SlCounter *counter;
  gsize count;

  sl_ui_find_text (dialog, "1 of 1 samples falls inside the trace");
  sl_ui_click_text (dialog, "Nudge");
  sl_ui_type ("+20");
  g_assert_true (sl_ui_shows (dialog, "needs a number and a unit"));
  g_assert_false (can_confirm (dialog));
  sl_ui_type ("ms");
  sl_ui_screenshot ("merge-nudge");
  counter = sl_trace_get_counters (confirm (window, dialog))->pdata[0];
  g_assert_cmpint (sl_counter_get_samples (counter, &count)->time, ==, 20000000);
}

static void
test_merge_ambiguous_number (SlWindow *window)
{
  const char *csv = sl_ui_write ("s.csv", "Process;Metric;TimestampRaw;Value\np;<i>&;5;1,250\n");
  gpointer dialog = open_merge_dialog (window, "cases/android-trace-no-offset.json", csv);
  SlCounter *counter;

  sl_ui_screenshot ("merge-error");
  sl_ui_click_text (dialog, "Decimal Comma");
  sl_ui_find_text (dialog, "<i>&");
  counter = sl_trace_get_counters (confirm (window, dialog))->pdata[0];
  g_assert_cmpfloat (sl_counter_get_max (counter), ==, 1.25);
}

static void
test_merge_other_encoding (SlWindow *window)
{
  const char *path = sl_ui_get_path ("s.csv");
  gsize size;
  g_autofree char *csv = g_convert ("Process,Metric,TimestampRaw,Value\np,Größe,5,1\n", -1,
                                    "UTF-16", "UTF-8", NULL, &size, NULL);
  gpointer dialog;

  g_assert_true (g_file_set_contents (path, csv, (gssize) size, NULL));
  dialog = open_merge_dialog (window, "cases/android-trace-no-offset.json", path);
  sl_ui_screenshot ("merge-encoding");
  sl_ui_click (sl_ui_find (dialog, GTK_TYPE_DROP_DOWN));
  sl_ui_click_text (dialog, "UTF-16");
  sl_ui_find_text (dialog, "Größe");
  g_assert_cmpuint (sl_trace_get_counts (confirm (window, dialog))->counter_samples, ==, 1);
}

static void
test_detecting_counters (SlWindow *window)
{
  g_autoptr (GFile) counters = g_file_new_for_path (sl_test_get_path ("cases/snapdragon.csv"));
  g_autoptr (GFile) other = g_file_new_for_path (sl_ui_write ("tasks.csv", TASKS));

  g_assert_true (sl_readings_detect (counters, NULL));
  g_assert_false (sl_readings_detect (other, NULL));
}

static void
test_dialog_fits_a_window_that_is_just_opening (SlWindow *first)
{
  GtkWindow *window =
      GTK_WINDOW (sl_application_add_window (gtk_window_get_application (GTK_WINDOW (first))));
  g_autoptr (GFile) file = g_file_new_for_path (sl_ui_write ("tasks.csv", TASKS));
  int width;
  int height;

  gtk_window_set_default_size (window, 800, 600);
  gtk_window_present (window);
  gtk_window_get_default_size (
      GTK_WINDOW (sl_import_dialog_present (GTK_WIDGET (window), file, NULL, sl_ui_open_with)),
      &width, &height);
  g_assert_cmpint (width, >, 700);
  g_assert_cmpint (width, <, 800);
  g_assert_cmpint (height, <, 600);
  sl_ui_settle ();
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/import/ambiguous-table", test_ambiguous_table);
  sl_ui_add_test ("/import/ambiguous-number", test_ambiguous_number);
  sl_ui_add_test ("/import/dates", test_dates_are_proposed_and_remembered);
  sl_ui_add_test ("/import/guessed-unit", test_a_guessed_unit_follows_the_columns);
  sl_ui_add_test ("/import/remembered-unit", test_a_remembered_unit_is_said);
  sl_ui_add_test ("/import/change-columns", test_changing_columns);
  sl_ui_add_test ("/import/long-table", test_long_table_without_names);
  sl_ui_add_test ("/import/menu-and-clock", test_menu_and_clock);
  sl_ui_add_test ("/import/every-format", test_every_format);
  sl_ui_add_test ("/import/window-just-opening", test_dialog_fits_a_window_that_is_just_opening);
  sl_ui_add_test ("/merge/undo", test_merge_and_undo);
  sl_ui_add_test ("/merge/without-offset", test_merge_without_offset);
  sl_ui_add_test ("/merge/nudge", test_merge_with_nudge);
  sl_ui_add_test ("/merge/ambiguous-number", test_merge_ambiguous_number);
  sl_ui_add_test ("/merge/other-encoding", test_merge_other_encoding);
  sl_ui_add_test ("/merge/detecting", test_detecting_counters);
  return sl_ui_run ();
}
