#include "app/timeline/sl-timeline-private.h"

/* W, A, S and D move the view on every frame while they are down, whatever the key repeat does. */

#define DOUBLINGS_PER_SECOND 4.5
#define WIDTHS_PER_SECOND 1.1

/* A tap moves as far as holding the key for this many seconds, and a slow frame no further. */
#define TAP_DURATION 0.05
#define LONGEST_FRAME 0.1

enum
{
  ZOOM_IN = 1 << 0,
  ZOOM_OUT = 1 << 1,
  PAN_LEFT = 1 << 2,
  PAN_RIGHT = 1 << 3,
};

static guint
motion_for_key (guint key)
{
  switch (gdk_keyval_to_lower (key))
    {
    case GDK_KEY_w:
      return ZOOM_IN;
    case GDK_KEY_s:
      return ZOOM_OUT;
    case GDK_KEY_a:
      return PAN_LEFT;
    case GDK_KEY_d:
      return PAN_RIGHT;
    default:
      return 0;
    }
}

static void
move (SlTimeline *self, guint motions, double seconds)
{
  int zoom = ((motions & ZOOM_IN) != 0) - ((motions & ZOOM_OUT) != 0);
  int pan = ((motions & PAN_RIGHT) != 0) - ((motions & PAN_LEFT) != 0);

  sl_view_zoom (self->view, exp2 (zoom * DOUBLINGS_PER_SECOND * seconds),
                sl_timeline_get_focus (self));
  sl_view_pan (self->view, pan * WIDTHS_PER_SECOND * seconds);
}

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SlTimeline *self = SL_TIMELINE (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);

  move (self, self->held_keys,
        CLAMP ((double) (now - self->last_frame_time) / G_USEC_PER_SEC, 0, LONGEST_FRAME));
  self->last_frame_time = now;
  if (self->held_keys == 0)
    self->key_tick = 0;
  return self->held_keys != 0;
}

static gboolean
on_key_pressed (SlTimeline *self, guint key, guint code, GdkModifierType state)
{
  guint motion = motion_for_key (key);

  if (motion == 0 || state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
    return GDK_EVENT_PROPAGATE;
  move (self, motion & ~self->held_keys, TAP_DURATION);
  self->held_keys |= motion;
  if (self->key_tick == 0)
    {
      self->last_frame_time = g_get_monotonic_time ();
      self->key_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
    }
  return GDK_EVENT_STOP;
}

static void
on_key_released (SlTimeline *self, guint key)
{
  self->held_keys &= ~motion_for_key (key);
}

static void
release_all (SlTimeline *self)
{
  self->held_keys = 0;
}

void
sl_timeline_add_held_keys (SlTimeline *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  /* This also changes when the window loses the focus, and the release would go elsewhere. */
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (release_all), NULL);
}
