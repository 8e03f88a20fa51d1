#include "window/sl-ui.h"

#include <gdk/x11/gdkx.h>

#include "app/sl-application.h"
#include "views/sl-remembered.h"
#include "window/sl-compositor.h"
#include "window/sl-window-manager.h"

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

static GtkApplication *application;
static char *scratch;
static GPtrArray *paths;
static guint n_stalled;

/* In GTK's file dialog, a path bar that is painted before it knows its folder raises a warning. */
static gboolean
leave_path_bar_unpainted (GSignalInvocationHint *hint,
                          guint n_values,
                          const GValue *values,
                          gpointer data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkPathBar"))
    gtk_widget_set_opacity (widget, 0);
  return TRUE;
}

static gboolean
is_on_wayland (void)
{
  return g_strcmp0 (g_getenv ("SPANLANE_TEST_BACKEND"), "wayland") == 0;
}

void
sl_ui_init (int *argc, char ***argv)
{
  g_autoptr (GError) error = NULL;

  sl_test_init (argc, argv);
  application = GTK_APPLICATION (sl_application_new ());
  if (g_test_subprocess ())
    g_application_set_flags (G_APPLICATION (application), G_APPLICATION_NON_UNIQUE);
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (G_OBJECT_TYPE_NAME (gdk_display_get_default ()), ==,
                   is_on_wayland () ? "GdkWaylandDisplay" : "GdkX11Display");

  /* GTK times clicks as it handles them, so on a busy machine it would drop or split some. */
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", G_MAXINT, NULL);

  /* On Wayland, GNOME's defaults win over the settings.ini of with-display. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);
  g_type_class_unref (g_type_class_ref (GTK_TYPE_WIDGET));
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, leave_path_bar_unpainted,
                              NULL, NULL);
}

int
sl_ui_run (void)
{
  return g_test_run ();
}

void
sl_ui_wait_step (gint64 since, const char *what)
{
  if (g_get_monotonic_time () - since > PATIENCE)
    {
      sl_ui_screenshot ("timeout");
      g_error ("waited in vain for %s", what);
    }
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (G_TIME_SPAN_MILLISECOND);
}

static void
run_program (const char *const *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GSubprocess) process = g_subprocess_newv (arguments, G_SUBPROCESS_FLAGS_NONE, &error);

  g_assert_no_error (error);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static void
count_frame (guint *n_frames)
{
  (*n_frames)++;
}

static void
start_counting_frames (GdkFrameClock *clock, guint *n_frames)
{
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (count_frame), n_frames);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

/* GDK holds the last motion back until it flushes events, and a frame may come before that. */
static void
await_frame (GtkWidget *window)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (window));
  guint n_frames = 0;

  g_signal_connect (clock, "flush-events", G_CALLBACK (start_counting_frames), &n_frames);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_FLUSH_EVENTS);
  sl_ui_wait_until (n_frames > 0 || !gtk_widget_get_mapped (window));

  /* A window that closed meanwhile took the handlers with it. */
  g_signal_handlers_disconnect_by_data (clock, &n_frames);
}

void
sl_ui_settle (void)
{
  for (guint calm_rounds = 0; calm_rounds < 2; calm_rounds++)
    {
      GListModel *windows = gtk_window_get_toplevels ();

      if (is_on_wayland ())
        sl_compositor_sync ();
      else
        sl_window_manager_sync ();
      for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
        {
          g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

          if (gtk_widget_get_mapped (window))
            await_frame (window);
        }
      if (sl_task_count_running () > n_stalled)
        calm_rounds = 0;
      sl_ui_wait_until (sl_task_count_running () <= n_stalled);
    }
}

void
sl_ui_allow_stalled_tasks (guint count)
{
  n_stalled = count;
}

static void
close_all_windows (void)
{
  GtkWindow *window;

  while ((window = g_list_model_get_item (gtk_window_get_toplevels (), 0)) != NULL)
    {
      gtk_window_destroy (window);
      g_object_unref (window);
    }
  sl_ui_settle ();
}

static guint n_live;

static void
on_finalized (gpointer data, GObject *object)
{
  n_live--;
}

static void
expect_to_be_freed (gpointer object)
{
  n_live++;
  g_object_weak_ref (object, on_finalized, NULL);
}

