#include <unistd.h>

#include "app/tabs/sl-trace-tab-private.h"
#include "window/sl-ui.h"

#define N_LARGE 170000

/* gzip without packing: large enough for an early picture, and quick to write. */
static const char *
write_large (void)
{
  g_autoptr (GString) json = g_string_new ("[");
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 0);
  g_autoptr (GFile) file = g_file_new_for_path (sl_ui_get_path ("large.json.gz"));
  g_autoptr (GFileOutputStream) plain = g_file_replace (file, NULL, FALSE, 0, NULL, NULL);
  g_autoptr (GOutputStream) packed =
      g_converter_output_stream_new (G_OUTPUT_STREAM (plain), G_CONVERTER (zlib));

  for (int i = 0; i < N_LARGE; i++)
    g_string_append_printf (json,
                            "{\"ph\":\"X\",\"name\":\"n%d\",\"tid\":%d,\"ts\":%d,\"dur\":5}%70s",
                            i / 4000, i / 60000, 10 * i, i + 1 < N_LARGE ? "," : "]");
  g_assert_true (g_output_stream_write_all (packed, json->str, json->len, NULL, NULL, NULL));
  return sl_ui_get_path ("large.json.gz");
}

static gboolean
can_save (SlWindow *window)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (window), "save-as");
}

/* Returns before the main loop can take the rest in. */
static SlTraceTab *
open_early (SlWindow *window, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  SlTraceTab *tab = sl_window_open (window, file, NULL);

  while (sl_trace_tab_get_view (tab) == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_assert_false (sl_trace_tab_is_whole (tab) || can_save (window));
  g_assert_true (sl_ui_shows (window, "So far"));
  g_assert_cmpuint (sl_problems_get_total (sl_trace_get_problems (sl_trace_tab_get_trace (tab))),
                    ==, 0);
  return tab;
}

static SlView *
wait_for_whole (SlWindow *window)
{
  sl_ui_settle ();
  g_assert_true (can_save (window) && !sl_ui_shows (window, "So far"));
  g_assert_cmpuint (sl_trace_get_n_items (sl_view_get_trace (sl_window_get_view (window))), ==,
                    N_LARGE);
  return sl_window_get_view (window);
}

static void
test_early_picture (SlWindow *window)
{
  const char *path = write_large ();
  SlView *view;
  SlRange shown;

  open_early (window, path);
  view = wait_for_whole (window);
  g_assert_cmpint (sl_viewport_get_range (sl_view_get_viewport (view)).end, >=,
                   (gint64) 10000 * (N_LARGE - 1));
  sl_ui_key ("ctrl+w");

  view = sl_trace_tab_get_view (open_early (window, path));
  sl_view_select (view, (SlSelection){ .item = 7 });
  shown = sl_viewport_get_range (sl_view_get_viewport (view));
  g_assert_true (wait_for_whole (window) == view);
  g_assert_true (sl_range_equal (shown, sl_viewport_get_range (sl_view_get_viewport (view))));
  g_assert_cmpint (sl_view_get_selection_time (view).start, ==, 70000);

  /* The remembered place lies beyond the early picture. */
  sl_view_fit (view, (SlRange){ 900000000, 900100000 });
  shown = sl_viewport_get_range (sl_view_get_viewport (view));
  sl_ui_key ("ctrl+w");
  sl_job_cancel (open_early (window, path)->job);
  sl_ui_wait_until (sl_ui_shows (window, "only the start"));
  g_assert_false (can_save (window));
  sl_ui_click_text (window, "Reload");
  view = wait_for_whole (window);
  g_assert_cmpint (ABS (sl_viewport_get_range (sl_view_get_viewport (view)).start - shown.start),
                   <=, 1);
}

/* Another process appends each line that it is given, without the line's end. */
static GSubprocess *
start_writer (const char *name)
{
  return g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE, NULL, "sh", "-c",
                           "while IFS= read -r line; do printf %b \"$line\" >>\"$0\"; done",
                           sl_ui_get_path (name), NULL);
}

