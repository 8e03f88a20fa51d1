#include <glib/gstdio.h>
#include <unistd.h>

#include "views/sl-remembered.h"
#include "window/sl-ui.h"

#define FIRST_LIFE "SPANLANE_TEST_FIRST_LIFE"
#define NAME "<b>slow</b> & co"
#define TEXT "waits for <span"

#define BARS                                                                                       \
  "[{'ph':'X','name':'early','pid':1,'tid':1,'ts':0,'dur':300},"                                   \
  " {'ph':'X','name':'late','pid':1,'tid':1,'ts':700,'dur':300},"                                  \
  " {'ph':'X','name':'middle','pid':2,'tid':2,'ts':400,'dur':200}]"

static const char *program;

static const SlNote *
get_note (SlWindow *window, guint index, guint count)
{
  const GArray *notes = sl_view_get_notes (sl_window_get_view (window));

  g_assert_cmpuint (notes->len, ==, count);
  return &g_array_index (notes, SlNote, index);
}

static void
write_note (SlWindow *window, const char *item)
{
  sl_ui_click_item (window, item);
  sl_ui_key ("n");
  sl_ui_find_text (window, "Done");
  sl_ui_type (NAME);
  sl_ui_key ("Tab");
  sl_ui_type (TEXT);
  sl_ui_screenshot ("note-editor");
  sl_ui_click_text (window, "Done");
}

static void
assert_note (const SlNote *note, gint64 start, gint64 end)
{
  g_assert_cmpstr (note->name, ==, NAME);
  g_assert_cmpstr (note->text, ==, TEXT);
  g_assert_cmpint (note->time.start, ==, start);
  g_assert_cmpint (note->time.end, ==, end);
}

static void
reopen (SlWindow *window, const char *name)
{
  sl_ui_key ("ctrl+w");
  sl_ui_open (window, sl_ui_get_path (name));
}

/* In a process of its own, which ends as the program does. */
static void
live_first_life (SlWindow *window)
{
  GApplication *application = g_application_get_default ();

  sl_ui_open (window, g_getenv (FIRST_LIFE));
  write_note (window, "middle");
  sl_ui_key ("p f");
  sl_ui_xdotool ("mousemove 0 0");
  sl_ui_key ("m ctrl+6");
  g_action_group_activate_action (G_ACTION_GROUP (application), "quit", NULL);
  g_assert_null (gtk_application_get_windows (GTK_APPLICATION (application)));
  g_signal_emit_by_name (application, "shutdown");
  _exit (0);
}

static void
on_ended (GObject *child, GAsyncResult *result, gpointer has_ended)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (child), result, NULL));
  *(gboolean *) has_ended = TRUE;
}

static void
run_first_life (const char *path)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
  g_autoptr (GSubprocess) child = NULL;
  gboolean has_ended = FALSE;

  g_subprocess_launcher_setenv (launcher, FIRST_LIFE, path, TRUE);
  g_subprocess_launcher_setenv (launcher, "TMPDIR", sl_ui_get_path (""), TRUE);
  g_subprocess_launcher_setenv (launcher, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  child = g_subprocess_launcher_spawn (launcher, NULL, program, NULL);
  g_subprocess_wait_check_async (child, NULL, on_ended, &has_ended);
  sl_ui_wait_until (g_atomic_int_get (&has_ended));
}

static void
test_restart (SlWindow *window)
{
  SlView *view;
  const SlLayout *layout;

  run_first_life (sl_ui_write ("t.json", BARS));
  view = sl_trace_tab_get_view (sl_ui_open (window, sl_ui_get_path ("t.json")));
  layout = &sl_view_get_chart (view)->layout;
  g_assert_cmpuint (layout->n_pinned, ==, 1);
  g_assert_cmpstr (sl_lane_get_name (layout->tracks[0].lane), ==, "Thread 2");
  g_assert_true (sl_range_equal (get_note (window, 0, 2)->time, (SlRange){ 400000, 400000 }));
  assert_note (get_note (window, 1, 2), 400000, 600000);
  g_assert_cmpuint (sl_view_get_selection (view).item, ==,
                    sl_test_find (sl_view_get_trace (view), "middle"));
  g_assert_cmpfloat_with_epsilon (sl_viewport_locate (sl_view_get_viewport (view), 400000), .05,
                                  .01);
  sl_ui_find_text (window, NAME " · 200 µs");
  sl_ui_find_text (window, TEXT);
  sl_ui_screenshot ("restored");
}

