/* window FILE: opens FILE in the real window at 1920x1080, pans and zooms, and prints
 * what that cost as JSON. Run it under support/with-display. */

#include <math.h>
#include <sys/resource.h>
#include <time.h>

#include "app/sl-application.h"
#include "app/window/sl-window.h"
#include "base/sl-sort.h"

#define N_FRAMES 200
#define FINEST_WIDTH 20000.0 /* in ticks, where single intervals are wide */

typedef void (*ChangeFunc) (gpointer data, guint frame);

static void
note_frame (gboolean *is_painted)
{
  *is_painted = TRUE;
}

static void
await_frame (GtkWidget *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  gboolean is_painted = FALSE;
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (note_frame), &is_painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!is_painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

/* Processor time leaves out the wait for the frame clock. */
static gint64
get_processor_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

/* The 95th percentile, in microseconds, of all that a change and its frame take. */
static double
time_frames (GtkWidget *window, ChangeFunc change, gpointer data)
{
  gint64 costs[N_FRAMES];

  for (guint frame = 0; frame < N_FRAMES; frame++)
    {
      gint64 start = get_processor_time ();

      change (data, frame);
      await_frame (window);
      costs[frame] = get_processor_time () - start;
    }
  return (double) sl_select_rank (costs, N_FRAMES, N_FRAMES * 95 / 100 - 1);
}

static void
fill (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
}

static void
redraw (gpointer area, guint frame)
{
  gtk_widget_queue_draw (area);
}

/* The window holds nothing but an area of one colour. */
static double
time_empty_frames (SlWindow *window)
{
  GtkWidget *area = gtk_drawing_area_new ();
  AdwTabPage *page = sl_window_add_tab (window, area, "");
  double cost;

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), fill, NULL, NULL);
  cost = time_frames (GTK_WIDGET (window), redraw, area);
  g_assert_cmpint (gdk_surface_get_height (gtk_native_get_surface (GTK_NATIVE (window))), ==, 1080);
  adw_tab_view_close_page (sl_window_get_tabs (window), page);
  return cost;
}

/* Zooms evenly from the whole trace to single intervals, with a pan after each step. */
static void
pan_or_zoom (gpointer view, guint frame)
{
  SlRange range = sl_trace_get_range (sl_view_get_trace (view));

  if (frame % 2 == 0)
    sl_view_zoom (view, pow ((double) (range.end - range.start) / FINEST_WIDTH, 2.0 / N_FRAMES),
                  0.4);
  else
    sl_view_pan (view, frame % 4 == 1 ? 0.03 : -0.02);
}

static double
get_peak_memory (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (double) usage.ru_maxrss * 1024;
}

static SlView *
load (SlWindow *window, const char *path, gint64 *first_bars)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  SlTraceTab *tab = sl_window_open (window, file, NULL);

  while (sl_trace_tab_is_loading (tab) && sl_trace_tab_get_view (tab) == NULL)
    g_main_context_iteration (NULL, TRUE);
  await_frame (GTK_WIDGET (window));
  *first_bars = g_get_monotonic_time ();
  if (!sl_trace_tab_is_loading (tab))
    return sl_trace_tab_get_view (tab);
  while (sl_trace_tab_is_loading (tab))
    g_main_context_iteration (NULL, TRUE);
  await_frame (GTK_WIDGET (window));
  return sl_trace_tab_get_view (tab);
}

int
main (int argc, char **argv)
{
  g_autoptr (GApplication) application = G_APPLICATION (sl_application_new ());
  SlWindow *window;
  SlView *view;
  double empty_frame;
  double memory;
  gint64 start;
  gint64 first_bars;

  g_assert_cmpint (argc, ==, 2);
  if (!g_application_register (application, NULL, NULL))
    return 1;
  window = sl_application_add_window (GTK_APPLICATION (application));
  gtk_window_fullscreen (GTK_WINDOW (window));
  gtk_window_present (GTK_WINDOW (window));
  empty_frame = time_empty_frames (window);

  memory = get_peak_memory ();
  start = g_get_monotonic_time ();
  view = load (window, argv[1], &first_bars);
  g_assert_nonnull (view);
  g_print ("{\"load_us\": %.0f, \"memory\": %.0f, ", (double) (g_get_monotonic_time () - start),
           get_peak_memory () - memory);
  g_print ("\"first_bars_us\": %.0f, ", (double) (first_bars - start));

  sl_view_set_shows_all_flows (view, TRUE);
  while (sl_task_count_running () > 0)
    g_main_context_iteration (NULL, TRUE);
  g_print ("\"empty_frame_us\": %.0f, \"frame_us\": %.0f}\n", empty_frame,
           time_frames (GTK_WIDGET (window), pan_or_zoom, view));
  return 0;
}