static void
append (GSubprocess *writer, const char *text)
{
  g_autofree char *line = g_strdelimit (g_strconcat (text, "\n", NULL), "'", '"');

  g_assert_true (g_output_stream_write_all (g_subprocess_get_stdin_pipe (writer), line,
                                            strlen (line), NULL, NULL, NULL));
}

static void
stop_writer (GSubprocess *writer)
{
  g_output_stream_close (g_subprocess_get_stdin_pipe (writer), NULL, NULL);
  g_assert_true (g_subprocess_wait_check (writer, NULL, NULL));
}

static SlRange
wait_for_end (SlWindow *window, gint64 microseconds)
{
  sl_ui_wait_until (sl_window_get_view (window) != NULL &&
                    sl_trace_get_range (sl_view_get_trace (sl_window_get_view (window))).end ==
                        microseconds * 1000);
  g_assert_cmpuint (sl_problems_get_total (
                        sl_trace_get_problems (sl_view_get_trace (sl_window_get_view (window)))),
                    ==, 0);
  return sl_viewport_get_range (sl_view_get_viewport (sl_window_get_view (window)));
}

static void
follow (SlWindow *window, const char *name)
{
  g_autoptr (GFile) file = g_file_new_for_path (sl_ui_get_path (name));

  g_application_open (G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window))), &file, 1,
                      "follow");
}

static void
test_following (SlWindow *window)
{
  g_autoptr (GSubprocess) writer = start_writer ("live.json");
  SlView *view;
  SlTrace *still;

  follow (window, "live.json");
  sl_ui_find_text (window, "Waiting for the Trace");
  append (writer, "{'traceEvents':[{'ph':'X','name':'a','ts':0,'dur':100},{'ph':'X','name':'b','ts'"
                  ":100,'dur':1");
  wait_for_end (window, 100);
  view = sl_window_get_view (window);
  sl_ui_click_item (window, "a");
  sl_ui_key ("n");
  append (writer, "00},");
  sl_ui_type ("half a thought");
  sl_ui_key ("Return");
  g_assert_cmpstr (g_array_index (sl_view_get_notes (view), SlNote, 0).name, ==, "half a thought");
  g_assert_true (sl_range_equal (wait_for_end (window, 200), (SlRange){ 0, 200000 }));
  g_assert_cmpint (sl_view_get_selection_time (view).end, ==, 100000);
  sl_ui_screenshot ("following");

  sl_view_set_viewport (view, sl_viewport_for_range ((SlRange){ 150000, 200000 }));
  append (writer, "{'ph':'X','name':'c','ts':200,'dur':100},{'ph");
  g_assert_true (sl_range_equal (wait_for_end (window, 300), (SlRange){ 250000, 300000 }));
  sl_view_pan (view, -1);
  append (writer, "':'X','name':'d','ts':300,'dur':100},{");
  g_assert_true (sl_range_equal (wait_for_end (window, 400), (SlRange){ 200000, 250000 }));

  still = sl_view_get_trace (view);
  sl_ui_key ("ctrl+s");
  sl_ui_choose_file (sl_ui_get_path ("so-far.json"));
  g_assert_true (sl_ui_file_holds ("so-far.json", "\"d\"") && !sl_ui_shows (NULL, "Warnings"));
  g_assert_true (sl_view_get_trace (view) == still);

  g_assert_cmpint (truncate (sl_ui_get_path ("live.json"), 0), ==, 0);
  sl_ui_wait_until (sl_ui_shows (window, "as it was last read"));
  g_assert_cmpint (unlink (sl_ui_get_path ("live.json")), ==, 0);
  sl_ui_wait_until (sl_ui_shows (window, "no such file"));
  sl_ui_write ("live.json", "[{'ph':'X','name':'e','ts':0,'dur':7},{");
  g_assert_true (sl_range_equal (wait_for_end (window, 7), (SlRange){ 0, 7000 }));
  sl_ui_click_text (window, "Following");
  sl_ui_wait_until (sl_ui_shows (window, "skipped or guessed"));
  stop_writer (writer);
}

