#include <fcntl.h>
#include <sys/stat.h>

#include "app/saving/sl-save-task.h"
#include "recipe/sl-recipe.h"
#include "window/sl-ui.h"

#define THREE_BARS                                                                                 \
  "[{'ph':'X','name':'early','ts':0,'dur':10},{'ph':'X','name':'late','ts':80,'dur':20},"          \
  "{'ph':'X','name':'beside','tid':2,'ts':80,'dur':5}]"

#define BLOCK(base64) "<script id='viewer-data' type='application/json'>\n" base64 "\n</script>\n"
#define PAGE_WITH_BINARY_BLOCK                                                                     \
  "<html>\n" BLOCK ("W3sicGgiOiJYIiwidHMiOjAsImR1ciI6MX1d") BLOCK ("//79AAE=")

static SlTrace *
read_back (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  SlTrace *trace = sl_load_file (file, path, &(SlReadOptions){ 0 }, SL_LOAD_DEFAULT, NULL, &error);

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

static SlTraceTab *
open_modified (SlWindow *window, const char *name)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write (name, THREE_BARS));
  g_autoptr (SlTrace) trace = sl_load_with_time_base (
      sl_trace_tab_get_trace (tab), NULL, (SlTimeBase){ .unit = SL_UNIT_NS }, NULL, NULL);

  sl_trace_tab_change_trace (tab, trace);
  sl_ui_settle ();
  return tab;
}

static void
test_each_container (SlWindow *window)
{
  static const char *const cases[][3] = {
    { "Save as JSON…", "a.json", "[" },
    { "Save as JSON in gzip…", "a.json.gz", "\x1f\x8b" },
    { "Save as JSON in zstd…", "a.trace", "\x28\xb5" },
    { "Save as JSON…", "a.json.zst", "\x28\xb5" },
    { "Save as Web Page…", "<b>&", "<!DOCTYPE html>" },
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
      g_assert_true (g_file_get_contents (sl_ui_get_path (cases[i][1]), &text, NULL, NULL));
      g_assert_true (g_str_has_prefix (text, cases[i][2]));
      g_assert_cmpuint (count_saved (cases[i][1]), ==, 3);
    }
}

static void
save_to (SlTraceTab *tab, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  sl_save_task_start (tab, &(SlSaveRequest){ .extension = ".json" }, file);
}

static void
test_failure (SlWindow *window)
{
  SlTraceTab *tab = open_modified (window, "t.json");
  g_autoptr (SlTrace) saved = NULL;

  save_to (tab, sl_ui_get_path ("gone/<b>&.json"));
  g_assert_true (sl_ui_shows (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG),
                              "<b>&.json: could not write it: No such file"));
  sl_ui_screenshot ("save-failed");
  sl_ui_answer ("Close");
  g_assert_true (sl_trace_tab_is_modified (tab));

  save_to (tab, sl_ui_get_path ("t.json"));
  sl_ui_settle ();
  saved = read_back (sl_ui_get_path ("t.json"));
  g_assert_cmpint (sl_trace_get_range (saved).end, ==, 100);
}

static void
test_warning (SlWindow *window)
{
  SlTraceTab *tab = sl_ui_open (window, sl_ui_write ("t.html", PAGE_WITH_BINARY_BLOCK));

  save_to (tab, sl_ui_get_path ("t.json"));
  sl_ui_find_text (NULL, "Saved With Warnings");
  sl_ui_answer ("Close");
  g_assert_cmpuint (count_saved ("t.json"), ==, 1);
}

static void
test_range (SlWindow *window)
{
  SlTraceTab *tab = open_modified (window, "t.json");
  SlView *view = sl_trace_tab_get_view (tab);

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "save-range"));
  sl_view_set_range (view, (SlRange){ 50, 90 });
  sl_ui_key ("ctrl+shift+s");
  sl_ui_choose_file (sl_ui_get_path ("all.json"));
  g_assert_cmpuint (count_saved ("all.json"), ==, 2);

  sl_view_get_settings (view)->lane_pattern = g_strdup ("Thread 2");
  sl_view_apply_settings (view);
  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_click_text (window, "Save");
  sl_ui_click_text (window, "Save Range or Matches…");
  sl_ui_find_text (NULL, "1 lane is hidden or filtered out.");
  sl_ui_screenshot ("save-range");
  sl_ui_answer ("Visible Lanes");
  sl_ui_choose_file (sl_ui_get_path ("shown.json"));
  g_assert_cmpuint (count_saved ("shown.json"), ==, 1);
  g_assert_true (sl_trace_tab_is_modified (tab));
}

static void
test_closing_a_tab (SlWindow *window)
{
  open_modified (window, "t.json");
  sl_ui_key ("ctrl+w");
  sl_ui_find_text (NULL, "Save Changes?");
  sl_ui_screenshot ("save-changes");
  sl_ui_answer ("Cancel");
  g_assert_cmpint (count_tabs (window), ==, 1);

  g_action_group_activate_action (G_ACTION_GROUP (window), "close-tab", NULL);
  sl_ui_answer ("Save As…");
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
  sl_ui_answer ("Discard");
  g_assert_true (sl_ui_shows (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG), "two.json"));
  sl_ui_answer ("Cancel");
  g_assert_cmpint (count_tabs (window), ==, 2);

  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  sl_ui_key ("ctrl+q");
  sl_ui_answer ("Discard");
  sl_ui_wait_until (g_atomic_pointer_get (&window) == NULL);
}

