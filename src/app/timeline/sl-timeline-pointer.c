#include "app/timeline/sl-timeline-private.h"
#include "app/view/sl-note-editing.h"
#include "base/sl-decimal.h"

/* The mouse, the touchpad and touch. */

#define DRAG_THRESHOLD 4
#define GRIP 4
#define SNAP_DISTANCE 5
#define MIN_NAME_WIDTH 60
#define ZOOM_PER_NOTCH 1.3
#define PIXELS_PER_NOTCH 60.0

static double
get_position (SlTimeline *self, double x)
{
  SlScene scene = sl_timeline_get_scene (self);
  SlBox plot = sl_scene_get_plot (&scene);

  return CLAMP ((x - plot.x) / plot.width, 0, 1);
}

/* After a popover has closed, newer GTK may not tell that the pointer has left, so it is asked. */
gboolean
sl_timeline_has_pointer (SlTimeline *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (widget));
  GdkDevice *pointer = seat != NULL ? gdk_seat_get_pointer (seat) : NULL;
  graphene_point_t point;
  double x;
  double y;
  double left;
  double top;

  if (!self->was_entered || pointer == NULL || !gtk_widget_get_mapped (widget) ||
      !gdk_surface_get_device_position (gtk_native_get_surface (native), pointer, &x, &y, NULL))
    return FALSE;
  gtk_native_get_surface_transform (native, &left, &top);
  return gtk_widget_compute_point (GTK_WIDGET (native), widget,
                                   &GRAPHENE_POINT_INIT ((float) (x - left), (float) (y - top)),
                                   &point) &&
         gtk_widget_contains (widget, point.x, point.y);
}

double
sl_timeline_get_focus (SlTimeline *self)
{
  SlRange time = sl_view_get_selection_time (self->view);
  double position = -1;

  if (sl_timeline_has_pointer (self))
    return get_position (self, self->pointer_x);
  if (!sl_range_is_empty (time))
    position = sl_viewport_locate (sl_view_get_viewport (self->view),
                                   time.start + (time.end - time.start) / 2);
  return position >= 0 && position <= 1 ? position : 0.5;
}

static gboolean
is_near (const SlScene *scene, gint64 time, double x)
{
  return fabs (sl_scene_locate_time (scene, time) - x) <= SNAP_DISTANCE;
}

gint64
sl_timeline_pick_time (SlTimeline *self, double x, double y)
{
  SlScene scene = sl_timeline_get_scene (self);
  const GArray *notes = sl_view_get_notes (self->view);
  SlRange bar = sl_selection_get_time (scene.chart->trace, sl_timeline_hit (self, x, y).selection);
  gint64 time = sl_viewport_get_time (&scene.viewport, get_position (self, x));

  for (guint i = 0; i < notes->len; i++)
    {
      SlRange noted = g_array_index (notes, SlNote, i).time;

      if (is_near (&scene, noted.start, x) || is_near (&scene, noted.end, x))
        return is_near (&scene, noted.start, x) ? noted.start : noted.end;
    }
  if (!sl_range_is_empty (bar))
    {
      gint64 edge = time < bar.start + (bar.end - bar.start) / 2 ? bar.start : bar.end;

      if (is_near (&scene, edge, x))
        return edge;
    }
  if (sl_trace_get_axis (scene.chart->trace) == SL_AXIS_CYCLES)
    return (gint64) (sl_divide_rounded (time, SL_TICKS_PER_CYCLE) * SL_TICKS_PER_CYCLE);
  return time;
}

static SlDrag
choose_drag (SlTimeline *self, double x, double y, gboolean shift)
{
  SlScene scene = sl_timeline_get_scene (self);

  if (x >= scene.name_width - GRIP - 1 && x < scene.name_width)
    return SL_DRAG_RESIZE_NAMES;
  if (x < scene.name_width)
    return SL_DRAG_MOVE_LANE;
  return y < self->ruler_height || shift ? SL_DRAG_MEASURE : SL_DRAG_PAN;
}

static void
show_cursor (SlTimeline *self, SlDrag drag)
{
  const char *name = drag == SL_DRAG_MEASURE ? "text" : NULL;

  if ((drag == SL_DRAG_PAN || self->drag == SL_DRAG_MOVE_LANE) && self->has_dragged)
    name = "grabbing";
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   drag == SL_DRAG_RESIZE_NAMES ? "col-resize" : name);
}