static void
test_editing (SlWindow *window)
{
  SlTimeline *timeline;
  SlScene scene;

  sl_ui_open (window, sl_ui_write ("t.json", BARS));
  timeline = sl_ui_find (window, SL_TYPE_TIMELINE);
  sl_ui_key ("n");
  sl_ui_find_text (window, "Done");
  sl_ui_key ("Escape");
  g_assert_cmpuint (sl_view_get_notes (sl_window_get_view (window))->len, ==, 0);

  write_note (window, "late");
  sl_ui_key ("m shift+m");
  scene = sl_timeline_get_scene (timeline);
  sl_ui_move (timeline, sl_scene_locate_time (&scene, 850000), scene.box.y - 10);
  sl_ui_wait_until (sl_ui_shows (NULL, NAME " · 300 µs\n700 µs to 1 ms\n" TEXT));
  sl_ui_click_at (timeline, sl_scene_locate_time (&scene, 850000), scene.box.y - 10);
  sl_ui_click_text (window, "Remove");
  g_assert_cmpuint (sl_view_get_notes (sl_window_get_view (window))->len, ==, 0);
  sl_ui_click_text (window, "Undo");
  assert_note (get_note (window, 0, 1), 700000, 1000000);

  sl_ui_key ("ctrl+6");
  sl_ui_click_text (window, "Edit Note");
  sl_ui_find_text (window, "Done");
  sl_ui_type ("new");
  sl_ui_key ("Return");
  sl_ui_click_text (window, "new · 300 µs");
  g_assert_cmpint (sl_view_get_range (sl_window_get_view (window)).start, ==, 700000);
}

static void
test_changed_trace (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", BARS));
  write_note (window, "late");
  sl_ui_key ("f");
  sl_ui_write ("t.json", "[{'ph':'X','name':'early','pid':1,'tid':1,'ts':0,'dur':300}]");
  reopen (window, "t.json");
  g_assert_true (sl_ui_shows (window, "has changed since its notes were written"));
  sl_ui_click_text (window, "Show Notes");
  g_assert_true (sl_ui_shows (window, "Outside the trace"));
  assert_note (get_note (window, 0, 1), 700000, 1000000);
}

static char *
dup_store (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "spanlane", "views", NULL);
  g_autoptr (GDir) entries = NULL;

  sl_remembered_flush ();
  entries = g_dir_open (folder, 0, NULL);
  return g_build_filename (folder, g_dir_read_name (entries), NULL);
}

static void
test_damaged_memory (SlWindow *window)
{
  g_autofree char *store = NULL;
  g_autofree char *text = NULL;

  sl_ui_open (window, sl_ui_write ("t.json", BARS));
  write_note (window, "late");
  sl_ui_key ("ctrl+w");
  store = dup_store ();
  g_assert_true (g_file_get_contents (store, &text, NULL, NULL));
  g_assert_true (g_file_set_contents (store, text, (gssize) strlen (text) - 30, NULL));
  sl_ui_open (window, sl_ui_get_path ("t.json"));
  assert_note (get_note (window, 0, 1), 700000, 1000000);
  sl_ui_key ("ctrl+w");
  sl_remembered_flush ();
  g_assert_true (g_file_set_contents (store, "\x1f\x8b\0\xff", 4, NULL));
  g_assert_nonnull (sl_trace_tab_get_view (sl_ui_open (window, sl_ui_get_path ("t.json"))));
}

static void
save (SlWindow *window, const char *kind, const char *name)
{
  g_autofree char *done = g_strconcat ("Saved ", name, NULL);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.save-as", "s", kind);
  sl_ui_choose_file (sl_ui_get_path (name));
  sl_ui_find_text (window, done);
}

