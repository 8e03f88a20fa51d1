#include "window/sl-compositor.h"

#include <X11/Xlib.h>

#define ORIGIN_KEY "sl-origin"

/* Less than any window measures, either way. */
#define SEARCH_STEP 100

static Display *
get_x_display (void)
{
  static Display *display;

  if (display == NULL)
    display = XOpenDisplay (NULL);
  g_assert_nonnull (display);
  return display;
}

/* A server may answer in the same turn of its loop in which it passes input on, and before it does
 * so. Its second answer comes from a later turn. */
void
sl_compositor_sync (void)
{
  XSync (get_x_display (), False);
  XSync (get_x_display (), False);
  gdk_display_sync (gdk_display_get_default ());
  gdk_display_sync (gdk_display_get_default ());
}

/* Puts the pointer at @point. If it meets @window there, that gives the window's origin. */
static gboolean
probe (GdkSurface *window, SlScreenPoint point, SlScreenPoint *origin)
{
  GdkSeat *seat = gdk_display_get_default_seat (gdk_surface_get_display (window));
  double x;
  double y;

  XWarpPointer (get_x_display (), None, DefaultRootWindow (get_x_display ()), 0, 0, 0, 0, point.x,
                point.y);
  sl_compositor_sync ();
  if (gdk_device_get_surface_at_position (gdk_seat_get_pointer (seat), &x, &y) != window)
    return FALSE;
  *origin = (SlScreenPoint){ point.x - (int) x, point.y - (int) y };
  return TRUE;
}

static SlScreenPoint
search_screen (GdkSurface *window)
{
  const Screen *screen = DefaultScreenOfDisplay (get_x_display ());
  SlScreenPoint origin;

  for (int y = SEARCH_STEP; y < HeightOfScreen (screen); y += SEARCH_STEP)
    for (int x = SEARCH_STEP; x < WidthOfScreen (screen); x += SEARCH_STEP)
      if (probe (window, (SlScreenPoint){ x, y }, &origin))
        return origin;
  g_error ("the pointer met the window nowhere on the screen");
}

/* A window that is shown again is placed anew. */
static void
forget_origin (GObject *window)
{
  g_object_set_data (window, ORIGIN_KEY, NULL);
  g_signal_handlers_disconnect_by_func (window, forget_origin, NULL);
}

static SlScreenPoint
locate_window (GdkSurface *window)
{
  SlScreenPoint *origin = g_object_get_data (G_OBJECT (window), ORIGIN_KEY);

  if (origin == NULL)
    {
      origin = g_new (SlScreenPoint, 1);
      *origin = search_screen (window);
      g_object_set_data_full (G_OBJECT (window), ORIGIN_KEY, origin, g_free);
      g_signal_connect (window, "notify::mapped", G_CALLBACK (forget_origin), NULL);
    }
  return *origin;
}

SlScreenPoint
sl_compositor_locate (GdkSurface *surface)
{
  SlScreenPoint offset = { 0, 0 };
  SlScreenPoint origin;

  for (; GDK_IS_POPUP (surface); surface = gdk_popup_get_parent (GDK_POPUP (surface)))
    {
      offset.x += gdk_popup_get_position_x (GDK_POPUP (surface));
      offset.y += gdk_popup_get_position_y (GDK_POPUP (surface));
    }
  origin = locate_window (surface);
  return (SlScreenPoint){ origin.x + offset.x, origin.y + offset.y };
}
