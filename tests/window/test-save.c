#include <fcntl.h>
#include <sys/stat.h>

#include "app/saving/sl-save-task.h"
#include "formats/sl-rebuild.h"
#include "window/sl-ui.h"

#define THREE_BARS                                                                                 \
  "[{'ph':'X','name':'early','ts':0,'dur':10},{'ph':'X','name':'late','ts':80,'dur':20},"          \
  "{'ph':'X','name':'beside','tid':2,'ts':80,'dur':5}]"

static SlTrace *
read_back (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  SlTrace *trace = sl_open_file (file, path, &(SlReadOptions){ 0 }, SL_LOAD_DEFAULT, NULL, &error);

  g_assert_no_error (error);
  return trace;
}

static guint64
count_saved (const char *name)
{
  g_autoptr (SlTrace) trace = read_back (sl_ui_get_path (name));

  return sl_trace_get_counts (trace)->intervals;
}

static int
count_tabs (SlWindow *window)
{
  return adw_tab_view_get_n_pages (sl_window_get_tabs (window));
}

static SlPage *
open_modified (SlWindow *window, const char *name)
{
  SlPage *page = sl_ui_open (window, sl_ui_write (name, THREE_BARS));
  g_autoptr (SlTrace) trace = sl_rebuild_with_time_base (
      sl_page_get_trace (page), NULL, (SlTimeBase){ .unit = SL_UNIT_NS }, NULL, NULL);

  sl_page_change_trace (page, trace);
  sl_ui_settle ();
  return page;
}

static void
answer (const char *label)
{
  sl_ui_click_text (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG), label);
}

static void
test_each_container (SlWindow *window)
{
  static const char *const cases[][4] = {
    { "Save as JSON…", "a.json", "a.json", "[" },
    { "Save as JSON in gzip…", "a.json.gz", "a.json.gz", "\x1f\x8b" },
    { "Save as JSON in zstd…", "a.json.zst", "a.json.zst", "\x28\xb5" },
    { "Save as Web Page…", "<b>&", "<b>&.html", "<!DOCTYPE html>" },
  };

  sl_ui_open (window, sl_ui_write ("t.json", THREE_BARS));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = NULL;

      sl_ui_click_text (window, "Save");
      sl_ui_find_text (window, cases[i][0]);
      sl_ui_screenshot ("save-menu");
      sl_ui_click_text (window, cases[i][0]);
      sl_ui_choose_file (sl_ui_get_path (cases[i][1]));
      g_assert_true (g_file_get_contents (sl_ui_get_path (cases[i][2]), &text, NULL, NULL));
      g_assert_true (g_str_has_prefix (text, cases[i][3]));
      g_assert_cmpuint (count_saved (cases[i][2]), ==, 3);
    }
}

static void
save_to (SlPage *page, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  sl_save_task_start (page, &(SlSaveRequest){ .extension = ".json" }, file);
}

static void
test_failures_and_warnings (SlWindow *window)
{
  SlPage *page = open_modified (window, "t.json");
  g_autoptr (SlTrace) saved = NULL;

  save_to (page, sl_ui_get_path ("gone/<b>&.json"));
  g_assert_true (sl_ui_shows (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG),
                              "<b>&.json: could not write it: No such file"));
  sl_ui_screenshot ("save-failed");
  answer ("Close");
  save_to (page, sl_ui_get_path ("t"));
  g_assert_true (sl_ui_shows (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG), "t.json: it exists"));
  answer ("Close");
  g_assert_true (sl_page_is_modified (page));

  save_to (page, sl_ui_get_path ("t.trace"));
  sl_ui_find_text (NULL, "Saved With Warnings");
  answer ("Close");
  g_assert_false (sl_page_is_modified (page));

  save_to (page, sl_ui_get_path ("t.json"));
  sl_ui_settle ();
  saved = read_back (sl_ui_get_path ("t.json"));
  g_assert_cmpint (sl_trace_get_range (saved).end, ==, 100);
}

static void
test_range (SlWindow *window)
{
  SlPage *page = open_modified (window, "t.json");
  SlView *view = sl_page_get_view (page);

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "save-range"));
  sl_view_set_range (view, (SlRange){ 50, 90 });
  sl_ui_key ("ctrl+shift+s");
  sl_ui_choose_file (sl_ui_get_path ("all.json"));
  g_assert_cmpuint (count_saved ("all.json"), ==, 2);

  sl_view_get_settings (view)->lane_pattern = g_strdup ("Thread 2");
  sl_view_apply_settings (view);
  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_click_text (window, "Save");
  sl_ui_click_text (window, "Save Selected Range…");
  sl_ui_find_text (NULL, "1 lane is hidden or filtered out.");
  sl_ui_screenshot ("save-range");
  answer ("Visible Lanes");
  sl_ui_choose_file (sl_ui_get_path ("shown.json"));
  g_assert_cmpuint (count_saved ("shown.json"), ==, 1);
  g_assert_true (sl_page_is_modified (page));
}