static gboolean
has_modifier (gpointer controller, GdkModifierType modifier)
{
  return (gtk_event_controller_get_current_event_state (controller) & modifier) != 0;
}

static void
on_motion (SlTimeline *self, double x, double y, GtkEventController *controller)
{
  self->was_entered = TRUE;
  self->pointer_x = x;
  self->pointer_y = y;
  if (self->drag == SL_DRAG_NONE)
    show_cursor (self, choose_drag (self, x, y, has_modifier (controller, GDK_SHIFT_MASK)));
}

static void
on_leave (SlTimeline *self)
{
  self->was_entered = FALSE;
}

/* Taking hold of one end of the range keeps the other. */
static gint64
choose_anchor (SlTimeline *self, double x, double y)
{
  SlScene scene = sl_timeline_get_scene (self);
  SlRange range = sl_view_get_range (self->view);

  if (!sl_range_is_empty (range) && y < self->ruler_height)
    {
      if (is_near (&scene, range.end, x))
        return range.start;
      if (is_near (&scene, range.start, x))
        return range.end;
    }
  return sl_timeline_pick_time (self, x, y);
}

static void
on_drag_begin (SlTimeline *self, double x, double y, GtkGestureDrag *gesture)
{
  const SlTrack *track = sl_timeline_hit (self, x, y).track;
  gboolean is_touch =
      gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (gesture)) != NULL;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag = choose_drag (self, x, y, has_modifier (gesture, GDK_SHIFT_MASK));
  if (self->drag == SL_DRAG_MOVE_LANE && (is_touch || track == NULL))
    self->drag = SL_DRAG_SCROLL;
  self->lane = track != NULL ? track->lane : NULL;
  self->has_dragged = FALSE;
  self->drag_viewport = *sl_view_get_viewport (self->view);
  self->drag_scroll = gtk_adjustment_get_value (self->scroll);
  self->drag_time = choose_anchor (self, x, y);
}