static void
watch_trace (SlTraceTab *tab)
{
  if (sl_trace_tab_get_trace (tab) != NULL)
    expect_to_be_freed (sl_trace_tab_get_trace (tab));
}

/* LeakSanitizer misses a trace that a forgotten widget or handler still reaches. */
static void
watch_page (SlWindow *window, SlTraceTab *tab)
{
  g_signal_connect (tab, "changed", G_CALLBACK (watch_trace), NULL);
}

/* Without the variable, the folder would be in somebody's real home. */
static void
remove_app_state (void)
{
  const char *state_home = g_getenv ("XDG_STATE_HOME");
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "spanlane", NULL);

  sl_remembered_flush ();
  if (state_home != NULL && *state_home != '\0')
    run_program ((const char *[]){ "rm", "-rf", folder, NULL });
}

static void
run_test (gconstpointer test)
{
  SlWindow *window = sl_application_add_window (application);
  const char *clean_up[] = { "rm", "-rf", scratch = g_dir_make_tmp ("spanlane-XXXXXX", NULL),
                             NULL };

  paths = g_ptr_array_new_with_free_func (g_free);
  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 800);
  g_signal_connect (window, "tab-added", G_CALLBACK (watch_page), NULL);
  gtk_window_present (GTK_WINDOW (window));
  sl_ui_wait_until (gtk_window_is_active (GTK_WINDOW (window)));
  sl_ui_xdotool ("mousemove 0 0");
  ((SlUiTest) test) (window);

  close_all_windows ();
  g_action_group_activate_action (G_ACTION_GROUP (application), "style",
                                  g_variant_new_string ("system"));
  sl_ui_wait_until (n_live == 0);
  remove_app_state ();
  run_program (clean_up);
  g_clear_pointer (&paths, g_ptr_array_unref);
  g_clear_pointer (&scratch, g_free);
}

void
sl_ui_add_test (const char *path, SlUiTest test)
{
  g_test_add_data_func (path, (gconstpointer) test, run_test);
}

const char *
sl_ui_get_path (const char *name)
{
  g_ptr_array_add (paths, g_build_filename (scratch, name, NULL));
  return paths->pdata[paths->len - 1];
}

const char *
sl_ui_write (const char *name, const char *text)
{
  g_autofree char *contents = g_strdelimit (g_strdup (text), "'", '"');
  const char *path = sl_ui_get_path (name);

  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return path;
}

gboolean
sl_ui_file_holds (const char *name, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *bytes = NULL;
  gsize length;

  g_file_get_contents (sl_ui_get_path (name), &bytes, &length, &error);
  g_assert_no_error (error);
  return memmem (bytes, length, part, strlen (part)) != NULL;
}

SlTraceTab *
sl_ui_open (SlWindow *window, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  SlTraceTab *tab = sl_window_open (window, file, NULL);

  sl_ui_settle ();
  return tab;
}

SlTraceTab *
sl_ui_open_example (SlWindow *window)
{
  return sl_ui_open (window, "resource:///org/spanlane/Spanlane/pipeline.json");
}

void
sl_ui_open_with (gpointer window, GFile *file, const SlReadOptions *options)
{
  sl_window_open (window, file, options);
}

static gulong
get_window_id (gpointer widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

static void
resize_from_outside (gpointer window, int width, int height)
{
  GdkSurface *surface = gtk_native_get_surface (window);

  sl_ui_xdotool ("windowmove %lu 0 0 windowsize %lu %d %d", get_window_id (window),
                 get_window_id (window), width, height);
  sl_ui_wait_until (gdk_surface_get_width (surface) == width &&
                    gdk_surface_get_height (surface) == height);
}

/* On Wayland no other program may resize a window. */
static void
resize_from_inside (gpointer window, int width, int height)
{
  gtk_window_set_default_size (window, width, height);
  sl_ui_wait_until (gtk_widget_get_width (window) == width &&
                    gtk_widget_get_height (window) == height);
}

void
sl_ui_resize (gpointer window, int width, int height)
{
  if (is_on_wayland ())
    resize_from_inside (window, width, height);
  else
    resize_from_outside (window, width, height);
  sl_ui_settle ();
}

typedef gboolean (*Test) (GtkWidget *widget, gconstpointer wanted);

static GtkWidget *
search (GtkWidget *root, Test test, gconstpointer wanted)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *found = NULL;

  for (guint i = g_list_model_get_n_items (windows); root == NULL && found == NULL && i > 0; i--)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i - 1);

      found = search (window, test, wanted);
    }
  if (root == NULL || !gtk_widget_get_mapped (root))
    return found;
  if (test (root, wanted))
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, test, wanted);
  return found;
}