static void
test_arguments_stay_as_they_are (SlWindow *window)
{
  g_autoptr (GSubprocess) writer = start_writer ("live.json");
  GtkWidget *focus;

  sl_ui_write ("live.json",
               "[{'ph':'X','name':'a','ts':0,'dur':100,'args':{'first':1,'grid':[7,8]}},");
  follow (window, "live.json");
  wait_for_end (window, 100);
  sl_ui_click_item (window, "a");
  sl_ui_key ("ctrl+1");
  sl_ui_click_text (window, "grid");
  sl_ui_key ("Return");
  sl_ui_find_text (window, "[1]");
  focus = gtk_root_get_focus (GTK_ROOT (window));
  append (writer, "{'ph':'X','name':'b','ts':100,'dur':100},");
  wait_for_end (window, 200);
  sl_ui_settle ();
  g_assert_true (sl_ui_shows (window, "[1]"));
  g_assert_true (gtk_root_get_focus (GTK_ROOT (window)) == focus);
  stop_writer (writer);
}

static void
test_a_half_written_row (SlWindow *window)
{
  g_autoptr (GSubprocess) writer = start_writer ("live.csv");

  sl_ui_open (window, sl_ui_write ("live.csv", "Task,Start (us),Duration (us)\na,0,5\nb,5,1"));
  wait_for_end (window, 6);
  sl_ui_key ("ctrl+shift+r");
  wait_for_end (window, 5);
  append (writer, "00\\nc,");
  wait_for_end (window, 105);
  stop_writer (writer);
}

static void
combine (SlWindow *window, const char *first, const char *second)
{
  g_autoptr (GFile) one = g_file_new_for_path (first);
  g_autoptr (GFile) other = g_file_new_for_path (second);

  g_application_open (G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window))),
                      (GFile *[]){ one, other }, 2, "combine");
}

static gboolean
has_items (SlWindow *window, SlItem count)
{
  return sl_window_get_view (window) != NULL &&
         sl_trace_get_n_items (sl_view_get_trace (sl_window_get_view (window))) == count;
}

static void
test_combining_waits_for_the_whole (SlWindow *window)
{
  g_autofree char *large = g_strdup (write_large ());

  combine (window, large, sl_ui_write ("b.json", "[{'ph':'X','name':'b','ts':0,'dur':7}]"));
  sl_ui_wait_until (has_items (window, N_LARGE + 1));
  sl_ui_key ("ctrl+z");
}

static void
test_an_import_keeps_following (SlWindow *window)
{
  g_autoptr (GSubprocess) writer = start_writer ("live.csv");

  sl_ui_write ("live.csv", "task,start,end\na,0,5\n");
  follow (window, "live.csv");
  sl_ui_find_text (NULL, "Cancel");
  append (writer, "b,5,9\\nc,");
  stop_writer (writer);
  sl_ui_settle ();
  sl_ui_key ("Return");
  sl_ui_wait_until (has_items (window, 2));
  g_assert_true (sl_trace_tab_is_following (sl_window_get_trace_tab (window)));
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/growing/early-picture", test_early_picture);
  sl_ui_add_test ("/growing/following", test_following);
  sl_ui_add_test ("/growing/arguments-stay-as-they-are", test_arguments_stay_as_they_are);
  sl_ui_add_test ("/growing/a-half-written-row", test_a_half_written_row);
  sl_ui_add_test ("/growing/combining-waits-for-the-whole", test_combining_waits_for_the_whole);
  sl_ui_add_test ("/growing/an-import-keeps-following", test_an_import_keeps_following);
  return sl_ui_run ();
}