static void
on_drag_update (SlTimeline *self, double dx, double dy, GtkGestureDrag *gesture)
{
  SlScene scene = sl_timeline_get_scene (self);
  SlViewport viewport = self->drag_viewport;
  gint64 time;
  double x;
  double y;

  self->has_dragged |= hypot (dx, dy) >= DRAG_THRESHOLD;
  if (!self->has_dragged || !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;
  show_cursor (self, self->drag);
  if (self->drag == SL_DRAG_RESIZE_NAMES)
    sl_view_set_name_width (self->view,
                            round (MAX (MIN (x + dx, scene.box.width), MIN_NAME_WIDTH)));
  if (self->drag == SL_DRAG_MEASURE)
    {
      time = sl_timeline_pick_time (self, x + dx, y + dy);
      sl_view_set_range (self->view,
                         (SlRange){ MIN (time, self->drag_time), MAX (time, self->drag_time) });
    }
  if (self->drag == SL_DRAG_MOVE_LANE)
    {
      self->pointer_y = y + dy;
      sl_timeline_scroll_by (self,
                             y + dy - CLAMP (y + dy, scene.box.y, scene.box.y + scene.box.height));
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  if (self->drag == SL_DRAG_PAN || self->drag == SL_DRAG_SCROLL)
    gtk_adjustment_set_value (self->scroll, self->drag_scroll - dy);
  if (self->drag == SL_DRAG_PAN)
    {
      viewport.shift -= dx / sl_scene_get_plot (&scene).width * viewport.length;
      sl_view_set_viewport (self->view, viewport);
    }
}

static void
on_drag_end (SlTimeline *self)
{
  if (self->drag == SL_DRAG_MOVE_LANE && self->has_dragged)
    sl_timeline_drop_lane (self);
  self->drag = SL_DRAG_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  show_cursor (self, SL_DRAG_NONE);
}

/* A click on a bare marker removes it, and one between two markers measures their gap. */
static void
click_ruler (SlTimeline *self, double x)
{
  SlScene scene = sl_timeline_get_scene (self);
  const GArray *notes = sl_view_get_notes (self->view);
  gint64 time = sl_timeline_pick_time (self, x, 0);
  const SlNote *clicked =
      x >= scene.name_width ? sl_notes_find (notes, (SlRange){ time, time }) : NULL;
  SlRange gap = SL_RANGE_ALL;

  for (guint i = 0; x >= scene.name_width && i < notes->len; i++)
    {
      const SlNote *note = &g_array_index (notes, SlNote, i);

      if (sl_note_is_marker (note) && note->time.start < time)
        gap.start = note->time.start;
      else if (sl_note_is_marker (note))
        gap.end = MIN (gap.end, note->time.start);
    }
  if (clicked == NULL)
    sl_view_set_range (self->view,
                       gap.start != G_MININT64 && gap.end != G_MAXINT64 ? gap : SL_RANGE_EMPTY);
  else if (sl_note_is_worded (clicked))
    sl_timeline_edit_note (self, clicked->time);
  else
    sl_view_remove_note (self->view, clicked->time, GTK_WIDGET (self));
}

static void
on_released (SlTimeline *self, int n_presses, double x, double y)
{
  const SlNote *tagged = sl_timeline_hit_tag (self, x, y);
  SlHit hit = sl_timeline_hit (self, x, y);

  if (self->has_dragged)
    return;
  if (tagged != NULL)
    sl_timeline_edit_note (self, tagged->time);
  else if (y < self->ruler_height)
    click_ruler (self, x);
  /* The first click may have opened a pane, and so moved the bars. */
  else if (n_presses == 2 && !hit.on_name && self->has_clicked_selection)
    sl_view_reveal (self->view, sl_view_get_selection (self->view), SL_REVEAL_FIT);
  else if (hit.track != NULL && sl_selection_is_empty (hit.selection) &&
           (hit.on_name || hit.track->kind == SL_LANE_GROUP))
    {
      if (sl_track_can_collapse (hit.track))
        sl_timeline_toggle_flag (self, hit.track->lane, SL_TRACK_COLLAPSED);
    }
  else
    {
      sl_view_select (self->view, hit.selection);
      if (!sl_selection_is_empty (hit.selection))
        sl_view_show_pane (self->view, "selection");
    }
  self->has_clicked_selection = !sl_selection_is_empty (hit.selection);
}

static void
on_secondary_pressed (SlTimeline *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  sl_timeline_show_lane_menu (self, sl_timeline_hit (self, x, y).track, x, y);
}

static gboolean
on_scroll (SlTimeline *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  SlScene scene = sl_timeline_get_scene (self);
  double pixels = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                      ? PIXELS_PER_NOTCH
                      : 2;
  gboolean sideways = has_modifier (controller, GDK_SHIFT_MASK);

  if (has_modifier (controller, GDK_CONTROL_MASK))
    {
      sl_view_zoom (self->view, pow (ZOOM_PER_NOTCH, -dy * pixels / PIXELS_PER_NOTCH),
                    sl_timeline_get_focus (self));
      return GDK_EVENT_STOP;
    }
  sl_view_pan (self->view, (dx + (sideways ? dy : 0)) * pixels / sl_scene_get_plot (&scene).width);
  sl_timeline_scroll_by (self, sideways ? 0 : dy * pixels);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (SlTimeline *self)
{
  self->pinch_scale = 1;
}

static void
on_pinch (SlTimeline *self, double scale, GtkGesture *gesture)
{
  double x = self->pointer_x;
  double y;

  if (scale <= 0)
    return;
  gtk_gesture_get_bounding_box_center (gesture, &x, &y);
  sl_view_zoom (self->view, scale / self->pinch_scale, get_position (self, x));
  self->pinch_scale = scale;
}

void
sl_timeline_add_pointer_input (SlTimeline *self)
{
  gpointer motion = gtk_event_controller_motion_new ();
  gpointer scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  gpointer drag = gtk_gesture_drag_new ();
  gpointer click = gtk_gesture_click_new ();
  gpointer secondary = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
  gpointer pinch = gtk_gesture_zoom_new ();
  gpointer controllers[] = { motion, scroll, drag, click, secondary, pinch };

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (secondary, "pressed", G_CALLBACK (on_secondary_pressed), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), controllers[i]);
}