static void
test_closing_a_tab (SlWindow *window)
{
  open_modified (window, "t.json");
  sl_ui_key ("ctrl+w");
  sl_ui_find_text (NULL, "Save Changes?");
  sl_ui_screenshot ("save-changes");
  answer ("Cancel");
  g_assert_cmpint (count_tabs (window), ==, 1);

  g_action_group_activate_action (G_ACTION_GROUP (window), "close-tab", NULL);
  answer ("Save As…");
  sl_ui_choose_file (sl_ui_get_path ("kept.json"));
  g_assert_cmpuint (count_saved ("kept.json"), ==, 3);
  g_assert_cmpint (count_tabs (window), ==, 0);
}

static void
test_closing_the_window (SlWindow *window)
{
  open_modified (window, "one.json");
  sl_ui_open (window, sl_ui_write ("unchanged.json", THREE_BARS));
  open_modified (window, "two.json");
  sl_ui_key ("ctrl+q");
  g_assert_true (sl_ui_shows (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG), "one.json"));
  answer ("Discard");
  g_assert_true (sl_ui_shows (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG), "two.json"));
  answer ("Cancel");
  g_assert_cmpint (count_tabs (window), ==, 2);

  gtk_window_close (g_object_ref (GTK_WINDOW (window)));
  answer ("Discard");
  g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (window)));
  g_object_unref (window);
}

/* A pipe that nobody reads holds a save midway, however fast the machine is. */
static int
start_stalled_save (SlWindow *window, gsize *size)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *path = sl_ui_get_path ("pipe.json");
  SlPage *page;
  int reader;

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (text, "{'ph':'X','name':'a','ts':%u,'dur':1}\n", i);
  *size = text->len;
  page = sl_ui_open (window, sl_ui_write ("big.json", text->str));
  g_assert_no_errno (mkfifo (path, 0600));
  reader = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  save_to (page, path);
  sl_ui_wait_until (sl_ui_look_for_text (page, "Saving pipe.json…") != NULL);
  sl_ui_wait_until (gtk_widget_get_width (sl_ui_look_for_text (page, "Saving pipe.json…")) > 0);
  return reader;
}

static gsize
drain (int reader)
{
  gint64 since = g_get_monotonic_time ();
  char buffer[65536];
  gsize total = 0;

  while (sl_task_count_running () > 0)
    {
      gssize count = read (reader, buffer, sizeof buffer);

      total += (gsize) MAX (count, 0);
      sl_ui_wait_step (since, "the save to stop");
    }
  close (reader);
  return total;
}

/* A real click would wait for the save to end. */
static void
press (gpointer root, const char *label)
{
  sl_ui_wait_until (sl_ui_look_for_text (root, label) != NULL);
  g_signal_emit_by_name (
      gtk_widget_get_ancestor (sl_ui_look_for_text (root, label), GTK_TYPE_BUTTON), "clicked");
}

static void
test_cancel_midway (SlWindow *window)
{
  gsize size;
  int reader = start_stalled_save (window, &size);

  sl_ui_screenshot ("saving");
  press (window, "Cancel");
  g_assert_cmpuint (drain (reader), <, size / 2);
  sl_ui_find_text (window, "Cancelled; nothing was changed");
  g_assert_false (sl_save_task_is_running (sl_window_get_page (window)));
}

static void
test_close_midway (SlWindow *window)
{
  gsize size;
  int reader = start_stalled_save (window, &size);

  g_action_group_activate_action (G_ACTION_GROUP (window), "close-tab", NULL);
  g_assert_cmpint (count_tabs (window), ==, 1);
  press (NULL, "Stop and Close");
  g_assert_cmpint (count_tabs (window), ==, 0);
  g_assert_cmpuint (drain (reader), <, size / 2);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/save/each-container", test_each_container);
  sl_ui_add_test ("/save/failures-and-warnings", test_failures_and_warnings);
  sl_ui_add_test ("/save/range", test_range);
  sl_ui_add_test ("/save/closing-a-tab", test_closing_a_tab);
  sl_ui_add_test ("/save/closing-the-window", test_closing_the_window);
  sl_ui_add_test ("/save/cancel-midway", test_cancel_midway);
  sl_ui_add_test ("/save/close-midway", test_close_midway);
  return sl_ui_run ();
}