/* A copy is a file of which nothing is remembered, as at a colleague's. */
static void
open_copy (SlWindow *window, const char *name, const char *copy)
{
  g_assert_cmpint (g_rename (sl_ui_get_path (name), sl_ui_get_path (copy)), ==, 0);
  reopen (window, copy);
}

static void
test_saved_view (SlWindow *window)
{
  g_autoptr (GSettings) settings = g_settings_new (APP_ID);
  g_auto (GStrv) recent = NULL;

  sl_ui_open (window, sl_ui_write ("t.json", BARS));
  write_note (window, "late");
  sl_ui_key ("p");
  save (window, ".spanlane", "mine");
  recent = g_settings_get_strv (settings, "recent-files");
  g_assert_true (g_str_has_suffix (recent[0], "/mine"));
  g_assert_true (sl_ui_file_holds ("mine", "\"t.json\""));

  g_mkdir (sl_ui_get_path ("away"), 0700);
  g_assert_cmpint (g_rename (sl_ui_get_path ("t.json"), sl_ui_get_path ("away/t.json")), ==, 0);
  open_copy (window, "mine", "theirs.spanlane");
  sl_ui_find_text (window, "Cannot Find the Trace");
  sl_ui_screenshot ("moved");
  sl_ui_click_text (window, "Locate the Trace…");
  sl_ui_choose_file (sl_ui_get_path ("away/t.json"));
  sl_ui_wait_until (sl_ui_shows (window, "its trace has moved"));
  assert_note (get_note (window, 0, 1), 700000, 1000000);
  g_assert_cmpuint (sl_view_get_chart (sl_window_get_view (window))->layout.n_pinned, ==, 1);
}

static void
test_unsaved_notes_of_a_view (SlWindow *window)
{
  sl_ui_write ("t.json", BARS);
  sl_ui_open (window, sl_ui_write ("v.spanlane",
                                   "{'spanlane_view':1,'inputs':[{'path':'t.json'}],'view':{'zo"));
  g_assert_true (sl_ui_shows (window, "v.spanlane:1: the view is damaged"));
  write_note (window, "late");
  reopen (window, "v.spanlane");
  g_assert_true (sl_ui_shows (window, "changes that are not in this file"));
  assert_note (get_note (window, 0, 1), 700000, 1000000);
}

static void
test_two_views_of_one_trace (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", BARS));
  write_note (window, "late");
  save (window, ".spanlane", "one.spanlane");
  sl_view_take_notes (sl_window_get_view (window), sl_notes_new ());
  write_note (window, "early");
  save (window, ".spanlane", "two.spanlane");
  reopen (window, "one.spanlane");
  assert_note (get_note (window, 0, 1), 700000, 1000000);
  g_assert_false (sl_ui_shows (window, "changes that are not in this file"));

  /* What is remembered of a view never hides the notes in it. */
  sl_view_take_notes (sl_window_get_view (window), sl_notes_new ());
  reopen (window, "one.spanlane");
  assert_note (get_note (window, 0, 1), 700000, 1000000);
}

static void
test_moved_and_reloaded_trace (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", BARS));
  write_note (window, "late");
  open_copy (window, "t.json", "u.json");
  g_assert_true (sl_ui_shows (window, "Its notes came along"));
  assert_note (get_note (window, 0, 1), 700000, 1000000);
  sl_ui_write ("u.json", "[{'ph':'X','name':'early','pid':1,'tid':1,'ts':0,'dur':300}]");
  sl_ui_key ("F5");
  sl_ui_wait_until (sl_ui_shows (window, "has changed since its notes were written"));
}

static void
test_page (SlWindow *window)
{
  sl_ui_open (window, sl_ui_write ("t.json", BARS));
  write_note (window, "late");
  sl_ui_key ("f");
  save (window, ".html", "p.html");
  g_assert_true (sl_ui_file_holds ("p.html", "&lt;b&gt;slow&lt;/b&gt; &amp; co"));
  open_copy (window, "p.html", "theirs.html");
  assert_note (get_note (window, 0, 1), 700000, 1000000);
  g_assert_cmpfloat (sl_view_get_viewport (sl_window_get_view (window))->length, <, 400000);
  g_assert_cmpuint (sl_trace_get_n_items (sl_view_get_trace (sl_window_get_view (window))), ==, 3);
}

