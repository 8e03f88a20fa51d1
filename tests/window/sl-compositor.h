#pragma once

#include <gdk/gdk.h>

/* Weston, whose one window fills the X screen that xdotool's input goes to. */

typedef struct
{
  int x;
  int y;
} SlScreenPoint;

/* Returns once all input so far has passed through the compositor and waits in GDK's queue. The
 * main loop does not run meanwhile. */
void sl_compositor_sync (void);

/* Where the top left corner of @surface is. Wayland tells no client that, so the first call for a
 * window moves the pointer over the screen until it meets that window. */
SlScreenPoint sl_compositor_locate (GdkSurface *surface);