static const char *
get_text (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget))
    return gtk_label_get_text (GTK_LABEL (widget));
  if (GTK_IS_INSCRIPTION (widget))
    return gtk_inscription_get_text (GTK_INSCRIPTION (widget));
  return gtk_widget_get_tooltip_text (widget);
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *) type);
}

static gboolean
has_text (GtkWidget *widget, gconstpointer text)
{
  return g_strcmp0 (get_text (widget), text) == 0;
}

static gboolean
has_part (GtkWidget *widget, gconstpointer part)
{
  return get_text (widget) != NULL && strstr (get_text (widget), part) != NULL;
}

gpointer
sl_ui_look_for_type (gpointer root, GType type)
{
  return search (root, has_type, &type);
}

gpointer
sl_ui_look_for_text (gpointer root, const char *text)
{
  return search (root, has_text, text);
}

gboolean
sl_ui_shows (gpointer root, const char *part)
{
  return search (root, has_part, part) != NULL;
}

gpointer
sl_ui_find (gpointer root, GType type)
{
  for (gint64 since = g_get_monotonic_time (); sl_ui_look_for_type (root, type) == NULL;)
    sl_ui_wait_step (since, g_type_name (type));
  sl_ui_settle ();
  return sl_ui_look_for_type (root, type);
}

gpointer
sl_ui_find_text (gpointer root, const char *text)
{
  for (gint64 since = g_get_monotonic_time (); sl_ui_look_for_text (root, text) == NULL;)
    sl_ui_wait_step (since, text);
  sl_ui_settle ();
  return sl_ui_look_for_text (root, text);
}

/* The main loop rests until all input has arrived. In a frame between a press and its release,
 * GTK 4.8 makes up a motion from the buttons as they are by then, and that cancels the click. */
static void
send_input (const char *const *arguments)
{
  run_program (arguments);
  sl_ui_settle ();
}

void
sl_ui_xdotool (const char *format, ...)
{
  g_autoptr (GString) command = g_string_new ("xdotool ");
  g_auto (GStrv) words = NULL;
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (command, format, arguments);
  va_end (arguments);
  words = g_strsplit (command->str, " ", -1);
  send_input ((const char *const *) words);
}

static void
keep_output (GObject *process, GAsyncResult *result, gpointer text)
{
  g_assert_true (
      g_subprocess_communicate_utf8_finish (G_SUBPROCESS (process), result, text, NULL, NULL));
}

char *
sl_ui_paste (void)
{
  static const char *const xclip[] = { "xclip", "-out", "-selection", "clipboard", NULL };
  static const char *const wl_paste[] = { "wl-paste", "--no-newline", NULL };
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (is_on_wayland () ? wl_paste : xclip, G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL);
  char *text = NULL;

  g_subprocess_communicate_utf8_async (process, NULL, NULL, keep_output, &text);
  sl_ui_wait_until (g_atomic_pointer_get (&text) != NULL);

  /* wl-paste borrows the focus, since only a focused client may read the clipboard. */
  sl_ui_settle ();
  return text;
}

void
sl_ui_key (const char *keys)
{
  sl_ui_xdotool ("key %s", keys);
}

void
sl_ui_type (const char *text)
{
  const char *arguments[] = { "xdotool", "type", "--delay", "4", "--", text, NULL };

  send_input (arguments);
}

void
sl_ui_move (gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  graphene_point_t point;
  double left;
  double top;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           &GRAPHENE_POINT_INIT ((float) x, (float) y), &point));
  gtk_native_get_surface_transform (native, &left, &top);
  if (is_on_wayland ())
    {
      SlScreenPoint origin = sl_compositor_locate (gtk_native_get_surface (native));

      sl_ui_xdotool ("mousemove %ld %ld", origin.x + lround (point.x + left),
                     origin.y + lround (point.y + top));
    }
  else
    sl_ui_xdotool ("mousemove --window %lu %ld %ld", get_window_id (widget),
                   lround ((point.x + left) * scale), lround ((point.y + top) * scale));
}

