#include "app/timeline/sl-overview.h"

#include <glib/gi18n.h>

#include "app/widgets/sl-painted.h"
#include "app/widgets/sl-widgets.h"

#define GRIP 5
#define MIN_WINDOW_WIDTH 6
#define HIT_HEIGHT 6

typedef enum
{
  GRAB_NEW,
  GRAB_BODY,
  GRAB_LEFT,
  GRAB_RIGHT,
} Grab;

struct _SlOverview
{
  GtkWidget parent_instance;

  SlView *view;
  Grab grab;
  double anchor; /* the x of the edge that stays */
  SlViewport grabbed;
};

G_DEFINE_FINAL_TYPE (SlOverview, sl_overview, GTK_TYPE_WIDGET)

static SlViewport
get_whole (SlOverview *self)
{
  return sl_viewport_for_range (sl_view_get_limits (self->view));
}

static double
get_width (SlOverview *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1);
}

static void
locate_window (SlOverview *self, double *left, double *right)
{
  SlViewport whole = get_whole (self);
  const SlViewport *viewport = sl_view_get_viewport (self->view);
  double width = MIN (viewport->length / whole.length, 1) * get_width (self);
  double padding = MAX (MIN_WINDOW_WIDTH - width, 0) / 2;

  *left = (sl_viewport_locate (&whole, viewport->origin) + viewport->shift / whole.length) *
              get_width (self) -
          padding;
  *right = *left + width + 2 * padding;
}

static void
paint_activity (SlOverview *self, SlCanvas *canvas, const SlTheme *theme, double height)
{
  const SlChart *chart = sl_view_get_chart (self->view);
  SlViewport whole = get_whole (self);
  SlRange range = sl_trace_get_range (chart->trace);
  double left = sl_viewport_locate (&whole, range.start) * get_width (self);
  int count = MAX (
      sl_canvas_snap (canvas, sl_viewport_locate (&whole, range.end) * get_width (self) - left), 1);
  g_autofree double *tops = g_new (double, count);
  g_autofree double *bottoms = g_new (double, count);
  float highest = G_MINFLOAT;

  for (guint i = 0; i < SL_OVERVIEW_COLUMNS; i++)
    highest = MAX (highest, chart->activity[i]);
  for (int x = 0; x < count; x++)
    {
      int first = (int) ((gint64) x * SL_OVERVIEW_COLUMNS / count);
      int last = MAX ((int) ((gint64) (x + 1) * SL_OVERVIEW_COLUMNS / count), first + 1);
      gboolean is_hit = FALSE;
      double sum = 0;

      for (int i = first; i < last; i++)
        {
          sum += chart->activity[i];
          is_hit |= chart->hits[i];
        }
      bottoms[x] = height;
      tops[x] = sum > 0 ? height - 1 - sum / (last - first) / highest * (height - HIT_HEIGHT - 3)
                        : height;
      if (is_hit)
        sl_canvas_fill (canvas, (SlBox){ left + x / canvas->scale - 0.5, 1, 2, HIT_HEIGHT },
                        theme->marker);
    }
  sl_canvas_fill_between (canvas, left, tops, bottoms, count,
                          sl_color_with_alpha (theme->dim_text, 0.45));
}

static void
paint (gpointer widget, SlCanvas *canvas, const SlTheme *theme)
{
  SlOverview *self = widget;
  double height = gtk_widget_get_height (widget);
  double left;
  double right;

  locate_window (self, &left, &right);
  sl_canvas_fill (canvas, canvas->visible, theme->names);
  sl_canvas_fill (canvas, (SlBox){ left, 0, right - left, height },
                  sl_color_mix (theme->background, theme->accent, 28));
  paint_activity (self, canvas, theme, height);
  sl_canvas_fill (canvas, (SlBox){ left, 0, 2, height }, theme->accent);
  sl_canvas_fill (canvas, (SlBox){ right - 2, 0, 2, height }, theme->accent);
}

static void
sl_overview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  sl_painted_snapshot (widget, snapshot, paint);
}

static Grab
choose_grab (SlOverview *self, double x, double *anchor)
{
  double left;
  double right;

  locate_window (self, &left, &right);
  *anchor = x;
  if (x < left - GRIP || x > right + GRIP)
    return GRAB_NEW;
  if (right - left > 4 * GRIP && (x < left + GRIP || x > right - GRIP))
    {
      *anchor = x < left + GRIP ? right : left;
      return x < left + GRIP ? GRAB_LEFT : GRAB_RIGHT;
    }
  return right - left >= get_width (self) - 1 ? GRAB_NEW : GRAB_BODY;
}

static void
on_motion (SlOverview *self, double x)
{
  static const char *const cursors[] = { "text", "grab", "ew-resize", "ew-resize" };
  double anchor;

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[choose_grab (self, x, &anchor)]);
}

static void
on_drag_begin (SlOverview *self, double x)
{
  self->grab = choose_grab (self, x, &self->anchor);
  self->grabbed = *sl_view_get_viewport (self->view);
}

/* A click beside the window, which has not moved yet, centres it there. */
static void
on_drag (SlOverview *self, double dx, double dy, GtkGestureDrag *gesture)
{
  SlViewport whole = get_whole (self);
  SlViewport viewport = self->grabbed;
  double ticks = whole.length / get_width (self);
  double x;

  if (!gtk_gesture_drag_get_start_point (gesture, &x, NULL))
    return;
  x = CLAMP (x + dx, 0, get_width (self));
  if (self->grab == GRAB_BODY)
    viewport.shift += dx * ticks;
  else if (fabs (x - self->anchor) >= GRIP)
    viewport = (SlViewport){ whole.origin, MIN (x, self->anchor) * ticks,
                             fabs (x - self->anchor) * ticks };
  else if (self->grab == GRAB_NEW)
    viewport = (SlViewport){ whole.origin, x * ticks - viewport.length / 2, viewport.length };
  else
    return;
  sl_view_set_viewport (self->view, viewport);
}

static void
sl_overview_finalize (GObject *object)
{
  g_object_unref (SL_OVERVIEW (object)->view);
  G_OBJECT_CLASS (sl_overview_parent_class)->finalize (object);
}

static void
sl_overview_class_init (SlOverviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sl_overview_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = sl_overview_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sl_overview_init (SlOverview *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
  sl_widget_set_name (self, _ ("Overview of the whole trace"));
  sl_painted_follow_style (GTK_WIDGET (self));
}

GtkWidget *
sl_overview_new (SlView *view)
{
  SlOverview *self = g_object_new (SL_TYPE_OVERVIEW, NULL);

  self->view = g_object_ref (view);
  sl_view_watch (view, "viewport", G_CALLBACK (gtk_widget_queue_draw), self);
  sl_view_watch (view, "chart", G_CALLBACK (gtk_widget_queue_draw), self);
  return GTK_WIDGET (self);
}