/* A pipe that nobody reads holds a save midway, however fast the machine is. */
static int
start_stalled_save (SlWindow *window, gsize *size)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *path = sl_ui_get_path ("pipe.json");
  SlTraceTab *tab;
  int reader;

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (text, "{'ph':'X','name':'a','ts':%u,'dur':1}\n", i);
  *size = text->len;
  tab = sl_ui_open (window, sl_ui_write ("big.json", text->str));
  g_assert_no_errno (mkfifo (path, 0600));
  reader = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  sl_ui_allow_stalled_tasks (1);
  save_to (tab, path);
  sl_ui_find_text (tab, "Saving pipe.json…");
  return reader;
}

static gsize
drain (int reader)
{
  gint64 since = g_get_monotonic_time ();
  char buffer[65536];
  gsize total = 0;
  gssize count;

  while (sl_task_count_running () > 0)
    {
      count = read (reader, buffer, sizeof buffer);
      total += (gsize) MAX (count, 0);
      sl_ui_wait_step (since, "the save to stop");
    }
  /* A small file can be written whole between two reads. */
  while ((count = read (reader, buffer, sizeof buffer)) > 0)
    total += (gsize) count;
  close (reader);
  sl_ui_allow_stalled_tasks (0);
  return total;
}

static void
test_cancel_midway (SlWindow *window)
{
  gsize size;
  int reader = start_stalled_save (window, &size);

  sl_ui_screenshot ("saving");
  sl_ui_click_text (window, "Cancel");
  g_assert_cmpuint (drain (reader), <, size / 2);
  g_assert_null (sl_ui_look_for_text (window, "Saving pipe.json…"));
  sl_ui_find_text (window, "Cancelled; nothing was changed");
  g_assert_false (sl_trace_tab_is_busy (sl_window_get_trace_tab (window)));
}

static void
test_close_midway (SlWindow *window)
{
  gsize size;
  int reader = start_stalled_save (window, &size);

  g_action_group_activate_action (G_ACTION_GROUP (window), "close-tab", NULL);
  g_assert_cmpint (count_tabs (window), ==, 1);
  sl_ui_answer ("Stop and Close");
  g_assert_cmpint (count_tabs (window), ==, 0);
  g_assert_cmpuint (drain (reader), <, size / 2);
}

/* A pipe that nobody has opened holds up even the smallest file. */
static void
choose_unopened_pipe (void)
{
  g_assert_no_errno (mkfifo (sl_ui_get_path ("pipe.out"), 0600));
  sl_ui_allow_stalled_tasks (1);
  sl_ui_choose_existing_file (sl_ui_get_path ("pipe.out"));
}

static gsize
open_and_drain_pipe (void)
{
  return drain (open (sl_ui_get_path ("pipe.out"), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
}

static void
test_stopping_names_the_changes (SlWindow *window)
{
  open_modified (window, "t.json");
  sl_ui_key ("ctrl+s");
  choose_unopened_pipe ();
  sl_ui_key ("ctrl+w");
  sl_ui_find_text (NULL, "Stop Saving?");
  sl_ui_screenshot ("stop-saving");
  g_assert_true (sl_ui_shows (NULL, "“t.json” has changes that will be lost"));
  sl_ui_answer ("Stop and Discard");
  g_assert_cmpint (count_tabs (window), ==, 0);
  g_assert_cmpuint (open_and_drain_pipe (), ==, 0);
}

static void
assert_quitting_waits_for_export (SlWindow *window)
{
  choose_unopened_pipe ();
  sl_ui_key ("ctrl+q");
  g_assert_nonnull (sl_ui_look_for_text (NULL, "Stop Exporting?"));
  sl_ui_answer ("Cancel");
  g_assert_cmpuint (open_and_drain_pipe (), >, 0);
  sl_ui_find_text (window, "Exported pipe.out");
}

static void
test_quitting_during_picture (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", THREE_BARS));
  sl_ui_key ("ctrl+e");
  sl_ui_click_text (NULL, "Export…");
  assert_quitting_waits_for_export (window);
}

static void
test_quitting_during_csv (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", THREE_BARS));
  sl_ui_key ("ctrl+2");
  sl_ui_click_text (window, "Export Table");
  sl_ui_click_text (window, "Export Table as CSV…");
  assert_quitting_waits_for_export (window);
}

int
main (int argc, char **argv)
{
  sl_ui_init (&argc, &argv);
  sl_ui_add_test ("/save/each-container", test_each_container);
  sl_ui_add_test ("/save/failure", test_failure);
  sl_ui_add_test ("/save/warning", test_warning);
  sl_ui_add_test ("/save/range", test_range);
  sl_ui_add_test ("/save/closing-a-tab", test_closing_a_tab);
  sl_ui_add_test ("/save/closing-the-window", test_closing_the_window);
  sl_ui_add_test ("/save/cancel-midway", test_cancel_midway);
  sl_ui_add_test ("/save/close-midway", test_close_midway);
  sl_ui_add_test ("/save/stopping-names-the-changes", test_stopping_names_the_changes);
  sl_ui_add_test ("/save/quitting-during-picture", test_quitting_during_picture);
  sl_ui_add_test ("/save/quitting-during-csv", test_quitting_during_csv);
  return sl_ui_run ();
}