/* The second tab stands for another window: neither knows of the other's note. */
static void
test_two_tabs_of_one_file (SlWindow *window)
{
  g_autoptr (GFile) file = g_file_new_for_path (sl_ui_write ("t.json", BARS));

  sl_ui_open (window, sl_ui_get_path ("t.json"));
  sl_window_open (window, file, &(SlReadOptions){ 0 });
  sl_ui_settle ();
  write_note (window, "late");
  sl_ui_key ("ctrl+w");
  write_note (window, "early");
  reopen (window, "t.json");
  assert_note (get_note (window, 0, 2), 0, 300000);
  assert_note (get_note (window, 1, 2), 700000, 1000000);
}

static SlRange
recall_zoom (void)
{
  g_autoptr (SlProvenance) file =
      sl_provenance_new (sl_ui_get_path ("t.json"), NULL, &(SlReadOptions){ 0 });
  g_auto (SlRemembered) left = { 0 };

  sl_remembered_recall (&left, file);
  return left.state != NULL && left.state->notes->len > 0 ? left.state->zoom : SL_RANGE_EMPTY;
}

/* Once in each turn of the main loop, so there is no pause however slow the machine is. */
static void
sway (SlView *view, guint turn, gint64 since)
{
  sl_view_pan (view, turn % 2 == 0 ? 0.01 : -0.01);
  sl_ui_wait_step (since, "the note to be kept");
}

static void
test_only_a_move_waits_for_a_pause (SlWindow *window)
{
  SlView *view = sl_trace_tab_get_view (sl_ui_open (window, sl_ui_write ("t.json", BARS)));
  GArray *notes = sl_notes_new ();
  gint64 since = g_get_monotonic_time ();
  SlRange kept;

  sl_view_zoom (view, 2, 0.5);
  sl_notes_add (notes, (SlRange){ 0, 300000 }, NAME, TEXT);
  sl_view_take_notes (view, notes);
  for (guint turn = 0; sl_range_is_empty (kept = recall_zoom ()); turn++)
    sway (view, turn, since);

  sl_view_zoom (view, 2, 0.5);
  since = g_get_monotonic_time ();
  for (guint turn = 0; g_get_monotonic_time () - since < 2 * G_TIME_SPAN_SECOND; turn++)
    sway (view, turn, since);
  g_assert_true (sl_range_equal (recall_zoom (), kept));
  sl_ui_wait_until (
      sl_range_equal (recall_zoom (), sl_viewport_get_range (sl_view_get_viewport (view))));
}

int
main (int argc, char **argv)
{
  program = argv[0];
  sl_ui_init (&argc, &argv);
  if (g_getenv (FIRST_LIFE) != NULL)
    {
      sl_ui_add_test ("/keeping/first-life", live_first_life);
      return sl_ui_run ();
    }
  sl_ui_add_test ("/keeping/restart", test_restart);
  sl_ui_add_test ("/keeping/editing", test_editing);
  sl_ui_add_test ("/keeping/changed-trace", test_changed_trace);
  sl_ui_add_test ("/keeping/damaged-memory", test_damaged_memory);
  sl_ui_add_test ("/keeping/saved-view", test_saved_view);
  sl_ui_add_test ("/keeping/unsaved-notes-of-a-view", test_unsaved_notes_of_a_view);
  sl_ui_add_test ("/keeping/two-views-of-one-trace", test_two_views_of_one_trace);
  sl_ui_add_test ("/keeping/moved-and-reloaded-trace", test_moved_and_reloaded_trace);
  sl_ui_add_test ("/keeping/page", test_page);
  sl_ui_add_test ("/keeping/two-tabs-of-one-file", test_two_tabs_of_one_file);
  sl_ui_add_test ("/keeping/only-a-move-waits-for-a-pause", test_only_a_move_waits_for_a_pause);
  return sl_ui_run ();
}
