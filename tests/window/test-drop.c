#include "app/desktop/sl-drop-sheet.h"
#include "app/dialogs/sl-combine-dialog.h"
#include "app/dialogs/sl-merge-dialog.h"
#include "window/sl-ui.h"

#define BAR "[{'ph':'X','name':'bar','ts':1,'dur':8}]"
#define QUEUES "Compute\t100\t400\tsum\nCopy\t300\t900\tread\n"
#define FILES(...) ((const char *[]){ __VA_ARGS__, NULL })

static GSubprocess *source;
static GString *said;

static void
start_source (SlWindow *window, const char *const *paths)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;

  g_strv_builder_add (builder, g_test_get_filename (G_TEST_BUILT, "window", "drag-source", NULL));
  g_strv_builder_addv (builder, (const char **) paths);
  arguments = g_strv_builder_end (builder);
  source =
      g_subprocess_newv ((const char *const *) arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL);
  said = g_string_new (NULL);
  sl_ui_wait_until (!gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_xdotool ("search --sync --onlyvisible --name ^drag-source$ windowmove 1500 100");
}

static const char *
hear_source (void)
{
  char text[256];
  gssize length = g_pollable_input_stream_read_nonblocking (
      G_POLLABLE_INPUT_STREAM (g_subprocess_get_stdout_pipe (source)), text, sizeof text, NULL,
      NULL);

  return g_string_append_len (said, text, MAX (length, 0))->str;
}

/* As a hand does, it keeps the pointer moving until the source has last said @line. */
static void
wiggle_until (int x, int y, const char *line)
{
  gint64 since = g_get_monotonic_time ();

  for (int step = 0; !g_str_has_suffix (hear_source (), line); step++)
    {
      sl_ui_xdotool ("mousemove %d %d", x + step % 2, y);
      sl_ui_wait_step (since, line);
    }
}

static void
hover (SlWindow *window, const char *const *paths, int x, int y)
{
  sl_ui_resize (window, 1280, 800);
  start_source (window, paths);
  wiggle_until (1560, 220, "pointed at\n");
  sl_ui_xdotool ("mousedown 1");
  wiggle_until (1620, 220, "dragging\n");
  wiggle_until (x, y, "accepted\n");
  sl_ui_find (window, SL_TYPE_DROP_SHEET);
}

static void
stop_source (SlWindow *window)
{
  g_subprocess_force_exit (source);
  g_subprocess_wait (source, NULL, NULL);
  g_clear_object (&source);
  g_string_free (g_steal_pointer (&said), TRUE);
  sl_ui_settle ();
  g_assert_null (sl_ui_look_for_type (window, SL_TYPE_DROP_SHEET));
}

static void
drop_for_tabs (SlWindow *window, int n_tabs)
{
  sl_ui_xdotool ("mouseup 1");
  sl_ui_wait_until (adw_tab_view_get_n_pages (sl_window_get_tabs (window)) == n_tabs);
  sl_ui_settle ();
  stop_source (window);
}

static void
drop_for_dialog (SlWindow *window, GType type, const char *text)
{
  gpointer dialog;

  sl_ui_xdotool ("mouseup 1");
  dialog = sl_ui_find (NULL, type);
  sl_ui_wait_until (sl_ui_shows (dialog, text));
  g_assert_cmpint (adw_tab_view_get_n_pages (sl_window_get_tabs (window)), ==, 1);
  stop_source (window);
}

static SlTrace *
get_trace (SlWindow *window, int page)
{
  return sl_trace_tab_get_trace (SL_TRACE_TAB (
      adw_tab_page_get_child (adw_tab_view_get_nth_page (sl_window_get_tabs (window), page))));
}

static void
test_several_on_header (SlWindow *window)
{
  hover (window,
         FILES (sl_ui_write ("ä #1.json", BAR), sl_ui_write ("package.json", "{}"),
                sl_ui_write ("queues.tsv", QUEUES)),
         500, 20);
  g_assert_null (sl_ui_look_for_text (window, "Add to This Trace"));
  sl_ui_screenshot ("drop-welcome");
  drop_for_tabs (window, 3);
  g_assert_cmpuint (sl_test_find (get_trace (window, 0), "bar"), !=, SL_NO_ITEM);
  g_assert_null (get_trace (window, 1));
  g_assert_cmpuint (sl_test_find (get_trace (window, 2), "read"), !=, SL_NO_ITEM);
}

static void
test_on_text_entry (SlWindow *window)
{
  GtkWidget *entry = sl_ui_find (sl_ui_open_example (window), GTK_TYPE_TEXT);
  graphene_rect_t box;

  g_assert_true (gtk_widget_compute_bounds (entry, GTK_WIDGET (window), &box));
  hover (window, FILES (sl_ui_write ("bar.json", BAR)), (int) box.origin.x + 8,
         (int) box.origin.y + 8);
  sl_ui_screenshot ("drop-trace");
  drop_for_tabs (window, 2);
  g_assert_nonnull (get_trace (window, 1));
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "");
}

static void
test_add (SlWindow *window)
{
  sl_ui_open_example (window);
  hover (window, FILES (sl_ui_write ("bar.json", BAR)), 600, 720);
  drop_for_dialog (window, SL_TYPE_COMBINE_DIALOG, "bar.json");
}

static void
test_counters (SlWindow *window)
{
  sl_ui_open (window, g_test_get_filename (G_TEST_DIST, "cases", "android-trace.json", NULL));
  hover (window, FILES (g_test_get_filename (G_TEST_DIST, "cases", "snapdragon.csv", NULL)), 600,
         300);
  drop_for_dialog (window, SL_TYPE_MERGE_DIALOG, "GPU % Utilization");
}

static void
test_folder (SlWindow *window)
{
  g_autofree char *name = g_path_get_basename (sl_ui_get_path (""));
  g_autofree char *trace = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "cases", "clang19-source.json", NULL), &trace, NULL, NULL));
  sl_ui_write ("main.json", trace);
  hover (window, FILES (sl_ui_get_path ("")), 600, 300);
  drop_for_tabs (window, 1);
  sl_ui_wait_until (sl_window_get_trace_tab (window) == NULL && sl_ui_shows (window, "Headers"));
  sl_ui_key ("ctrl+w");
  sl_ui_find_text (window, name);
}

static void
test_leaving (SlWindow *window)
{
  hover (window, FILES (sl_ui_write ("bar.json", BAR)), 600, 300);
  wiggle_until (1400, 900, "refused\n");
  sl_ui_wait_until (sl_ui_look_for_type (window, SL_TYPE_DROP_SHEET) == NULL);
  drop_for_tabs (window, 0);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/drop/several-on-header", test_several_on_header);
  sl_ui_add_test ("/drop/on-text-entry", test_on_text_entry);
  sl_ui_add_test ("/drop/add", test_add);
  sl_ui_add_test ("/drop/counters", test_counters);
  sl_ui_add_test ("/drop/folder", test_folder);
  sl_ui_add_test ("/drop/leaving", test_leaving);
  return sl_ui_run ();
}