static void
forget_clicks (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_CLICK (controller))
        gtk_event_controller_reset (controller);
    }
}

void
sl_ui_click_at (gpointer widget, double x, double y)
{
  GtkWidget *target = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);

  for (target = target != NULL ? target : widget; target != NULL;
       target = gtk_widget_get_parent (target))
    forget_clicks (target);
  sl_ui_move (widget, x, y);
  sl_ui_xdotool ("click 1");
}

void
sl_ui_click (gpointer widget)
{
  sl_ui_click_at (widget, gtk_widget_get_width (widget) / 2.0,
                  gtk_widget_get_height (widget) / 2.0);
}

void
sl_ui_click_text (gpointer root, const char *text)
{
  sl_ui_click (sl_ui_find_text (root, text));
}

void
sl_ui_answer (const char *label)
{
  sl_ui_click_text (sl_ui_find (NULL, ADW_TYPE_MESSAGE_DIALOG), label);
}

void
sl_ui_drag (gpointer widget, double x0, double y0, double x1, double y1)
{
  sl_ui_move (widget, x0, y0);
  sl_ui_xdotool ("mousedown 1");
  sl_ui_move (widget, (x0 + x1) / 2, (y0 + y1) / 2);
  sl_ui_move (widget, x1, y1);
  sl_ui_xdotool ("mouseup 1");
}

static void
enter_file (const char *path)
{
  GtkWindow *dialog = sl_ui_find (NULL, GTK_TYPE_FILE_CHOOSER_DIALOG);

  sl_ui_wait_until (gtk_window_is_active (dialog));
  if (gtk_file_chooser_get_action (GTK_FILE_CHOOSER (dialog)) != GTK_FILE_CHOOSER_ACTION_SAVE)
    sl_ui_key ("ctrl+l");

  /* Keys would race with the entry's list of completions, which takes Return for itself. */
  sl_ui_wait_until (GTK_IS_EDITABLE (gtk_window_get_focus (dialog)));
  gtk_editable_set_text (GTK_EDITABLE (gtk_window_get_focus (dialog)), path);
  sl_ui_wait_until (gtk_widget_is_sensitive (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT)));
  gtk_dialog_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
}

static void
await_chooser_closing (void)
{
  sl_ui_wait_until (sl_ui_look_for_type (NULL, GTK_TYPE_FILE_CHOOSER_DIALOG) == NULL);
}

void
sl_ui_choose_file (const char *path)
{
  enter_file (path);
  await_chooser_closing ();
  sl_ui_settle ();
}

void
sl_ui_choose_existing_file (const char *path)
{
  GtkWidget *label;

  enter_file (path);
  label = sl_ui_find_text (sl_ui_find (NULL, GTK_TYPE_MESSAGE_DIALOG), "Replace");
  g_signal_emit_by_name (gtk_widget_get_ancestor (label, GTK_TYPE_BUTTON), "clicked");
  await_chooser_closing ();
  sl_ui_settle ();
}

void
sl_ui_click_item (SlWindow *window, const char *name)
{
  SlTimeline *timeline = sl_ui_find (window, SL_TYPE_TIMELINE);
  SlScene scene = sl_timeline_get_scene (timeline);
  SlBox box;

  g_assert_true (sl_scene_locate_item (&scene, sl_test_find (scene.chart->trace, name), &box));
  sl_ui_click_at (timeline, box.x + box.width / 2, box.y + box.height / 2);
}

SlColor
sl_ui_get_color (SlWindow *window, const char *name)
{
  const SlChart *chart = sl_view_get_chart (sl_window_get_view (window));
  SlItem item = sl_test_find (chart->trace, name);

  return sl_palette_get_color (chart->palette, &sl_trace_get_spans (chart->trace)[item],
                               sl_thread_get_index (sl_trace_get_thread_of (chart->trace, item)));
}

void
sl_ui_screenshot (const char *name)
{
  const char *folder = g_getenv ("SPANLANE_TEST_SHOTS");
  g_autofree char *path = NULL;

  if (folder == NULL)
    return;
  path = g_strdup_printf ("%s/%s.png", folder, name);
  run_program ((const char *[]){ "import", "-window", "root", "-trim", path, NULL });
}
